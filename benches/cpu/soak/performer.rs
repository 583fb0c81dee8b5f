//! Does to the engine all that the editor can, at random. The seed alone decides what.

use std::{
    fs,
    path::{Path, PathBuf},
    process,
    sync::Arc,
};

use glam::UVec2;
use obelia_engine::{
    Event,
    live::{Command, Live, Order, View},
};
use obelia_graph::{
    Edit, Family, History, Input, MAIN_INPUT, Node, NodeId, Patch, Source, json,
    set::{Act, Change, Entry, Set, Timing},
};
use obelia_import::{Opened, OpenedSet};
use obelia_nodes::{Catalog, Scene};

/// Scenes that hold what the examples don't: a decoder, a picture, a script's thread and a shader of the user's.
const EXTRAS: [(&str, &str); 4] = [
    ("clip.js", "s0.initVideo('clip.mp4'); src(s0).blend(o0, 0.8).out()"),
    ("photo.js", "s0.initImage('photo.png'); src(s0).rotate(0, 0.2).out()"),
    ("script.js", "let turns = 0; update = () => turns++; osc().rotate(() => turns / 60).out()"),
    ("shader.frag", "void mainImage(out vec4 color, vec2 at) { color = vec4(sin(at / 9.0 + iTime), 0, 1); }"),
];

pub struct Performer {
    set: Arc<OpenedSet>,
    /// What the patch that is being edited came from.
    file: Arc<Opened>,
    history: History,
    node_types: Vec<String>,
    take: PathBuf,
    random: fastrand::Rng,
}

impl Performer {
    pub fn new(folder: &Path) -> Self {
        for (name, frames) in [("clip.mp4", "90"), ("photo.png", "1")] {
            let arguments = ["-v", "error", "-f", "lavfi", "-i", "testsrc2=s=160x90", "-frames:v", frames];
            assert!(process::Command::new("ffmpeg").args(arguments).arg(folder.join(name)).status().unwrap().success());
        }
        let examples = obelia_nodes::examples().map(|(name, patch)| (name + ".json", json::write(&patch)));
        let scenes = EXTRAS.map(|(name, text)| (name.into(), text.into())).into_iter().chain(examples);
        let entries = scenes.map(|(name, text)| {
            fs::write(folder.join(&name), text).unwrap();
            Entry { patch: name.into(), ..Entry::default() }
        });
        let set =
            OpenedSet::new(&folder.join("set.json"), Set { fade: 0.5, scenes: entries.collect(), ..Set::default() });
        assert!(set.scenes.iter().all(Option::is_some), "{:?}", set.findings);
        let file = set.first().unwrap().1.file.clone();
        let catalog = Catalog::built_in();
        let node_types = catalog.definitions().map(|definition| &definition.node_type);
        let mut node_types: Vec<_> =
            node_types.filter(|it| it.family != Family::Code).map(|node_type| node_type.name.clone()).collect();
        node_types.sort();
        let (history, random) = (History::new(file.patch.clone()), fastrand::Rng::with_seed(0));
        Self { set: set.into(), file, history, node_types, take: folder.join("night.take"), random }
    }

    pub fn scene(&self) -> Arc<Scene> {
        Scene::new(self.history.patch().clone(), &self.file.catalog, &self.file.folder).into()
    }

    /// Reads all its files again.
    pub fn load_set(&mut self, live: &Live) {
        self.set = OpenedSet::new(&self.set.path, self.set.set.clone()).into();
        live.send(Command::Order(Order::Load(Some(self.set.clone()))));
    }

    /// The moves from here on depend on nothing before.
    pub fn start_over(&mut self, live: &Live, seed: u64) {
        self.random.seed(seed);
        live.send(Command::Order(Order::Press(Act::Scene(self.open()))));
    }

    pub fn make_a_move(&mut self, live: &Live) {
        let buttons = [Act::Blackout, Act::Freeze, Act::ClearFeedback, Act::FlashLimit];
        live.send(match self.random.u32(..1000) {
            0..400 => self.edit(Self::turn),
            400..560 => self.edit(Self::splice),
            560..600 => self.edit(Self::rewire),
            600..660 => self.edit(|this| Some(vec![Edit::Remove(this.node().filter(|id| id.as_str() != "out")?)])),
            660..760 => {
                _ = if self.random.u8(..3) > 0 { self.history.undo() } else { self.history.redo() };
                Command::Event(Event::Edit(self.scene()))
            }
            760..790 => Command::Order(Order::Press(Act::Scene(self.open()))),
            790..800 => {
                self.open();
                Command::Order(Order::Fire(self.scene(), Change { fade: self.random.f64() * 3.0, on: Timing::Beat }))
            }
            800..850 => Command::Event(Event::Resize(self.size())),
            850..910 => Command::Watch((0..self.random.u64(1..6)).map(|key| self.view(key)).collect()),
            910..920 => Command::Measure(self.random.bool().then(|| View { scene: None, ..self.view(1) })),
            920..940 => Command::Prepare(self.scene()),
            940..970 => Command::Order(Order::Press(self.random.choice(buttons).unwrap())),
            970..994 => Command::Order(Order::Level(self.random.f64())),
            994..999 => {
                fs::remove_file(&self.take).ok();
                Command::Order(Order::Record(self.random.bool().then(|| self.take.clone())))
            }
            _ => return self.load_set(live),
        });
    }

    /// Takes up one of the set's scenes, an extra as often as an example, and gives its place.
    fn open(&mut self) -> usize {
        let among = if self.random.bool() { EXTRAS.len() } else { self.set.scenes.len() };
        let place = self.random.usize(..among);
        self.file = self.set.scene(place).unwrap().file.clone();
        self.history = History::new(self.file.patch.clone());
        place
    }

    /// Tries until the patch accepts one.
    fn edit(&mut self, propose: fn(&mut Self) -> Option<Vec<Edit>>) -> Command {
        for _ in 0..20 {
            if propose(self).is_some_and(|edits| self.history.apply(edits, &self.file.catalog).is_ok()) {
                break;
            }
        }
        self.history.end_gesture();
        Command::Event(Event::Edit(self.scene()))
    }

    fn patch(&self) -> Arc<Patch> {
        self.history.patch().clone()
    }

    fn node(&mut self) -> Option<NodeId> {
        self.random.choice(self.history.patch().nodes.keys()).cloned()
    }

    fn wire(&mut self) -> Option<(NodeId, String, Source)> {
        let patch = self.patch();
        let (node, input, source) = self.random.choice(patch.wires().collect::<Vec<_>>())?;
        Some((node.clone(), input.into(), source.clone()))
    }

    fn size(&mut self) -> UVec2 {
        UVec2::new(self.random.u32(16..128), self.random.u32(16..72))
    }

    fn turn(&mut self) -> Option<Vec<Edit>> {
        let node = self.node()?;
        let node_type = self.patch().nodes[&node].node_type(&self.file.catalog)?;
        let input = self.random.choice(&node_type.inputs)?;
        let range = input.kind.range()?;
        Some(vec![Edit::set(&node, &input.name, range.min + self.random.f64() * (range.max - range.min))])
    }

    fn splice(&mut self) -> Option<Vec<Edit>> {
        let (node, input, source) = self.wire()?;
        let type_name = self.random.choice(&self.node_types)?;
        let has_input = self.file.catalog.named(type_name)?.node_type.input_index(MAIN_INPUT).is_some();
        let (id, new) = (self.patch().free_name(type_name), Node::new(type_name));
        let new = if has_input { new.with(MAIN_INPUT, source) } else { new };
        let wired = Edit::set(&node, &input, &id);
        // A source would cut off all that is behind it, so those are rarer.
        (has_input || self.random.u8(..8) == 0).then(|| vec![Edit::Add { id, node: new }, wired])
    }

    fn rewire(&mut self) -> Option<Vec<Edit>> {
        let (node, input, _) = self.wire()?;
        Some(vec![Edit::set(&node, &input, Input::from(&self.node()?))])
    }

    /// The monitor, or a node of the patch, now and then of a private copy.
    fn view(&mut self, key: u64) -> View {
        let source = self.node().filter(|_| key > 0).map(|node| Source { node, port: None });
        View { key, scene: (self.random.u8(..6) == 0).then(|| self.scene()), source, size: self.size(), fps: 15.0 }
    }
}
