//! Generates `docs/reference` from the source, and fails if that is stale. `./dev docs` renews it.

use super::source::{files, one_line, Item, Source};
use crate::stage::Stage;
use fyrox::core::{algebra::Vector3, math::curve::Curve, reflect::prelude::*};
use fyrox::scene::collider::BitMask;
use fyrox_camera_rig::tuning::{BlendRule, FramedTarget, RecoilStep, SequenceShot, StateRule};
use fyrox_camera_rig::{tooling, Preferences};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const FOLDER: &str = "../docs/reference";
const NOTICE: &str =
    "<!-- Generated from the source by `./dev docs`. Edit the doc comments there. -->";

fn table(title: &str, about: &str, columns: &[&str], rows: &[Vec<String>]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let about = if about.is_empty() { String::new() } else { format!("{about}\n\n") };
    let rows: String = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    let rule = "---|".repeat(columns.len());
    format!("\n## {title}\n\n{about}| {} |\n|{rule}\n{rows}", columns.join(" | "))
}

fn short_name(value: &dyn Reflect) -> &'static str {
    value.type_name().trim_end_matches('>').rsplit("::").next().unwrap()
}

fn is_group(value: &dyn Reflect) -> bool {
    value.type_name().starts_with("fyrox_camera_rig")
        && ["Tuning", "Settings"].iter().any(|it| short_name(value).ends_with(it))
}

fn default_of(value: &dyn Reflect) -> String {
    let mut words = String::new();
    value.as_reflect(&mut |value| {
        value.as_any(&mut |any| {
            words = if let Some(number) = any.downcast_ref::<f32>() {
                number.to_string()
            } else if let Some(vector) = any.downcast_ref::<Vector3<f32>>() {
                format!("({}, {}, {})", vector.x, vector.y, vector.z)
            } else if let Some(BitMask(bits)) = any.downcast_ref() {
                if *bits == u32::MAX {
                    "All".to_owned()
                } else {
                    format!("`{bits:#b}`")
                }
            } else if let Some(curve) = any.downcast_ref::<Curve>() {
                let keys = curve.keys().iter().map(|it| format!("({}, {})", it.location, it.value));
                format!("Through {}", keys.collect::<Vec<_>>().join(", "))
            } else if let Some(color) = any.downcast_ref::<fyrox::core::color::Color>() {
                format!("RGB {}, {}, {}", color.r, color.g, color.b)
            } else if ["Handle<", "Vec<", "Option<", "String"]
                .iter()
                .any(|it| value.type_name().contains(it))
            {
                "Empty".to_owned()
            } else {
                format!("`{value:?}`")
            }
        })
    });
    words
}

struct Page<'a> {
    source: &'a Source,
    text: String,
    /// The kinds of item in its lists.
    items: Vec<&'static str>,
}

impl<'a> Page<'a> {
    fn new(source: &'a Source, name: &str) -> Self {
        let about = source.item(&format!("pub struct {name}")).about();
        let name = name.trim_end_matches([' ', '{', '<']);
        Self { source, text: format!("{NOTICE}\n\n# {name}\n\n{about}\n"), items: Vec::new() }
    }

    fn row(&mut self, prefix: &str, field: &FieldRef) -> Vec<String> {
        let value = field.value.field_value_as_reflect();
        let mut does = one_line(field.doc);
        if value.type_name().starts_with("fyrox_camera_rig") {
            let choices = self.source.members(&format!("{} \"", short_name(value)));
            assert!(!choices.is_empty(), "{} has no choices", field.name);
            does.extend(
                choices.iter().map(|it| format!("<br>`{}`: {}", it.code, it.about_in_a_line())),
            );
        } else if value.type_name().contains("Vec<fyrox_camera_rig") {
            does += &format!(
                " Each is a [`{0}`](#{1}).",
                short_name(value),
                short_name(value).to_lowercase()
            );
            self.items.push(short_name(value));
        }
        let range =
            field.min_value.zip(field.max_value).map(|(min, max)| format!("{min} to {max}"));
        let name = format!("`{prefix}{}`", field.name);
        vec![name, default_of(value), range.unwrap_or_default(), field.tag.to_owned(), does]
    }

    /// A table of a struct's own fields, and then one for each group in it.
    fn fields(&mut self, title: &str, about: &str, prefix: &str, value: &dyn Reflect) {
        value.fields_ref(&mut |fields| {
            let (groups, own): (Vec<_>, Vec<_>) =
                fields.iter().partition(|it| is_group(it.value.field_value_as_reflect()));
            let rows: Vec<_> = own.iter().map(|field| self.row(prefix, field)).collect();
            self.text +=
                &table(title, about, &["Field", "Default", "Range", "Unit", "Does"], &rows);
            for group in groups {
                let inner = group.value.field_value_as_reflect();
                match group.name {
                    "tuning" => self.fields("Settings", "", "", inner),
                    name => self.fields(
                        group.display_name,
                        &one_line(group.doc),
                        &format!("{name}."),
                        inner,
                    ),
                }
            }
        });
    }

    fn list_items(&mut self) {
        let all: [&dyn Reflect; 5] = [
            &BlendRule::default(),
            &FramedTarget::default(),
            &RecoilStep::default(),
            &SequenceShot::default(),
            &StateRule::default(),
        ];
        for name in std::mem::take(&mut self.items) {
            let item = all.iter().find(|it| short_name(**it) == name).expect(name);
            let about = self.source.item(&format!("pub struct {name} ")).about_in_a_line();
            self.fields(name, &about, "", *item);
        }
    }

    fn calls(&mut self, title: &str, about: &str, header: &str) {
        let row = |item: &Item| {
            let call = item.code.strip_prefix("pub fn ")?;
            let call = ["&mut self, ", "&mut self", "&self, ", "&self", "self"]
                .iter()
                .fold(call.to_owned(), |call, receiver| call.replace(&format!("({receiver}"), "("));
            Some(vec![format!("`{call}`"), item.about_in_a_line()])
        };
        let rows: Vec<_> = self.source.members(header).iter().filter_map(row).collect();
        self.text += &table(title, about, &["Call", "Does"], &rows);
    }

    /// A struct's public fields, or an enum's variants.
    fn members(&mut self, title: &str, about: &str, header: &str) {
        let row = |it: &Item| {
            vec![format!("`{}`", it.code.trim_start_matches("pub ")), it.about_in_a_line()]
        };
        let rows: Vec<_> = self.source.members(header).iter().map(row).collect();
        assert!(!rows.is_empty(), "{header} has nothing in it");
        self.text += &table(title, about, &["Name", "Does"], &rows);
    }

    /// What a script takes, by its `script!` or `rig!` line, and what its doc comment says that it sends.
    fn messages(&mut self, name: &str) {
        let source = self.source;
        let declared = source
            .0
            .iter()
            .find(|it| it.contains(&format!("{name}(")) && it.contains("messages: ["));
        let listed = declared.and_then(|it| it.split("messages: [").nth(1)?.split(']').next());
        for message in
            listed.into_iter().flat_map(|it| it.split(", ")).filter(|it| it.ends_with("Message"))
        {
            self.members(
                message,
                "For code that holds only a handle.",
                &format!("pub enum {message} "),
            );
        }
        for event in
            source.0.iter().filter_map(|it| it.strip_prefix("pub struct ")?.strip_suffix(" {"))
        {
            let is_event = ["Started", "Ended", "Changed"].iter().any(|it| event.ends_with(it));
            if is_event && self.text.contains(&format!("`{event}`")) {
                let header = format!("pub struct {event} ");
                self.members(event, &source.item(&header).about_in_a_line(), &header);
            }
        }
    }
}

fn script_page(source: &Source, name: &str, script: &dyn Reflect) -> String {
    let mut page = Page::new(source, &format!("{name} {{"));
    page.fields("Links", "A preset doesn't hold these.", "", script);
    page.list_items();
    page.calls(
        "Calls",
        "`active_tuning()` gives the settings in use, which may be a preset's.",
        &format!("impl {name} {{"),
    );
    if source.0.contains(&format!("steerable!({name});")) {
        page.calls("Look calls", "", "impl $rig {");
    }
    page.messages(name);
    page.text
}

fn pages() -> BTreeMap<PathBuf, String> {
    let source = &Source::read();
    let mut pages = BTreeMap::new();
    let stage = Stage::empty();
    for entry in stage.engine.serialization_context.script_constructors.map().values_mut() {
        let script = (entry.constructor)();
        if let Some((name, _)) = tooling::describe(&script) {
            pages.insert(name, script_page(source, name, &script));
        }
    }

    let mut view = Page::new(source, "View<");
    view.calls("Calls", "", "impl View<'_> {");
    view.calls("Look calls", "`look()` gives these.", "impl LookControls<'_> {");
    pages.insert("View", view.text);

    let mut scene = Page::new(source, "SceneCameras {");
    scene.calls("Calls", "", "impl SceneCameras {");
    scene.members("SceneCamerasMessage", "Send it globally.", "pub enum SceneCamerasMessage ");
    pages.insert("SceneCameras", scene.text);

    let mut preferences = Page::new(source, "Preferences {");
    preferences.members("Fields", "", "pub struct Preferences {");
    preferences.members("LookPreferences", "", "pub struct LookPreferences {");
    preferences.calls("Calls", "", "impl Preferences {");
    preferences.members("CameraAction", "What a key can be bound to.", "pub enum CameraAction ");
    preferences.calls("KeyMap", "", "impl KeyMap {");
    preferences.text +=
        &format!("\n## Defaults\n\n```ron\n{}\n```\n", Preferences::default().to_text().trim());
    pages.insert("Preferences", preferences.text);

    let links: String = pages.keys().map(|name| format!("- [{name}]({name}.md)\n")).collect();
    pages.insert("README", format!("{NOTICE}\n\n# Reference\n\n{links}"));
    let path = |name: &str| Path::new(FOLDER).join(name).with_extension("md");
    pages.into_iter().map(|(name, text)| (path(name), text)).collect()
}

#[test]
fn the_reference_is_what_the_source_says() {
    let pages = pages();
    if std::env::var_os("RENEW_REFERENCE").is_some() {
        files(Path::new(FOLDER), "md").iter().try_for_each(std::fs::remove_file).unwrap();
        std::fs::create_dir_all(FOLDER).unwrap();
        pages.iter().try_for_each(|(path, text)| std::fs::write(path, text)).unwrap();
    }
    assert_eq!(
        files(Path::new(FOLDER), "md"),
        Vec::from_iter(pages.keys().cloned()),
        "Run ./dev docs"
    );
    for (path, text) in &pages {
        let stored = std::fs::read_to_string(path).unwrap();
        assert!(stored.lines().eq(text.lines()), "{path:?} is stale. Run ./dev docs");
    }
}
