//! The buttons under a script's Preset field: ours to start from, or what to do with the one that it has.

use crate::widgets::{self, Buttons};
use crate::{fields, presets};
use fyrox::core::pool::Handle;
use fyrox::gui::{BuildContext, UiNode};
use fyrox::{scene::node::Node, script::Script};
use fyrox_camera_rig::{tooling, BuiltInPreset, PresetResource, PresetTuning};
use fyroxed_base::command::Command;
use std::mem::{discriminant, Discriminant};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PresetEdit {
    StartFrom(BuiltInPreset),
    CopyToOwn,
    Clear,
}

/// Each with its kind. They are read once, as the form is laid out after every edit.
static BUILT_IN: LazyLock<Vec<(BuiltInPreset, Discriminant<PresetTuning>)>> = LazyLock::new(|| {
    BuiltInPreset::ALL.iter().map(|it| (*it, discriminant(&it.tuning()))).collect()
});

pub fn offers(script: &Script) -> Vec<PresetEdit> {
    if tooling::has_preset(script) {
        return vec![PresetEdit::Clear, PresetEdit::CopyToOwn];
    }
    let kind = tooling::describe(script).map(|(_, tuning)| discriminant(&tuning));
    let of_kind = BUILT_IN.iter().filter(|(_, its_kind)| Some(*its_kind) == kind);
    of_kind.map(|(preset, _)| PresetEdit::StartFrom(*preset)).collect()
}

/// `section` tells the node's scripts apart.
pub fn build(
    offers: &[PresetEdit],
    section: usize,
    buttons: &mut Buttons<(usize, PresetEdit)>,
    ctx: &mut BuildContext,
) -> Handle<UiNode> {
    let mut cells = Vec::new();
    if let [PresetEdit::StartFrom(_), ..] = offers {
        cells.push(widgets::label("Start from:", widgets::FAINT, 5.0).build(ctx).to_base());
    }
    for edit in offers {
        let (title, tip) = edit.words();
        let button = buttons.add((section, *edit), widgets::label(title, widgets::PLAIN, 2.0), ctx);
        cells.push(widgets::with_tip(button, &tip, ctx));
    }
    widgets::strip(cells, ctx)
}

impl PresetEdit {
    /// Its button's title and tooltip.
    fn words(self) -> (&'static str, String) {
        match self {
            Self::StartFrom(preset) => {
                let comments = preset.text().lines().map_while(|line| line.strip_prefix("// "));
                let about = comments.collect::<Vec<_>>().join(" ");
                (preset.name(), format!("{about} It replaces this script's settings."))
            }
            Self::CopyToOwn => (
                "Copy to own tuning",
                "Makes the preset's settings the script's own, to edit here, and clears it.".into(),
            ),
            Self::Clear => ("Clear preset", "Goes back to the script's own settings.".into()),
        }
    }

    /// The step's name, and its commands. `prefix` is the script's path in its node.
    pub fn step(
        self,
        node: Handle<Node>,
        prefix: &str,
        script: &Script,
    ) -> Option<(String, Vec<Command>)> {
        let clear = fields::set(node, format!("{prefix}preset"), None::<PresetResource>);
        let set_tuning = |from: &Script| {
            Some(fields::set_boxed(node, format!("{prefix}tuning"), presets::own_tuning(from)?))
        };
        Some(match self {
            Self::Clear => ("Clear the preset".to_owned(), vec![clear]),
            Self::CopyToOwn => {
                let copied = presets::with_active_tuning(script);
                ("Copy the preset".to_owned(), vec![set_tuning(&copied)?, clear])
            }
            Self::StartFrom(preset) => {
                let mut started = presets::with_tuning(script, &preset.tuning());
                presets::keep_model_settings(script, &mut started);
                (format!("Start from {}", preset.name()), vec![set_tuning(&started)?])
            }
        })
    }
}
