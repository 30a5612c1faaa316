//! Reads gamepads through gilrs, gives each to a player, and drives their motors.

use super::gamepads::{Gamepad, GamepadState, Gamepads, Rumble};
use super::key_map::PadButton;
use crate::prelude::*;
use fyrox::core::{log::Log, parking_lot::Mutex};
use fyrox::fxhash::FxHashMap;
use gilrs::ev::{filter::axis_dpad_to_button, filter::Filter};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};
use std::sync::LazyLock;

/// A stick or a trigger beyond this is being used, and is not just drifting.
const DELIBERATE: f32 = 0.25;

struct Devices {
    gilrs: Gilrs,
    pads: Gamepads,
    motors: FxHashMap<usize, Option<Motors>>,
}

/// gilrs starts threads that never end. So a process must open it just once, and never from code that
/// a hot reload unloads.
static DEVICES: LazyLock<Option<Mutex<Devices>>> = LazyLock::new(|| {
    if cfg!(hot_reloading) {
        Log::warn(
            "The cameras read no gamepads in a hot reloading build, as the reload would crash.",
        );
        return None;
    }
    // The default filters would add a dead zone to the rigs' own.
    let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
    let report = |cause| Log::warn(format!("The cameras cannot read gamepads: {cause}"));
    let gilrs = builder.build().map_err(report).ok()?;
    Some(Mutex::new(Devices { gilrs, pads: Gamepads::default(), motors: FxHashMap::default() }))
});

impl Gamepads {
    /// Makes a scene's gamepads those of the process.
    pub fn poll(&mut self) {
        let Some(devices) = &*DEVICES else { return };
        let Devices { gilrs, pads, motors } = &mut *devices.lock();
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            pads.handle_event(event.id.into(), event.event);
            motors.retain(|device, _| pads.devices.contains_key(device));
        }
        self.devices.retain(|device, _| pads.devices.contains_key(device));
        for (device, pad) in &pads.devices {
            let known = self.devices.entry(*device).or_default();
            let is_new =
                |index: usize| self.has_polled && pad.presses[index] > known.presses[index];
            let pressed = std::array::from_fn(is_new);
            let was_pressed = (0..pad.presses.len()).any(is_new);
            let state = GamepadState { pressed, was_pressed, ..pad.state };
            *known = Gamepad { player: pad.player, presses: pad.presses, state, ..*known };
        }
        self.has_polled = true;
    }

    /// A scene with no rumble leaves the motors alone, as another scene may be driving them.
    pub fn drive_motors(&mut self, rumble_of: impl Fn(u32) -> Rumble, dt: f32) {
        let Some(devices) = self.has_polled.then(|| DEVICES.as_ref()).flatten() else { return };
        for (device, pad) in &mut self.devices {
            let asked = pad.player.map(&rumble_of).unwrap_or_default();
            let was_rumbling = pad.motors.iter().any(|motor| motor.level > 0.0);
            let [large, small] = &mut pad.motors;
            let rumble = Rumble {
                low_frequency: large.advance(asked.low_frequency, dt),
                high_frequency: small.advance(asked.high_frequency, dt),
            };
            if was_rumbling || rumble != Rumble::default() {
                let Devices { gilrs, motors, .. } = &mut *devices.lock();
                let motors = motors.entry(*device).or_insert_with(|| Motors::of(gilrs, *device));
                if let Some(motors) = &motors {
                    motors.drive(rumble);
                }
            }
        }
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
                let index = named(button).map_or(pad.presses.len() - 1, |it| it as usize);
                pad.presses[index] += 1;
                if let Some(it) = pad.state.pressed.get_mut(index) {
                    *it = true;
                }
                pad.state.was_pressed = true;
                button != Button::Unknown
            }
            EventType::AxisChanged(axis, value, _) => set(pad.state.axis(axis), value),
            EventType::ButtonChanged(button, value, _) => {
                set(named(button).map(|it| &mut pad.state.depths[it as usize]), value)
            }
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
}

fn named(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::North => PadButton::North,
        Button::West => PadButton::West,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::DPadUp => PadButton::DPadUp,
        Button::DPadDown => PadButton::DPadDown,
        Button::DPadLeft => PadButton::DPadLeft,
        Button::DPadRight => PadButton::DPadRight,
        _ => return None,
    })
}

/// Seconds. gilrs passes a level on to the pad only every 50 ms, and would miss a shorter peak at random.
const PEAK_TIME: f32 = 0.06;

/// A motor's level, which stays at each peak for long enough to be felt.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PeakHold {
    level: f32,
    /// Seconds since the peak.
    age: f32,
}

impl PeakHold {
    fn advance(&mut self, level: f32, dt: f32) -> f32 {
        self.age = if level > self.level { 0.0 } else { self.age + dt };
        if level > self.level || self.age >= PEAK_TIME {
            self.level = level;
        }
        self.level
    }
}

/// A motor that is not driven again within this time stops, as when its scene is removed.
const MILLISECONDS: u32 = 150;

/// The large motor and the small one.
pub(super) struct Motors([Effect; 2]);

impl Motors {
    /// `None` for a pad that has none, or where the platform can't drive them.
    pub fn of(gilrs: &mut Gilrs, device: usize) -> Option<Self> {
        let (id, _) = gilrs
            .gamepads()
            .find(|(id, pad)| usize::from(*id) == device && pad.is_ff_supported())?;
        let mut effect = |kind: BaseEffectType| {
            let mut builder = EffectBuilder::new();
            builder.add_effect(BaseEffect { kind, ..BaseEffect::default() }).gamepads(&[id]);
            builder.repeat(Repeat::For(Ticks::from_ms(MILLISECONDS))).finish(gilrs).ok()
        };
        let magnitude = u16::MAX;
        Some(Self([
            effect(BaseEffectType::Strong { magnitude })?,
            effect(BaseEffectType::Weak { magnitude })?,
        ]))
    }

    pub fn drive(&self, rumble: Rumble) {
        for (motor, strength) in self.0.iter().zip([rumble.low_frequency, rumble.high_frequency]) {
            // This fails only once gilrs has shut down.
            _ = motor.set_gain(strength).and_then(|()| {
                if strength > 0.0 {
                    motor.play()
                } else {
                    motor.stop()
                }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peak_of_one_tick_lasts_until_gilrs_has_looked_and_then_follows_the_level() {
        let mut motor = PeakHold::default();
        let levels = [0.9, 0.5, 0.2, 0.1, 0.05, 0.0].map(|it| motor.advance(it, 1.0 / 60.0));
        assert_eq!(levels, [0.9, 0.9, 0.9, 0.9, 0.05, 0.0]);
    }
}
