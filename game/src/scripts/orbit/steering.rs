//! The first half of an orbit's tick: all that turns the view, and sets the arm's length.

use super::lock_on::Fighter;
use super::pipeline::Scenery;
use super::{subject::Subject, State};
use crate::motion::{blend::lerp, ordered};
use crate::rig::{carrier, influence::Changes, mount::Rider, targets};
use crate::seam::pose;
use crate::settings::orbit::OrbitTuning;

/// The orbit that is wanted, before following and collision.
pub(super) struct Wish {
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
        own: &OrbitTuning,
        scenery: &Scenery,
        subject: Subject,
        is_snap: bool,
    ) -> Wish {
        let Scenery { frame, mut senses, optics, .. } = *scenery;
        let (graph, dt, real_dt) = (&*frame.graph, frame.now.dt, frame.now.real_dt);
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

        if lock.node.is_none() {
            senses.help = targets::help(&tuning.assist, frame, shot, look.frame, fighters)
                .unwrap_or_default();
        }
        let sensitivity = lerp(1.0, tuning.aim.sensitivity(), aimed) * sights.sensitivity;
        zoom.add(look.listen(&tuning.input, &senses, sensitivity, real_dt));
        let Changes { distance, shoulder, height, min_pitch, max_pitch, fov_factor } =
            pipeline.volumes.advance(frame, subject.middle, subject.node, look.angles().y, is_snap);
        let (low, high) = ordered(tuning.rotation.min_pitch(), tuning.rotation.max_pitch());
        let pitch_limits = ordered(min_pitch.over(low), max_pitch.over(high));
        let distance = zoom.advance(&tuning.zoom, distance, is_snap, real_dt);

        let shoulder = lerp(shoulder.over(tuning.pivot.shoulder()), tuning.aim.shoulder(), aimed)
            * (1.0 - 2.0 * swapped);

        let rider = Rider {
            body: subject.node,
            head: subject.pivot,
            reach: subject.height * carrier::REACH,
        };
        pipeline.mount.advance(&tuning.heading, rider, &shot.own.probe(graph), look);
        let settings = &tuning.lock_on;
        let fighter = Fighter {
            frame,
            settings,
            shot,
            subject,
            optics,
            distance,
            shoulder,
            pitch_limits,
            aimed,
        };
        lock.advance(&fighter, look, fighters);
        look.is_homing &= lock.node.is_none();
        let is_busy = self.is_aiming || lock.node.is_some();
        pipeline.recentre.steer(&tuning.recentre, &subject, look, is_busy, dt);
        pipeline.volumes.steer(look, is_busy, dt);
        look.advance(pitch_limits, tuning.rotation.half_life(), frame.now);

        let distance = distance + lock.pulled_back;
        let of_volumes = lerp(1.0, fov_factor.over(1.0), senses.preferences.fov_effects.min(1.0));
        Wish {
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
