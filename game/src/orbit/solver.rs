//! An orbit's tick: steer → follow → ideal arm → collision → rotation and lens. All damping comes
//! before the arm, so that no lag can carry the camera into a wall once it is known to be clear.

use super::arm::{ideal::ArmMotion, ideal::IdealArm, ideal::SolvedArm, Arm, ArmInput};
use super::follow::{Glide, OrbitFollow};
use super::settings::{Facing, ProbeShape};
use super::steering::{DesiredOrbit, OrbitSteering};
use super::{crosshair::CrosshairCorrection, effects::SpeedFov, model_viewer, State};
use super::{target::OrbitTarget, tick::OrbitInput};
use crate::physics::ground::{self, PlatformTracker};
use crate::{prelude::*, view::volumes::VolumeBlender};

/// In lengths of the arm: how far from the pivot a door or a lift is looked for.
const MOVERS_WITHIN: f32 = 1.3;

/// The state that a snap throws away.
#[derive(Clone, Debug, Default)]
pub(crate) struct OrbitSolver {
    /// As of the last tick. `None` after a snap.
    pub target: Option<OrbitTarget>,
    /// Whether the pivot has been put elsewhere, and is to glide there as to a new target.
    pub is_new_target: bool,
    teleports: TeleportDetector,
    pub steering: OrbitSteering,
    pub volumes: VolumeBlender,
    carrier: PlatformTracker,
    follow: OrbitFollow,
    glide: Glide,
    speed_fov: SpeedFov,
    crosshair: CrosshairCorrection,
    pub arm: Arm,
    /// These two are the last tick's results.
    pub solved_arm: Option<SolvedArm>,
    pub fov_factors: Option<OrbitFovFactors>,
}

/// What multiplies an orbit's field of view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OrbitFovFactors {
    pub volumes: f32,
    pub aiming: f32,
    pub speed: f32,
    /// The factor at full speed, which the probe must leave room for.
    full_speed: f32,
}

/// How the target has moved in this tick, and how far the camera is behind it.
struct Following {
    /// By the lift or train that it stands on.
    carried: Vec3,
    /// By itself.
    walked: Vec3,
    lag: Vec3,
}

impl State {
    /// Finds where the camera is in this tick.
    pub(super) fn solve(&mut self, input: &OrbitInput, mut target: OrbitTarget) -> CameraState {
        let is_snap = self.solver.target.is_none();
        self.solver.target = Some(target);
        let desired = self.steer(input, target, is_snap);
        self.pan(input, &mut target, desired.distance);

        let reach = desired.distance.max(target.height) * MOVERS_WITHIN;
        self.rig_state.ignore_set.find_movers(input.tick.graph, target.pivot, reach);
        let rays_only = *input.tuning.collision.probe == ProbeShape::Ray;
        let probe = Probe { rays_only, ..self.rig_state.ignore_set.probe(input.tick.graph) };
        let model_radius = self.pivot.model_radius;
        let tick = OrbitTick { input, look: &self.look, target, desired, probe, model_radius };

        let solver = &mut self.solver;
        let following = solver.follow_target(&tick);
        let ideal = solver.ideal_arm(&tick, following.lag, self.teleport.take());
        let motion = tick.arm_motion(&following);
        let fov_factors = solver.advance_fov(&tick);
        let render = tick.render_values();
        let arm = solver.collide(&tick, &ideal, motion, tick.near_radius(fov_factors, render));
        let rotation = solver.face(&tick, &ideal, arm.eye, &motion);
        CameraState {
            fov_factor: tick.size_factor()
                * fov_factors.speed
                * fov_factors.volumes
                * fov_factors.aiming,
            render,
            anchor: arm.anchor,
            watched: Some(arm.anchor),
            is_cut: is_snap || self.look.damping.has_snapped,
            collides: tick.collides(),
            is_kept_clear: tick.collides() && !rays_only,
            ..CameraState::at(Pose { position: arm.eye, rotation })
        }
    }

    /// Adds the target's motion since the last tick, and snaps or glides if it jumped.
    pub(super) fn track(&mut self, found: OrbitTarget, snap_distance: f32, dt: f32) -> OrbitTarget {
        let is_new = self.solver.is_new_target;
        self.solver.is_new_target = false;
        let Some(mut last) = self.solver.target else { return found };
        if found.node == last.node {
            // A collider that is resized at once, as for a crouch, moves the pivot in a glide.
            let grown = found.growth_since(&last, self.look.up_frame * Vec3::y());
            self.solver.glide.shift -= grown;
            last.pivot += grown;
        }
        let moved = found.moved_from(&last, dt);
        if self.solver.teleports.check(moved.step, snap_distance, dt) {
            self.solver.snap();
            self.look.snap();
            found
        } else if is_new || found.node != last.node {
            self.solver.glide.shift -= moved.step;
            OrbitTarget { was_relocated: false, ..found }
        } else {
            moved
        }
    }
}

impl OrbitSolver {
    /// Follow damping lags behind the target's own motion, and not behind its platform's.
    fn follow_target(&mut self, tick: &OrbitTick) -> Following {
        let OrbitTarget { pivot, step, height, .. } = tick.target;
        let carried =
            self.carrier.advance(&tick.probe, pivot, step, tick.up(), height * ground::REACH);
        let walked = step - carried;
        let lag = self.follow.advance(&tick.input.tuning.follow, walked, tick.up(), tick.time().dt);
        Following { carried, walked, lag }
    }

    /// The arm as it would be with nothing in the way. After a `teleport`, it glides in from there.
    fn ideal_arm(&mut self, tick: &OrbitTick, lag: Vec3, teleport: Option<Pose>) -> IdealArm {
        // A new model comes to the middle faster than the eye closes in, so that it stays in view.
        let speed = if tick.desired.is_gliding_to_fit { 2.0 } else { 1.0 };
        self.glide.advance(tick.input.tuning.follow.glide_half_life() / speed, tick.time().dt);
        if let Some(start) = teleport {
            self.glide = Glide::from_eye(start.position, &tick.arm_with(Glide::default(), lag));
        }
        tick.arm_with(self.glide, lag)
    }

    fn advance_fov(&mut self, tick: &OrbitTick) -> OrbitFovFactors {
        let OrbitInput { tuning, player, .. } = tick.input;
        let ground_speed = project_on_plane(tick.target.velocity, tick.up()).norm();
        let scale = player.preferences.fov_effects;
        let (speed, full_speed) =
            self.speed_fov.advance(&tuning.speed_fov, ground_speed, scale, tick.time().dt);
        let DesiredOrbit { volumes_fov: volumes, aiming_fov: aiming, .. } = tick.desired;
        *self.fov_factors.insert(OrbitFovFactors { volumes, aiming, speed, full_speed })
    }

    /// Runs the spring arm, which keeps the eye out of walls and the target in sight.
    fn collide(
        &mut self,
        tick: &OrbitTick,
        ideal: &IdealArm,
        motion: ArmMotion,
        near_radius: f32,
    ) -> SolvedArm {
        if tick.look.damping.has_snapped {
            // The angles jumped, so the last eye says nothing about the next.
            self.arm = Arm::default();
            self.crosshair = CrosshairCorrection::default();
        }
        let settings = &tick.input.tuning.collision;
        let arm_input = ArmInput {
            settings,
            is_on: tick.collides(),
            probe: tick.probe,
            near_radius,
            slide: if tick.probe.rays_only { 0.0 } else { settings.slide() * ideal.length },
            aimed: tick.desired.aimed,
            tan_half_fov: tick.tan_half_fov(),
            motion,
        };
        *self.solved_arm.insert(self.arm.advance(arm_input, ideal, tick.time().real_dt))
    }

    /// The camera's rotation, once collision has put it at `eye`.
    fn face(&mut self, tick: &OrbitTick, ideal: &IdealArm, eye: Vec3, motion: &ArmMotion) -> Quat {
        let tuning = tick.input.tuning;
        let along_arm = tick.look.rotation();
        if *tuning.rotation.facing == Facing::AtPivot {
            let pivot = tick.target.pivot + tick.up() * tick.desired.lift;
            return toward(along_arm, tick.look.up_frame, pivot - eye);
        }
        // A lock holds the crosshair by itself.
        let most = tuning.aim.max_correction() * tick.desired.aimed * (1.0 - tick.desired.locked);
        let probe = tick.probe.with_passers_by();
        let slope = self.crosshair.advance(&probe, ideal, eye, motion, most, tick.time().real_dt);
        if slope == Vec2::zeros() {
            along_arm
        } else {
            toward(along_arm, tick.look.up_frame, along_arm * slope.push(1.0))
        }
    }

    pub fn snap(&mut self) {
        *self = Self { solved_arm: self.solved_arm, teleports: self.teleports, ..Self::default() };
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        if let Some(target) = &mut self.target {
            target.pivot += by;
            target.middle += by;
        }
        self.carrier.shift_origin(by);
        self.arm.shift_origin(by);
    }
}

/// What is known once the view has been steered, and all that follows from that alone.
struct OrbitTick<'a, 'b> {
    input: &'a OrbitInput<'a, 'b>,
    look: &'a Look,
    target: OrbitTarget,
    desired: DesiredOrbit,
    probe: Probe<'a>,
    /// Only for a model viewer.
    model_radius: Option<f32>,
}

impl OrbitTick<'_, '_> {
    fn time(&self) -> TickTime {
        self.input.tick.time
    }

    fn up(&self) -> Vec3 {
        self.look.up_frame * Vec3::y()
    }

    fn collides(&self) -> bool {
        let settings = &self.input.tuning.collision;
        // Beside a model as small as the probe, whatever it lies on would push the camera away.
        let is_tiny = self.model_radius.is_some_and(|radius| radius < 2.0 * settings.radius());
        *settings.enabled && !self.input.is_orthographic() && !is_tiny
    }

    fn arm_length(&self) -> f32 {
        if !self.input.is_orthographic() {
            return self.desired.distance;
        }
        // Coming closer would show an orthographic view no more, and its near plane would cut the
        // level open.
        let model_width = 2.0 * self.model_radius.unwrap_or(0.0);
        self.desired.distance.max(self.input.tuning.zoom.distance()).max(model_width)
    }

    /// Distance alone would change nothing in an orthographic view, so it scales the size.
    fn size_factor(&self) -> f32 {
        let tuned_distance = self.input.tuning.zoom.distance();
        if self.input.is_orthographic() && tuned_distance > 0.0 {
            self.desired.distance / tuned_distance
        } else {
            1.0
        }
    }

    fn arm_with(&self, glide: Glide, lag: Vec3) -> IdealArm {
        let DesiredOrbit { distance, shoulder, lift, .. } = self.desired;
        // A pivot that is raised must be swept there, as it may meet a roof. So that is a shift.
        let pivot = self.target.pivot + self.up() * lift.min(0.0);
        let shift = glide.shift + self.up() * lift.max(0.0);
        let length = (self.arm_length() + glide.length).max(0.0);
        IdealArm::new(pivot, shift, shoulder, self.look.up_frame, self.look.view_angles(), length)
            .with_lag(lag)
            .with_lag_on_screen(distance, self.tan_half_fov())
    }

    /// The arm must keep up with the look, so slow motion doesn't slow it.
    fn arm_motion(&self, following: &Following) -> ArmMotion {
        let seconds = self.time().real_dt.max(1e-6);
        ArmMotion {
            velocity: project_on_plane(following.walked, self.up()) / seconds,
            climb: following.walked.dot(&self.up()) / seconds,
            height: self.target.height,
            was_relocated: self.target.was_relocated,
            turn_rate: self.look.damping.turned / seconds,
            pitch_limits: self.desired.pitch_limits,
            carried: following.carried,
        }
    }

    /// Half the height of the view at a depth of one metre, with any zoom in.
    fn tan_half_fov(&self) -> f32 {
        let zoomed_in = (self.desired.volumes_fov * self.desired.aiming_fov).min(1.0);
        self.input.perspective_lens().map_or(1.0, |lens| (lens.fov * zoomed_in / 2.0).tan())
    }

    fn render_values(&self) -> RenderValues {
        let tuned = RenderValues::of(&self.input.tuning.render);
        match (self.input.lens, self.model_radius) {
            (Some(lens), Some(radius)) => {
                model_viewer::planes_to_fit(tuned, lens, self.arm_length(), radius)
            }
            _ => tuned,
        }
    }

    /// Metres from the eye to a corner of the near plane, at the widest that the view may get.
    fn near_radius(&self, factors: OrbitFovFactors, render: RenderValues) -> f32 {
        let Some(lens) = self.input.perspective_lens() else { return 0.0 };
        let widest = lens.fov * factors.full_speed * factors.volumes.max(1.0) * lens.widening;
        Lens { near: render.near.over(lens.near), ..lens }.near_radius(widest)
    }
}

/// Turns the arm's rotation onto `direction`, upright and without a flip at the poles.
fn toward(arm: Quat, up_frame: Quat, direction: Vec3) -> Quat {
    /// Metres. An eye this close to the pivot would spin about it.
    const NEAREST: f32 = 0.3;
    let mut local = arm.inverse() * direction;
    local.z = local.z.max(NEAREST);
    let upright =
        up_frame * angles::rotation(angles::of_direction(up_frame.inverse() * arm * local));
    // Near a pole, staying upright would spin the view, so there it only tips.
    let tipped = arm * angles::rotation(angles::of_direction(local));
    let steepness = |rotation: Quat| (up_frame.inverse() * rotation * Vec3::z()).y.abs();
    slerp(upright, tipped, inverse_lerp(0.9, 0.99, steepness(arm).max(steepness(tipped))))
}
