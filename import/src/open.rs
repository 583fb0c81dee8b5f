//! Opens any kind of file as a patch.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use obelia_graph::{Code, Fault, NOTE, NodeId, OUTPUT, Patch, Problem, json, layout};
use obelia_media::file::read_at_most;
use obelia_media::network;
use obelia_nodes::{Catalog, Scene};

use crate::{
    Finding, Severity, Stamp, hydra,
    shader::{self, Compilation, Diagnostic, Language, Sources},
};

const STANDARD_INPUT: &str = "-";
const MAX_BYTES: u64 = 32 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Kind {
    #[strum(to_string = "patch")]
    Patch,
    #[strum(to_string = "Hydra sketch")]
    Sketch,
    #[strum(to_string = "shader")]
    Shader(Language),
}

#[derive(Clone)]
pub struct Opened {
    pub path: PathBuf,
    pub kind: Kind,
    pub text: String,
    /// Every node has a place once the shaders are compiled.
    pub patch: Patch,
    /// The built-in nodes, and those whose code the patch brings.
    pub catalog: Catalog,
    /// What the patch's paths are relative to.
    pub folder: PathBuf,
    /// What came up in reading it. The patch's own problems are in [`Self::findings`] too.
    pub notices: Vec<Finding>,
    /// Of each node that holds a shader.
    pub shaders: Vec<(NodeId, Compilation)>,
    pub stamp: Stamp,
}

/// `-` reads standard input. A set gives its first scene.
pub fn open(path: &Path) -> Result<Opened, Finding> {
    open_uncompiled(path).map(Opened::compiled)
}

/// Leaves its shaders to a caller that can't wait for them.
pub fn open_uncompiled(path: &Path) -> Result<Opened, Finding> {
    let stamp = Stamp::of(path);
    match text_of(path)? {
        text if json::is_set(&text) => crate::set::first_scene(path, &text),
        text => Ok(Opened { stamp, ..parse(path, &text)? }),
    }
}

pub(crate) fn text_of(path: &Path) -> Result<String, Finding> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("take")) {
        return Err(Finding::error(path, None, "this is a take, not a patch; `obelia render` draws it"));
    }
    read(path).map_err(|cause| unreadable(path, cause))
}

pub(crate) fn unreadable(path: &Path, cause: obelia_media::Fault) -> Finding {
    Finding::error(path, None, format_args!("can't be read: {cause}"))
}

/// Opens `text` as if it were the file at `path`.
pub fn open_text(path: &Path, text: &str) -> Result<Opened, Finding> {
    parse(path, text).map(Opened::compiled)
}

fn parse(path: &Path, text: &str) -> Result<Opened, Finding> {
    let text = text.trim_start_matches('\u{feff}');
    let kind = Kind::of(path, text);
    let folder = std::path::absolute(path).ok().and_then(|path| Some(path.parent()?.to_owned())).unwrap_or_default();
    let (mut catalog, mut notices) = (Catalog::built_in(), vec![]);
    let mut patch = match kind {
        Kind::Patch => {
            let patch = json::read(text).map_err(|error| Finding::error(path, Some(error.at), error.cause))?;
            for (node, outcome) in hydra::script::define_all(&patch, &mut catalog) {
                let message =
                    |remark: hydra::Remark| format!("node `{node}`, line {}: {}", remark.position.line, remark.message);
                notices.extend(outcome.err().map(|remark| Finding::error(path, None, message(remark))));
            }
            patch
        }
        Kind::Shader(language) => {
            let file = path.file_name().filter(|_| path.is_file());
            let code = file.map_or(Code::Inline(text.into()), |name| Code::File(name.into()));
            language.patch(code)
        }
        Kind::Sketch => {
            let finding = |remark: hydra::Remark| Finding::error(path, Some(remark.position), remark.message);
            let imported = hydra::import(text, &catalog).map_err(finding)?;
            let warning = |remark| Finding { severity: Severity::Warning, ..finding(remark) };
            notices.extend(imported.notices.into_iter().map(warning));
            notices.extend(why_black(text, &imported.patch).map(|why| Finding::warning(path, why)));
            catalog = imported.catalog;
            imported.patch
        }
    };
    shader::wire_all_imported(&mut patch, &folder);
    Ok(Opened {
        path: path.into(),
        kind,
        text: text.into(),
        patch,
        catalog,
        folder,
        notices,
        shaders: vec![],
        stamp: Stamp::of(path),
    })
}

/// Only a warning, since live coding starts from nothing.
fn why_black(sketch: &str, patch: &Patch) -> Option<&'static str> {
    let is_drawn = patch.nodes.values().any(|node| ![OUTPUT, NOTE].contains(&node.type_name.as_str()));
    // After `hush()`, nothing is what was asked for.
    (!is_drawn && !sketch.contains(".out(")).then_some(match sketch.trim() {
        "" => "the file is empty; try `osc().out()`",
        _ => "the sketch draws nothing; end a chain with `.out()`",
    })
}

/// The user may name a pipe here. A set may not.
fn read(path: &Path) -> Result<String, obelia_media::Fault> {
    network::trust(path);
    let bytes = match path == STANDARD_INPUT {
        true => read_at_most(io::stdin(), MAX_BYTES)?,
        false => read_at_most(File::open(path)?, MAX_BYTES)?,
    };
    match Language::of_file(path, "") {
        Some(_) => Sources::decode(&bytes),
        None => String::from_utf8(bytes).map_err(|_| not_utf8()),
    }
}

pub(crate) fn not_utf8() -> obelia_media::Fault {
    io::Error::other("it is not UTF-8 text; save it as UTF-8").into()
}

impl Kind {
    /// By extension, and by its look where that doesn't tell.
    fn of(path: &Path, text: &str) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            _ if let Some(language) = Language::of_file(path, text) => Self::Shader(language),
            Some("json") => Self::Patch,
            Some("js") => Self::Sketch,
            _ if text.trim_start().starts_with('{') => Self::Patch,
            _ => Self::Sketch,
        }
    }
}

impl Opened {
    fn compiled(mut self) -> Self {
        // As it was typed, for messages.
        let beside = self.path.parent().unwrap_or(Path::new(""));
        self.shaders = shader::define_all(&self.patch, beside, &mut self.catalog);
        for (node, compilation) in &self.shaders {
            let mistakes = compilation.mistakes().iter();
            let findings: Vec<_> = mistakes.map(|mistake| self.mistake_in(node, mistake)).collect();
            self.notices.extend(findings);
        }
        layout::place_unplaced(&mut self.patch, &self.catalog);
        self
    }

    /// A mistake in a node's shader, in whichever file holds the text.
    pub fn mistake_in(&self, node: &NodeId, mistake: &Diagnostic) -> Finding {
        let problem = Problem::at_node(node, Fault::Content(format!("{mistake:#}")));
        match self.kind {
            _ if mistake.file != shader::INLINE => mistake.into(),
            Kind::Shader(_) => Finding { path: self.path.clone(), ..mistake.into() },
            kind => {
                Finding::error(&self.path, (kind == Kind::Patch).then(|| json::locate(&self.text, &problem)), problem)
            }
        }
    }

    /// Of the file, and of the shaders that it names.
    pub fn stamps(&self) -> impl Iterator<Item = &Stamp> {
        self.shaders.iter().flat_map(|(_, shader)| &shader.files).chain([&self.stamp])
    }

    pub fn scene(&self) -> Arc<Scene> {
        Arc::new(Scene::new(Arc::new(self.patch.clone()), &self.catalog, &self.folder))
    }

    /// The notices, and then each problem of `scene`, which is this file's, at its place in the text.
    pub fn findings(&self, scene: &Scene) -> Vec<Finding> {
        self.notices.iter().cloned().chain(self.placed(scene.problems())).collect()
    }

    /// Each problem of this file's patch at its place in the text.
    pub fn placed(&self, problems: Vec<Problem>) -> Vec<Finding> {
        /// Finding a place means reading the text again.
        const MAX_REREAD_BYTES: usize = 4 << 20;
        let placed = MAX_REREAD_BYTES.div_ceil(self.text.len().max(1));
        let problems = problems.into_iter().enumerate().map(|(index, problem)| Finding {
            path: self.path.clone(),
            position: (self.kind == Kind::Patch && index < placed).then(|| json::locate(&self.text, &problem)),
            severity: if problem.is_error() { Severity::Error } else { Severity::Warning },
            message: problem.to_string(),
        });
        problems.collect()
    }
}
