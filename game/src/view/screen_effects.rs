//! Each player's fade to a colour and letterbox bars: those that a call asked for, and a shot's.

use crate::prelude::*;
use fyrox::core::{algebra::Vector4, color::Color};
use std::collections::BTreeMap;

/// What covers one view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ScreenCover {
    /// Red, green and blue times the opacity, and the opacity. So a clear cover has no hue to blend from.
    pub fade: Vector4<f32>,
    /// The height of each bar, as a fraction of the view's.
    pub letterbox: f32,
}

pub(crate) fn premultiplied(color: Color) -> Vector4<f32> {
    color.as_frgb().push(1.0) * color.as_frgba().w
}

/// On an upright screen, bars by shape would leave next to nothing, so they stop at this height.
const TALLEST_BY_SHAPE: f32 = 0.25;

/// The height of each bar that leaves a picture of some shape, in a view of another. Both are a width
/// over a height. A picture's shape of 0 gives no bars.
pub(crate) fn bars_for_shape(picture: f32, view: f32) -> f32 {
    if picture > 0.0 {
        bounded((1.0 - view / picture) / 2.0, 0.0, TALLEST_BY_SHAPE)
    } else {
        0.0
    }
}

impl ScreenCover {
    fn under(self, top: Self) -> Self {
        Self {
            fade: top.fade + self.fade * (1.0 - top.fade.w),
            letterbox: self.letterbox.max(top.letterbox),
        }
    }

    pub fn color(self) -> Color {
        let plain = (self.fade.xyz() / self.fade.w.max(1e-6)).push(self.fade.w);
        let [red, green, blue, alpha] = plain.map(|it| (it * 255.0).round() as u8).into();
        Color::from_rgba(red, green, blue, alpha)
    }
}

/// Eases from one value to another.
#[derive(Clone, Copy, Debug, Default)]
struct Transition {
    from: Vector4<f32>,
    to: Vector4<f32>,
    duration: f32,
    time_left: f32,
}

impl Transition {
    fn value(self) -> Vector4<f32> {
        let left = if self.time_left > 0.0 { self.time_left / self.duration } else { 0.0 };
        self.to.lerp(&self.from, smoothstep(left))
    }

    fn start(&mut self, to: Vector4<f32>, seconds: f32) {
        let duration = bounded(seconds, 0.0, 3600.0);
        *self = Self { from: self.value(), to, duration, time_left: duration };
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct PlayerEffects {
    fade: Transition,
    /// Only its first number is used.
    letterbox: Transition,
    of_shot: ScreenCover,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ScreenEffects(BTreeMap<u32, PlayerEffects>);

impl ScreenEffects {
    pub fn fade_to(&mut self, player: u32, color: Color, seconds: f32) {
        self.0.entry(player).or_default().fade.start(premultiplied(color), seconds);
    }

    pub fn set_letterbox(&mut self, player: u32, height: f32, seconds: f32) {
        let goal = Vector4::x() * bounded(height, 0.0, 0.5);
        self.0.entry(player).or_default().letterbox.start(goal, seconds);
    }

    pub fn is_fading(&self, player: u32) -> bool {
        self.0.get(&player).is_some_and(|it| it.fade.time_left > 0.0)
    }

    /// A sequence calls this in each tick.
    pub fn show_shot(&mut self, player: u32, cover: ScreenCover) {
        self.0.entry(player).or_default().of_shot = cover;
    }

    pub fn begin_tick(&mut self, dt: f32) {
        for PlayerEffects { fade, letterbox, of_shot } in self.0.values_mut() {
            for it in [fade, letterbox] {
                it.time_left = settle(it.time_left - dt).max(0.0);
            }
            *of_shot = ScreenCover::default();
        }
    }

    /// For each player whose view is covered at all.
    pub fn covers(&self) -> impl Iterator<Item = (u32, ScreenCover)> + Clone + '_ {
        let cover = |it: &PlayerEffects| {
            it.of_shot
                .under(ScreenCover { fade: it.fade.value(), letterbox: it.letterbox.value().x })
        };
        let all = self.0.iter().map(move |(player, effects)| (*player, cover(effects)));
        all.filter(|(_, cover)| *cover != ScreenCover::default())
    }
}
