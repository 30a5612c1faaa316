//! The pages that are written by hand name only what is there.

use super::source::files;
use std::path::{Path, PathBuf};

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

fn pages() -> Vec<PathBuf> {
    [files(Path::new("../docs"), "md"), vec!["../README.md".into(), "../CHANGELOG.md".into()]]
        .concat()
}

fn guide() -> impl Iterator<Item = PathBuf> {
    pages().into_iter().filter(|it| it.parent() == Some(Path::new("../docs")))
}

fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|it: char| !it.is_alphanumeric() && it != '-' && it != '_', "")
    };
    read(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_somewhere_and_every_picture_is_shown() {
    let mut linked = Vec::new();
    for page in pages() {
        let text = read(&page);
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{page:?} links to {link}");
            assert!(
                anchor.is_empty() || anchors(&target).contains(&anchor.into()),
                "{page:?} links to {link}"
            );
            linked.push(target.canonicalize().unwrap());
        }
    }
    for picture in Path::new("../docs/images").read_dir().unwrap().map(|it| it.unwrap().path()) {
        assert!(linked.contains(&picture.canonicalize().unwrap()), "no page shows {picture:?}");
    }
}

#[test]
fn every_page_is_in_the_contents_and_has_its_code_compiled() {
    let (contents, compiled) = (read("../docs/README.md"), read("src/lib.rs"));
    for page in guide() {
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(name == "README.md" || contents.contains(&format!("({name})")), "{name}");
        assert_eq!(
            compiled.contains(&format!("docs/{name}\")")),
            read(&page).contains("```rust\n"),
            "{name}"
        );
    }
}

#[test]
fn every_setting_that_the_guide_names_is_in_the_reference() {
    let reference: String = files(Path::new("../docs/reference"), "md").iter().map(read).collect();
    let is_setting = |code: &&str| {
        let Some((group, name)) = code.split_once('.') else { return false };
        reference.contains(&format!("| `{group}."))
            && name.chars().all(|it| it.is_ascii_lowercase() || it == '_')
            && name != "rs"
    };
    let mut count = 0;
    for page in guide() {
        for setting in read(&page).split('`').skip(1).step_by(2).filter(is_setting) {
            assert!(reference.contains(&format!("| `{setting}` |")), "{page:?} names {setting}");
            count += 1;
        }
    }
    assert!(count > 60, "only {count} were found");
}
