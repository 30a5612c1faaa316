//! The point that a panned camera looks at, in place of a target.

use super::{controls::PanInput, focus::Focus, follow::FramingSetup};
use super::{ground::rise_to_ground, settings::PanSettings};
use crate::prelude::*;

/// Seconds. Evens out the speed of a drag, which it keeps when it is let go.
const FLING_HALF_LIFE: f32 = 0.03;
/// In heights of the screen a second.
const FASTEST_FLING: f32 = 6.0;
/// In distances of the camera: the furthest ground that a pointer takes hold of. Towards the horizon,
/// a pixel would be any distance.
const FURTHEST_HOLD: f32 = 2.5;

/// A view as it was last shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShownView {
    pub setup: FramingSetup,
    pub eye: Vec3,
    /// A point in the plane that the camera moves along.
    pub focus: Vec3,
}

impl ShownView {
    /// The ground under a screen position, where there is any.
    pub fn ground_under(&self, on_screen: Vec2, ground: &Probe) -> Option<Vec3> {
        let (start, direction) = self.setup.ray(self.eye, on_screen);
        Some(ground.ray(start, direction.normalize(), self.setup.reach())?.point)
    }

    fn point_under(&self, on_screen: Vec2, ground: &Probe) -> Option<Vec3> {
        let on_plane = self.setup.under(self.eye, on_screen, self.focus);
        // Over a cliff's edge, the ground may be far beyond that.
        let is_near = |point: &Vec3| {
            on_plane.is_none_or(|it| (point - self.eye).norm() < 2.0 * (it - self.eye).norm())
        };
        self.ground_under(on_screen, ground).filter(is_near).or(on_plane)
    }

    /// How far up the screen the ground is within [`FURTHEST_HOLD`].
    fn highest_hold(&self) -> f32 {
        let FramingSetup { view, frustum, zones, .. } = self.setup;
        let normal = view.inverse() * self.setup.normal();
        let tilt = -normal.y * frustum.slope;
        if tilt <= 1e-4 {
            return f32::INFINITY;
        }
        // The plane's depth at a height `y` on the screen goes as one over `normal.z - tilt * y`.
        let at_focus = normal.z - tilt * zones.anchor.y;
        (normal.z - at_focus / FURTHEST_HOLD) / tilt
    }
}

/// A point of the world that is held at a screen position.
#[derive(Clone, Copy, Debug)]
struct Pin {
    on_screen: Vec2,
    point: Vec3,
}

#[derive(Clone, Debug, Default)]
pub(super) struct FramingPan {
    pub focus: Focus,
    /// Whether a pan is to take it off its targets, once it knows where it is.
    pub is_asked_for: bool,
    /// Metres right and up that calls have asked for.
    pub asked: Vec2,
    /// The screen position that a new zoom is to hold.
    pub zoom_position: Option<Vec2>,
    zoom_pin: Option<Pin>,
    drag_pin: Option<Pin>,
    /// The keys' direction, eased.
    steered: Vec2,
    /// Metres a second in the world, of a drag or of the glide after it.
    fling: Vec3,
    /// Whether a drag was still held in the last tick.
    was_held: bool,
}

impl FramingPan {
    /// Goes to a point or back to the targets, and stops all that is under way.
    pub fn reset(&mut self, focus: Focus) {
        *self = Self { focus, ..Self::default() };
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        self.focus.shift_origin(by);
        for pin in self.zoom_pin.iter_mut().chain(&mut self.drag_pin) {
            pin.point += by;
        }
    }

    /// Picks the points that a drag and a zoom are to hold, in the view that the player saw.
    pub fn take_hold(&mut self, input: &PanInput, seen: &ShownView, ground: &Probe) {
        let pin =
            |on_screen: Vec2| Some(Pin { on_screen, point: seen.point_under(on_screen, ground)? });
        let highest = seen.highest_hold();
        if let Some(on_screen) = self.zoom_position.take() {
            self.zoom_pin = pin(Vec2::new(on_screen.x, on_screen.y.min(highest)));
        }
        // A drag that doesn't go on from where it was is a new one, as when a second finger lands.
        self.drag_pin = input.drag.filter(|drag| drag.has_moved).and_then(|drag| {
            // A drag near the horizon moves the view as one lower down would.
            let lowered = Vec2::y() * (drag.from.y.max(drag.to.y) - highest).max(0.0);
            let from = drag.from - lowered;
            let held = self.drag_pin.filter(|pin| pin.on_screen == from).or_else(|| pin(from))?;
            Some(Pin { on_screen: drag.to - lowered, ..held })
        });
        // A hand that lands stops a glide. A drag that a menu or another window cuts off starts none.
        let is_cut_off = self.was_held && input.drag.is_none();
        if is_cut_off || input.drag.is_some_and(|drag| !drag.has_moved) {
            self.fling = Vec3::zeros();
        }
        self.was_held = input.drag.is_some_and(|drag| drag.is_held);
    }

    /// Moves the focus by the calls, the keys and the glide, and onto the ground.
    pub fn travel(
        &mut self,
        mut focus: Vec3,
        settings: &PanSettings,
        input: &PanInput,
        (setup, ground): (&FramingSetup, &Probe),
        (dt, is_cut): (f32, bool),
    ) -> Vec3 {
        let before = self.steered;
        let damping = Damping::new(settings.half_life(), dt);
        self.steered = before.zip_map(&input.direction, |it, goal| damping.approach(it, goal));
        let mean = input.direction + (before - input.direction) * damping.mean_keep();
        let height = 2.0 * setup.frustum.half(setup.distance).y;
        let metres = std::mem::take(&mut self.asked) + mean * (settings.speed() * height * dt);
        // The view's X is to the left.
        let mut step = setup.axes * Vec3::new(-metres.x, metres.y, 0.0);
        if input.drag.is_none() {
            let damping = Damping::new(settings.inertia(), dt);
            step += self.fling * (dt * damping.mean_keep());
            self.fling = (self.fling * damping.keep).map(settle);
        }
        if let Some(pin) = &mut self.zoom_pin {
            pin.point += step;
        }
        focus += step;

        let up = -setup.normal();
        let rise = if *settings.ride_ground { rise_to_ground(focus, setup, ground) } else { 0.0 };
        let half_life = if is_cut { 0.0 } else { settings.ground_half_life() };
        focus + up * settle(rise) * (1.0 - Damping::new(half_life, dt).keep)
    }

    /// Moves the focus so that what is held is under its screen position.
    pub fn hold(&mut self, focus: Vec3, input: &PanInput, setup: &FramingSetup, dt: f32) -> Vec3 {
        let eye = setup.onto(focus).position;
        let pin = self.drag_pin.or(self.zoom_pin);
        let shift =
            pin.and_then(|pin| Some(pin.point - setup.under(eye, pin.on_screen, pin.point)?));
        let shift = shift.unwrap_or_default();
        if let Some(drag) = input.drag.filter(|_| dt > 0.0) {
            let speed =
                if drag.has_moved && drag.pinch == 0.0 { shift / dt } else { Vec3::zeros() };
            let fastest = FASTEST_FLING * 2.0 * setup.frustum.half(setup.distance).y;
            let fling = speed.lerp(&self.fling, Damping::new(FLING_HALF_LIFE, dt).keep);
            self.fling = fling.cap_magnitude(fastest);
            self.zoom_pin = None;
        }
        focus + shift
    }

    /// Keeps the focus that the bounds left. A zoom holds its point no longer than it lasts.
    pub fn finish(&mut self, focus: Vec3, pushed: Vec3, is_zooming: bool) {
        self.focus.move_to(focus + pushed);
        if !is_zooming {
            self.zoom_pin = None;
        }
        // Nothing piles up against a limit, so the view leaves it as soon as the hand turns back.
        for pin in self.zoom_pin.iter_mut().chain(&mut self.drag_pin) {
            pin.point += pushed;
        }
        if let Some(inward) = pushed.try_normalize(1e-4) {
            self.fling -= inward * self.fling.dot(&inward).min(0.0);
        }
    }

    /// A turn goes round the focus, and not round the cursor.
    pub fn turn_by(&mut self, turn: Quat) {
        if let Some((pin, focus)) = self.zoom_pin.as_mut().zip(self.focus.point()) {
            pin.point = focus + turn * (pin.point - focus);
        }
    }
}
