//! Reads declarations and their doc comments from the library's source, as rustfmt lays it out.
//! Reflection knows of neither methods nor a choice's words.

use std::path::{Path, PathBuf};

pub fn files(path: &Path, extension: &str) -> Vec<PathBuf> {
    let Ok(folder) = path.read_dir() else {
        return Vec::from_iter(path.extension().filter(|it| *it == extension).map(|_| path.into()));
    };
    let mut all: Vec<_> = folder.flat_map(|it| files(&it.unwrap().path(), extension)).collect();
    all.sort();
    all
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A declaration, on one line, with the lines of its doc comment.
pub struct Item {
    pub code: String,
    pub doc: Vec<String>,
}

impl Item {
    /// Its doc comment as Markdown, without examples, and with rustdoc's links as plain names.
    pub fn about(&self) -> String {
        let text = self.doc.join("\n");
        let prose: String = text.split("```").step_by(2).collect();
        let mut pieces = prose.split("](crate::");
        let mut plain = pieces.next().unwrap().to_owned();
        for piece in pieces {
            plain.remove(plain.rfind('[').unwrap());
            plain += piece.split_once(')').unwrap().1;
        }
        plain.replace("[`", "`").replace("`]", "`").trim().to_owned()
    }

    pub fn about_in_a_line(&self) -> String {
        one_line(&self.about())
    }
}

/// Every line of the library, file after file.
pub struct Source(pub Vec<String>);

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

impl Source {
    pub fn read() -> Self {
        let texts = files(Path::new("src"), "rs").into_iter().map(std::fs::read_to_string);
        Self(texts.flat_map(|it| Vec::from_iter(it.unwrap().lines().map(str::to_owned))).collect())
    }

    fn starts<'a>(&'a self, header: &'a str) -> impl Iterator<Item = usize> + 'a {
        (0..self.0.len()).filter(move |line| self.0[*line].trim_start().starts_with(header))
    }

    fn item_at(&self, line: usize) -> Item {
        let above = self.0[..line].iter().rev().map(|it| it.trim_start());
        let above = above.take_while(|it| it.starts_with("///") || it.starts_with("#["));
        let doc = above.filter_map(|it| it.strip_prefix("///"));
        let mut doc: Vec<_> = doc.map(|it| it.strip_prefix(' ').unwrap_or(it).to_owned()).collect();
        doc.reverse();
        let mut code = self.0[line].trim().to_owned();
        for next in &self.0[line + 1..] {
            if code.matches('(').count() == code.matches(')').count() {
                break;
            }
            code = code + " " + next.trim();
        }
        let code = code.replace("( ", "(").replace(", )", ")");
        Item { code: code.trim_end_matches([' ', '{', ',']).to_owned(), doc }
    }

    /// The declaration that starts so.
    pub fn item(&self, header: &str) -> Item {
        self.item_at(self.starts(header).next().expect(header))
    }

    /// What is documented in all the blocks that start so.
    pub fn members(&self, header: &str) -> Vec<Item> {
        let mut members = Vec::new();
        for start in self.starts(header) {
            let depth = indent(&self.0[start]);
            let is_inside =
                |line: &usize| self.0[*line].is_empty() || indent(&self.0[*line]) > depth;
            let is_declaration = |line: &usize| {
                indent(&self.0[*line]) == depth + 4
                    && self.0[*line].trim_start().starts_with(char::is_alphabetic)
            };
            let lines = (start + 1..).take_while(is_inside).filter(is_declaration);
            members.extend(lines.map(|line| self.item_at(line)).filter(|it| !it.doc.is_empty()));
        }
        members
    }
}
