//! Settings that the orbit and the first-person look share.

use crate::files::inspector::{self, Editors, InheritableEditor, Inspectable, ListEditor};
use crate::files::settings::FileValue;
use crate::prelude::*;

choice! {
    /// When the mouse turns the view.
    MouseMode "ca3e7a00-0101-4c6e-9d1b-5f0a1c2e3b01" {
        /// Always. The cursor is hidden; Escape frees it and a click takes it back.
        #[default]
        Captured,
        /// While the right button is held.
        HoldRight,
        /// While the middle button is held.
        HoldMiddle,
        /// While the left button is held.
        HoldLeft,
        /// Never. The game owns the input and the cursor.
        Off,
    }
}

choice! {
    /// What a spray pattern does after its last step.
    PatternEnd "ca3e7a00-0102-4c6e-9d1b-5f0a1c2e3b02" {
        /// Every later shot repeats the last step.
        #[default]
        RepeatLast,
        /// The pattern restarts from its first step.
        Loop,
        /// Later shots get only the random spread.
        Stop,
    }
}

choice! {
    /// What a look's heading turns with.
    TurnWith "ca3e7a00-010d-4c6e-9d1b-5f0a1c2e3b0d" {
        /// Nothing: only the player turns the view.
        #[default]
        Nothing,
        /// The body that the player is parented to, or else stands on: a boat, a train or a
        /// turntable.
        Carrier,
        /// The rig's own target or body: a car, a cockpit or a turret's base.
        Body,
    }
}

settings! {
    /// How mouse and stick turn the view.
    InputSettings {
        /// When the mouse turns the view. With Off, the game owns the input and the cursor.
        mouse: MouseMode = MouseMode::Captured;
        /// Degrees of yaw for each mouse count.
        sensitivity_x: f32 = 0.1, [0.0, 10.0, 0.005, "°/count"];
        /// Degrees of pitch for each mouse count.
        sensitivity_y: f32 = 0.1, [0.0, 10.0, 0.005, "°/count"];
        /// Reverses looking left and right.
        invert_x: bool = false;
        /// Reverses looking up and down.
        invert_y: bool = false;
        /// Degrees of yaw a second at full stick.
        stick_speed_x: f32 = 180.0, [0.0, 2000.0, 5.0, "°/s"];
        /// Degrees of pitch a second at full stick.
        stick_speed_y: f32 = 120.0, [0.0, 2000.0, 5.0, "°/s"];
        /// The stick's dead zone: the fraction of its travel around the centre that does nothing.
        dead_zone: f32 = 0.15, [0.0, 0.95, 0.01, "fraction"];
        /// The stick's response curve: the power that its tilt is raised to. Above 1, small tilts
        /// aim more finely.
        stick_curve: f32 = 1.0, [0.2, 5.0, 0.1, "power"];
        /// Stick acceleration: multiplies the stick's speed once it has been held at full tilt.
        stick_boost: f32 = 1.0, [1.0, 10.0, 0.1, "×"];
        /// Seconds at full tilt for the stick to reach its boosted speed.
        boost_time: f32 = 0.5, [0.0, 10.0, 0.05, "s"];
        /// Reads this player's gamepad, if the `gamepad` feature is on.
        gamepad: bool = true;
    }

    /// Turning with a vehicle, and yaw limits for cockpits and turrets.
    HeadingSettings {
        /// What the view's heading turns with, besides the player's input.
        turn_with: TurnWith = TurnWith::Nothing;
        /// Keeps the yaw between Min Yaw and Max Yaw. Equal limits lock it.
        limit_yaw: bool = false;
        /// The right yaw limit, in degrees from the front of what it turns with, or else from the
        /// world's +Z. Negative is right.
        min_yaw: f32 = -60.0, [-180.0, 180.0, 1.0, "°"];
        /// The left yaw limit, in degrees from the front of what it turns with, or else from the
        /// world's +Z.
        max_yaw: f32 = 60.0, [-180.0, 180.0, 1.0, "°"];
    }

    /// Aim recoil: the spray pattern, the random spread and the recovery.
    RecoilSettings {
        /// The spray pattern: the turn that each shot of a burst adds to the aim, in order. At most
        /// 256 steps.
        pattern: Vec<RecoilStep> = Vec::new();
        /// What the spray pattern does after its last step.
        pattern_end: PatternEnd = PatternEnd::RepeatLast;
        /// The largest random yaw added to each shot's recoil, in degrees either way.
        spread_yaw: f32 = 0.0, [0.0, 45.0, 0.05, "°"];
        /// The largest random pitch added to each shot's recoil, in degrees either way.
        spread_pitch: f32 = 0.0, [0.0, 45.0, 0.05, "°"];
        /// Seconds without a shot after which the spray pattern restarts.
        reset_time: f32 = 0.4, [0.0, 60.0, 0.05, "s"];
        /// The half-life in seconds with which the view follows each shot's recoil.
        rise_half_life: f32 = 0.015, [0.0, 10.0, 0.005, "s"];
        /// The fraction of the recoil that the aim recovers from: 1 for all of it, 0 for none.
        recovery: f32 = 1.0, [0.0, 1.0, 0.05, "fraction"];
        /// Seconds from the last shot until recovery starts.
        recovery_delay: f32 = 0.15, [0.0, 60.0, 0.01, "s"];
        /// The half-life of the recovery, in seconds.
        recovery_half_life: f32 = 0.08, [0.0, 10.0, 0.01, "s"];
        /// Subtracts the player's own pull against the recoil from the recovery, so that the aim
        /// doesn't overshoot.
        compensate: bool = true;
    }
}

/// The longest spray pattern.
pub(crate) const MAX_PATTERN_STEPS: usize = 256;

/// The turn that one shot gives the aim. In a preset file it is `(yaw, pitch)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-0103-4c6e-9d1b-5f0a1c2e3b03")]
#[visit(optional)]
#[non_exhaustive]
pub struct RecoilStep {
    /// Degrees to the left. Negative is right.
    #[reflect(min_value = -90.0, max_value = 90.0, step = 0.05, tag = "°", display_name = "Yaw, °")]
    pub yaw: f32,
    /// Degrees down. A muzzle that climbs has a negative pitch.
    #[reflect(min_value = -90.0, max_value = 90.0, step = 0.05, tag = "°", display_name = "Pitch, °")]
    pub pitch: f32,
}

impl RecoilStep {
    /// Positive yaw is left, and positive pitch is down.
    pub fn new(yaw: f32, pitch: f32) -> Self {
        Self { yaw, pitch }
    }
}

impl Inspectable for Vec<RecoilStep> {
    fn register_editors(editors: &Editors) {
        inspector::group::<RecoilStep>(editors);
        editors.insert(ListEditor::<RecoilStep>::new());
        editors.insert(InheritableEditor::<Self>::new());
    }
}

impl FileValue for Vec<RecoilStep> {
    type Form = Vec<(f32, f32)>;

    fn to_form(&self) -> Self::Form {
        self.iter().map(|step| (step.yaw, step.pitch)).collect()
    }

    fn from_form(steps: Self::Form) -> Result<Self, String> {
        if steps.len() > MAX_PATTERN_STEPS {
            return Err(format!(
                "`pattern` has {} steps, and the limit is {MAX_PATTERN_STEPS}",
                steps.len()
            ));
        }
        Ok(steps.into_iter().map(|(yaw, pitch)| RecoilStep { yaw, pitch }).collect())
    }
}
