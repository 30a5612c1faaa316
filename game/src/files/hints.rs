//! Hints for common typos in preset files, which the parser's own errors don't explain.

use ron::error::{Error, SpannedError};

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
