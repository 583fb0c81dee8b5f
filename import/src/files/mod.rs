//! The files that a patch names: media, code, and what its code includes.

mod pack;
mod relink;

use std::path::{self, Path};

use obelia_graph::{Code, Input, InputKind, Patch, Types, Value};
use obelia_media::file::look_at;

pub use self::{
    pack::{PackError, Packer},
    relink::{Found, missing},
};
use crate::shader::Language;

#[derive(Clone, Copy)]
enum Use {
    Media,
    Code,
    Include,
}

/// The patch with each path replaced by what `respell` gives for it, if anything.
fn respelled(patch: &Patch, types: &dyn Types, mut respell: impl FnMut(&Path, Use) -> Option<String>) -> Patch {
    let mut patch = patch.clone();
    patch.for_each_node_mut(&mut |node| {
        let node_type = node.node_type(types);
        let inputs = node_type.iter().flat_map(|node_type| &node_type.inputs);
        for spec in inputs.filter(|spec| spec.kind == InputKind::File) {
            if let Some(Input::Value(Value::Text(text))) = node.inputs.get_mut(&spec.name)
                && !text.is_empty()
                && let Some(path) = respell(text.as_ref(), Use::Media)
            {
                *text = path;
            }
        }
        let language = Language::of_node(node);
        match &mut node.code {
            Some(Code::File(file)) => {
                language.and_then(|_| respell(file, Use::Code)).into_iter().for_each(|path| *file = path.into());
            }
            Some(Code::Inline(text)) if language.is_some() => {
                let code = with_includes_respelled(text.as_bytes(), |path| respell(path, Use::Include));
                *text = String::from_utf8_lossy(&code).into();
            }
            _ => {}
        }
    });
    patch
}

/// The patch with the path of each picture, clip, table and font replaced.
pub fn with_media_at(patch: &Patch, types: &dyn Types, mut path: impl FnMut(&Path) -> String) -> Patch {
    respelled(patch, types, |given, used| matches!(used, Use::Media).then(|| path(given)))
}

/// In bytes, so that comments in any encoding stay as they are.
fn with_includes_respelled(code: &[u8], mut respell: impl FnMut(&Path) -> Option<String>) -> Vec<u8> {
    let mut respelled_line = |line: &[u8]| {
        let mut parts = line.splitn(3, |byte| *byte == b'"');
        let (directive, name, rest) = (parts.next()?, parts.next()?, parts.next()?);
        let word = str::from_utf8(directive).ok()?.trim_start_matches('\u{feff}').trim().strip_prefix('#')?;
        let name = (word.trim() == "include").then(|| respell(str::from_utf8(name).ok()?.as_ref()))??;
        Some([directive, name.as_bytes(), rest].join(&b'"'))
    };
    code.split_inclusive(|byte| *byte == b'\n').flat_map(|line| respelled_line(line).unwrap_or(line.into())).collect()
}

/// With forward slashes, which every system reads.
pub fn portable(path: &Path) -> String {
    path.to_string_lossy().replace(path::MAIN_SEPARATOR, "/")
}

/// The way from `folder` to `file`, which both exist.
pub fn relative(file: &Path, folder: &Path) -> Option<String> {
    // `..` must climb the real folders, not the links that lead to them.
    let real = file.parent()?.canonicalize().ok()?.join(file.file_name()?);
    let folder = Path::new(".").join(folder).canonicalize().ok()?;
    let same_drive = real.components().next() == folder.components().next();
    // The real path of a mapped drive names its server.
    Some(portable(&if same_drive { pathdiff::diff_paths(real, folder)? } else { path::absolute(file).ok()? }))
}

/// The patch with the files that it names, which are relative to `old`, made relative to `new`, or else absolute.
/// A file that is missing keeps its spelling.
pub fn with_paths_from(patch: &Patch, types: &dyn Types, old: &Path, new: Option<&Path>) -> Patch {
    respelled(patch, types, |given, _| {
        let file = path::absolute(old.join(given)).ok().filter(|file| look_at(file).is_ok())?;
        match new {
            None => Some(portable(&file)),
            Some(new) if given.is_relative() && new.join(given) == file => None,
            Some(new) => relative(&file, new),
        }
    })
}
