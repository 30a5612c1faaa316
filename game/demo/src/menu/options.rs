//! Every camera preference, as a table for a menu. Copy it into your own game.

use fyrox_camera_rig::Preferences;

/// Where a preference is kept, and how it steps.
#[derive(Clone, Copy)]
pub enum OptionField {
    Switch(fn(&mut Preferences) -> &mut bool),
    /// It goes round from the designer's choice, to on, to off.
    Choice(fn(&mut Preferences) -> &mut Option<bool>),
    /// It steps by a tenth, between two limits.
    Scale(fn(&mut Preferences) -> &mut f32, [f32; 2]),
    /// It has a least value, a greatest and a step. Below the least, it is the designer's.
    Override(fn(&mut Preferences) -> &mut Option<f32>, [f32; 3]),
}
use OptionField::*;

const SPEED: [f32; 2] = [0.1, 4.0];
const STRENGTH: [f32; 2] = [0.0, 1.5];

pub const OPTIONS: [(&str, OptionField); 27] = [
    ("Field of view", Override(|it| &mut it.fov, [50.0, 110.0, 5.0])),
    ("Camera distance", Scale(|it| &mut it.distance, [0.5, 2.0])),
    ("Shake", Scale(|it| &mut it.shake, STRENGTH)),
    ("Bob and sway", Scale(|it| &mut it.bob, STRENGTH)),
    ("Zoom effects", Scale(|it| &mut it.fov_effects, STRENGTH)),
    ("Roll", Switch(|it| &mut it.roll)),
    ("Automatic turning", Switch(|it| &mut it.auto_turn)),
    ("Look smoothing", Switch(|it| &mut it.look_smoothing)),
    ("Rumble", Scale(|it| &mut it.rumble, STRENGTH)),
    ("Aim assist", Scale(|it| &mut it.aim_assist, [0.0, 2.0])),
    ("Stick dead zone", Override(|it| &mut it.dead_zone, [0.0, 0.5, 0.05])),
    ("Look speed", Scale(|it| &mut it.sensitivity, SPEED)),
    ("Mouse speed across", Scale(|it| &mut it.mouse.sensitivity_x, SPEED)),
    ("Mouse speed up", Scale(|it| &mut it.mouse.sensitivity_y, SPEED)),
    ("Invert mouse across", Switch(|it| &mut it.mouse.invert_x)),
    ("Invert mouse up", Switch(|it| &mut it.mouse.invert_y)),
    ("Stick speed across", Scale(|it| &mut it.stick.sensitivity_x, SPEED)),
    ("Stick speed up", Scale(|it| &mut it.stick.sensitivity_y, SPEED)),
    ("Invert stick across", Switch(|it| &mut it.stick.invert_x)),
    ("Invert stick up", Switch(|it| &mut it.stick.invert_y)),
    ("Aiming speed across", Scale(|it| &mut it.aiming.sensitivity_x, SPEED)),
    ("Aiming speed up", Scale(|it| &mut it.aiming.sensitivity_y, SPEED)),
    ("Invert aiming across", Switch(|it| &mut it.aiming.invert_x)),
    ("Invert aiming up", Switch(|it| &mut it.aiming.invert_y)),
    ("Invert wheel", Switch(|it| &mut it.invert_wheel)),
    ("Pan speed", Scale(|it| &mut it.pan_speed, SPEED)),
    ("Edge scrolling", Choice(|it| &mut it.edge_scrolling)),
];

/// Sums of tenths would drift.
fn rounded(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}

impl OptionField {
    /// `direction` is 1 for more, or −1 for less.
    pub fn step(self, preferences: &mut Preferences, direction: f32) {
        match self {
            Switch(field) => *field(preferences) ^= true,
            Choice(field) => {
                let value = field(preferences);
                *value = match *value {
                    None => Some(true),
                    Some(true) => Some(false),
                    Some(false) => None,
                };
            }
            Scale(field, [least, most]) => {
                let value = field(preferences);
                *value = rounded(*value + direction * 0.1).clamp(least, most);
            }
            Override(field, [least, most, step]) => {
                let value = field(preferences);
                let next = rounded(value.unwrap_or(least - step) + direction * step);
                *value = (next >= least).then_some(next.min(most));
            }
        }
    }

    pub fn words(self, mut preferences: Preferences) -> String {
        match self {
            Switch(field) => crate::help::on(*field(&mut preferences)).to_owned(),
            Choice(field) => field(&mut preferences).map_or("usual", crate::help::on).to_owned(),
            Scale(field, _) => format!("{:.0}%", *field(&mut preferences) * 100.0),
            Override(field, _) => {
                field(&mut preferences).map_or("usual".to_owned(), |it| it.to_string())
            }
        }
    }
}
