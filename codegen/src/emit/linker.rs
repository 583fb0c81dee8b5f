//! Gathers the node and library functions that a shader calls, under names that can't clash.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use obelia_nodes::{Definition, Shader, library::LIBRARY};

use crate::ir::{Function, Value};

#[derive(Default)]
pub(super) struct Linker {
    /// One copy of a node's file for each set of inputs that it calls; one in all if it calls none.
    copies: IndexMap<(usize, Vec<Value>), Copy>,
    library: IndexSet<String>,
}

struct Copy {
    definition: Arc<Definition>,
    prefix: String,
    called: IndexSet<String>,
}

impl Linker {
    pub fn use_library(&mut self, name: &str) {
        if !self.library.contains(name) {
            self.library.insert(name.into());
        }
    }

    /// What `name` is called in the shader, as seen from the function's file.
    pub fn name(&mut self, function: &Function, routines: &[Value], name: &str) -> String {
        if function.in_library || !function.shader().owns(name) {
            self.use_library(name);
            return name.into();
        }
        let number = self.copies.len();
        let key = (Arc::as_ptr(&function.definition).addr(), routines.to_vec());
        let copy = self.copies.entry(key).or_insert_with(|| Copy {
            definition: function.definition.clone(),
            prefix: format!("node{number}_"),
            called: IndexSet::new(),
        });
        copy.called.insert(name.into());
        format!("{}{name}", copy.prefix)
    }

    pub fn has_copy(&self, function: &Function, routines: &[Value]) -> bool {
        self.copies.contains_key(&(Arc::as_ptr(&function.definition).addr(), routines.to_vec()))
    }

    /// Those of the nodes that are called.
    pub fn shaders(&self) -> impl Iterator<Item = &Shader> {
        self.copies.values().filter_map(|copy| copy.definition.shader())
    }

    pub fn write(&self, out: &mut String) {
        let mut from_library: Vec<&str> = self.library.iter().map(String::as_str).collect();
        for Copy { definition, prefix, called } in self.copies.values() {
            let Some(shader) = definition.shader() else { continue };
            let unit = &shader.unit;
            for item in unit.reachable(called.iter().map(String::as_str)).into_iter().map(|index| &unit.items[index]) {
                out.push('\n');
                unit.write_item(item, |name| shader.owns(name).then(|| format!("{prefix}{name}")), out);
                from_library.extend(unit.mentions(item).filter(|name| !shader.owns(name)));
            }
        }
        for index in LIBRARY.reachable(from_library) {
            out.push('\n');
            LIBRARY.write_item(&LIBRARY.items[index], |_| None, out);
        }
    }
}
