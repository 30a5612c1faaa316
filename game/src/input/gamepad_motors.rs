//! Drives a gamepad's two motors, through gilrs.

use super::gamepads::Rumble;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::Gilrs;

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
