//! Opens a set with all its scenes. A broken scene leaves the others playable.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use obelia_graph::{
    Suggestion, json,
    set::{Act, Entry, Set},
};
use obelia_media::file::open_regular;
use obelia_nodes::Scene;
use obelia_signal::tempo::TempoAction;
use strum::IntoEnumIterator;

use crate::{Finding, Opened, Severity, Stamp, open};

/// For all the scenes together, with a patch counted once for each scene that plays it.
const MAX_NODES: usize = 200_000;
const MAX_BYTES: usize = 128 << 20;

#[derive(Clone)]
pub struct OpenedSet {
    pub path: PathBuf,
    pub set: Set,
    /// One for each entry; `None` where the file can't be opened.
    pub scenes: Vec<Option<SetScene>>,
    pub findings: Vec<Finding>,
    /// Of all the scenes' files, the missing and broken ones too.
    stamps: Vec<Stamp>,
    has_unread_files: bool,
}

#[derive(Clone)]
pub struct SetScene {
    /// Shared by the snapshots of one patch.
    pub file: Arc<Opened>,
    /// With the entry's knobs turned.
    pub scene: Arc<Scene>,
}

impl OpenedSet {
    pub fn is_at(path: &Path) -> bool {
        path.is_file() && open::text_of(path).is_ok_and(|text| json::is_set(&text))
    }

    /// `None` if the file is no set, or can't be read at all.
    pub fn open(path: &Path) -> Option<Result<Self, Finding>> {
        Self::is_at(path).then(|| Self::read(path))
    }

    pub fn read(path: &Path) -> Result<Self, Finding> {
        Ok(Self::new(path, parse(path, &open::text_of(path)?)?))
    }

    /// Opens the scenes of `set`, which lies at `path`.
    pub fn new(path: &Path, set: Set) -> Self {
        Self::with_files(path, set, |file, _| open_patch(file).map(|opened| Some(opened.into())))
    }

    /// The same file with other contents. It compiles nothing: files that are new to it wait until it is refreshed.
    pub fn changed_to(&self, set: Set) -> Self {
        let mut changed = Self::with_files(&self.path, set, |path, _| Ok(self.file(path).cloned()));
        // A file that was kept may have changed since it was read.
        changed.stamps.extend(self.stamps.iter().filter(|stamp| stamp.is_stale()).cloned());
        changed
    }

    pub fn is_stale(&self) -> bool {
        self.has_unread_files || self.stamps.iter().any(Stamp::is_stale)
    }

    /// With the files that have changed read again. One that is now broken keeps its last good version.
    pub fn refreshed(&self) -> Self {
        Self::with_files(&self.path, self.set.clone(), |path, findings| match self.file(path) {
            Some(known) if !known.stamps().any(Stamp::is_stale) => Ok(Some(known.clone())),
            known => {
                let sound = |newer: Opened| match newer.notices.iter().find(|found| found.severity == Severity::Error) {
                    Some(error) if known.is_some() => Err(error.clone()),
                    _ => Ok(Some(newer.into())),
                };
                open_patch(path).and_then(sound).or_else(|finding| {
                    let known = known.ok_or_else(|| finding.clone())?;
                    findings.push(finding);
                    Ok(Some(known.clone()))
                })
            }
        })
    }

    fn file(&self, path: &Path) -> Option<&Arc<Opened>> {
        self.scenes.iter().flatten().map(|scene| &scene.file).find(|file| file.path == path)
    }

    /// `open` may leave a file unread.
    fn with_files(
        path: &Path,
        set: Set,
        open: impl Fn(&Path, &mut Vec<Finding>) -> Result<Option<Arc<Opened>>, Finding>,
    ) -> Self {
        let (mut files, mut stamps) = (HashMap::new(), vec![]);
        let mut has_unread_files = false;
        let mut findings = oddities(&set).map(|message| Finding::warning(path, message)).collect::<Vec<_>>();
        let (mut nodes, mut bytes, mut said) = (0, 0, HashSet::new());
        let is_full = |nodes, bytes| nodes > MAX_NODES || bytes > MAX_BYTES;
        let mut open_scene = |entry: &Entry| {
            if is_full(nodes, bytes) {
                return None;
            }
            let file = files.entry(file_of(path, entry)).or_insert_with_key(|file| {
                stamps.push(Stamp::of(file));
                let opened = open(file, &mut findings).map_err(|finding| findings.push(finding)).ok()?;
                has_unread_files |= opened.is_none();
                let opened = opened?;
                stamps.extend(opened.stamps().map(|stamp| Stamp::of(&stamp.path)));
                Some(opened)
            });
            let file = file.clone()?;
            nodes += file.patch.check_limits().unwrap_or_default();
            bytes += file.text.len() + file.shaders.iter().map(|(_, shader)| shader.bytes).sum::<usize>();
            if is_full(nodes, bytes) {
                let limit = format!("{MAX_NODES} nodes or {} MiB", MAX_BYTES >> 20);
                let message = format!("with scene `{}`, the set is past the limit of {limit}", entry.title());
                findings.push(Finding::error(path, None, message));
                return None;
            }
            let scene = SetScene::new(file, entry, |message| findings.push(Finding::warning(path, message)));
            let found = scene.file.findings(&scene.scene);
            findings.extend(found.into_iter().filter(|new| said.insert(new.to_string())));
            Some(scene)
        };
        let scenes = set.scenes.iter().map(&mut open_scene).collect();
        Self { path: path.into(), set, scenes, findings, stamps, has_unread_files }
    }

    pub fn scene(&self, index: usize) -> Option<&SetScene> {
        self.scenes.get(index)?.as_ref()
    }

    /// The first scene that can play, and its place.
    pub fn first(&self) -> Result<(usize, &SetScene), Finding> {
        let first = self.scenes.iter().enumerate().find_map(|(index, scene)| Some((index, scene.as_ref()?)));
        first.ok_or_else(|| Finding::error(&self.path, None, "the set has no scene that can play"))
    }
}

impl SetScene {
    fn new(file: Arc<Opened>, entry: &Entry, mut warn: impl FnMut(String)) -> Self {
        let mut patch = file.patch.clone();
        // Each try checks the whole patch, so they go together, and are halved to find one that is wrong.
        let turns: Vec<_> = entry.turns().collect();
        let mut untried = vec![&turns[..]];
        while let Some(turns) = untried.pop() {
            match (patch.edited(turns.iter().map(|(_, turn)| turn.clone()), &file.catalog), turns) {
                (Ok(turned), _) => patch = turned,
                (Err(_), []) => {}
                (Err(error), [(knob, _)]) => warn(format!("scene `{}` can't set `{knob}`: {error}", entry.title())),
                (Err(_), _) => untried.extend(turns.chunks(turns.len().div_ceil(2)).rev()),
            }
        }
        Self { scene: Scene::new(patch.into(), &file.catalog, &file.folder).into(), file }
    }
}

/// A set stands for its first scene wherever one patch is wanted.
pub(crate) fn first_scene(path: &Path, text: &str) -> Result<Opened, Finding> {
    let mut set = parse(path, text)?;
    set.scenes.truncate(1);
    let set = OpenedSet::new(path, set);
    let (_, first) = set.first().map_err(|none| set.findings.last().cloned().unwrap_or(none))?;
    Ok(Opened { patch: (*first.scene.patch).clone(), ..(*first.file).clone() })
}

fn open_patch(path: &Path) -> Result<Opened, Finding> {
    open_regular(path).map_err(|cause| open::unreadable(path, cause))?;
    let stamp = Stamp::of(path);
    match open::text_of(path)? {
        text if json::is_set(&text) => Err(Finding::error(path, None, "a set can't be a scene of a set")),
        text => Ok(Opened { stamp, ..open::open_text(path, &text)? }),
    }
}

fn parse(path: &Path, text: &str) -> Result<Set, Finding> {
    json::read_set(text).map_err(|error| Finding::error(path, Some(error.at), error.cause))
}

fn file_of(set: &Path, entry: &Entry) -> PathBuf {
    // Under `.`, a scene named `-` is a file and not standard input.
    set.parent().filter(|folder| !folder.is_empty()).unwrap_or(Path::new(".")).join(&entry.patch)
}

/// What the set says that does nothing.
fn oddities(set: &Set) -> impl Iterator<Item = String> {
    let fields = set.unknown.keys().chain(set.scenes.iter().flat_map(|entry| entry.unknown.keys())).map(|field| {
        let known = ["fade", "on", "actions", "name", "knobs", "key", "by"];
        format!("the field `{field}` is unknown{}", Suggestion::among(field, known))
    });
    let mappings = set.mappings().into_iter().filter_map(|mapping| {
        let name = &*mapping.action;
        match Act::named(name) {
            _ if !mapping.by.is_control() => {
                Some(format!("`{name}` is mapped to {}; expected midi or osc with its settings", mapping.by))
            }
            Some(Act::Scene(index)) if index >= set.scenes.len() => Some(format!("`{name}` is past the last scene")),
            None if name.parse::<TempoAction>().is_err() => {
                let known = Act::iter().map(<&str>::from).chain(TempoAction::iter().map(<&str>::from));
                Some(format!("there is no action `{name}`{}", Suggestion::among(name, known)))
            }
            _ => None,
        }
    });
    fields.chain(mappings)
}
