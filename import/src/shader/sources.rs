//! The texts that make up one shader, and places in them.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use obelia_graph::Code;
use obelia_graph::json;
use obelia_media::{
    Fault,
    file::{read_regular, real_path},
};

use super::{Diagnostic, INLINE};
use crate::{Stamp, open::not_utf8};

/// Of a shader together with its includes. Compiling takes a hundred times as much.
pub const MAX_BYTES: u64 = 2 << 20;
const MAX_INCLUDES: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileId(usize);

/// Bytes of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

/// A mistake that has yet to be given a line and column.
#[derive(Clone, Debug)]
pub(crate) struct Flaw {
    /// The start of the node's own text if absent.
    pub span: Option<Span>,
    pub message: String,
    /// The word after which a semicolon was expected.
    pub unfinished: Option<Span>,
}

impl Flaw {
    pub fn new(span: Option<Span>, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), unfinished: None }
    }
}

impl From<Flaw> for Vec<Flaw> {
    fn from(flaw: Flaw) -> Self {
        vec![flaw]
    }
}

struct File {
    name: String,
    text: Arc<str>,
    /// Where its includes are looked for.
    folder: PathBuf,
    path: Option<PathBuf>,
}

#[derive(Default)]
pub(crate) struct Sources {
    files: Vec<File>,
    /// Missing ones too: creating one of those mends the shader.
    stamps: Vec<Stamp>,
}

/// Follows the includes of one program, so that each file is read once and a loop is noticed.
#[derive(Default)]
pub(crate) struct Includes {
    open: Vec<(Option<PathBuf>, FileId)>,
    read: Vec<PathBuf>,
}

impl Sources {
    fn check_room(&self, text: &str, asked_at: Option<Span>) -> Result<(), Flaw> {
        if self.bytes() + text.len() <= MAX_BYTES as usize {
            return Ok(());
        }
        let limit = MAX_BYTES >> 20;
        Err(Flaw::new(asked_at, format!("with its includes, the shader is larger than the limit of {limit} MiB")))
    }

    pub fn bytes(&self) -> usize {
        self.files.iter().map(|file| file.text.len()).sum()
    }

    pub fn add(&mut self, name: &str, text: &str, folder: &Path) -> FileId {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        // Code copied from a web page has spaces that don't break.
        let text = text.replace('\u{a0}', " ").into();
        self.files.push(File { name: name.into(), text, folder: folder.into(), path: None });
        FileId(self.files.len() - 1)
    }

    /// A node's own text.
    pub fn open(&mut self, code: &Code, folder: &Path) -> Result<FileId, Flaw> {
        match code {
            Code::Inline(text) => self.check_room(text, None).map(|()| self.add(INLINE, text, folder)),
            Code::File(path) => self.read(&folder.join(path), None),
        }
    }

    /// `asked_at` takes the blame if the file can't be read.
    pub fn read(&mut self, path: &Path, asked_at: Option<Span>) -> Result<FileId, Flaw> {
        self.note(path);
        let text = read_regular(path, MAX_BYTES).and_then(|bytes| Self::decode(&bytes));
        let text = text.map_err(|error| Flaw::new(asked_at, format!("can't read {}: {error}", path.display())))?;
        self.check_room(&text, asked_at)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let file = self.add(&path.display().to_string(), &text, folder);
        self.files[file.0].path = Some(path.into());
        Ok(file)
    }

    /// Only a shader's comments can hold anything but ASCII, so any encoding will do that keeps ASCII as it is.
    pub fn decode(bytes: &[u8]) -> Result<String, Fault> {
        match bytes {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Err(not_utf8()),
            _ => Ok(String::from_utf8_lossy(bytes).into()),
        }
    }

    fn note(&mut self, path: &Path) {
        if self.stamps.iter().all(|known| known.path != path) {
            self.stamps.push(Stamp::of(path));
        }
    }

    /// A text that was stored inside another, as the tabs of an export are.
    pub fn add_part(&mut self, whole: FileId, name: &str, text: &str) -> FileId {
        let File { name: whole_name, folder, .. } = &self.files[whole.0];
        self.add(&format!("{whole_name} ({name})"), text, &folder.clone())
    }

    /// The file of the same name with another extension, if there is one.
    pub fn beside(&mut self, file: FileId, extension: &str) -> Result<Option<FileId>, Flaw> {
        let Some(path) = self.path(file) else { return Ok(None) };
        let found = [extension, &extension.to_uppercase()].map(|extension| path.with_extension(extension));
        let path = found.iter().find(|path| path.exists()).unwrap_or(&found[0]);
        self.note(path);
        path.exists().then(|| self.read(path, None)).transpose()
    }

    /// For JSON that starts at `offset`.
    pub fn json_flaw(&self, file: FileId, offset: usize, error: &serde_json::Error) -> Flaw {
        let lines = self.files[file.0].text[offset..].split_inclusive('\n').take(error.line().saturating_sub(1));
        let start = offset + lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        Flaw::new(
            Some(Span { file, start, end: start + 1 }),
            format!("can't read the JSON: {}", json::without_place(error)),
        )
    }

    pub fn text(&self, file: FileId) -> Arc<str> {
        self.files[file.0].text.clone()
    }

    fn path(&self, file: FileId) -> Option<&Path> {
        self.files[file.0].path.as_deref()
    }

    pub fn into_stamps(self) -> Vec<Stamp> {
        self.stamps
    }

    /// The `//` comment that follows on the same line, with nothing but punctuation between.
    pub fn comment_after(&self, span: Span) -> &str {
        let rest = self.files[span.file.0].text[span.end..].lines().next().unwrap_or("");
        rest.trim_start_matches([',', ';', ' ', '\t']).strip_prefix("//").unwrap_or("").trim()
    }

    pub fn diagnose(&self, flaw: &Flaw) -> Diagnostic {
        let span = flaw.span.unwrap_or(Span { file: FileId(0), start: 0, end: 0 });
        let (line, before, line_text) = self.line_at(span);
        let earlier = flaw.unfinished.filter(|earlier| earlier.file == span.file).map(|earlier| self.line_at(earlier));
        let name = self.files.get(span.file.0).map(|file| file.name.clone());
        let at_fault = line_text[before.len()..].char_indices().take_while(|(at, _)| *at < span.end - span.start);
        Diagnostic {
            file: name.or(self.stamps.first().map(|file| file.path.display().to_string())).unwrap_or_default(),
            in_own_text: span.file == FileId(0),
            line,
            column: before.chars().count() + 1,
            width: at_fault.count().max(1),
            message: flaw.message.clone(),
            line_text: line_text.into(),
            unfinished: earlier.filter(|(number, ..)| *number < line).map(|(number, _, text)| (number, text.into())),
        }
    }

    /// The line's number, its part before the span, and all of it.
    fn line_at(&self, span: Span) -> (usize, &str, &str) {
        let text = self.files.get(span.file.0).map_or("", |file| &file.text);
        let before = &text[..text.floor_char_boundary(span.start)];
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        (before.matches('\n').count() + 1, &before[start..], text[start..].lines().next().unwrap_or(""))
    }
}

impl Includes {
    /// The file that the text after `#include` names, unless it has been read. Call [`Self::leave`] at its end.
    pub fn enter(&mut self, sources: &mut Sources, argument: Span) -> Result<Option<FileId>, Flaw> {
        let text = sources.text(argument.file);
        let name = text[argument.start..argument.end].trim().strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let (name, _) = name.ok_or_else(|| Flaw::new(Some(argument), "expected `#include \"file\"`"))?;
        if self.open.len() <= 1 {
            self.open = vec![(sources.path(argument.file).and_then(real_path), argument.file)];
        }
        let path = sources.files[argument.file.0].folder.join(name);
        let identity = real_path(&path);
        if let Some(first) = self.open.iter().position(|(open, _)| identity.is_some() && *open == identity) {
            let circle = self.open[first..].iter().chain([&self.open[first]]);
            let names: Vec<_> = circle.map(|(_, file)| sources.files[file.0].name.as_str()).collect();
            return Err(Flaw::new(Some(argument), format!("the includes form a loop: {}", names.join(" -> "))));
        }
        if identity.as_ref().is_some_and(|identity| self.read.contains(identity)) {
            return Ok(None);
        }
        if self.read.len() == MAX_INCLUDES {
            return Err(Flaw::new(Some(argument), format!("a shader can include at most {MAX_INCLUDES} files")));
        }
        let file = sources.read(&path, Some(argument))?;
        self.read.extend(identity.clone());
        self.open.push((identity, file));
        Ok(Some(file))
    }

    pub fn leave(&mut self) {
        self.open.pop();
    }
}
