//! The textures that come from outside a patch: pictures, text, colour tables, video, cameras and sound.
//!
//! Live, files load on other threads and a frame shows what has arrived. At the exact pace a frame waits for them.

mod allowance;
mod asset;
mod consent;
mod library;
mod request;
mod supply;

use std::cell::RefCell;

use obelia_codegen::{Content, Plan};
use obelia_graph::{Fault, NodeId, Problem};
use obelia_media::LoadError;
use obelia_nodes::{Outside, Scene};
use obelia_signal::{Controls, World};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::consent::{Consent, feeds};
pub(crate) use self::library::Library;
use self::{
    allowance::{Allowance, is_excess},
    asset::Asset,
    request::Request,
    supply::Supply,
};
use crate::Texture;

/// The textures for a plan's outside targets, by the target's index. One that is absent reads as transparent.
pub(crate) type Given = FxHashMap<usize, Texture>;

/// The media of one playing patch. Its previews borrow from it, so a clip is decoded once.
pub(crate) struct Media {
    library: Library,
    supplies: RefCell<Vec<(NodeId, Outside, Supply)>>,
}

impl Media {
    pub fn new(library: &Library) -> Self {
        Self { library: library.clone(), supplies: RefCell::default() }
    }

    /// Starts to load all that the scene names. A node shows what it had until that is ready.
    pub fn follow(&mut self, scene: &Scene) {
        let mut old = self.supplies.take();
        let supplies = request::all(scene).map(|(wired, kind, request)| {
            let known = old.iter().position(|(node, old_kind, _)| (node, *old_kind) == (&wired.id, kind));
            // A node that was renamed or grouped plays on.
            let is_gone = |node: &NodeId| scene.wiring.index_of(node.as_str()).is_none();
            let known =
                known.or_else(|| old.iter().position(|(node, _, old)| *old.request() == request && is_gone(node)));
            let supply = known.map_or_default(|index| old.swap_remove(index).2);
            (wired.id.clone(), kind, supply.following(request, &self.library))
        });
        *self.supplies.get_mut() = supplies.collect();
    }

    pub fn given(&self, plan: &Plan, controls: &Controls, world: &World) -> Given {
        let mut supplies = self.supplies.borrow_mut();
        supplies.iter_mut().for_each(|(.., supply)| supply.rest_if_idle(world.time));
        let textures = plan.targets.iter().enumerate().filter_map(|(index, target)| {
            let Content::Outside { node, kind } = &target.content else { return None };
            let (.., supply) = supplies.iter_mut().find(|(id, of_kind, _)| (id, of_kind) == (node, kind))?;
            let input = |name: &str| number(controls, node, name);
            Some((index, supply.texture(&self.library, input, world)?))
        });
        textures.collect()
    }

    /// Gives this picture to the nodes that name no file.
    pub fn show(&mut self, picture: &Texture) {
        self.supplies.get_mut().iter_mut().for_each(|(.., supply)| supply.shown = Some(picture.clone()));
    }

    /// Whether every file has loaded or failed to.
    pub fn has_loaded(&self) -> bool {
        self.supplies.borrow().iter().all(|(.., supply)| supply.has_loaded(&self.library))
    }

    /// Starts the clips of a patch that is about to play. True once each has its first frame.
    pub fn cue(&self, controls: &Controls) -> bool {
        let cue = |(node, _, supply): &mut (NodeId, _, Supply)| {
            supply.cue(number(controls, node, "phase").unwrap_or(0.0), &self.library)
        };
        self.supplies.borrow_mut().iter_mut().map(cue).filter(|is_ready| !is_ready).count() == 0
    }

    /// The files that can't be used.
    pub fn failures(&self) -> Vec<Problem> {
        self.troubles(|request| matches!(request, Request::Asset(_) | Request::Surplus))
    }

    /// The cameras and streams that are allowed, but give no picture.
    pub fn silent_feeds(&self) -> Vec<Problem> {
        self.troubles(|request| matches!(request, Request::Feed(source) if self.library.allows(source)))
    }

    /// The failures, and the cameras and streams that give no picture.
    pub fn problems(&self) -> Vec<Problem> {
        self.troubles(|_| true)
    }

    fn troubles(&self, wanted: impl Fn(&Request) -> bool) -> Vec<Problem> {
        let supplies = self.supplies.borrow();
        let troubles = supplies.iter().filter(|(.., supply)| wanted(supply.request()));
        let problem = |(node, _, supply): &(NodeId, _, Supply)| {
            Some(Problem::at_input(node, supply.request().input(), Fault::Content(supply.trouble(&self.library)?)))
        };
        once_each(troubles.filter_map(problem))
    }
}

/// An image that is also read as straight colours fails twice in the same way.
fn once_each(problems: impl Iterator<Item = Problem>) -> Vec<Problem> {
    let mut said = FxHashSet::default();
    problems.filter(|problem| said.insert(problem.to_string())).collect()
}

fn number(controls: &Controls, node: &NodeId, input: &str) -> Option<f64> {
    Some(controls.values()[controls.input_slots(node.as_str(), input)?.next()?])
}

/// Reads every file that the scene names, without a GPU, and says which can't be used.
pub fn check(scene: &Scene) -> Vec<Problem> {
    const USUAL_MAX_SIDE: u32 = 16_384;
    let requests: Vec<_> = request::all(scene).collect();
    let (allowance, mut shares) = (Allowance::default(), FxHashMap::default());
    for (.., request) in &requests {
        if let Request::Asset(asset) = request {
            shares.entry(asset).or_insert_with(|| asset.reserve(&allowance, USUAL_MAX_SIDE));
        }
    }
    // Past the limit, decoding the images that fit would only put off the answer.
    let is_full = shares.values().flat_map(|share| share.as_ref().err()).any(is_excess);
    let trouble = |(asset, share): (&&Asset, &Result<_, LoadError>)| match share {
        Err(error) => Some(error.to_string()),
        Ok(Some(_)) if is_full => None,
        Ok(_) => asset.check().err().map(|error| error.to_string()),
    };
    let troubles: FxHashMap<_, _> = shares.iter().map(|entry| (*entry.0, trouble(entry))).collect();
    let problem = |(wired, _, request): &(&obelia_graph::Wired, _, Request)| {
        let trouble = match request {
            Request::Asset(asset) => troubles[asset].clone()?,
            Request::Surplus => request::why_surplus(),
            _ => return None,
        };
        Some(Problem::at_input(&wired.id, request.input(), Fault::Content(trouble)))
    };
    once_each(requests.iter().filter_map(problem))
}
