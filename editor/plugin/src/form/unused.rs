//! Which settings do nothing now, and why.

use crate::fields;
use fyrox::core::{pool::Handle, reflect::prelude::*};
use fyrox::{scene::node::Node, script::Script};
use fyrox_camera_rig::tuning::{FramingTuning, Staging, StateRule};
use fyrox_camera_rig::CameraFade;

/// A switch, the states in which it disables some fields beside it, and those fields or groups. `*`
/// is every other one.
type UnusedRule = (&'static str, &'static [&'static str], &'static [&'static str]);

const OFF: &[&str] = &["off"];

pub(crate) const RULES: &[UnusedRule] = &[
    ("enabled", OFF, &["*"]),
    ("pivot.from_collider", &["on"], &["pivot.offset"]),
    ("own_fov", OFF, &["fov", "aiming_fov"]),
    ("use_curve", OFF, &["curve", "curve_duration"]),
    ("use_curve", &["on"], &["ring_frequency", "snap_half_life"]),
    ("keep_in_sight", &["ComeForward"], &["max_pitch"]),
    ("mode", &["WholeMesh"], &["hole_radius", "hole_softness"]),
    ("mode", &["CutOut"], &["opacity", "eye_distance"]),
    ("on_collision", OFF, &["min_impact", "full_impact"]),
    ("on_collision", &["on"], &["autoplay"]),
    ("own_exposure", OFF, &["exposure"]),
    ("own_planes", OFF, &["near", "far"]),
    ("staging", &["Off"], &["side", "distance", "aside", "rise"]),
    ("staging", &["TwoShot"], &["aside"]),
    ("ride_ground", OFF, &["ground_half_life"]),
    ("own_size", OFF, &["size"]),
    ("separate_vertical", OFF, &["vertical_half_life"]),
    ("limit_lag", OFF, &["max_lag"]),
    ("level_pitch", OFF, &["pitch", "follow_slope"]),
    ("limit_yaw", OFF, &["min_yaw", "max_yaw"]),
    ("by_pitch", OFF, &["none_at_pitch", "full_at_pitch"]),
    ("shape", &["Everywhere"], &["size", "fade_depth"]),
    ("set_distance", OFF, &["distance"]),
    ("set_shoulder", OFF, &["shoulder"]),
    ("set_height", OFF, &["height"]),
    ("set_pitch", OFF, &["min_pitch", "max_pitch"]),
    ("set_fov", OFF, &["fov_factor"]),
    ("set_heading", OFF, &["heading_half_life", "heading_delay"]),
    ("easing", &["InOut", "In", "Out", "Linear"], &["curve"]),
    ("composes", OFF, &["compose"]),
    ("composes", &["on"], &["half_life"]),
    ("rail", &["empty"], &["rail_position", "tuning.ride"]),
    ("by", &["Position", "Nearest"], &["speed"]),
    ("by", &["Speed", "Position"], &["ahead", "half_life", "max_speed"]),
    ("zone", &["empty"], &["tuning.once"]),
    ("animation_states", &["empty"], &["state_machine"]),
];

/// The switch's name and its state, in the inspector's words.
fn state(script: &dyn Reflect, switch: &str) -> Option<(String, String)> {
    let flag = fields::get(script, switch).map(|is_on| if is_on { "on" } else { "off" });
    let link =
        fields::get::<Handle<Node>>(script, switch).filter(|it| it.is_none()).map(|_| "empty");
    let is_blank = fields::get::<String>(script, switch).is_some_and(|it| it.trim().is_empty())
        || fields::get::<Vec<StateRule>>(script, switch).is_some_and(|it| it.is_empty());
    fields::with(script, switch, |field| {
        let mut state = flag.or(link).or(is_blank.then_some("empty")).map(str::to_owned);
        field.value.field_value_as_reflect().as_reflect(&mut |choice| {
            state.get_or_insert_with(|| format!("{choice:?}"));
        });
        (field.display_name.to_owned(), state.unwrap_or_default())
    })
}

/// A fade has settings for the player, and settings for scenery.
pub fn reason_by_place(script: &Script, path: &str, is_on_player: bool) -> Option<String> {
    let fade = script.cast::<CameraFade>()?;
    let is_for_player = ["fade_distance", "hide_distance"].contains(&path.strip_prefix("tuning.")?);
    match (is_on_player && !*fade.whole_scene, is_for_player) {
        (true, false) => Some("Only used on scenery, and this is on the player".to_owned()),
        (false, true) => Some("Only used on the player".to_owned()),
        _ => None,
    }
}

/// Whether it is a strategy view, which only follows what a call gives it.
fn only_pans(script: &dyn Reflect) -> bool {
    fields::get::<FramingTuning>(script, "tuning").is_some_and(|it| *it.pan.enabled)
        && fields::get::<Handle<Node>>(script, "target").is_some_and(|it| it.is_none())
}

pub fn reason(script: &dyn Reflect, path: &str) -> Option<String> {
    let staging = fields::get::<Staging>(script, "tuning.dialogue.staging").unwrap_or_default();
    if staging != Staging::Off && path.starts_with("tuning.collision.") {
        let is_switch = path.ends_with(".enabled");
        return is_switch.then(|| "A dialogue's shots always keep out of obstacles".to_owned());
    }
    let is_for_target = ["tuning.compose.", "tuning.lead.", "tuning.group."];
    if is_for_target.iter().any(|group| path.starts_with(group)) && only_pans(script) {
        return Some("Only used while it follows a target".to_owned());
    }
    let mut groups = std::iter::once(0).chain(path.match_indices('.').map(|(dot, _)| dot + 1));
    groups.find_map(|start| {
        let (group, rest) = path.split_at(start);
        let is_named = |name: &&str| {
            *name == "*"
                || rest.strip_prefix(name).is_some_and(|end| end.is_empty() || end.starts_with('.'))
        };
        let mut rules =
            RULES.iter().filter(|(switch, _, names)| rest != *switch && names.iter().any(is_named));
        rules.find_map(|(switch, states, _)| {
            let (name, state) = state(script, &format!("{group}{switch}"))?;
            states.contains(&state.as_str()).then(|| format!("Not used while {name} is {state}"))
        })
    })
}
