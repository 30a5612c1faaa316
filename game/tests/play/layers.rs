//! Keeps the library's modules in their layers.

use std::path::Path;

const LAYERS: [&str; 6] = ["motion", "seam", "settings", "files", "rig", "scripts"];

/// All the code of a module, without its comments.
fn code(module: &Path) -> String {
    let Ok(folder) = module.read_dir() else {
        let text = std::fs::read_to_string(module.with_extension("rs")).unwrap();
        return text
            .lines()
            .filter(|line| !line.trim().starts_with("//"))
            .collect::<Vec<_>>()
            .join("\n");
    };
    folder.map(|entry| code(&entry.unwrap().path())).collect()
}

/// The first names of the paths that start with `prefix`, those in braces included.
fn names_after(code: &str, prefix: &str) -> Vec<String> {
    let name = |path: &str| {
        path.trim().split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap().to_owned()
    };
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        names.push(name(rest));
        let mut depth = 0;
        for (index, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (0, _) => break,
                (1, '{' | ',') => names.push(name(&rest[index + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// The modules that a folder's `mod.rs` declares, in order.
fn modules(folder: &Path) -> Vec<String> {
    names_after(&std::fs::read_to_string(folder.join("mod.rs")).unwrap(), ") mod ")
}

#[test]
fn each_layer_uses_only_those_below_it() {
    for (height, layer) in LAYERS.into_iter().enumerate() {
        let used = names_after(&code(&Path::new("src").join(layer)), "crate::");
        assert!(height == 0 || !used.is_empty(), "nothing was found");
        for name in used {
            assert!(LAYERS[..=height].contains(&name.as_str()), "{layer} uses {name}");
        }
    }
}

#[test]
fn no_script_uses_another_and_what_they_share_has_no_circles() {
    assert!(!code(Path::new("src/scripts")).contains("crate::scripts"));
    for (folder, may_use_earlier) in [("src/scripts", false), ("src/rig", true)] {
        let all = modules(Path::new(folder));
        assert!(all.len() > 7);
        for (index, module) in all.iter().enumerate() {
            let path = Path::new(folder).join(module);
            let mut used = names_after(&code(&path), &format!("crate::{}::", &folder[4..]));
            let top = if path.is_dir() { path.join("mod") } else { path };
            used.extend(names_after(&code(&top), "super::"));
            let allowed = if may_use_earlier { &all[..=index] } else { &all[index..=index] };
            assert!(used.iter().all(|name| allowed.contains(name)), "{module} uses {used:?}");
        }
    }
}
