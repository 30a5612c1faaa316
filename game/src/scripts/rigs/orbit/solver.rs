//! The stages of an orbit's tick, in order. All damping comes before the arm.

use super::{crosshair::CrosshairCorrection, model_viewer};
use super::{follow::OrbitFollow, glide::Glide, recentre::Recentre, State};
use super::{speed_fov::SpeedFov, steering::DesiredOrbit, target::OrbitTarget, up::UpAlignment};
use crate::camera::arm::ideal::{ArmMotion, IdealArm, SolvedArm};
use crate::camera::arm::{Arm, ArmInput};
use crate::camera::{look::input::LookInput, mount::Mount, volume_effects::VolumeBlender};
use crate::collision::{platform, platform::PlatformTracker};
use crate::input::drag::PointerDrag;
use crate::math::{easing::slerp, project_on_plane, teleport::TeleportDetector};
use crate::runtime::prelude::*;
use crate::settings::orbit::{Facing, OrbitTuning, ProbeShape};

/// In lengths of the arm: how far from the pivot a door or a lift is looked for.
const MOVERS_WITHIN: f32 = 1.3;

/// What an orbit reads from the scene in one tick.
pub(crate) struct OrbitInput<'a, 'b> {
    pub tick: &'a TickContext<'b>,
    pub subject: Option<OrbitTarget>,
    /// Its +Y is up.
    pub up: Quat,
    /// The perspective lens. `None` for an orthographic camera.
    pub lens: Option<Lens>,
    /// The lens, of either kind.
    pub whole_lens: Option<Lens>,
    pub look_input: LookInput,
    /// The drag that pans.
    pub drag: Option<PointerDrag>,
}

/// The state that a snap throws away.
#[derive(Clone, Debug, Default)]
pub(crate) struct OrbitSolver {
    pub subject: Option<OrbitTarget>,
    /// Whether the pivot has been put elsewhere, and is to glide there as to a new target.
    pub is_new_subject: bool,
    /// Seconds since the player last moved the view.
    pub idle_time: f32,
    teleports: TeleportDetector,
    pub up: UpAlignment,
    pub mount: Mount,
    pub recentre: Recentre,
    pub volumes: VolumeBlender,
    pub aimed: EasedWeight,
    pub swapped: EasedWeight,
    pub locked: EasedWeight,
    carrier: PlatformTracker,
    follow: OrbitFollow,
    glide: Glide,
    speed_fov: SpeedFov,
    crosshair: CrosshairCorrection,
    pub arm: Arm,
    pub placed: Option<SolvedArm>,
    /// What speed and aiming last multiplied the field of view by.
    pub fov_factors: Option<(f32, f32)>,
}

impl OrbitSolver {
    pub fn shift_origin(&mut self, by: Vec3) {
        self.subject
            .iter_mut()
            .for_each(|it| (it.pivot, it.middle) = (it.pivot + by, it.middle + by));
        self.carrier.shift_origin(by);
        self.arm.shift_origin(by);
    }
    pub fn snap(&mut self) {
        *self = Self { placed: self.placed, teleports: self.teleports, ..Self::default() };
    }
}

impl State {
    pub(super) fn place(
        &mut self,
        own_tuning: &OrbitTuning,
        input: &OrbitInput,
    ) -> Option<CameraState> {
        let OrbitInput { tick, look_input, .. } = input;
        let (graph, dt, real_dt) = (&*tick.graph, tick.input.dt, tick.input.real_dt);
        let mut subject = input.subject?;
        let is_orthographic = input.whole_lens.is_some_and(|it| !it.is_perspective());
        let is_snap = self.solver.subject.replace(subject).is_none();
        let DesiredOrbit { distance, shoulder, lift, pitch_limits, fov_factors, aimed } =
            self.steer(own_tuning, input, subject, is_snap);
        self.pan(own_tuning, input, &mut subject, distance);
        let model_radius = self.pivot.model_radius;
        let Self { look, solver, common, rig_state, .. } = self;
        let (tuning, angles, up) =
            (common.tuning(own_tuning), look.view_angles(), look.up_frame * Vec3::y());
        if look.snapshot.has_snapped {
            // The angles jumped, so the last eye says nothing about the next.
            (solver.arm, solver.crosshair) = Default::default();
        }
        rig_state.ignore_set.find_movers(
            graph,
            subject.pivot,
            distance.max(subject.height) * MOVERS_WITHIN,
        );
        let rays_only = *tuning.collision.probe == ProbeShape::Ray;
        let probe = Probe { rays_only, ..rig_state.ignore_set.probe(graph) };
        let depth = subject.height * platform::REACH;
        let carried = solver.carrier.advance(&probe, subject.pivot, subject.step, up, depth);
        let lag = solver.follow.advance(&tuning.follow, subject.step - carried, up, dt);
        let zoomed_in = (fov_factors.0 * fov_factors.1).min(1.0);
        let tan_half_fov = input.lens.map_or(1.0, |lens| (lens.fov * zoomed_in / 2.0).tan());

        // Coming closer would show an orthographic view no more, and its near plane would cut the level open.
        let clear = tuning.zoom.distance().max(2.0 * model_radius.unwrap_or_default());
        let length = if is_orthographic { distance.max(clear) } else { distance };
        let mut render = RenderValues::of(&tuning.render);
        if let Some((lens, radius)) = input.whole_lens.zip(model_radius) {
            render = model_viewer::planes_to_fit(render, lens, length, radius);
        }
        solver.glide.advance(tuning.follow.glide_half_life(), dt);
        let ideal = |glide: Glide| {
            IdealArm::new(
                // A pivot that is raised must be swept there, as it may meet a roof.
                subject.pivot + up * lift.min(0.0),
                glide.shift + up * lift.max(0.0),
                shoulder,
                look.up_frame,
                angles,
                (length + glide.length).max(0.0),
            )
            .with_lag(lag)
            .with_lag_on_screen(distance, tan_half_fov)
        };
        if let Some(start) = self.teleport.take() {
            solver.glide = Glide::from_eye(start.position, &ideal(Glide::default()));
        }
        let ideal = ideal(solver.glide);

        let velocity = project_on_plane(subject.velocity, up);
        let scale = look_input.preferences.fov_effects;
        let (speed_factor, widest) =
            solver.speed_fov.advance(&tuning.speed_fov, velocity.norm(), scale, dt);
        let near_radius = input.lens.map_or(0.0, |lens| {
            let lens = Lens { near: render.near.over(lens.near), ..lens };
            lens.near_radius(lens.fov * widest * fov_factors.0.max(1.0) * lens.widening)
        });
        let motion = ArmMotion {
            // The arm must keep up with the look, so slow motion doesn't slow it.
            velocity: project_on_plane(subject.step - carried, up) / real_dt.max(1e-6),
            climb: (subject.step - carried).dot(&up) / real_dt.max(1e-6),
            height: subject.height,
            was_relocated: subject.was_relocated,
            turn_rate: look.turned / real_dt.max(1e-6),
            pitch_limits,
            carried,
        };
        let fraction = if probe.rays_only { 0.0 } else { tuning.collision.slide() };
        let (settings, slide) = (&tuning.collision, fraction * ideal.length);
        // Beside a model as small as the probe, whatever it lies on would push the camera away.
        let is_tiny = model_radius.is_some_and(|radius| radius < 2.0 * settings.radius());
        let is_on = *settings.enabled && !is_orthographic && !is_tiny;
        let arm_input =
            ArmInput { settings, is_on, probe, near_radius, slide, aimed, tan_half_fov, motion };
        let placed = solver.arm.advance(arm_input, &ideal, real_dt);
        (solver.placed, solver.fov_factors) = (Some(placed), Some((speed_factor, fov_factors.1)));

        let rotation = match *tuning.rotation.facing {
            Facing::AlongArm => {
                // A lock holds the crosshair by itself.
                let most = tuning.aim.max_correction() * aimed * (1.0 - solver.locked.weight());
                let slope =
                    solver.crosshair.advance(&probe, &ideal, placed.eye, &motion, most, real_dt);
                let along = look.rotation();
                if slope == Vec2::zeros() {
                    along
                } else {
                    toward(along, look.up_frame, along * slope.push(1.0))
                }
            }
            Facing::AtPivot => {
                toward(look.rotation(), look.up_frame, subject.pivot + up * lift - placed.eye)
            }
        };
        // Distance alone would change nothing in an orthographic view.
        let is_sized = is_orthographic && tuning.zoom.distance() > 0.0;
        let zoom = if is_sized { distance / tuning.zoom.distance() } else { 1.0 };
        Some(CameraState {
            fov_factor: zoom * speed_factor * fov_factors.0 * fov_factors.1,
            render,
            anchor: placed.anchor,
            watched: Some(placed.anchor),
            is_cut: is_snap || look.snapshot.has_snapped,
            is_kept_clear: is_on && !rays_only,
            ..CameraState::at(Pose { position: placed.eye, rotation })
        })
    }

    /// Adds the subject's motion since the last tick, and snaps or glides if it jumped.
    pub(super) fn track(
        &mut self,
        own_tuning: &OrbitTuning,
        found: OrbitTarget,
        dt: f32,
    ) -> OrbitTarget {
        let snap_distance = self.common.tuning(own_tuning).follow.snap_distance();
        let is_new = std::mem::take(&mut self.solver.is_new_subject);
        let Some(last) = self.solver.subject else { return found };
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
