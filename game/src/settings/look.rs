//! Settings that the orbit and the first-person look share.

use crate::settings::shown::{self, Editors, Inheritable, List, Shown};
use crate::settings::{choice, prelude::*, settings, Written};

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
        /// Every later shot takes the last step again.
        #[default]
        RepeatLast,
        /// It starts again from the first step.
        Loop,
        /// Only the spread is left.
        Stop,
    }
}

choice! {
    /// What a look's heading turns with.
    TurnWith "ca3e7a00-010d-4c6e-9d1b-5f0a1c2e3b0d" {
        /// It is the player's alone.
        #[default]
        Nothing,
        /// The body that the player hangs under, or else stands on: a boat, a train or a turntable.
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
        sensitivity_x: f32 = 0.1, [0.0, 10.0, 0.005];
        /// Degrees of pitch for each mouse count.
        sensitivity_y: f32 = 0.1, [0.0, 10.0, 0.005];
        /// Reverses looking left and right.
        invert_x: bool = false;
        /// Reverses looking up and down.
        invert_y: bool = false;
        /// Degrees of yaw a second at full stick.
        stick_speed_x: f32 = 180.0, [0.0, 2000.0, 5.0];
        /// Degrees of pitch a second at full stick.
        stick_speed_y: f32 = 120.0, [0.0, 2000.0, 5.0];
        /// The share of the stick's travel, around its centre, that does nothing.
        dead_zone: f32 = 0.15, [0.0, 0.95, 0.01];
        /// The power that the stick's tilt is raised to. Above 1, small tilts aim more finely.
        stick_curve: f32 = 1.0, [0.2, 5.0, 0.1];
        /// Multiplies the stick's speed once it has been held at its edge.
        stick_boost: f32 = 1.0, [1.0, 10.0, 0.1];
        /// Seconds at the edge that it takes to reach that.
        boost_time: f32 = 0.5, [0.0, 10.0, 0.05];
        /// With the `gamepad` feature, hears the pad of its player.
        gamepad: bool = true;
    }

    /// What the heading goes by, for vehicles and turrets.
    HeadingSettings {
        /// What the heading turns with.
        turn_with: TurnWith = TurnWith::Nothing;
        /// Keeps the yaw between two limits. Equal limits lock it.
        limit_yaw: bool = false;
        /// Degrees from the front of what it turns with, or else from the world's +Z. Negative is right.
        min_yaw: f32 = -60.0, [-180.0, 180.0, 1.0];
        /// The other limit, in degrees to the left.
        max_yaw: f32 = 60.0, [-180.0, 180.0, 1.0];
    }

    /// How shots move the aim.
    RecoilSettings {
        /// The turn that each shot of a burst adds, in order. At most 256 steps.
        pattern: Vec<RecoilStep> = Vec::new();
        /// What the pattern does after its last step.
        pattern_end: PatternEnd = PatternEnd::RepeatLast;
        /// Up to this many random degrees left or right, added to each step.
        spread_yaw: f32 = 0.0, [0.0, 45.0, 0.05];
        /// Up to this many random degrees up or down, added to each step.
        spread_pitch: f32 = 0.0, [0.0, 45.0, 0.05];
        /// Seconds without a shot after which the pattern starts afresh.
        reset_time: f32 = 0.4, [0.0, 60.0, 0.05];
        /// Seconds for the view to make half of a step.
        rise_half_life: f32 = 0.015, [0.0, 10.0, 0.005];
        /// The share of the recoil that the aim wins back: 1 for all of it, 0 for none.
        recovery: f32 = 1.0, [0.0, 1.0, 0.05];
        /// Seconds from the last shot until the aim starts back.
        recovery_delay: f32 = 0.15, [0.0, 60.0, 0.01];
        /// Seconds for the aim to come half of the way back.
        recovery_half_life: f32 = 0.08, [0.0, 10.0, 0.01];
        /// Counts the player's own pull against the recoil as recovered already.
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
    #[reflect(min_value = -90.0, max_value = 90.0, step = 0.05)]
    pub yaw: f32,
    /// Degrees down. A muzzle that climbs has a negative pitch.
    #[reflect(min_value = -90.0, max_value = 90.0, step = 0.05)]
    pub pitch: f32,
}

impl RecoilStep {
    /// Positive yaw is left, and positive pitch is down.
    pub fn new(yaw: f32, pitch: f32) -> Self {
        Self { yaw, pitch }
    }
}

impl Shown for Vec<RecoilStep> {
    fn show(editors: &Editors) {
        shown::group::<RecoilStep>(editors);
        editors.insert(List::<RecoilStep>::new());
        editors.insert(Inheritable::<Self>::new());
    }
}

impl Written for Vec<RecoilStep> {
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
