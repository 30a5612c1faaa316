//! The buttons under the inspector, and which of them a selection gets.

use crate::preview_scene::PreviewScene;
use crate::{create::weapon, fields, presets, selection, walk::WalkMode};
use fyrox::core::pool::Handle;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox_camera_rig::{tooling, CameraRail, CameraSequence, FixedShot};
use fyroxed_base::Editor;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Select(Handle<Node>),
    StartPreview,
    StopPreview,
    PlacePlayer,
    LoopWalk,
    StopLoop,
    Fire,
    SetAiming(bool),
    Kick,
    AddTrauma,
    AddKickback,
    AddShot,
    AddPoint,
    SetFromView,
    SavePreset,
    ResetTuning,
    ShowMarkers(bool),
}

impl Action {
    /// Its button's title and tooltip.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Select(_) => ("Select", "Selects the node."),
            Self::StartPreview => {
                ("Preview", "Shows the view that the game would start with. WASD then walks.")
            }
            Self::StopPreview => ("Stop preview", "Goes back to the editor's own view."),
            Self::PlacePlayer => (
                "Place player",
                "Begins a walk where you click next. In the preview, a double click does too.",
            ),
            Self::LoopWalk => (
                "Loop the walk",
                "Replays the last walk over and over, with a chart of its cuts, while you tune.",
            ),
            Self::StopLoop => ("Stop looping", "Goes back to the still view, and keeps the walk."),
            Self::Fire => ("Fire", "Previews one shot of the gun."),
            Self::SetAiming(true) => ("Aim", "Previews the view while aiming."),
            Self::SetAiming(false) => ("Stop aiming", "Previews the usual view again."),
            Self::Kick => ("Kick", "Previews one jolt of the view, as kick() gives."),
            Self::AddTrauma => {
                ("Shake at full trauma", "Previews the noise shake, as add_trauma(1.0) gives.")
            }
            Self::AddKickback => {
                ("Add kick-back", "Gives this weapon a GunKickback, measured to fit its model.")
            }
            Self::AddShot => (
                "Add shot from this view",
                "Ends the cutscene on a new shot, with the editor's view.",
            ),
            Self::AddPoint => {
                ("Add point", "Adds a point to the rail, after the selected one or at its end.")
            }
            Self::SetFromView => {
                ("Set from this view", "Moves and turns this node to the editor's view.")
            }
            Self::SavePreset => {
                ("Save as preset", "Writes this script's tuning to a new file in data/presets.")
            }
            Self::ResetTuning => {
                ("Reset own tuning", "Drops the script's own settings that its preset replaces.")
            }
            Self::ShowMarkers(true) => {
                ("Show all volumes, rails and shots", "Draws them whatever is selected.")
            }
            Self::ShowMarkers(false) => {
                ("Hide other volumes, rails and shots", "Draws only the selected one.")
            }
        }
    }
}

pub fn for_preview(preview: &PreviewScene, is_open: bool, editor: &Editor) -> Vec<Action> {
    let nodes = preview.nodes;
    let Some(graph) = preview.graph(editor).filter(|it| preview.camera(it).is_some()) else {
        return Vec::new();
    };
    let (gun, shake) = (nodes.gun(graph), nodes.shake(graph));
    let is_looping = preview.walk.mode == WalkMode::Looping;
    let loop_action = if is_looping { Action::StopLoop } else { Action::LoopWalk };
    let offers = [
        Some(if is_open { Action::StopPreview } else { Action::StartPreview }),
        nodes.player(graph).map(|_| Action::PlacePlayer),
        preview.walk.can_loop().then_some(loop_action),
        gun.map(|_| Action::Fire),
        gun.or(nodes.orbit(graph)).map(|_| Action::SetAiming(!preview.is_aiming)),
        shake.map(|_| Action::Kick),
        shake.map(|_| Action::AddTrauma),
    ];
    offers.into_iter().flatten().collect()
}

fn is_rail_point(graph: &Graph, node: Handle<Node>) -> bool {
    let rail = graph[node].parent();
    graph.try_get_script_of::<CameraRail>(rail).is_ok()
        && tooling::rail_points(graph, rail).contains(&node)
}

/// The editor's own view is hidden during a preview, so nothing is taken from it then.
pub fn for_selection(is_previewing: bool, editor: &Editor) -> Vec<Action> {
    let Some(((handle, node), graph)) = selection::node(editor).zip(selection::graph(editor))
    else {
        return Vec::new();
    };
    let is_point = is_rail_point(graph, handle);
    let stands_still = node.try_get_script::<FixedShot>().is_some_and(|shot| shot.rail.is_none());
    let has_own_tuning =
        fields::scripts(node).first().is_some_and(|(_, it)| !tooling::has_preset(it));
    let offers = [
        (Action::AddKickback, weapon::is_held_model(graph, handle)),
        (Action::AddShot, node.has_script::<CameraSequence>() && !is_previewing),
        (Action::SetFromView, (is_point || stands_still) && !is_previewing),
        (Action::AddPoint, is_point || node.has_script::<CameraRail>()),
        (Action::SavePreset, has_own_tuning),
        (Action::ResetTuning, presets::reset_tuning(editor).is_some()),
    ];
    offers.into_iter().filter(|(_, is_offered)| *is_offered).map(|(action, _)| action).collect()
}
