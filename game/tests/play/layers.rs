//! Keeps the library's folders in their layers.

use std::path::{Path, PathBuf};

/// Each folder of `src` may use only those before it.
const LAYERS: [&str; 11] = [
    "math",
    "engine",
    "input",
    "settings",
    "files",
    "collision",
    "camera",
    "diagnostics",
    "interpolation",
    "runtime",
    "scripts",
];

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(folder) => folder.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => {
            path.extension().filter(|it| *it == "rs").map(|_| path.into()).into_iter().collect()
        }
    }
}

/// The code at or below a path, without its comments.
fn code(path: &Path) -> String {
    let text: String =
        rust_files(path).iter().map(|it| std::fs::read_to_string(it).unwrap()).collect();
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

#[test]
fn each_folder_uses_only_those_below_it() {
    for folder in Path::new("src").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        if !folder.is_dir() || name == "tooling" {
            continue;
        }
        let height = LAYERS.iter().position(|layer| *layer == name).expect("a folder has no layer");
        // `crate::tuning` is the public name of `settings`.
        let code = code(&folder).replace("crate::tuning", "crate::settings");
        let used = names_after(&code, "crate::");
        assert!(height == 0 || !used.is_empty(), "nothing was found in {name}");
        for used in used {
            assert!(LAYERS[..=height].contains(&used), "{name} uses {used}");
        }
    }
}

#[test]
fn no_script_uses_another() {
    let files = rust_files(Path::new("src/scripts"));
    assert!(files.len() > 16);
    for file in files {
        // `src/scripts/GROUP/SCRIPT` is as far up as `super` may lead.
        let depth = file.iter().count().saturating_sub(4 + usize::from(file.ends_with("mod.rs")));
        let code = code(&file);
        assert!(
            !code.contains("crate::scripts") && !code.contains(&"super::".repeat(depth + 1)),
            "{file:?}"
        );
    }
}
