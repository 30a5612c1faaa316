//! Rebinding the cameras' keys. Copy it into your own game.

use crate::prelude::*;
use fyrox_camera_rig::keys::{CameraAction, InputButton};

/// The click that chose the action must not become its button.
const TICKS_BEFORE_LISTENING: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Rebinding {
    pub action: CameraAction,
    ticks: u32,
}

impl Rebinding {
    pub fn of(action: CameraAction) -> Self {
        Self { action, ticks: 0 }
    }

    /// Call it in each tick. Returns whether it has got its key.
    pub fn listen(&mut self, graph: &mut Graph) -> bool {
        let cameras = SceneCameras::of(graph);
        self.ticks += 1;
        let Some(button) =
            cameras.pressed_button(0).filter(|_| self.ticks > TICKS_BEFORE_LISTENING)
        else {
            return false;
        };
        let mut preferences = cameras.preferences(0);
        match button {
            InputButton::Key(KeyCode::Delete) => preferences.keys.unbind(self.action),
            InputButton::Key(KeyCode::Backspace) => preferences.keys.reset(self.action),
            _ => preferences.keys.bind(self.action, button),
        }
        preferences.apply(graph);
        true
    }
}

/// Makes "Fly forward" of `FlyForward`.
pub fn name(action: CameraAction) -> String {
    let spaced = |(index, letter): (usize, char)| match index > 0 && letter.is_uppercase() {
        true => format!(" {}", letter.to_lowercase()),
        false => letter.to_string(),
    };
    format!("{action:?}").char_indices().map(spaced).collect()
}

pub fn buttons(action: CameraAction, preferences: &Preferences) -> String {
    let name = |button: InputButton| match button {
        InputButton::Key(key) => format!("{key:?}").replace("Key", ""),
        InputButton::Mouse(button) => format!("{button:?} mouse"),
        InputButton::Pad(button) => format!("{button:?}"),
        other => format!("{other:?}"),
    };
    let names: Vec<String> = preferences.keys.buttons(action).map(name).collect();
    match names.is_empty() {
        true if preferences.keys.is_changed(action) => "none".to_owned(),
        true => "usual".to_owned(),
        false => names.join(", "),
    }
}
