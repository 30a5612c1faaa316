//! Turns mouse counts and a stick into degrees.

use super::tuning::{InputSettings, MouseMode};
use crate::motion::blend::share_between;
use crate::motion::{bounded, Vec2};
use crate::seam::mouse::{Grip, Mouse};
use crate::Preferences;
use fyrox::event::MouseButton;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Input {
    pub mouse: Mouse,
    /// Counts that the game passed in itself.
    counts: Vec2,
    stick: Vec2,
}

impl Input {
    pub fn add_counts(&mut self, right: f32, down: f32) {
        self.counts += Vec2::new(right, down).map(|counts| bounded(counts, -1e6, 1e6));
    }

    pub fn set_stick(&mut self, right: f32, up: f32) {
        self.stick = Vec2::new(right, -up).map(|tilt| bounded(tilt, -1.0, 1.0));
    }

    /// This tick's turn and wheel notches. A rig that isn't live hears nothing.
    pub fn take(
        &mut self,
        settings: &InputSettings,
        player: &Preferences,
        is_live: bool,
        dt: f32,
    ) -> (Vec2, f32) {
        self.mouse.grip = grip(*settings.mouse);
        let (counts, notches) = self.mouse.take();
        let counts = counts + std::mem::take(&mut self.counts);
        if !is_live {
            return (Vec2::zeros(), 0.0);
        }
        let tilt = self.stick.norm();
        let stick =
            self.stick * (share_between(settings.dead_zone(), 1.0, tilt) / tilt.max(1e-6)) * dt;
        let right = counts.x * settings.sensitivity_x() + stick.x * settings.stick_speed_x();
        let down = counts.y * settings.sensitivity_y() + stick.y * settings.stick_speed_y();
        let sign = |designer: bool, player: bool| if designer == player { 1.0 } else { -1.0 };
        let turn = Vec2::new(
            -right * sign(*settings.invert_x, player.invert_x),
            down * sign(*settings.invert_y, player.invert_y),
        );
        (turn * player.sensitivity, notches)
    }
}

pub(crate) fn grip(mode: MouseMode) -> Grip {
    match mode {
        MouseMode::Captured => Grip::WhileCaptured,
        MouseMode::HoldRight => Grip::WhileHeld(MouseButton::Right),
        MouseMode::HoldMiddle => Grip::WhileHeld(MouseButton::Middle),
        MouseMode::HoldLeft => Grip::WhileHeld(MouseButton::Left),
        MouseMode::Off => Grip::Never,
    }
}
