//! A patch together with the meaning of each of its nodes: all that is needed to play it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use obelia_graph::{Feed, MAIN_INPUT, Patch, Problem, Space, Tap, Wire, Wiring};
use obelia_signal::Controls;

use crate::{Alpha, Catalog, Definition, Outside, Param, Shader, TextureParam, TextureSource};

#[derive(Clone)]
pub struct Scene {
    pub patch: Arc<Patch>,
    pub wiring: Wiring,
    /// One for each node of the wiring.
    pub definitions: Vec<Arc<Definition>>,
    /// What the patch's paths are relative to.
    pub folder: PathBuf,
}

impl Scene {
    pub fn new(patch: Arc<Patch>, catalog: &Catalog, folder: &Path) -> Self {
        let mut wiring = Wiring::new(&patch, catalog);
        let definitions: Vec<_> =
            wiring.nodes.iter().filter_map(|wired| catalog.definition(&wired.node)).cloned().collect();
        for (node, definition) in definitions.iter().enumerate() {
            definition.shader().iter().for_each(|shader| adapt(&mut wiring, node, shader));
        }
        Self { patch, wiring, definitions, folder: folder.into() }
    }

    /// Makes `controls` work out this scene's inputs. Returns what is wrong with its expressions and signal nodes.
    pub fn load_into(&self, controls: &mut Controls) -> Vec<Problem> {
        controls.load(&self.patch, &self.wiring, |node| self.definitions[node].behaviour())
    }

    /// Lets `controls` build ahead the nodes that are slow to set up.
    pub fn announce_to(&self, controls: &mut Controls) {
        controls.expect(&self.wiring, |node| self.definitions[node].behaviour());
    }

    /// A shader leaves out a bypass or a picture input that the patch never sets. This is the scene with those set
    /// that OSC has since sent a value to, if there are any.
    pub fn with_sent_inputs(&self, controls: &Controls) -> Option<Self> {
        let mut opened = None;
        for (node, name) in controls.sent_inputs() {
            let Some(node) = self.wiring.index_of(node.as_str()) else { continue };
            let wired = &self.wiring.nodes[node];
            let is_left_out = |&input: &usize| wired.node_type.inputs[input].is_optional() && !wired.is_set(input);
            if let Some(input) = wired.node_type.input_index(name).filter(is_left_out) {
                opened.get_or_insert_with(|| self.clone()).wiring.nodes[node].feeds[input] =
                    Feed::Value(wired.value(input));
            }
        }
        opened
    }

    /// The image or video node that is wired straight into an input, and its texture for a reader that wants `alpha`.
    pub fn original(&self, node: usize, input: usize, alpha: Alpha) -> Option<(usize, Outside)> {
        let Feed::Wire(Tap { node: source, .. }) = self.wiring.nodes[node].feeds[input] else { return None };
        self.definitions[source].shader()?.stages[0].params.iter().find_map(|param| {
            let Param::Texture(TextureParam { source: TextureSource::Outside(kind), .. }) = param else { return None };
            match (kind, alpha) {
                (Outside::Image, Alpha::Straight) => Some((source, Outside::StraightImage)),
                (Outside::Image | Outside::Video, _) => Some((source, *kind)),
                _ => None,
            }
        })
    }

    pub fn problems(&self) -> Vec<Problem> {
        [self.wiring.problems.clone(), self.load_into(&mut Controls::default())].concat()
    }
}

/// Gives a node what its code asks for beyond the patch's own wires.
fn adapt(wiring: &mut Wiring, node: usize, shader: &Shader) {
    if shader.spans_canvas {
        wiring.nodes[node].space = Space::Stretch;
    }
    let Some((shape, around)) = shader.outline else { return };
    let feeds = &wiring.nodes[node].feeds;
    let (Feed::Default, &Feed::Wire(Tap { node: source, .. })) = (&feeds[shape], &feeds[around]) else { return };
    let own = wiring.nodes[source].wires.iter().position(|wire| *wire == Wire::Shape);
    let painted = match wiring.nodes[source].feed(MAIN_INPUT) {
        Some(&Feed::Wire(tap)) if wiring.wire(tap) == Wire::Shape => Some(tap),
        _ => None,
    };
    if let Some(outline) = own.map(|port| Tap { node: source, port }).or(painted) {
        wiring.nodes[node].feeds[shape] = Feed::Wire(outline);
    }
}
