//! Our RON files: reading them as people save them, and writing them atomically.

use super::{patch, salvage};
use fyrox::core::log::Log;
use ron::error::{Error, SpannedError};
use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::{de::DeserializeOwned, Serialize};
use std::io::{self, Read, Write};
use std::{fmt, fmt::Display, fs, fs::File, path::Path, path::PathBuf};

/// The largest file, in bytes.
const MAX_SIZE: u64 = 1 << 20;
/// The most letters of one word, and the most words, that an error repeats from a file.
const MAX_WORD: usize = 40;
const MAX_WORDS: usize = 60;
/// The most skipped settings that are logged for one file.
const MAX_WARNINGS: usize = 10;
/// The longest chain of symbolic links that is followed.
const MAX_LINKS: usize = 40;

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
        Self { kind, path: path.to_owned(), line: None, cause: shortened(&cause.to_string()) }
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

fn shortened(cause: &str) -> String {
    let shorten = |word: &str| match word.char_indices().nth(MAX_WORD) {
        Some((end, _)) => format!("{}…", &word[..end]),
        None => word.to_owned(),
    };
    let mut words: Vec<String> =
        cause.split_whitespace().take(MAX_WORDS + 1).map(shorten).collect();
    if let Some(last) = words.get_mut(MAX_WORDS) {
        *last = "…".to_owned();
    }
    words.join(" ")
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::UNWRAP_VARIANT_NEWTYPES)
}

pub(crate) fn open(path: &Path) -> Result<File, FileError> {
    File::open(path).map_err(|error| FileError::of_io(path, error))
}

pub(crate) fn load<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    read(open(path)?, path)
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
    parse(&decode(file, path)?, path)
}

/// As `read`, but a setting that can't be read is skipped and logged. It fails only if none can be.
pub(crate) fn read_leniently<T: DeserializeOwned>(
    file: impl Read,
    path: &Path,
) -> Result<T, FileError> {
    let (value, skipped) = parse_leniently(&decode(file, path)?, path)?;
    for warning in skipped.iter().take(MAX_WARNINGS) {
        Log::warn(warning.to_string());
    }
    Ok(value)
}

fn parse_leniently<T: DeserializeOwned>(
    text: &str,
    path: &Path,
) -> Result<(T, Vec<FileError>), FileError> {
    let error = match parse(text, path) {
        Ok(value) => return Ok((value, Vec::new())),
        Err(error) => error,
    };
    let Some((value, skipped)) = salvage::read(text, |text| parse(text, path)) else {
        return Err(error);
    };
    let warning = |it: salvage::Skipped<FileError>| {
        let cause = format!("`{}` was skipped: {}", it.name, it.error.cause);
        FileError { line: Some(it.line), ..FileError::invalid(path, cause) }
    };
    let mut warnings: Vec<FileError> = skipped.into_iter().map(warning).collect();
    if warnings.is_empty() {
        // The slip is between the settings, as a missing comma is.
        warnings.push(error);
    }
    Ok((value, warnings))
}

fn parse<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T, FileError> {
    // People type `fov: 90` for `fov: Some(90)`.
    options().with_default_extension(Extensions::IMPLICIT_SOME).from_str(text).map_err(|error| {
        let line = error.span.end.line;
        let hint = text.lines().nth(line - 1).and_then(|line| for_line(line, &error));
        let cause = hint.unwrap_or_else(|| error.code.to_string());
        FileError { line: Some(line), ..FileError::invalid(path, cause) }
    })
}

pub(crate) fn print<T: Serialize>(value: &T, path: &Path) -> Result<String, FileError> {
    let style = PrettyConfig::new().new_line("\n").compact_arrays(true);
    let text = options().to_string_pretty(value, style);
    Ok(text.map_err(|error| FileError::invalid(path, error))? + "\n")
}

/// The file that is there, with only the values changed. Settings that this release doesn't know
/// stay in it. There is none if it can't be read.
fn patched<T: Serialize + DeserializeOwned>(
    after: &str,
    path: &Path,
    reader: Reader<T>,
) -> Option<String> {
    let meaning = |text: &str| print(&reader(text, path).ok()?, path).ok();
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

type Reader<T> = fn(&str, &Path) -> Result<T, FileError>;

/// Saves a value whose file is read by `read`.
pub(crate) fn save<T: Serialize + DeserializeOwned>(
    value: &T,
    path: &Path,
) -> Result<(), FileError> {
    save_for(parse, value, path)
}

/// Saves a value whose file is read by `read_leniently`.
pub(crate) fn save_leniently<T: Serialize + DeserializeOwned>(
    value: &T,
    path: &Path,
) -> Result<(), FileError> {
    save_for(|text, path| Ok(parse_leniently(text, path)?.0), value, path)
}

fn save_for<T: Serialize + DeserializeOwned>(
    reader: Reader<T>,
    value: &T,
    path: &Path,
) -> Result<(), FileError> {
    let whole = print(value, path)?;
    // Never replace a good file with one that would be refused.
    read::<T>(whole.as_bytes(), path)?;
    let patched = patched(&whole, path, reader);
    let write = || {
        let path = &behind_links(path);
        if patched.is_none() {
            back_up(path)?;
        }
        write_atomically(patched.as_ref().unwrap_or(&whole), path)
    };
    write().map_err(|error| FileError::of_io(path, error))
}

/// The file that a symbolic link leads to, whether that exists or not.
fn behind_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path.pop();
        path.push(target);
    }
    path
}

/// Copies a file that is about to be replaced to `NAME.bak`, or else to `NAME.2.bak` and so on.
fn back_up(path: &Path) -> io::Result<()> {
    if !path.metadata().is_ok_and(|file| file.len() > 0) {
        return Ok(());
    }
    let with_ending = |ending: &str| {
        let mut name = path.as_os_str().to_owned();
        name.push(ending);
        PathBuf::from(name)
    };
    let mut copy = with_ending(".bak");
    let mut number = 1;
    while copy.symlink_metadata().is_ok() {
        number += 1;
        copy = with_ending(&format!(".{number}.bak"));
    }
    fs::copy(path, &copy)?;
    Log::warn(format!(
        "{} could not be updated in place, so its old text is kept as {}",
        path.display(),
        copy.display()
    ));
    Ok(())
}

fn write_atomically(text: &str, path: &Path) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// A better message for an error, given the line that it ends on.
pub(super) fn for_line(line: &str, error: &SpannedError) -> Option<String> {
    // The parser only lists the variants, and for a key that is the whole keyboard.
    if let Error::NoSuchEnumVariant { found, outer: Some(outer), .. } = &error.code {
        if outer == "InputButton" {
            return Some(format!(
                "write `{found}` as `Key({found})`, `Mouse({found})` or `Pad({found})`"
            ));
        }
        if outer == "KeyCode" {
            return Some(format!("`{found}` is no key. Keys have names such as `KeyJ`, `Digit1`, `ArrowUp` and `Space`"));
        }
    }
    let column = line.char_indices().nth(error.span.end.col.saturating_sub(1));
    let (before, after) = line.split_at(column.map_or(line.len(), |(index, _)| index));
    let is_in_number = |letter: char| letter.is_ascii_digit() || letter == ',';
    let digits_and_commas = &line[before.trim_end_matches(is_in_number).len()
        ..line.len() - after.trim_start_matches(is_in_number).len()];
    let number = digits_and_commas.trim_matches(',');
    if number.contains(',') {
        let dotted = number.replacen(',', ".", 1);
        return Some(format!("`{number}` has a comma. Write a decimal with a point: `{dotted}`"));
    }
    let Error::SuggestRawIdentifier(name) = &error.code else { return None };
    Some(match name.split_once('.') {
        Some((group, setting)) => {
            format!("`{name}` is a setting in a group. Write it as `{group}: ({setting}: …)`")
        }
        None if name.contains('-') => format!("write `{name}` as `{}`", name.replace('-', "_")),
        None => format!("`{name}` stands where the name of a setting should"),
    })
}
