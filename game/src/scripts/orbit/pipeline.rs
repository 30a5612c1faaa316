//! The stages of an orbit's tick, in order. All smoothing comes before the arm.

use super::arm::stance::{Drift, Placed, Stance};
use super::{
    arm::{Arm, Around},
    follow::{self, Follow},
    glide::Glide,
    recentre::Recentre,
    speed_fov::SpeedFov,
};
use super::{steering::Wish, subject::Subject, up::Up, State};
use crate::motion::blend::{share_between, slerp, Fade};
use crate::motion::{across, angles, surprise, Pose, Quat, Vec3};
use crate::rig::carrier::{self, Carrier};
use crate::rig::{frame::Frame, influence::Volumes, look::input::Senses, mount::Mount, view::View};
use crate::seam::{lens::Optics, probe::Probe, NodeHandle};
use crate::settings::orbit::{Facing, OrbitTuning, ProbeShape};

/// In lengths of the arm: how far from the pivot a door or a lift is looked for.
const MOVERS_WITHIN: f32 = 1.3;

/// What an orbit reads from the scene in one tick.
pub(crate) struct Scenery<'a, 'b> {
    pub frame: &'a Frame<'b>,
    pub target: NodeHandle,
    /// Its +Y is up.
    pub up: Quat,
    /// None for an orthographic camera too.
    pub optics: Option<Optics>,
    pub is_orthographic: bool,
    pub senses: Senses,
}

/// The state that a snap throws away.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pipeline {
    subject: Option<Subject>,
    pub up: Up,
    pub mount: Mount,
    pub recentre: Recentre,
    pub volumes: Volumes,
    pub aimed: Fade,
    pub swapped: Fade,
    carrier: Carrier,
    follow: Follow,
    glide: Glide,
    speed_fov: SpeedFov,
    pub arm: Arm,
    pub placed: Option<Placed>,
}

impl Pipeline {
    pub fn snap(&mut self) {
        *self = Self { placed: self.placed, ..Self::default() };
    }
}

impl State {
    pub(super) fn place(&mut self, own: &OrbitTuning, scenery: &Scenery) -> Option<View> {
        let Scenery { frame, senses, .. } = scenery;
        let (graph, dt, real_dt) = (&*frame.graph, frame.now.dt, frame.now.real_dt);
        let subject = self.watch(own, scenery, dt)?;
        let is_snap = self.pipeline.subject.replace(subject).is_none();
        let Wish { distance, shoulder, lift, pitch_limits, fov_factors, aimed } =
            self.steer(own, scenery, subject, is_snap);
        let Self { look, pipeline, slot, shot, .. } = self;
        let (tuning, angles, up) = (slot.or(own), look.view_angles(), look.frame * Vec3::y());
        if look.habits.has_snapped {
            // The angles jumped, so the last eye says nothing about the next.
            pipeline.arm = Arm::default();
        }
        shot.own.find_movers(graph, subject.pivot, distance.max(subject.height) * MOVERS_WITHIN);
        let rays_only = *tuning.collision.probe == ProbeShape::Ray;
        let probe = Probe { rays_only, ..shot.own.probe(graph) };
        let down = -up * subject.height * carrier::REACH;
        let carried = pipeline.carrier.advance(&probe, subject.pivot, subject.step, down);
        let lag = pipeline.follow.advance(&tuning.follow, subject.step - carried, up, dt);
        let slope = scenery.optics.map_or(1.0, |optics| (optics.fov / 2.0).tan());
        let lag = follow::within_picture(lag, look.rotation() * Vec3::z(), distance, slope);

        pipeline.glide.advance(tuning.follow.glide_half_life(), dt);
        let stance = |glide: Glide| {
            Stance::new(
                // A pivot that is raised must be swept there, as it may meet a roof.
                subject.pivot + up * lift.min(0.0),
                glide.shift - lag + up * lift.max(0.0),
                shoulder,
                look.frame,
                angles,
                (distance + glide.length).max(0.0),
            )
        };
        if let Some(start) = self.teleport.take() {
            pipeline.glide = Glide::from_eye(start.position, &stance(Glide::default()));
        }
        let stance = stance(pipeline.glide);

        let velocity = across(subject.velocity, up);
        let scale = senses.preferences.fov_effects;
        let (speed_factor, widest) =
            pipeline.speed_fov.advance(&tuning.speed_fov, velocity.norm(), scale, dt);
        let near_radius = scenery.optics.map_or(0.0, |optics| {
            optics.near_radius(optics.fov * widest * fov_factors.0.max(1.0) * optics.widening)
        });
        let drift = Drift {
            // The arm must keep up with the look, so it lives in the player's time.
            velocity: across(subject.step - carried, up) / real_dt.max(1e-6),
            turn_rate: look.turned / real_dt.max(1e-6),
            pitch_limits,
            carried,
        };
        // While aiming, a slide would take the crosshair off its point.
        let share = if probe.rays_only { 0.0 } else { tuning.collision.slide() * (1.0 - aimed) };
        let (settings, slide) = (&tuning.collision, share * stance.length);
        let around = Around { settings, probe, near_radius, slide, drift };
        let placed = pipeline.arm.advance(around, &stance, real_dt);
        pipeline.placed = Some(placed);

        let rotation = match *tuning.rotation.facing {
            Facing::AlongArm => look.rotation(),
            Facing::AtPivot => {
                toward(look.rotation(), look.frame, subject.pivot + up * lift - placed.eye)
            }
        };
        // Distance alone would change nothing in an orthographic picture.
        let is_sized = scenery.is_orthographic && tuning.zoom.distance() > 0.0;
        let zoom = if is_sized { distance / tuning.zoom.distance() } else { 1.0 };
        let (fov, size) = tuning.lens.own();
        Some(View {
            fov,
            size,
            fov_factor: zoom * speed_factor * fov_factors.0 * fov_factors.1,
            anchor: placed.anchor,
            is_cut: is_snap || look.habits.has_snapped,
            is_kept_clear: *settings.enabled && !rays_only,
            ..View::from(Pose { position: placed.eye, rotation })
        })
    }

    /// Finds the target, and snaps or glides if it jumped.
    fn watch(&mut self, own: &OrbitTuning, scenery: &Scenery, dt: f32) -> Option<Subject> {
        let tuning = self.slot.or(own);
        let found = Subject::find(
            scenery.frame.graph,
            scenery.target,
            &tuning.pivot,
            scenery.up * Vec3::y(),
        )?;
        let Some(last) = self.pipeline.subject else { return Some(found) };
        let moved = found.moved_from(&last, dt);
        if surprise(moved.step, last.velocity * dt) >= tuning.follow.snap_distance() {
            self.pipeline.snap();
            self.look.snap();
        } else if found.node != last.node {
            self.pipeline.glide.shift -= moved.step;
        } else {
            return Some(moved);
        }
        Some(found)
    }
}

/// Turns the arm's rotation onto `direction`, upright and without a flip at the poles.
fn toward(arm: Quat, frame: Quat, direction: Vec3) -> Quat {
    /// Metres. An eye this close to the pivot would spin about it.
    const NEAREST: f32 = 0.3;
    let mut local = arm.inverse() * direction;
    local.z = local.z.max(NEAREST);
    let upright = frame * angles::rotation(angles::of_direction(frame.inverse() * arm * local));
    // Near a pole, staying upright would spin the view, so there it only tips.
    let tipped = arm * angles::rotation(angles::of_direction(local));
    let steepness = |rotation: Quat| (frame.inverse() * rotation * Vec3::z()).y.abs();
    slerp(upright, tipped, share_between(0.9, 0.99, steepness(arm).max(steepness(tipped))))
}
