//! The stages of an orbit's tick, in order. All smoothing comes before the arm.

use super::arm::stance::{Drift, Placed, Stance};
use super::{
    arm::{Arm, Around},
    carrier::Carrier,
    follow::{self, Follow},
    glide::Glide,
    recentre::Recentre,
    speed_fov::SpeedFov,
};
use super::{subject::Subject, up::Up, State};
use crate::motion::blend::{lerp, share_between, slerp, Fade};
use crate::motion::{across, angles, ordered, Pose, Quat, Vec3};
use crate::rig::{frame::Frame, look::input::Senses, view::View};
use crate::seam::{hierarchy, lens::Optics, pose, probe::Probe, NodeHandle};
use crate::settings::orbit::{Facing, OrbitTuning, ProbeShape};

/// In lengths of the arm: how far from the pivot a door or a lift is looked for.
const MOVERS_WITHIN: f32 = 1.3;

/// What an orbit reads from the scene in one tick.
pub(crate) struct Scenery<'a, 'b> {
    pub frame: &'a Frame<'b>,
    pub target: NodeHandle,
    /// Its +Y is up.
    pub up: Quat,
    pub optics: Option<Optics>,
    pub senses: Senses,
}

/// The state that a snap throws away.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pipeline {
    subject: Option<Subject>,
    up: Up,
    recentre: Recentre,
    aimed: Fade,
    swapped: Fade,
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
        let Self { look, zoom, lock, pipeline, slot, shot, fighters, .. } = self;
        let tuning = slot.or(own);

        let fade_time = if is_snap { 0.0 } else { 1.0 };
        let aimed = pipeline.aimed.advance(self.is_aiming, tuning.aim.duration() * fade_time, dt);
        let swapped =
            pipeline.swapped.advance(self.is_swapped, tuning.pivot.swap_time() * fade_time, dt);
        let sights = look.sights.advance(dt);

        look.frame =
            pipeline.up.advance(look, scenery.up, tuning.follow.up_half_life(), is_snap, dt);
        look.start_from(|| pose::drawn(graph, frame.node).map(|rig| rig.rotation));
        let sensitivity = lerp(1.0, tuning.aim.sensitivity(), aimed) * sights.sensitivity;
        zoom.add(look.listen(&tuning.input, senses, sensitivity, real_dt));
        if lock.node.is_some() {
            fighters.clear();
            fighters.add_all(&shot.own);
            fighters.add_character(
                graph,
                &frame.commons.roster,
                hierarchy::whole_of(graph, lock.node),
            );
            lock.steer(&tuning.lock_on, subject.pivot, &fighters.probe(graph), look, dt);
        }
        if *tuning.recentre.enabled {
            pipeline.recentre.steer(
                &tuning.recentre,
                &subject,
                look,
                self.is_aiming || lock.node.is_some(),
                dt,
            );
        }
        let pitch_limits = ordered(tuning.rotation.min_pitch(), tuning.rotation.max_pitch());
        let angles = look.advance(pitch_limits, tuning.rotation.half_life(), frame.now);

        let distance = zoom.advance(&tuning.zoom, is_snap, real_dt);
        let distance = lerp(distance, distance.min(tuning.aim.distance()), aimed);
        let shoulder =
            lerp(tuning.pivot.shoulder(), tuning.aim.shoulder(), aimed) * (1.0 - 2.0 * swapped);
        let up = look.frame * Vec3::y();
        shot.own.find_movers(graph, subject.pivot, distance.max(subject.height) * MOVERS_WITHIN);
        let rays_only = *tuning.collision.probe == ProbeShape::Ray;
        let probe = Probe { rays_only, ..shot.own.probe(graph) };
        let carried = pipeline.carrier.advance(&probe, &subject, up);
        let lag = pipeline.follow.advance(&tuning.follow, subject.step - carried, up, dt);
        let slope = scenery.optics.map_or(1.0, |optics| (optics.fov / 2.0).tan());
        let lag = follow::within_picture(lag, look.rotation() * Vec3::z(), distance, slope);

        pipeline.glide.advance(tuning.follow.glide_half_life(), dt);
        let stance = |glide: Glide| {
            Stance::new(
                subject.pivot,
                glide.shift - lag,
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
        let near_radius = scenery
            .optics
            .map_or(0.0, |optics| optics.near_radius(optics.fov * widest * optics.widening));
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
            Facing::AtPivot => toward(look.rotation(), look.frame, subject.pivot - placed.eye),
        };
        let aim_factor = lerp(1.0, tuning.aim.fov_factor(), aimed).min(sights.fov_factor);
        Some(View {
            fov_factor: speed_factor * aim_factor,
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
        // A long tick at a steady speed is no jump.
        let surprise = moved.step.norm().min((moved.step - last.velocity * dt).norm());
        if surprise >= tuning.follow.snap_distance() {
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
