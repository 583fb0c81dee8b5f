//! From SPIR-V to WGSL functions, with a note of what became of each GLSL name.

use std::{collections::HashMap, error::Error};

use naga::{
    Expression, Literal, Module, ScalarKind, TypeInner,
    back::wgsl::{WriterFlags, write_string},
    front::spv,
    keywords::wgsl::{BUILTIN_IDENTIFIER_SET, RESERVED_SET},
    proc::{CaseInsensitiveKeywordSet, NameKey, Namer},
    valid::{Capabilities, ValidationFlags, Validator},
};
use obelia_nodes::wgsl::Unit;

use super::mend::{check_size, mended};

pub(super) struct Lowered {
    pub unit: Unit,
    /// By GLSL name, as are the functions.
    pub globals: HashMap<String, Global>,
    pub functions: HashMap<String, String>,
}

pub(super) struct Global {
    pub name: String,
    /// Of each element, for an array.
    pub ty: TypeInner,
    pub length: Option<u32>,
}

impl Global {
    /// In WGSL, if it is made of numbers alone.
    pub fn type_name(&self) -> Option<String> {
        let scalar = match self.ty.scalar_kind()? {
            ScalarKind::Sint => "i32",
            ScalarKind::Uint => "u32",
            ScalarKind::Bool => "bool",
            _ => "f32",
        };
        match self.ty {
            TypeInner::Vector { size, .. } => Some(format!("vec{}<{scalar}>", size as u8)),
            TypeInner::Matrix { columns, rows, .. } => Some(format!("mat{}x{}f", columns as u8, rows as u8)),
            _ => Some(scalar.into()),
        }
    }

    /// The `[index]` of each element, or one empty text.
    pub fn subscripts(&self) -> Vec<String> {
        self.length.map_or(vec![String::new()], |length| (0..length).map(|index| format!("[{index}]")).collect())
    }
}

pub(super) fn lower(spirv: &[u8]) -> Result<Lowered, String> {
    let words: Vec<_> = spirv.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    check_size(&words)?;
    let options = spv::Options { adjust_coordinate_space: false, ..spv::Options::default() };
    let mut module =
        spv::Frontend::new(mended(&words).into_iter(), &options).parse().map_err(|error| error.to_string())?;
    module.entry_points.clear();
    make_finite(&mut module);
    for (_, function) in module.functions.iter_mut() {
        // glslang appends the types of the parameters.
        function.name = function.name.take().map(|name| name.split('(').next().unwrap_or("").into());
    }
    // The text is validated in full when it is read back.
    let info = Validator::new(ValidationFlags::empty(), Capabilities::all()).validate(&module);
    let info = info.map_err(|error| {
        let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
        causes.last().map(ToString::to_string).unwrap_or_default()
    })?;
    let text = write_string(&module, &info, WriterFlags::empty()).map_err(|error| error.to_string())?;

    let mut names = Default::default();
    let none = CaseInsensitiveKeywordSet::empty();
    Namer::default().reset(&module, &RESERVED_SET, &BUILTIN_IDENTIFIER_SET, none, &["__", "_naga"], &mut names);
    let globals = module.global_variables.iter().filter_map(|(handle, global)| {
        let (ty, length) = match module.types[global.ty].inner {
            TypeInner::Array { base, size: naga::ArraySize::Constant(length), .. } => (base, Some(length.get())),
            _ => (global.ty, None),
        };
        let name = names.get(&NameKey::GlobalVariable(handle))?.clone();
        Some((global.name.clone()?, Global { name, ty: module.types[ty].inner.clone(), length }))
    });
    let functions = module.functions.iter().filter_map(|(handle, function)| {
        Some((function.name.clone()?, names.get(&NameKey::Function(handle))?.clone()))
    });
    Ok(Lowered { unit: Unit::new(text), globals: globals.collect(), functions: functions.collect() })
}

/// WGSL can't spell the infinity that `1.0 / 0.0` was folded into.
fn make_finite(module: &mut Module) {
    for (_, expression) in module.global_expressions.iter_mut() {
        if let Expression::Literal(Literal::F32(number)) = expression {
            *number = if number.is_nan() { 0.0 } else { number.clamp(f32::MIN, f32::MAX) };
        }
    }
}
