//! The settings of a [`CameraSequence`](crate::CameraSequence).

use crate::files::inspector::{self, Editors, Inspectable};
use crate::view::blend::{settings::even_curve, settings::Easing};
use crate::{input::key_map::InputButton, prelude::*, view::screen_effects};
use fyrox::core::{color::Color, math::curve::Curve};
use fyrox::keyboard::KeyCode;

/// Seconds before its fade out, or its end, at which a shot waits.
pub(crate) const WAIT_MARGIN: f32 = 0.002;

choice! {
    /// A key that skips a cutscene.
    SkipKey "ca3e7a00-0128-4c6e-9d1b-5f0a1c2e3b28" {
        /// No key.
        #[default]
        None,
        /// The space bar.
        Space,
        /// The Enter key.
        Enter,
        /// The Backspace key.
        Backspace,
        /// The Escape key. A browser keeps it to itself while the cursor is captured.
        Escape,
    }
}

impl SkipKey {
    pub(super) fn button(self) -> Option<InputButton> {
        Some(InputButton::Key(match self {
            Self::None => return None,
            Self::Space => KeyCode::Space,
            Self::Enter => KeyCode::Enter,
            Self::Backspace => KeyCode::Backspace,
            Self::Escape => KeyCode::Escape,
        }))
    }
}

settings! {
    /// All the settings of a [`CameraSequence`](crate::CameraSequence).
    SequenceTuning {
        /// Plays the sequence when the scene starts.
        autoplay: bool = false;
        /// The trigger zone starts the sequence only the first time that the player enters it.
        once: bool = true;
        /// Lets any key, button or tap skip the sequence.
        any_key_skips: bool = false;
        /// One key that skips the sequence. A gamepad's East button then does too, and players can
        /// rebind both.
        skip_key: SkipKey = SkipKey::None;
        /// Lets any key, button or tap go on from a shot that has Waits ticked. Off, only a call does.
        any_key_advances: bool = true;
        /// Goes on from the last shot to the first, until the sequence is skipped.
        looping: bool = false;
        /// Seconds to blend back to the game's view after the last shot. 0 is a cut.
        return_time: f32 = 1.0, [0.0, 600.0, 0.05, "s"];
        /// Routes a blend round a wall, or cuts if there is no route.
        avoid_walls: bool = true;
    }
}

/// One shot of a [`CameraSequence`](crate::CameraSequence).
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-0111-4c6e-9d1b-5f0a1c2e3b11")]
#[visit(optional)]
#[non_exhaustive]
pub struct SequenceShot {
    /// The rig to show: a fixed shot, or any other rig.
    pub rig: Handle<Node>,
    /// Seconds to blend to this shot. 0 is a cut.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.05, tag = "s")]
    pub blend: f32,
    /// Seconds to stay on this shot after its blend.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1, tag = "s")]
    pub hold: f32,
    /// The blend's easing: how its speed changes from start to end.
    pub easing: Easing,
    /// For the Curve easing: the blend's weight over its time, both from 0 to 1.
    pub curve: Curve,
    /// Stays on this shot after its hold, until the game or a key asks for the next.
    pub waits: bool,
    /// Letterbox: the height of each black bar, as a fraction of the view's. It blends with the shot.
    #[reflect(min_value = 0.0, max_value = 0.5, step = 0.01, tag = "fraction")]
    pub letterbox: f32,
    /// Letterbox by shape: bars that leave a picture this many times as wide as it is high, such as
    /// 2.35, on any screen. 0 is none.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05, tag = ": 1")]
    pub aspect_ratio: f32,
    /// Seconds at the shot's start in which it fades in from Fade Color.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.05, tag = "s")]
    pub fade_in: f32,
    /// Seconds at the shot's end in which it fades out to Fade Color.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.05, tag = "s")]
    pub fade_out: f32,
    /// The colour that the shot fades from and to.
    pub fade_color: Color,
}

impl SequenceShot {
    /// A shot whose blend eases in and out. Both times are in seconds.
    pub fn new(rig: Handle<Node>, blend: f32, hold: f32) -> Self {
        Self {
            rig,
            blend,
            hold,
            easing: Easing::InOut,
            curve: even_curve(),
            waits: false,
            letterbox: 0.0,
            aspect_ratio: 0.0,
            fade_in: 0.0,
            fade_out: 0.0,
            fade_color: Color::BLACK,
        }
    }

    /// The blend time and the hold time, within their ranges.
    pub(crate) fn seconds(&self) -> (f32, f32) {
        let least = if self.waits { self.fades().1 + 2.0 * WAIT_MARGIN } else { 0.0 };
        (self.blend.within(0.0, 0.0, 600.0), self.hold.within(0.0, 0.0, 3600.0).max(least))
    }

    /// The height of each bar, in a view that is `aspect` times as wide as it is high.
    pub(crate) fn bar_height(&self, aspect: f32) -> f32 {
        let by_shape = screen_effects::bars_for_shape(self.aspect_ratio, aspect);
        self.letterbox.within(0.0, 0.0, 0.5).max(by_shape)
    }

    /// The seconds of the fade in and of the fade out, within their ranges.
    pub(crate) fn fades(&self) -> (f32, f32) {
        (self.fade_in.within(0.0, 0.0, 600.0), self.fade_out.within(0.0, 0.0, 600.0))
    }
}

impl Default for SequenceShot {
    fn default() -> Self {
        Self::new(Handle::NONE, 1.0, 2.0)
    }
}

impl Inspectable for Vec<SequenceShot> {
    fn register_editors(editors: &Editors) {
        inspector::list::<SequenceShot>(editors);
    }
}
