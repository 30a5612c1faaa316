//! Changes the values in a RON text, and leaves its comments and layout as they are.

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

/// What is in a struct, a tuple or a list, as slices of its text. Only a struct's have names.
#[derive(Default)]
struct RonItems<'a>(Vec<(Option<&'a str>, &'a RawValue)>);

impl<'a> RonItems<'a> {
    /// `None` for a plain value, and for `Some(..)`. Those are replaced whole.
    fn of(text: &'a str) -> Option<Self> {
        let has_items = text.ends_with([')', ']']) && !text.starts_with("Some");
        has_items.then(|| ron::from_str(text).unwrap_or_default())
    }

    fn get(&self, index: usize, name: Option<&str>) -> Option<&'a str> {
        let item = name.map_or(self.0.get(index), |_| self.0.iter().find(|item| item.0 == name));
        item.map(|item| item.1.trim().get_ron())
    }
}

impl<'a> Deserialize<'a> for RonItems<'a> {
    fn deserialize<D: Deserializer<'a>>(text: D) -> Result<Self, D::Error> {
        text.deserialize_any(Self::default())
    }
}

impl<'a> Visitor<'a> for RonItems<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a struct, a tuple or a list")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry()? {
            self.0.push((Some(name), value));
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(value) = list.next_element()? {
            self.0.push((None, value));
        }
        Ok(self)
    }
}

/// Where a slice of a text is in it.
fn span(text: &str, slice: &str) -> std::ops::Range<usize> {
    let start = slice.as_ptr() as usize - text.as_ptr() as usize;
    start..start + slice.len()
}

/// `before` is what a file means and `after` what it is to mean, both with nothing left out.
pub(super) fn apply(file: &str, before: &str, after: &str) -> Option<String> {
    let whole = RawValue::from_ron(file).ok()?.trim().get_ron();
    let mut patched = file.to_owned();
    patched.replace_range(span(file, whole), &value(whole, before.trim(), after.trim()));
    Some(patched)
}

fn value(text: &str, before: &str, after: &str) -> String {
    if before == after {
        return text.to_owned();
    }
    let is_same_kind = before.split(['(', '[']).next() == after.split(['(', '[']).next();
    let all = RonItems::of(text).zip(RonItems::of(before)).zip(RonItems::of(after));
    let Some(((written, old), new)) = all.filter(|_| is_same_kind) else { return after.to_owned() };

    let mut edits = Vec::new();
    let mut added = Vec::new();
    for (index, (name, raw)) in new.0.iter().enumerate() {
        let old = old.get(index, *name).unwrap_or_default();
        let new = raw.trim().get_ron();
        match (written.get(index, *name), name) {
            (Some(written), _) => edits.push((span(text, written), value(written, old, new))),
            (None, None) => added.push(new.to_owned()),
            (None, Some(name)) if old != new => added.push(format!("{name}: {}", sparse(old, new))),
            _ => {}
        }
    }
    // The comma that may follow an item comes after its comments.
    let comma = |raw: &RawValue| {
        Some(span(text, raw.get_ron()).end).filter(|at| text[*at..].starts_with(','))
    };
    // A list may have become shorter. A named setting that we don't know stays.
    for (_, raw) in written.0.iter().skip(new.0.len()).filter(|(name, _)| name.is_none()) {
        edits.push((span(text, raw.trim().get_ron()), String::new()));
        edits.extend(comma(raw).map(|at| (at..at + 1, String::new())));
    }
    if !added.is_empty() {
        let open = written.0.last().filter(|(_, raw)| comma(raw).is_none());
        edits.extend(
            open.map(|(_, raw)| span(text, raw.trim().get_ron()).end)
                .map(|at| (at..at, ",".to_owned())),
        );
        let inside = &text[..text.len() - 1];
        let (at, words) =
            match inside.rsplit_once('\n').filter(|(_, indent)| indent.trim().is_empty()) {
                Some((above, indent)) => {
                    (above.len(), added.iter().map(|it| format!("\n{indent}    {it},")).collect())
                }
                None => (inside.len(), " ".repeat(written.0.len().min(1)) + &added.join(", ")),
            };
        edits.push((at..at, words));
    }
    edits.sort_by_key(|(place, _)| place.start);
    edits.iter().rev().fold(text.to_owned(), |mut text, (place, words)| {
        text.replace_range(place.clone(), words);
        text
    })
}

/// A group that the file lacks gets only the settings that changed.
fn sparse(before: &str, after: &str) -> String {
    let is_group = RonItems::of(after).is_some_and(|it| it.0.iter().any(|item| item.0.is_some()));
    if is_group {
        value("()", before, after)
    } else {
        after.to_owned()
    }
}
