//! Keeps the library's folders in their layers.

use super::source::files;
use std::path::{Path, PathBuf};

/// A folder of `src` may use those of its own layer, and of the layers before it.
const LAYERS: [&[&str]; 4] =
    [&["math"], &["engine", "physics", "render"], CORE, &["extras", "inspect"]];

/// `scripts` is the list of all scripts, through which the core finds any as a `CameraScript`.
const CORE: &[&str] =
    &["files", "input", "view", "orbit", "shake", "gun", "runtime", "prelude", "scripts"];

/// The code at or below a path, without its comments.
fn code(path: &Path) -> String {
    let text: String =
        files(path, "rs").iter().map(|it| std::fs::read_to_string(it).unwrap()).collect();
    text.lines().filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn first_word(text: &str) -> &str {
    text.trim().split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap()
}

/// The first names of the paths that start with `prefix`, those in braces included.
fn names_after<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        names.push(first_word(rest));
        let mut depth = 0;
        for (index, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (0, _) => break,
                (1, '{' | ',') => names.push(first_word(&rest[index + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// The top-level names of the crate that the code at or below a path uses.
fn used_by(path: &Path) -> Vec<String> {
    names_after(&code(path), "crate::").into_iter().map(str::to_owned).collect()
}

#[test]
fn the_core_never_uses_an_extra_and_no_script_uses_inspect() {
    let folders = Path::new("src").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for folder in folders.filter(|it| it.is_dir() || it.ends_with("prelude.rs")) {
        let name = folder.file_stem().unwrap().to_str().unwrap();
        let height =
            LAYERS.iter().position(|it| it.contains(&name)).expect("a folder has no layer");
        assert!(height == 0 || !used_by(&folder).is_empty(), "nothing was found in {name}");
        if name == "inspect" {
            continue;
        }
        // Stored data of every script is migrated in one file, and the sample rig's test needs a tick.
        let is_exempt =
            |file: &PathBuf| file.ends_with("migrations.rs") || file.ends_with("hover.rs");
        for file in files(&folder, "rs").iter().filter(|file| !is_exempt(file)) {
            for used in used_by(file) {
                let is_allowed = match used.as_str() {
                    "inspect" => name == "runtime",
                    used => LAYERS[..=height].concat().contains(&used),
                };
                assert!(is_allowed, "{file:?} uses {used}");
            }
        }
    }
}
