//! Which numbers and switches differ from a new script's. A camera that misbehaves is usually one of them.

use crate::fields;
use fyrox::script::Script;
use fyrox_camera_rig::tooling;
use fyroxed_base::Editor;

pub struct ChangedSetting {
    /// Its path in the script.
    pub path: String,
    /// The name of the fold that it is in.
    pub fold: String,
    pub note: String,
}

/// A script with a preset has none, as its own settings are not in use.
pub fn changed_settings(script: &Script, editor: &Editor) -> Vec<ChangedSetting> {
    if tooling::has_preset(script) {
        return Vec::new();
    }
    let constructors = &editor.engine.serialization_context.script_constructors;
    let Some(fresh) = &constructors.try_create(&script.id()) else { return Vec::new() };
    let mut changed = Vec::new();
    fields::each(fresh, "", &mut |path, field| {
        let Some((group, _)) = path.rsplit_once('.') else { return };
        let number = differing::<f32>(script, fresh, path).map(|it| with_unit(it, field.tag));
        let switch = differing(script, fresh, path).map(|is_on| if is_on { "on" } else { "off" });
        let Some(default) = number.or(switch.map(str::to_owned)) else { return };
        let fold = fields::with(script, group, |it| it.display_name.to_owned()).unwrap_or_default();
        let note = format!("The default is {default}");
        changed.push(ChangedSetting { path: path.to_owned(), fold, note });
    });
    changed
}

/// The default, if the script has another value.
fn differing<T>(script: &Script, fresh: &Script, path: &str) -> Option<T>
where
    T: fyrox::core::reflect::Reflect + Clone + PartialEq,
{
    let default = fields::get::<T>(fresh, path)?;
    (fields::get::<T>(script, path)? != default).then_some(default)
}

fn with_unit(number: f32, unit: &str) -> String {
    match unit {
        "" | "×" | "fraction" => number.to_string(),
        "°" => format!("{number}°"),
        _ => format!("{number} {unit}"),
    }
}
