//! The keys of each scene, and the state of each switch.

use crate::{
    menu, platformer_player::PlatformerPlayer, player::Player, prelude::*,
    second_player::SecondPlayer, top_down_player::TopDownPlayer,
};

/// The keys, what they do, and how that stands.
pub type HelpRow = [&'static str; 3];

pub const PHOTO_KEYS: [HelpRow; 5] = [
    ["WASD, Q, E", "Fly, down, up", ""],
    ["Mouse, wheel", "Look, zoom", ""],
    ["Z, C", "Roll", ""],
    ["F8", "Back to the game", ""],
    ["F1", "Show these keys", ""],
];

#[derive(Default)]
pub struct Help {
    /// The few that a visitor needs, and those of the mode that is on.
    pub few: Vec<HelpRow>,
    /// Those behind F1.
    pub more: Vec<HelpRow>,
}

pub fn on(is_on: bool) -> &'static str {
    if is_on {
        "on"
    } else {
        "off"
    }
}

fn courtyard(graph: &Graph) -> Option<Help> {
    let (_, player) = first::<Player>(graph)?;
    let orbit: &OrbitCamera = graph.try_get_script_of(*player.orbit).ok()?;
    let live = graph.try_get_script_of::<CameraDirector>(*player.director).ok()?.live_rig();
    let (is_first_person, is_locked) = (live == Some(*player.head), orbit.locked_on().is_some());
    let is_split = first::<SecondPlayer>(graph).is_some();
    let mut few = vec![
        ["WASD, Space", "Walk, jump", ""],
        ["Mouse, wheel", "Look, zoom", ""],
        ["Buttons", "Fire, aim", ""],
        ["V", "First person", on(is_first_person)],
    ];
    few.extend(is_first_person.then_some(["Z, X", "Lean", ""]));
    few.extend(is_locked.then_some(["Tab", "Next enemy", ""]));
    few.extend(is_split.then_some(["Arrows", "Player 2 walks and turns", ""]));
    let walls =
        if *orbit.tuning.collision.slide > 0.0 { "glides past" } else { "jumps in and out" };
    let more = vec![
        ["Shift, Ctrl", "Sprint, keep low", ""],
        ["1-4", "Weapon", ""],
        ["N, E", "Look back, recentre", ""],
        ["J, R", "Take a hit, respawn", ""],
        ["K", "At a wall, the camera", walls],
        ["G", "Watch it from outside", on(*orbit.debug_lines)],
        ["Q", "Shoulder", if orbit.is_shoulder_swapped() { "left" } else { "right" }],
        ["F", "Lock on", on(is_locked)],
        ["T", "Recentre by itself", on(*orbit.tuning.recentre.enabled)],
        ["H", "Hand-held", on(player.is_hand_held())],
        ["M", "Split screen", on(is_split)],
        ["F8", "Photo mode", on(first(graph).is_some_and(|(_, it)| FreeCamera::is_flying(it)))],
    ];
    Some(Help { few, more })
}

fn top_down(graph: &Graph) -> Option<Help> {
    let (_, player) = first::<TopDownPlayer>(graph)?;
    let rig: &FramingCamera = graph.try_get_script_of(*player.rig).ok()?;
    let strategy: &FramingCamera = graph.try_get_script_of(*player.strategy).ok()?;
    let mut help = match player.is_commanded() {
        true => Help {
            few: vec![
                ["WASD, edges", "Pan", ""],
                ["Middle button", "Drag the ground", ""],
                ["Right button", "Walk there", ""],
                ["F", "Follow the player", on(!strategy.is_panned())],
            ],
            more: Vec::new(),
        },
        false => Help {
            few: vec![["WASD, Space", "Walk, jump", ""], ["Mouse", "Aim, fire", ""]],
            more: vec![["F", "Frame the sentry too", on(!rig.others.is_empty())]],
        },
    };
    help.few.extend([
        ["Q, E, wheel", "Turn, zoom", ""],
        ["V", "Strategy view", on(player.is_commanded())],
    ]);
    Some(help)
}

fn platformer(graph: &Graph) -> Option<Help> {
    let few = vec![["A, D, Space", "Run, jump", ""]];
    first::<PlatformerPlayer>(graph).map(|_| Help { few, more: Vec::new() })
}

pub fn is_smooth(graph: &Graph) -> bool {
    first::<SmoothFrames>(graph).is_some_and(|(_, it)| *it.tuning.enabled)
}

impl Help {
    pub fn of(graph: &mut Graph) -> Self {
        let mut help =
            courtyard(graph).or(top_down(graph)).or(platformer(graph)).unwrap_or_default();
        help.more.extend([
            ["B", "Smooth frames", on(is_smooth(graph))],
            ["C", "Camera motion", menu::motion(&SceneCameras::of(graph).preferences(0))],
            ["F3", "Explain the camera", on(SceneCameras::of(graph).has_overlay())],
        ]);
        help
    }

    pub fn rows(&self, shows_all: bool) -> Vec<HelpRow> {
        let last = ["Esc, F1", if shows_all { "Menu, fewer keys" } else { "Menu, all keys" }, ""];
        self.few
            .iter()
            .chain(self.more.iter().filter(|_| shows_all))
            .copied()
            .chain([last])
            .collect()
    }
}
