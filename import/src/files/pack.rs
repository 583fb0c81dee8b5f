//! Gathers patches and all that they name into one folder, which then plays anywhere.
//!
//! A stranger's patch may name any file on the disk, so only media and code that compiles get into the pack.

use std::{
    collections::{HashMap, HashSet},
    fs, io,
    path::{Path, PathBuf},
};

use obelia_graph::{Input, NodeId, Patch, Types, json};
use obelia_media::{
    LoadError, Scratch,
    file::{check_is_media, real_path},
};
use obelia_nodes::Catalog;

use super::{Use, respelled, with_includes_respelled};
use crate::{OpenedSet, SetScene, Stamp, shader};

const MEDIA: &str = "media";
const CODE: &str = "code";

#[derive(Debug, thiserror::Error)]
pub enum PackError {
    #[error("{} exists already; pack into a new or empty folder", .0.display())]
    Occupied(PathBuf),
    #[error("{}: no such file", .0.display())]
    Missing(PathBuf),
    #[error("only pictures, clips, fonts and colour tables are packed as media, not {0}")]
    NotMedia(#[from] LoadError),
    #[error("can't pack the shader of node `{0}`: {1}")]
    Broken(NodeId, String),
    #[error("can't pack {}: {cause}", .path.display())]
    Io { path: PathBuf, cause: io::Error },
}

fn blame(path: &Path) -> impl Fn(io::Error) -> PackError {
    // The kind alone, since the message may name the hidden folder.
    |error| PackError::Io { path: path.to_owned(), cause: error.kind().into() }
}

/// Works in a hidden folder that takes the destination's name when it is whole.
pub struct Packer {
    destination: PathBuf,
    draft: PathBuf,
    _scratch: Scratch,
    /// Each file that has been copied, and its path within the pack.
    copies: HashMap<PathBuf, String>,
    /// In lower case, so that no two names clash on any system.
    taken: HashSet<String>,
    /// The files that compiling has read, by their real paths.
    compiled: HashSet<PathBuf>,
    /// For a shader's file, those that go by its name, such as an ISF's vertex shader.
    companions: HashMap<PathBuf, Vec<PathBuf>>,
}

impl Packer {
    pub fn new(destination: &Path) -> Result<Self, PackError> {
        let destination = std::path::absolute(destination).map_err(blame(destination))?;
        if destination.exists() && !destination.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
            return Err(PackError::Occupied(destination));
        }
        let beside = destination.parent().unwrap_or(&destination);
        let _scratch = Scratch::within(beside).map_err(|cause| PackError::Io { path: destination.clone(), cause })?;
        let draft = _scratch.path().join("pack");
        fs::create_dir(&draft).map_err(blame(&destination))?;
        let (copies, taken, compiled, companions) = Default::default();
        Ok(Self { destination, draft, _scratch, copies, taken, compiled, companions })
    }

    /// Copies the files of a patch whose paths start from `folder`, and gives the patch that names the copies.
    fn gather(&mut self, patch: &Patch, types: &dyn Types, folder: &Path) -> Result<Patch, PackError> {
        let mut failure = None;
        let packed = respelled(patch, types, |path, used| {
            let file = folder.join(path);
            let copy = match used {
                Use::Media => self.media(&file),
                Use::Code => self.program(&file),
                // It lies in a part of the code that is switched off.
                Use::Include if !self.is_compiled(&file) => return None,
                Use::Include => self.code(&file),
            };
            copy.map_err(|error| failure = Some(error)).ok()
        });
        failure.map_or(Ok(packed), Err)
    }

    /// Gathers a patch and saves it in the pack as `name`.json.
    pub fn add(&mut self, name: &str, patch: &Patch, types: &dyn Types, folder: &Path) -> Result<(), PackError> {
        self.compile(patch, folder)?;
        let packed = self.gather(patch, types, folder)?;
        self.write(&format!("{name}.json"), json::write(&packed).as_bytes())
    }

    /// Gathers every scene that opens, and saves the set as `name`.json.
    pub fn add_set(&mut self, name: &str, opened: &OpenedSet) -> Result<(), PackError> {
        let (mut set, mut names) = (opened.set.clone(), HashMap::new());
        self.taken.insert(name.to_lowercase());
        for (entry, scene) in set.scenes.iter_mut().zip(&opened.scenes) {
            let SetScene { file, scene } = scene.as_ref().ok_or_else(|| PackError::Missing(entry.patch.clone()))?;
            if !names.contains_key(&file.path) {
                let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
                let mut numbered =
                    (1..).map(|number| if number == 1 { stem.to_string() } else { format!("{stem}-{number}") });
                let name = numbered.find(|name| self.taken.insert(name.to_lowercase())).unwrap_or_default();
                self.add(&name, &file.patch, &file.catalog, &file.folder)?;
                names.insert(&file.path, format!("{name}.json"));
            }
            entry.patch = names[&file.path].clone().into();
            // A snapshot may name files of its own.
            let packed = self.gather(&scene.patch, &file.catalog, &file.folder)?;
            for (knob, value) in &mut entry.knobs {
                let input = knob.split_once('.').and_then(|(node, input)| packed.nodes.get(node)?.inputs.get(input));
                if let Some(Input::Value(packed)) = input {
                    value.clone_from(packed);
                }
            }
        }
        self.write(&format!("{name}.json"), json::write(&set).as_bytes())
    }

    /// For a file that is too large to hold in memory.
    pub fn create(&self, name: &str) -> Result<fs::File, PackError> {
        fs::File::create(self.draft.join(name)).map_err(blame(&self.destination))
    }

    /// Copies a file, once however often it is named, and gives its path within the pack.
    pub fn media(&mut self, file: &Path) -> Result<String, PackError> {
        let (copy, is_new) = self.place(file, MEDIA)?;
        if is_new {
            check_is_media(file)?;
            fs::copy(file, self.draft.join(&copy)).map_err(blame(file))?;
        }
        Ok(copy)
    }

    pub fn write(&self, name: &str, contents: &[u8]) -> Result<(), PackError> {
        fs::write(self.draft.join(name), contents).map_err(blame(&self.destination))
    }

    /// Gives the files that were copied, in order.
    pub fn finish(self) -> Result<Vec<PathBuf>, PackError> {
        if self.destination.exists() {
            fs::remove_dir(&self.destination).map_err(blame(&self.destination))?;
        }
        fs::rename(&self.draft, &self.destination).map_err(blame(&self.destination))?;
        let mut files: Vec<_> = self.copies.into_keys().collect();
        files.sort();
        Ok(files)
    }

    fn compile(&mut self, patch: &Patch, folder: &Path) -> Result<(), PackError> {
        for (node, shader) in shader::define_all(patch, folder, &mut Catalog::default()) {
            shader.outcome.map_err(|mistakes| {
                PackError::Broken(node, mistakes.into_iter().take(1).map(|first| first.message).collect())
            })?;
            let mut read = shader.files.into_iter().filter(Stamp::exists).map(|stamp| stamp.path);
            self.compiled.extend(read.clone().filter_map(|path| real_path(&path)));
            if let Some(own) = read.next() {
                let namesakes = read.filter(|other| other.with_extension("") == own.with_extension("")).collect();
                self.companions.insert(own, namesakes);
            }
        }
        Ok(())
    }

    fn is_compiled(&self, file: &Path) -> bool {
        real_path(file).is_some_and(|real| self.compiled.contains(&real))
    }

    /// A node's file, with its companions.
    fn program(&mut self, file: &Path) -> Result<String, PackError> {
        let copy = self.code(file)?;
        for companion in &self.companions.remove(file).unwrap_or_default() {
            let extension = companion.extension().unwrap_or_default();
            self.copy_code(companion, &Path::new(&copy).with_extension(extension).to_string_lossy())?;
        }
        Ok(copy)
    }

    fn code(&mut self, file: &Path) -> Result<String, PackError> {
        let (copy, is_new) = self.place(file, CODE)?;
        if is_new {
            self.copy_code(file, &copy)?;
        }
        Ok(copy)
    }

    /// All code lies in one folder, so each include becomes a bare name.
    fn copy_code(&mut self, file: &Path, copy: &str) -> Result<(), PackError> {
        let mut failure = None;
        let code = with_includes_respelled(&fs::read(file).map_err(blame(file))?, |name| {
            let included = Some(file.parent()?.join(name)).filter(|included| self.is_compiled(included))?;
            let copy = self.code(&included).map_err(|error| failure = Some(error)).ok()?;
            Some(copy.rsplit('/').next()?.into())
        });
        failure.map_or_else(|| self.write(copy, &code), Err)
    }

    /// Chooses the file's path within the pack, and says whether it has yet to be copied there.
    fn place(&mut self, file: &Path, shelf: &str) -> Result<(String, bool), PackError> {
        let real = real_path(file).ok_or_else(|| PackError::Missing(file.into()))?;
        if let Some(copy) = self.copies.get(&real) {
            return Ok((copy.clone(), false));
        }
        let portable = |letter: char| if letter.is_control() || r#"<>:"\|?*"#.contains(letter) { '_' } else { letter };
        let name: String = file.file_name().unwrap_or_default().to_string_lossy().chars().map(portable).collect();
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let mut copy = format!("{shelf}/{stem}");
        for number in 2.. {
            // Media may share a stem; a shader would take its namesake for its companion.
            let key = if shelf == CODE { copy.clone() } else { format!("{copy}{extension}") };
            if self.taken.insert(key.to_lowercase()) {
                break;
            }
            copy = format!("{shelf}/{stem}-{number}");
        }
        copy += extension;
        fs::create_dir_all(self.draft.join(shelf)).map_err(blame(&self.destination))?;
        self.copies.insert(real, copy.clone());
        Ok((copy, true))
    }
}
