//! Gamepads, which the engine lacks. Without the `gamepad` feature, none is ever plugged in.

use crate::motion::Vec2;

/// What a player holds. Each number runs from −1 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pad {
    /// Right and up.
    pub right_stick: Vec2,
    pub left_stick: Vec2,
    /// How many times any button has gone down.
    pub presses: u32,
    /// Each is up or right, then down or left.
    cross: [f32; 2],
    triggers: [f32; 2],
    bumpers: [f32; 2],
}

impl Pad {
    pub fn zoom(&self) -> f32 {
        self.cross[0] - self.cross[1]
    }

    pub fn rise(&self) -> f32 {
        self.triggers[0] - self.triggers[1]
    }

    pub fn roll(&self) -> f32 {
        self.bumpers[0] - self.bumpers[1]
    }
}

#[derive(Debug, Default)]
pub(crate) struct Pads {
    /// For each player, a device's id and its state.
    seats: Vec<Option<(usize, Pad)>>,
    /// Once it has been tried.
    #[cfg(feature = "gamepad")]
    devices: Option<Option<gilrs::Gilrs>>,
}

impl Pads {
    pub fn of(&self, player: u32) -> Pad {
        self.seats.get(player as usize).copied().flatten().unwrap_or_default().1
    }

    #[cfg(not(feature = "gamepad"))]
    pub fn poll(&mut self) {}
}

#[cfg(feature = "gamepad")]
mod devices {
    use super::{Pad, Pads};
    use crate::motion::finite;
    use fyrox::core::log::Log;
    use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};

    fn open() -> Option<Gilrs> {
        let opened = GilrsBuilder::new().with_force_feedback(false).build();
        opened.map_err(|cause| Log::warn(format!("The cameras hear no gamepads: {cause}"))).ok()
    }

    impl Pads {
        pub fn poll(&mut self) {
            let is_new = self.devices.is_none();
            let mut devices = self.devices.take().unwrap_or_else(open);
            if let Some(devices) = &mut devices {
                for (id, _) in devices.gamepads().filter(|_| is_new) {
                    self.hear(id.into(), EventType::Connected);
                }
                while let Some(event) = devices.next_event() {
                    self.hear(event.id.into(), event.event);
                }
            }
            self.devices = Some(devices);
        }

        pub fn hear(&mut self, device: usize, event: EventType) {
            let (place, value) = match event {
                EventType::Connected => {
                    self.seat(device);
                    return;
                }
                EventType::Disconnected => {
                    let leave = |seat: &mut Option<_>| _ = seat.take_if(|(id, _)| *id == device);
                    return self.seats.iter_mut().for_each(leave);
                }
                EventType::ButtonPressed(..) => return self.seat(device).presses += 1,
                EventType::AxisChanged(axis, value, _) => (self.seat(device).axis(axis), value),
                EventType::ButtonChanged(button, value, _) => {
                    (self.seat(device).button(button), value)
                }
                _ => return,
            };
            place.into_iter().for_each(|place| *place = finite(value, 1.0));
        }

        /// A new device goes to the first player who has none. Nobody else's changes.
        fn seat(&mut self, device: usize) -> &mut Pad {
            let known = self.seats.iter().position(|seat| seat.is_some_and(|(id, _)| id == device));
            let index = known.or_else(|| self.seats.iter().position(Option::is_none));
            let index = index.unwrap_or(self.seats.len());
            self.seats.resize(self.seats.len().max(index + 1), None);
            &mut self.seats[index].get_or_insert((device, Pad::default())).1
        }
    }

    impl Pad {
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
                Button::DPadUp => &mut self.cross[0],
                Button::DPadDown => &mut self.cross[1],
                Button::RightTrigger2 => &mut self.triggers[0],
                Button::LeftTrigger2 => &mut self.triggers[1],
                Button::RightTrigger => &mut self.bumpers[0],
                Button::LeftTrigger => &mut self.bumpers[1],
                _ => return None,
            })
        }
    }
}
