//! Chooses where the arm should go. Each choice moves a goal, and never the eye.

use super::{forecast::Forecast, momentum::ArmPlan, Arm, ArmSurroundings};
use crate::prelude::*;

/// Shortening by less than this fraction of the full length doesn't restart the dwell time.
const SLIGHT: f32 = 0.045;
/// Up to this fraction of the full length it extends without dwelling, so that the player doesn't
/// fill the screen.
const TOO_NEAR: f32 = 0.35;
/// Degrees to each side of the boom, at which a dwelling arm looks for the next obstacle.
const FAN: [f32; 4] = [-90.0, -45.0, 45.0, 90.0];
/// While aiming, the crosshair must come to rest sooner.
const AIMED_HALF_LIVES: f32 = 0.6;
/// In radii of the probe: a snagged camera that is this far off its route follows the trail.
const SNAGGED_ASIDE: f32 = 2.0;
/// In the same: how far the arm may overshoot while it brakes.
const OVERRUN: f32 = 0.5;

impl Arm {
    pub(super) fn plan<'a>(
        &mut self,
        here: &ArmSurroundings,
        forecast: &'a Forecast,
        last_eye: Vec3,
        dt: f32,
    ) -> ArmPlan<'a> {
        let ArmSurroundings { input, unlimited, ideal, root, route, .. } = here;
        let length = self.choose_length(here, forecast.least, dt);
        let along = unlimited.shift_to(route.point(ideal, length)).z;
        let chase = self.way_along_trail(here, last_eye);
        let across = self.choose_side(here, forecast.is_in_row, chase.is_some());

        let half_life = input.settings.return_half_life();
        let slowing = if input.is_player_moving() { input.settings.slowing() } else { 1.0 };
        let sideways = half_life * lerp(1.0, AIMED_HALF_LIVES, input.aimed);
        ArmPlan {
            goal: across.push(along),
            half_lives: Vec3::new(sideways, sideways, half_life * slowing),
            deadlines: &forecast.deadlines,
            chase,
            overrun: root.radius * OVERRUN,
        }
    }

    /// The `least` length that the forecast allows, unless it is too soon to extend that far.
    fn choose_length(&mut self, here: &ArmSurroundings, least: f32, dt: f32) -> f32 {
        let settings = here.input.settings;
        let length = here.length;
        let has_dipped = length - least > SLIGHT * self.full_length;
        self.dwelt_time = if has_dipped { 0.0 } else { self.dwelt_time + dt };
        if !here.input.is_player_moving() {
            return least;
        }
        if self.is_snagged || self.hidden_time > 0.0 {
            // Extending would take it further behind the obstacle.
            return least.min(length);
        }
        let unhurried = length.max(self.full_length * TOO_NEAR);
        if self.dwelt_time < settings.dwell() && least > unhurried {
            return room_beside(here, unhurried, least);
        }
        least
    }

    /// The goal across the view: on the route, unless it is better to hold still.
    fn choose_side(&self, here: &ArmSurroundings, is_in_row: bool, is_chasing: bool) -> Vec2 {
        let ArmSurroundings { unlimited, ideal, root, route, length, .. } = here;
        let now = self.momentum.shift.xy();
        let is_tucked_in_row = is_in_row && now.norm() < ideal.offset.norm() + root.radius;
        if is_chasing || is_tucked_in_row {
            return now;
        }
        unlimited.shift_to(route.point(ideal, *length)).xy()
    }

    /// If the camera has lost the head, the direction in which it went, in the view's axes.
    fn way_along_trail(&self, here: &ArmSurroundings, last_eye: Vec3) -> Option<Vec3> {
        let ArmSurroundings { input, ideal, root, route, length, eye, .. } = here;
        let off_route = (eye - route.point(ideal, length.min(route.length))).norm();
        let is_behind = *length > route.length || off_route > root.radius;
        // A camera that only grazes a wall needs no help.
        let is_stuck = self.is_snagged && off_route > SNAGGED_ASIDE * root.radius;
        let is_lost = is_stuck || (is_behind && self.hidden_time > 0.0);
        if !is_lost || input.slide == 0.0 {
            return None;
        }
        let seen = self.trail.newest_in_sight(&input.probe, last_eye)?;
        (ideal.rotation().inverse() * (seen - last_eye)).try_normalize(1e-4)
    }
}

/// The length from `least` to `most` that would still be free if the player turned either way.
/// There is no need to wait before extending to that.
fn room_beside(here: &ArmSurroundings, least: f32, most: f32) -> f32 {
    let ArmSurroundings { input, ideal, root, .. } = here;
    FAN.into_iter().fold(most, |room, yaw| {
        if room <= least {
            return least;
        }
        let back = ideal.turned_to(ideal.angles + Vec2::x() * yaw).back;
        input.probe.ray(root.anchor, back, room).map_or(room, |hit| hit.distance.max(least))
    })
}
