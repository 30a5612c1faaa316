//! What the form shows of a script, and in what order: links, the usual settings, and folds.

use super::{presets, presets::PresetEdit, shots::ShotLine, unused};
use crate::fields;
use fyrox::core::{pool::Handle, reflect::prelude::*};
use fyrox::{scene::collider::BitMask, scene::node::Node, script::Script};
use fyrox_camera_rig::tuning::{BlendRule, Easing};
use fyrox_camera_rig::{tooling, PresetTuning};

/// The fold for fields that are in no group.
const OTHER: &str = "Other";
/// Links that few games use. They stay in that fold while they are empty.
const RARE_LINKS: &[&str] =
    &["up", "ignored", "eye_bounds", "model", "first_person", "hidden_when_close", "partner"];

#[derive(Clone, Debug, PartialEq)]
pub enum FormLine {
    Title(&'static str),
    Fold { name: String, tip: String, is_open: bool },
    Field { path: String, label: String, has_curves: bool },
    Presets(Vec<PresetEdit>),
    ShotsHeading,
    Shot(ShotLine),
}

/// What most people tune, with labels that need no group around them. Each is in its fold too.
pub(crate) fn main_settings(tuning: &PresetTuning) -> &'static [(&'static str, &'static str)] {
    match tuning {
        PresetTuning::Orbit(_) => &[
            ("zoom.distance", "Distance"),
            ("pivot.shoulder", "Shoulder"),
            ("lens.own_fov", "Own Fov"),
            ("lens.fov", "Fov"),
            ("input.sensitivity_x", "Sensitivity X"),
            ("input.sensitivity_y", "Sensitivity Y"),
            ("rotation.min_pitch", "Min Pitch"),
            ("rotation.max_pitch", "Max Pitch"),
            ("follow.moving_half_life", "Follow Half Life"),
        ],
        PresetTuning::FirstPerson(_) => &[
            ("lens.own_fov", "Own Fov"),
            ("lens.fov", "Fov"),
            ("input.sensitivity_x", "Sensitivity X"),
            ("input.sensitivity_y", "Sensitivity Y"),
            ("rotation.turn_body", "Turn Body"),
        ],
        PresetTuning::Framing(it) if *it.pan.enabled => &[
            ("zoom.distance", "Distance"),
            ("zoom.closest", "Closest Zoom"),
            ("zoom.furthest", "Furthest Zoom"),
            ("pan.speed", "Pan Speed"),
            ("pan.edge", "Edge Scrolling"),
            ("pan.drag", "Drag to Pan"),
            ("turn.drag", "Drag to Turn"),
        ],
        PresetTuning::Framing(_) => &[
            ("zoom.distance", "Distance"),
            ("lens.own_size", "Own Size, in 2D"),
            ("lens.size", "Size"),
            ("compose.dead_width", "Dead Width"),
            ("compose.dead_height", "Dead Height"),
            ("lead.ahead_x", "Ahead X"),
        ],
        PresetTuning::Shake(_) => &[
            ("kick.min", "Kick Min"),
            ("kick.max", "Kick Max"),
            ("trauma.rotation", "Trauma Rotation"),
            ("trauma.duration", "Trauma Duration"),
        ],
        PresetTuning::Gun(_) => &[
            ("kick.push", "Push"),
            ("kick.rise", "Rise"),
            ("kick.return_half_life", "Return Half Life"),
            ("kick.camera_share", "Camera Share"),
            ("sights.offset", "Sights Offset"),
        ],
        PresetTuning::Volume(_) => &[
            ("area.shape", "Shape"),
            ("area.size", "Size"),
            ("area.fade_time", "Fade Time"),
            ("change.set_distance", "Set Distance"),
            ("change.distance", "Distance"),
        ],
        PresetTuning::FreeCamera(_) => &[("flight.key", "Key"), ("flight.speed", "Speed")],
        _ => &[],
    }
}

pub fn is_empty_link(script: &Script, path: &str) -> bool {
    fields::get::<Handle<Node>>(script, path).is_some_and(|link| link.is_none())
        || fields::get::<Vec<Handle<Node>>>(script, path).is_some_and(|links| links.is_empty())
}

fn is_rare(script: &Script, path: &str) -> bool {
    let is_viewers_model =
        path == "model" && fields::get(script, "tuning.pan.enabled") == Some(true);
    RARE_LINKS.contains(&path) && is_empty_link(script, path) && !is_viewers_model
}

fn is_mask(script: &Script, line: &FormLine) -> bool {
    matches!(line, FormLine::Field { path, .. } if fields::get::<BitMask>(script, path).is_some())
}

/// A curve takes up a third of the panel, so it shows only once an easing asks for it.
fn field(script: &Script, path: &str, label: &str) -> Option<FormLine> {
    let rules = fields::get::<Vec<BlendRule>>(script, path).unwrap_or_default();
    let has_curves = rules.iter().any(|rule| rule.easing == Easing::Curve);
    let is_left_out = path.ends_with(".curve") && unused::reason(script, path).is_some();
    (!is_left_out).then(|| FormLine::Field {
        path: path.to_owned(),
        label: label.to_owned(),
        has_curves,
    })
}

pub fn lines(script: &Script, is_open: &dyn Fn(&str) -> bool) -> Vec<FormLine> {
    let Some((title, tuning)) = tooling::describe(script) else { return Vec::new() };
    let (mut links, mut main, mut other) = (vec![FormLine::Title(title)], Vec::new(), Vec::new());
    let mut folds: Vec<(String, String, Vec<FormLine>)> = Vec::new();
    main.extend(field(script, "preset", "Preset"));
    let offers = presets::offers(script);
    if !offers.is_empty() {
        main.push(FormLine::Presets(offers));
    }
    let main_settings = main_settings(&tuning).iter();
    main.extend(
        main_settings.filter_map(|(path, label)| field(script, &format!("tuning.{path}"), label)),
    );
    fields::each(script, "", &mut |path, info| {
        let kind = info.value.field_value_as_reflect().type_name();
        let group = path.rsplit_once('.').map(|(group, _)| group);
        let place = match group {
            None if path == "preset" => return,
            None if is_rare(script, path) => &mut other,
            None if path == "whole_scene" => &mut main,
            None if ["Handle<", "Vec<", "String"].iter().any(|it| kind.contains(it)) => &mut links,
            None => &mut other,
            Some("tuning") => &mut main,
            Some(group) => {
                let words = |it: &FieldRef| (it.display_name.to_owned(), it.doc.to_owned());
                let (name, tip) = fields::with(script, group, words).unwrap_or_default();
                if folds.last().is_none_or(|(last, ..)| *last != name) {
                    folds.push((name, tip, Vec::new()));
                }
                let last = folds.len() - 1;
                &mut folds[last].2
            }
        };
        place.extend(field(script, path, info.display_name));
    });
    folds.extend(
        (!other.is_empty()).then(|| {
            (OTHER.to_owned(), "The fields that a preset doesn't hold.".to_owned(), other)
        }),
    );
    links.append(&mut main);
    for (name, tip, mut inside) in folds {
        // A mask's 32 boxes would push the fold's numbers out of view.
        inside.sort_by_key(|line| is_mask(script, line));
        let is_open = is_open(&name);
        links.push(FormLine::Fold { name, tip, is_open });
        links.extend(inside.into_iter().filter(|_| is_open));
    }
    links
}
