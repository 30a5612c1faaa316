//! The keys of each scene, and the state of each switch.

use crate::{
    menu, platformer_player::PlatformerPlayer, player::Player, prelude::*,
    second_player::SecondPlayer, top_down_player::TopDownPlayer,
};

/// The keys, what they do, and how that stands.
pub type HelpRow = [&'static str; 3];

pub fn on(is_on: bool) -> &'static str {
    if is_on {
        "on"
    } else {
        "off"
    }
}

fn courtyard(graph: &Graph) -> Option<Vec<HelpRow>> {
    let (_, player) = first::<Player>(graph)?;
    let orbit: &OrbitCamera = graph.try_get_script_of(*player.orbit).ok()?;
    let live = graph.try_get_script_of::<CameraDirector>(*player.director).ok()?.live_rig();
    Some(vec![
        ["WASD, Space", "Walk, jump", ""],
        ["Shift, Ctrl", "Sprint, keep low", ""],
        ["Mouse, wheel", "Look, zoom", ""],
        ["Buttons, 1-4", "Fire, aim, weapon", ""],
        ["N, E", "Look back, recentre", ""],
        ["Z, X", "Lean, in first person", ""],
        ["J, R", "Take a hit, respawn", ""],
        ["K", "Arm", if *orbit.tuning.collision.slide > 0.0 { "ours" } else { "plain" }],
        ["G", "Watch the arm", on(*orbit.debug_lines)],
        ["V", "First person", on(live == Some(*player.head))],
        ["Q", "Shoulder", if orbit.is_shoulder_swapped() { "left" } else { "right" }],
        ["F, Tab", "Lock on, next enemy", on(orbit.locked_on().is_some())],
        ["T", "Recentre by itself", on(*orbit.tuning.recentre.enabled)],
        ["H", "Hand-held", on(player.is_hand_held())],
        ["M", "Player 2, on arrows", on(first::<SecondPlayer>(graph).is_some())],
        ["F8", "Photo mode", on(first(graph).is_some_and(|(_, it)| FreeCamera::is_flying(it)))],
        ["Esc", "Free the cursor", ""],
    ])
}

fn top_down(graph: &Graph) -> Option<Vec<HelpRow>> {
    let rig: &FramingCamera =
        graph.try_get_script_of(*first::<TopDownPlayer>(graph)?.1.rig).ok()?;
    Some(vec![
        ["WASD, Space", "Walk, jump", ""],
        ["Mouse", "Aim, fire", ""],
        ["Q, E, wheel", "Turn, zoom", ""],
        ["F", "Frame the sentry too", on(!rig.others.is_empty())],
    ])
}

fn platformer(graph: &Graph) -> Option<Vec<HelpRow>> {
    first::<PlatformerPlayer>(graph).map(|_| vec![["A, D, Space", "Run, jump", ""]])
}

pub fn is_smooth(graph: &Graph) -> bool {
    first::<SmoothFrames>(graph).is_some_and(|(_, it)| *it.tuning.enabled)
}

pub fn rows(graph: &mut Graph) -> Vec<HelpRow> {
    let mut rows = courtyard(graph).or(top_down(graph)).or(platformer(graph)).unwrap_or_default();
    rows.extend([
        ["B", "Smooth frames", on(is_smooth(graph))],
        ["C", "Camera motion", menu::motion(&SceneCameras::of(graph).preferences(0))],
        ["F3", "Explain the camera", on(SceneCameras::of(graph).has_overlay())],
        ["P", "Menu, other scenes", ""],
        ["F1", "Hide this", ""],
    ]);
    rows
}
