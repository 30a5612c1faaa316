//! Gamepads, which the engine lacks. Without the `gamepad` feature, none is ever plugged in.

use crate::math::Vec2;

/// The state of one player's gamepad. Each number runs from −1 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GamepadState {
    /// Right and up.
    pub right_stick: Vec2,
    pub left_stick: Vec2,
    /// How many times any button has gone down.
    pub presses: u32,
    /// Each is up or right, then down or left.
    d_pad: [f32; 2],
    triggers: [f32; 2],
    bumpers: [f32; 2],
}

impl GamepadState {
    pub fn zoom(&self) -> f32 {
        self.d_pad[0] - self.d_pad[1]
    }

    pub fn rise(&self) -> f32 {
        self.triggers[0] - self.triggers[1]
    }

    pub fn roll(&self) -> f32 {
        self.bumpers[0] - self.bumpers[1]
    }
}

#[derive(Debug, Default)]
pub(crate) struct Gamepads {
    /// For each player, a device's id and its state.
    players: Vec<Option<(usize, GamepadState)>>,
    /// `None` until gilrs has been tried, and `Some(None)` if it failed to open.
    #[cfg(feature = "gamepad")]
    devices: Option<Option<gilrs::Gilrs>>,
}

impl Gamepads {
    pub fn of(&self, player: u32) -> GamepadState {
        self.players.get(player as usize).copied().flatten().unwrap_or_default().1
    }

    #[cfg(not(feature = "gamepad"))]
    pub fn poll(&mut self) {}
}

#[cfg(feature = "gamepad")]
mod devices {
    use super::{GamepadState, Gamepads};
    use crate::math::finite;
    use fyrox::core::log::Log;
    use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};

    fn open() -> Option<Gilrs> {
        let opened = GilrsBuilder::new().with_force_feedback(false).build();
        opened.map_err(|cause| Log::warn(format!("The cameras cannot read gamepads: {cause}"))).ok()
    }

    impl Gamepads {
        pub fn poll(&mut self) {
            let is_new = self.devices.is_none();
            let mut devices = self.devices.take().unwrap_or_else(open);
            if let Some(devices) = &mut devices {
                for (id, _) in devices.gamepads().filter(|_| is_new) {
                    self.handle_event(id.into(), EventType::Connected);
                }
                while let Some(event) = devices.next_event() {
                    self.handle_event(event.id.into(), event.event);
                }
            }
            self.devices = Some(devices);
        }

        pub fn handle_event(&mut self, device: usize, event: EventType) {
            let (place, value) = match event {
                EventType::Connected => {
                    self.player_slot(device);
                    return;
                }
                EventType::Disconnected => {
                    let leave = |player_slot: &mut Option<_>| {
                        _ = player_slot.take_if(|(id, _)| *id == device)
                    };
                    return self.players.iter_mut().for_each(leave);
                }
                EventType::ButtonPressed(..) => return self.player_slot(device).presses += 1,
                EventType::AxisChanged(axis, value, _) => {
                    (self.player_slot(device).axis(axis), value)
                }
                EventType::ButtonChanged(button, value, _) => {
                    (self.player_slot(device).button(button), value)
                }
                _ => return,
            };
            place.into_iter().for_each(|place| *place = finite(value, 1.0));
        }

        /// A new device goes to the first player who has none. Nobody else's changes.
        fn player_slot(&mut self, device: usize) -> &mut GamepadState {
            let known = self
                .players
                .iter()
                .position(|player_slot| player_slot.is_some_and(|(id, _)| id == device));
            let index = known.or_else(|| self.players.iter().position(Option::is_none));
            let index = index.unwrap_or(self.players.len());
            self.players.resize(self.players.len().max(index + 1), None);
            &mut self.players[index].get_or_insert((device, GamepadState::default())).1
        }
    }

    impl GamepadState {
        fn axis(&mut self, axis: Axis) -> Option<&mut f32> {
            Some(match axis {
                Axis::RightStickX => &mut self.right_stick.x,
                Axis::RightStickY => &mut self.right_stick.y,
                Axis::LeftStickX => &mut self.left_stick.x,
                Axis::LeftStickY => &mut self.left_stick.y,
                _ => return None,
            })
        }

        fn button(&mut self, button: Button) -> Option<&mut f32> {
            Some(match button {
                Button::DPadUp => &mut self.d_pad[0],
                Button::DPadDown => &mut self.d_pad[1],
                Button::RightTrigger2 => &mut self.triggers[0],
                Button::LeftTrigger2 => &mut self.triggers[1],
                Button::RightTrigger => &mut self.bumpers[0],
                Button::LeftTrigger => &mut self.bumpers[1],
                _ => return None,
            })
        }
    }
}
