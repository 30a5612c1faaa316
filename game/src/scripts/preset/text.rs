//! Our RON files: reading them as people save them, and writing them atomically.

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::{de::DeserializeOwned, Serialize};
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

/// The largest file, in bytes.
const MAX_SIZE: u64 = 1 << 20;

/// Why a file could not be read or written. It prints as the file, the line if there is one, and
/// the cause.
#[derive(Debug)]
pub struct FileError {
    path: PathBuf,
    line: Option<usize>,
    cause: String,
}

impl FileError {
    pub(crate) fn new(path: &Path, cause: impl Display) -> Self {
        Self { path: path.to_owned(), line: None, cause: cause.to_string() }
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
    read(File::open(path).map_err(|error| FileError::new(path, error))?, path)
}

pub(crate) fn read<T: DeserializeOwned>(file: impl Read, path: &Path) -> Result<T, FileError> {
    let mut bytes = Vec::new();
    file.take(MAX_SIZE + 1).read_to_end(&mut bytes).map_err(|error| FileError::new(path, error))?;
    if bytes.len() as u64 > MAX_SIZE {
        return Err(FileError::new(path, "the file is larger than the limit of 1 MiB"));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if text.trim().is_empty() {
        return Err(FileError::new(path, "the file is empty"));
    }
    // The parser ends a comment only at a line feed, the last comment too.
    let parsed = options().from_str(&(text.replace("\r\n", "\n").replace('\r', "\n") + "\n"));
    parsed.map_err(|error| FileError {
        line: Some(error.span.end.line),
        ..FileError::new(path, error.code)
    })
}

pub(crate) fn save<T: Serialize + DeserializeOwned>(
    value: &T,
    path: &Path,
) -> Result<(), FileError> {
    let style = PrettyConfig::new().new_line("\n").compact_arrays(true);
    let text =
        options().to_string_pretty(value, style).map_err(|error| FileError::new(path, error))?
            + "\n";
    // Never replace a good file with one that would be refused.
    read::<T>(text.as_bytes(), path)?;
    let write = || {
        let folder = path.parent().unwrap_or(path);
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| FileError::new(path, error))
}
