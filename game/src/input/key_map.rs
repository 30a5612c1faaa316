//! Which keys and buttons do what.

use fyrox::{event::MouseButton, keyboard::KeyCode};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::VariantArray;

/// Something that the cameras do for a key or a button.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum_macros::VariantArray,
)]
#[non_exhaustive]
pub enum CameraAction {
    /// Frees a captured cursor. Usually Escape.
    FreeCursor,
    /// Lets the mouse turn the view, where `input.mouse` asks for a button to be held. Usually that button.
    HoldToLook,
    /// Zooms in while it is held. Usually up on the D-pad.
    ZoomIn,
    /// Zooms out while it is held. Usually down on the D-pad.
    ZoomOut,
    /// Turns a framing camera left by a step. Usually Q.
    TurnLeft,
    /// Turns a framing camera right by a step. Usually E.
    TurnRight,
    /// Starts or ends a free camera's flight. Usually its `flight.key`.
    ToggleFlight,
    /// Flies forward. Usually W.
    FlyForward,
    /// Flies back. Usually S.
    FlyBack,
    /// Flies left. Usually A.
    FlyLeft,
    /// Flies right. Usually D.
    FlyRight,
    /// Flies up. Usually E, or the right trigger.
    FlyUp,
    /// Flies down. Usually Q, or the left trigger.
    FlyDown,
    /// Flies faster while it is held. Usually the left Shift.
    FlyFaster,
    /// Rolls a free camera left. Usually Z, or the left bumper.
    RollLeft,
    /// Rolls a free camera right. Usually C, or the right bumper.
    RollRight,
    /// Lets the mouse drag a view that pans. Usually its `pan.drag` button.
    HoldToPan,
    /// Pans a framing camera left. Usually the left arrow, and A.
    PanLeft,
    /// Pans a framing camera right. Usually the right arrow, and D.
    PanRight,
    /// Pans a framing camera up the screen. Usually the up arrow, and W.
    PanUp,
    /// Pans a framing camera down the screen. Usually the down arrow, and S.
    PanDown,
    /// Lets the mouse turn a framing camera. Usually its `turn.drag` button.
    HoldToTurn,
    /// Skips a cutscene that has a `skip_key`. Usually that key, or the East button.
    Skip,
}

/// A key, a mouse button or a gamepad's button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum InputButton {
    /// A key, by its place on the keyboard.
    Key(KeyCode),
    /// A mouse button.
    Mouse(MouseButton),
    /// A button or a trigger of the player's gamepad.
    Pad(PadButton),
}

/// A gamepad's button. The four face buttons are named by their places.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum_macros::VariantArray,
)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum PadButton {
    South,
    East,
    North,
    West,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    LeftStick,
    RightStick,
    Select,
    Start,
    DPadUp,
    DPadDown,
    DPadLeft,
    DPadRight,
}

impl CameraAction {
    /// Every action, for a menu to list. Later releases may add more.
    pub const ALL: &'static [Self] = Self::VARIANTS;

    fn usual_buttons(self) -> [Option<InputButton>; 2] {
        use {KeyCode::*, PadButton::*};
        let (key, pad) = match self {
            Self::FreeCursor => (Some(Escape), None),
            Self::HoldToLook | Self::HoldToPan | Self::HoldToTurn | Self::ToggleFlight => {
                (None, None)
            }
            Self::Skip => (None, Some(East)),
            Self::ZoomIn => (None, Some(DPadUp)),
            Self::ZoomOut => (None, Some(DPadDown)),
            Self::TurnLeft => (Some(KeyQ), None),
            Self::TurnRight => (Some(KeyE), None),
            Self::FlyForward => (Some(KeyW), None),
            Self::FlyBack => (Some(KeyS), None),
            Self::FlyLeft => (Some(KeyA), None),
            Self::FlyRight => (Some(KeyD), None),
            Self::FlyUp => (Some(KeyE), Some(RightTrigger)),
            Self::FlyDown => (Some(KeyQ), Some(LeftTrigger)),
            Self::FlyFaster => (Some(ShiftLeft), None),
            Self::RollLeft => (Some(KeyZ), Some(LeftBumper)),
            Self::RollRight => (Some(KeyC), Some(RightBumper)),
            Self::PanLeft => (Some(ArrowLeft), None),
            Self::PanRight => (Some(ArrowRight), None),
            Self::PanUp => (Some(ArrowUp), None),
            Self::PanDown => (Some(ArrowDown), None),
        };
        [key.map(InputButton::Key), pad.map(InputButton::Pad)]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum KeyChoice {
    #[default]
    Usual,
    /// `None` if the player has unbound it.
    Changed(Option<InputButton>),
}

/// A player's key bindings. Each action has one key or mouse button, and one button of a gamepad.
///
/// ```
/// # use fyrox::keyboard::KeyCode;
/// # use fyrox_camera_rig::{keys::{CameraAction, InputButton}, Preferences};
/// let mut preferences = Preferences::default();
/// preferences.keys.bind(CameraAction::TurnLeft, InputButton::Key(KeyCode::KeyJ));
/// preferences.keys.unbind(CameraAction::FreeCursor);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "ChangedKeys", into = "ChangedKeys")]
pub struct KeyMap([[KeyChoice; 2]; CameraAction::ALL.len()]);

impl KeyMap {
    /// Replaces an action's key or mouse button, or else its gamepad's button.
    pub fn bind(&mut self, action: CameraAction, button: InputButton) {
        let device = usize::from(matches!(button, InputButton::Pad(_)));
        self.0[action as usize][device] = KeyChoice::Changed(Some(button));
    }

    /// Leaves an action with no key and no button.
    pub fn unbind(&mut self, action: CameraAction) {
        self.0[action as usize] = [KeyChoice::Changed(None); 2];
    }

    /// Gives an action its usual key and button again.
    pub fn reset(&mut self, action: CameraAction) {
        self.0[action as usize] = Default::default();
    }

    /// Whether an action has been bound or unbound.
    pub fn is_changed(&self, action: CameraAction) -> bool {
        self.0[action as usize] != [KeyChoice::Usual; 2]
    }

    /// An action's keys and buttons. One that a script's settings choose is not among them.
    pub fn buttons(&self, action: CameraAction) -> impl Iterator<Item = InputButton> {
        self.buttons_or(action, None)
    }

    /// As `buttons`, where the usual key is the designer's choice.
    pub(crate) fn buttons_or(
        &self,
        action: CameraAction,
        designers: Option<InputButton>,
    ) -> impl Iterator<Item = InputButton> {
        let [key, pad] = action.usual_buttons();
        let choices = self.0[action as usize].into_iter().zip([designers.or(key), pad]);
        choices.filter_map(|(choice, usual)| match choice {
            KeyChoice::Usual => usual,
            KeyChoice::Changed(button) => button,
        })
    }
}

/// A file holds only what was changed.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ChangedKeys {
    keyboard: BTreeMap<CameraAction, Option<InputButton>>,
    gamepad: BTreeMap<CameraAction, Option<InputButton>>,
}

impl From<KeyMap> for ChangedKeys {
    fn from(keys: KeyMap) -> Self {
        let [keyboard, gamepad] = [0, 1].map(|device| {
            let changed = |action: &CameraAction| match keys.0[*action as usize][device] {
                KeyChoice::Usual => None,
                KeyChoice::Changed(button) => Some((*action, button)),
            };
            CameraAction::ALL.iter().filter_map(changed).collect()
        });
        Self { keyboard, gamepad }
    }
}

impl From<ChangedKeys> for KeyMap {
    fn from(ChangedKeys { keyboard, gamepad }: ChangedKeys) -> Self {
        let mut keys = Self::default();
        for (device, changes) in [keyboard, gamepad].into_iter().enumerate() {
            for (action, button) in changes {
                keys.0[action as usize][device] = KeyChoice::Changed(button);
            }
        }
        keys
    }
}
