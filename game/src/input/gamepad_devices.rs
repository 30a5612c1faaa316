//! Reads gamepads through gilrs, and gives each to a player.

use super::gamepads::{GamepadState, Gamepads};
use crate::math::finite;
use fyrox::core::{log::Log, parking_lot::Mutex};
use gilrs::ev::filter::{axis_dpad_to_button, Filter};
use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};
use std::sync::LazyLock;

/// A stick or a trigger beyond this is being used, and is not just drifting.
const DELIBERATE: f32 = 0.25;

struct Devices {
    gilrs: Gilrs,
    pads: Gamepads,
}

/// The library's only static. gilrs starts a thread that never ends, so a process must open it just
/// once, and a game need not have a `CameraHost` to keep it in.
static DEVICES: LazyLock<Option<Mutex<Devices>>> = LazyLock::new(|| {
    // The default filters would add a dead zone to the rigs' own.
    let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
    let opened = builder.with_force_feedback(false).build();
    let report = |cause| Log::warn(format!("The cameras cannot read gamepads: {cause}"));
    Some(Mutex::new(Devices { gilrs: opened.map_err(report).ok()?, pads: Gamepads::default() }))
});

impl Gamepads {
    /// Makes a scene's gamepads those of the process.
    pub fn poll(&mut self) {
        let Some(devices) = &*DEVICES else { return };
        let Devices { gilrs, pads } = &mut *devices.lock();
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            pads.handle_event(event.id.into(), event.event);
        }
        self.devices.retain(|device, _| pads.devices.contains_key(device));
        for (device, pad) in &pads.devices {
            let known = self.devices.entry(*device).or_default();
            let presses_before = std::mem::replace(known, *pad).presses;
            known.state.was_pressed = self.has_polled && pad.presses > presses_before;
        }
        self.has_polled = true;
    }

    pub fn handle_event(&mut self, device: usize, event: EventType) {
        if event == EventType::Disconnected {
            self.devices.remove(&device);
            return;
        }
        let free_player =
            (0..).find(|player| self.devices.values().all(|it| it.player != Some(*player)));
        let pad = self.devices.entry(device).or_default();
        let is_deliberate = match event {
            EventType::ButtonPressed(button, _) => {
                (pad.presses, pad.state.was_pressed) = (pad.presses + 1, true);
                button != Button::Unknown
            }
            EventType::AxisChanged(axis, value, _) => set(pad.state.axis(axis), value),
            EventType::ButtonChanged(button, value, _) => set(pad.state.button(button), value),
            _ => false,
        };
        // Wheels, pedals and some keyboards connect as gamepads too, so only its use seats a device.
        if is_deliberate {
            pad.player = pad.player.or(free_player);
        }
    }
}

/// Returns whether it is a control that we read, and is being used.
fn set(control: Option<&mut f32>, value: f32) -> bool {
    control.is_some_and(|control| {
        *control = finite(value, 1.0);
        control.abs() > DELIBERATE
    })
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
