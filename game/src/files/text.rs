//! Our RON files: reading them as people save them, and writing them atomically.

use super::{hints, patch};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::{de::DeserializeOwned, Serialize};
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// The largest file, in bytes.
const MAX_SIZE: u64 = 1 << 20;

/// Why a file could not be read or written. It prints as the file, the line if there is one, and
/// the cause.
#[derive(Debug)]
pub struct FileError {
    kind: FileErrorKind,
    path: PathBuf,
    line: Option<usize>,
    cause: String,
}

/// What kind of thing went wrong with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// The file, or its folder, isn't there. For preferences, that is a first run.
    NotFound,
    /// The system could not read or write it.
    Io,
    /// What it holds is not valid.
    Invalid,
}

impl FileError {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> FileErrorKind {
        self.kind
    }

    fn invalid(path: &Path, cause: impl Display) -> Self {
        let kind = FileErrorKind::Invalid;
        Self { kind, path: path.to_owned(), line: None, cause: cause.to_string() }
    }

    pub(crate) fn of_io(path: &Path, cause: io::Error) -> Self {
        let is_missing = cause.kind() == io::ErrorKind::NotFound;
        let kind = if is_missing { FileErrorKind::NotFound } else { FileErrorKind::Io };
        Self { kind, ..Self::invalid(path, cause) }
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", self.path.display(), self.cause)
    }
}

impl std::error::Error for FileError {}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::UNWRAP_VARIANT_NEWTYPES)
}

pub(crate) fn load<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    read(File::open(path).map_err(|error| FileError::of_io(path, error))?, path)
}

fn decode(file: impl Read, path: &Path) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    file.take(MAX_SIZE + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| FileError::of_io(path, error))?;
    if bytes.len() as u64 > MAX_SIZE {
        return Err(FileError::invalid(path, "the file is larger than the limit of 1 MiB"));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if text.trim().is_empty() {
        return Err(FileError::invalid(path, "the file is empty"));
    }
    // The parser ends a comment only at a line feed, the last comment too.
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").trim_end().to_owned() + "\n")
}

pub(crate) fn read<T: DeserializeOwned>(file: impl Read, path: &Path) -> Result<T, FileError> {
    let text = decode(file, path)?;
    // People type `fov: 90` for `fov: Some(90)`.
    options().with_default_extension(Extensions::IMPLICIT_SOME).from_str(&text).map_err(|error| {
        let line = error.span.end.line;
        let hint = text.lines().nth(line - 1).and_then(|line| hints::for_line(line, &error));
        let cause = hint.unwrap_or_else(|| error.code.to_string());
        FileError { line: Some(line), ..FileError::invalid(path, cause) }
    })
}

pub(crate) fn print<T: Serialize>(value: &T, path: &Path) -> Result<String, FileError> {
    let style = PrettyConfig::new().new_line("\n").compact_arrays(true);
    let text = options().to_string_pretty(value, style);
    Ok(text.map_err(|error| FileError::invalid(path, error))? + "\n")
}

/// The file that is there, with only the values changed. There is none if it can't be read.
fn patched<T: Serialize + DeserializeOwned>(after: &str, path: &Path) -> Option<String> {
    let meaning = |text: &str| print(&read::<T>(text.as_bytes(), path).ok()?, path).ok();
    let old = decode(File::open(path).ok()?, path).ok()?;
    patch::apply(&old, &meaning(&old)?, after).filter(|new| meaning(new).as_deref() == Some(after))
}

/// What a file holds now, with the changes that lead from `before` to `after`. Someone else may have
/// changed it since it held `before`.
pub(crate) fn merged<T: Serialize + DeserializeOwned>(
    before: &T,
    after: &T,
    path: &Path,
) -> Result<T, FileError> {
    let [now, before, after] = [&load(path)?, before, after].map(|value| print(value, path));
    let text = patch::apply(&now?, &before?, &after?);
    let cause = "another program has changed it in a way that this edit doesn't fit, so the edit was not saved";
    let merged = text.and_then(|text| read(text.as_bytes(), path).ok());
    merged.ok_or_else(|| FileError::invalid(path, cause))
}

pub(crate) fn save<T: Serialize + DeserializeOwned>(
    value: &T,
    path: &Path,
) -> Result<(), FileError> {
    let whole = print(value, path)?;
    let text = patched::<T>(&whole, path).unwrap_or(whole);
    // Never replace a good file with one that would be refused.
    read::<T>(text.as_bytes(), path)?;
    let write = || {
        let folder = path.parent().unwrap_or(path);
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| FileError::of_io(path, error))
}
