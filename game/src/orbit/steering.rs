//! The first half of an orbit's tick: all that turns the view, and sets the arm's length.

use super::lock_on::{candidates, LockOnInput};
use super::{follow::UpAlignment, recentre::Recentre, target::OrbitTarget, State};
use super::{tick::OrbitInput, zoom::ZoomInput};
use crate::view::look::sights::SightsEffect;
use crate::view::look::{input::AimAssist, input::LookModifiers, mount::Mount, mount::Rider};
use crate::{physics::ground, prelude::*};

/// The orbit that is wanted, before following and collision.
#[derive(Clone, Copy)]
pub(super) struct DesiredOrbit {
    pub distance: f32,
    pub shoulder: f32,
    /// Metres that the pivot is raised by.
    pub lift: f32,
    pub pitch_limits: (f32, f32),
    /// What volumes and aiming multiply the field of view by.
    pub volumes_fov: f32,
    pub aiming_fov: f32,
    /// How far it is into aiming, and into a lock, from 0 to 1.
    pub aimed: f32,
    pub locked: f32,
    pub is_gliding_to_fit: bool,
}

/// What steering keeps from tick to tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct OrbitSteering {
    up: UpAlignment,
    mount: Mount,
    recentre: Recentre,
    idle: IdleTime,
    aimed: EasedWeight,
    swapped: EasedWeight,
    locked: EasedWeight,
}

/// Seconds for which the player has left the view alone. All that turns it by itself waits on this.
#[derive(Clone, Copy, Debug, Default)]
struct IdleTime {
    since_turn: f32,
    /// A turntable waits for a zoom and a pan too.
    since_any_input: f32,
}

/// How far each of the orbit's modes is faded in, from 0 to 1.
#[derive(Clone, Copy)]
struct ModeWeights {
    aimed: f32,
    swapped: f32,
    locked: f32,
}

impl State {
    pub(super) fn steer(
        &mut self,
        input: &OrbitInput,
        target: OrbitTarget,
        is_snap: bool,
    ) -> DesiredOrbit {
        let modes = self.fade_modes(input, is_snap);
        let sights = self.rig_state.sights.advance(input.tick.time.dt);
        self.align_up(input, is_snap);
        self.read_player(input, modes.aimed, sights);
        let mut desired = self.shape_orbit(input, target, modes, sights, is_snap);
        self.turn_with_mount(input, target);
        self.turn_to_lock(input, target, desired);
        self.turn_while_idle(input, target);
        self.look.advance(desired.pitch_limits, input.tuning.rotation.half_life(), input.tick.time);

        let distance = desired.distance + self.lock.pulled_back;
        desired.distance = lerp(distance, distance.min(input.tuning.aim.distance()), modes.aimed);
        if !self.zoom.is_gliding_to_fit() {
            desired.distance = desired.distance.max(self.nearest_distance(input, target));
        }
        desired
    }

    /// An orthographic view zooms without coming closer.
    fn nearest_distance(&self, input: &OrbitInput, target: OrbitTarget) -> f32 {
        if input.is_orthographic() {
            0.0
        } else {
            self.distance_outside_model(target.pivot)
        }
    }

    fn fade_modes(&mut self, input: &OrbitInput, is_snap: bool) -> ModeWeights {
        let dt = input.tick.time.dt;
        let aim_time = if is_snap { 0.0 } else { input.tuning.aim.duration() };
        let swap_time = if is_snap { 0.0 } else { input.tuning.pivot.swap_time() };
        let steering = &mut self.solver.steering;
        ModeWeights {
            aimed: steering.aimed.advance(self.is_aiming, aim_time, dt),
            swapped: steering.swapped.advance(self.is_swapped, swap_time, dt),
            locked: steering.locked.advance(self.lock.node.is_some(), aim_time, dt),
        }
    }

    fn align_up(&mut self, input: &OrbitInput, is_snap: bool) {
        let OrbitInput { tick, tuning, up, .. } = *input;
        let half_life = tuning.follow.up_half_life();
        self.look.up_frame =
            self.solver.steering.up.advance(&mut self.look, up, half_life, is_snap, tick.time.dt);
        self.look.start_from(|| pose::drawn(tick.graph, input.authored).map(|at| at.rotation));
    }

    /// Takes in the mouse, the sticks and the wheel.
    fn read_player(&mut self, input: &OrbitInput, aimed: f32, sights: SightsEffect) {
        let OrbitInput { tick, tuning, player, .. } = input;
        let mut modifiers = LookModifiers {
            sensitivity: lerp(1.0, tuning.aim.sensitivity(), aimed) * sights.sensitivity,
            aimed: aimed.max(sights.weight),
            assist: AimAssist::default(),
        };
        if self.lock.node.is_none() {
            let scratch = &mut self.enemy_ignore_set;
            let assist = candidates::aim_assist(
                &tuning.assist,
                tick,
                &self.rig_state,
                self.look.up_frame,
                scratch,
            );
            modifiers.assist = assist.unwrap_or_default();
        }
        self.look.read_input(
            &tuning.input,
            player,
            self.rig_state.is_live,
            modifiers,
            tick.time.real_dt,
        );
        self.zoom.add(input.notches);
    }

    /// The tuned orbit, as volumes, the zoom and the modes change it.
    fn shape_orbit(
        &mut self,
        input: &OrbitInput,
        target: OrbitTarget,
        modes: ModeWeights,
        sights: SightsEffect,
        is_snap: bool,
    ) -> DesiredOrbit {
        let OrbitInput { tick, tuning, player, .. } = input;
        let volumes = self.solver.volumes.advance(
            tick,
            target.middle,
            target.node,
            self.look.angles().y,
            is_snap,
        );

        let (tuned_low, tuned_high) =
            ordered(tuning.rotation.min_pitch(), tuning.rotation.max_pitch());
        let (low, high) =
            ordered(volumes.min_pitch.over(tuned_low), volumes.max_pitch.over(tuned_high));
        // A volume's limits must not keep a locked aim off its target.
        let locked_aim = modes.locked * modes.aimed;
        let low = lerp(low, low.min(tuned_low), locked_aim);
        let high = lerp(high, high.max(tuned_high), locked_aim);

        let is_centred_on_model = self.pivot.model_radius.is_some();
        let tuned_shoulder = if is_centred_on_model { 0.0 } else { tuning.pivot.shoulder() };
        let shoulder =
            lerp(volumes.shoulder.over(tuned_shoulder), tuning.aim.shoulder(), modes.aimed);

        let zoom_input = ZoomInput {
            settings: &tuning.zoom,
            of_volumes: volumes.distance,
            nearest: self.nearest_distance(input, target) / player.preferences.distance,
            glide: Damping::new(tuning.follow.glide_half_life(), tick.time.dt),
            is_snap,
        };
        let zoomed = self.zoom.advance(zoom_input, tick.time.real_dt);
        DesiredOrbit {
            distance: zoomed * player.preferences.distance,
            shoulder: shoulder * (1.0 - 2.0 * modes.swapped),
            lift: volumes.height.over(0.0),
            pitch_limits: (low, high),
            volumes_fov: self.solver.volumes.fov_factor(player.preferences.fov_effects),
            aiming_fov: lerp(1.0, tuning.aim.fov_factor(), modes.aimed).min(sights.fov_factor),
            aimed: modes.aimed,
            locked: modes.locked,
            is_gliding_to_fit: self.zoom.is_gliding_to_fit(),
        }
    }

    fn turn_with_mount(&mut self, input: &OrbitInput, target: OrbitTarget) {
        let rider =
            Rider { body: target.node, head: target.pivot, reach: target.height * ground::REACH };
        let probe = self.rig_state.ignore_set.probe(input.tick.graph);
        self.solver.steering.mount.advance(&input.tuning.heading, rider, &probe, &mut self.look);
    }

    fn turn_to_lock(&mut self, input: &OrbitInput, target: OrbitTarget, desired: DesiredOrbit) {
        let lowered = self.look.up_frame * Vec3::y() * desired.lift.min(0.0);
        let pushed_clear = self.solver.solved_arm.map(|arm| arm.anchor - arm.ideal.pivot);
        let lock_input = LockOnInput {
            tick: input.tick,
            settings: &input.tuning.lock_on,
            rig_state: &self.rig_state,
            subject: target,
            anchor: target.pivot + lowered + pushed_clear.unwrap_or_default(),
            lens: input.perspective_lens(),
            distance: desired.distance,
            shoulder: desired.shoulder,
            pitch_limits: desired.pitch_limits,
            aimed: desired.aimed,
        };
        self.lock.advance(&lock_input, &mut self.look, &mut self.enemy_ignore_set);
        if self.lock.node.is_some() {
            self.look.is_recentring = false;
        }
    }

    /// Recentring, the turntable, and the headings of volumes.
    fn turn_while_idle(&mut self, input: &OrbitInput, target: OrbitTarget) {
        let OrbitInput { tick, tuning, player, .. } = input;
        let dt = tick.time.dt;
        let look = &mut self.look;
        let OrbitSteering { idle, recentre, .. } = &mut self.solver.steering;
        let is_busy = self.is_aiming || self.lock.node.is_some() || !player.preferences.auto_turn;
        let is_turned = is_busy || look.is_player_turning();
        let is_handled = is_turned || self.zoom.is_easing() || input.drag.is_some();
        idle.since_turn = if is_turned { 0.0 } else { idle.since_turn + dt };
        idle.since_any_input = if is_handled { 0.0 } else { idle.since_any_input + dt };

        recentre.steer(&tuning.recentre, &target, look, idle.since_turn, dt);
        let turning_time = (idle.since_any_input - tuning.idle.delay()).clamp(0.0, dt);
        look.steer(Vec2::x() * tuning.idle.speed() * turning_time);
        self.solver.volumes.steer(look, idle.since_turn, dt);
    }
}
