//! The first half of an orbit's tick: all that turns the view, and sets the arm's length.

use super::{lock_on::LockOnInput, solver::OrbitInput, target::OrbitTarget, State};
use crate::camera::{lock_targets, mount::Rider, volume_effects::VolumeEffects};
use crate::collision::platform;
use crate::runtime::prelude::*;
use crate::settings::orbit::OrbitTuning;

/// The orbit that is wanted, before following and collision.
pub(super) struct DesiredOrbit {
    pub distance: f32,
    pub shoulder: f32,
    /// Metres that the pivot is raised by.
    pub lift: f32,
    pub pitch_limits: (f32, f32),
    /// What volumes and aiming multiply the field of view by.
    pub fov_factors: (f32, f32),
    /// How far it is into aiming, from 0 to 1.
    pub aimed: f32,
}

impl State {
    pub(super) fn steer(
        &mut self,
        own_tuning: &OrbitTuning,
        input: &OrbitInput,
        subject: OrbitTarget,
        is_snap: bool,
    ) -> DesiredOrbit {
        let OrbitInput { tick, mut look_input, lens, .. } = *input;
        let (graph, dt, real_dt) = (&*tick.graph, tick.input.dt, tick.input.real_dt);
        let Self { look, zoom, lock, solver, common, rig_state, enemy_ignore_set, .. } = self;
        let tuning = common.tuning(own_tuning);

        let fade_time = if is_snap { 0.0 } else { 1.0 };
        let aimed = solver.aimed.advance(self.is_aiming, tuning.aim.duration() * fade_time, dt);
        let swapped =
            solver.swapped.advance(self.is_swapped, tuning.pivot.swap_time() * fade_time, dt);
        let sights = look.sights.advance(dt);
        look.up_frame =
            solver.up.advance(look, input.up, tuning.follow.up_half_life(), is_snap, dt);
        look.start_from(|| pose::drawn(graph, tick.node).map(|rig| rig.rotation));

        if lock.node.is_none() {
            look_input.assist = lock_targets::aim_assist(
                &tuning.assist,
                tick,
                rig_state,
                look.up_frame,
                enemy_ignore_set,
            )
            .unwrap_or_default();
        }
        let sensitivity = lerp(1.0, tuning.aim.sensitivity(), aimed) * sights.sensitivity;
        look_input.aimed = aimed.max(sights.weight);
        zoom.add(look.read_input(&tuning.input, &look_input, sensitivity, real_dt));
        let VolumeEffects { distance, shoulder, height, min_pitch, max_pitch } =
            solver.volumes.advance(tick, subject.middle, subject.node, look.angles().y, is_snap);
        let (low, high) = ordered(tuning.rotation.min_pitch(), tuning.rotation.max_pitch());
        let mut pitch_limits = ordered(min_pitch.over(low), max_pitch.over(high));
        // A volume's limits must not keep a locked aim off its target.
        let locked_aim =
            solver.locked.advance(lock.node.is_some(), tuning.aim.duration() * fade_time, dt)
                * aimed;
        pitch_limits.0 = lerp(pitch_limits.0, pitch_limits.0.min(low), locked_aim);
        pitch_limits.1 = lerp(pitch_limits.1, pitch_limits.1.max(high), locked_aim);
        let distance = zoom.advance(&tuning.zoom, distance, is_snap, real_dt)
            * look_input.preferences.distance;

        // A model is centred.
        let tuned_shoulder = tuning.pivot.shoulder() * f32::from(self.pivot.model_radius.is_none());
        let shoulder = lerp(shoulder.over(tuned_shoulder), tuning.aim.shoulder(), aimed)
            * (1.0 - 2.0 * swapped);

        let rider = Rider {
            body: subject.node,
            head: subject.pivot,
            reach: subject.height * platform::REACH,
        };
        solver.mount.advance(&tuning.heading, rider, &rig_state.ignore_set.probe(graph), look);
        let settings = &tuning.lock_on;
        let lock_input = LockOnInput {
            tick,
            settings,
            rig_state,
            subject,
            anchor: subject.pivot
                + look.up_frame * Vec3::y() * height.over(0.0).min(0.0)
                + solver.placed.map(|it| it.anchor - it.ideal.pivot).unwrap_or_default(),
            lens,
            distance,
            shoulder,
            pitch_limits,
            aimed,
        };
        lock.advance(&lock_input, look, enemy_ignore_set);
        look.is_recentring &= lock.node.is_none();
        let is_busy = self.is_aiming || lock.node.is_some() || !look_input.preferences.auto_turn;
        solver.recentre.steer(&tuning.recentre, &subject, look, is_busy, dt);
        let is_handled =
            is_busy || look.is_player_turning() || zoom.is_easing() || input.drag.is_some();
        solver.idle_time = if is_handled { 0.0 } else { solver.idle_time + dt };
        let turning_time = (solver.idle_time - tuning.idle.delay()).clamp(0.0, dt);
        look.steer(Vec2::x() * tuning.idle.speed() * turning_time);
        solver.volumes.steer(look, is_busy, dt);
        look.advance(pitch_limits, tuning.rotation.half_life(), tick.input);

        let distance = distance + lock.pulled_back;
        let of_volumes = solver.volumes.fov_factor(look_input.preferences.fov_effects);
        DesiredOrbit {
            distance: lerp(distance, distance.min(tuning.aim.distance()), aimed),
            shoulder,
            lift: height.over(0.0),
            pitch_limits,
            fov_factors: (
                of_volumes,
                lerp(1.0, tuning.aim.fov_factor(), aimed).min(sights.fov_factor),
            ),
            aimed,
        }
    }
}
