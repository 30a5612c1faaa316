//! What volumes make of a rig. The fades are kept here, so a volume that goes is faded out too.

use crate::motion::angles::{self, wrap};
use crate::motion::blend::{smoothstep, unsmoothstep};
use crate::motion::damp::{settle, Damp};
use crate::motion::{Vec2, Vec3};
use crate::rig::{frame::Frame, look::Look, volume::Volume};
use crate::seam::{flat, hierarchy, NodeHandle};

/// A volume that has some effect, or still has.
#[derive(Clone, Copy, Debug)]
struct Influence {
    volume: Volume,
    /// Runs evenly in time. Eased, it is the volume's weight.
    progress: f32,
    goal: f32,
    weight: f32,
}

/// A value that volumes have drawn towards theirs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mix {
    pub weight: f32,
    sum: f32,
}

impl Mix {
    fn add(&mut self, value: Option<f32>, weight: f32) {
        if let Some(value) = value {
            self.weight += (1.0 - self.weight) * weight;
            self.sum += (value - self.sum) * weight;
        }
    }

    pub fn over(self, own: f32) -> f32 {
        own * (1.0 - self.weight) + self.sum
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Changes {
    pub distance: Mix,
    pub shoulder: Mix,
    pub height: Mix,
    pub min_pitch: Mix,
    pub max_pitch: Mix,
    pub fov_factor: Mix,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Volumes {
    /// The lowest priority comes first, so that the highest has the last word.
    influences: Vec<Influence>,
    left_alone: f32,
}

impl Volumes {
    /// `middle` is that of the player's body. A 2D one is in a volume at any depth.
    pub fn advance(
        &mut self,
        frame: &Frame,
        middle: Vec3,
        body: NodeHandle,
        pitch: f32,
        is_snap: bool,
    ) -> Changes {
        let is_flat = hierarchy::node(frame.graph, body).is_some_and(flat::is_body);
        self.influences.iter_mut().for_each(|influence| influence.goal = 0.0);
        let offered = frame.commons.volumes.iter();
        for volume in offered.filter(|it| it.rig.is_none() || it.rig == frame.node).copied() {
            let middle = if is_flat { middle.xy().push(volume.pose.position.z) } else { middle };
            let goal =
                volume.depth(middle).map_or(0.0, |it| unsmoothstep(smoothstep(it) * volume.weight));
            match self.influences.iter_mut().find(|it| it.volume.id == volume.id) {
                Some(known) => (known.volume, known.goal) = (volume, goal),
                None if goal > 0.0 => {
                    self.influences.push(Influence { volume, progress: 0.0, goal, weight: 0.0 })
                }
                None => {}
            }
        }
        self.influences.sort_unstable_by_key(|it| {
            (it.volume.priority, it.volume.id.0.index(), it.volume.id.1)
        });

        let mut changes = Changes::default();
        for Influence { volume, progress, goal, weight } in &mut self.influences {
            let is_instant = is_snap || volume.fade_time == 0.0;
            let stride = if is_instant { 1.0 } else { frame.now.dt / volume.fade_time };
            *progress = goal.clamp(*progress - stride, *progress + stride);
            *weight = smoothstep(*progress) * volume.share_at(pitch);
            changes.distance.add(volume.distance, *weight);
            changes.shoulder.add(volume.shoulder, *weight);
            changes.height.add(volume.height, *weight);
            changes.min_pitch.add(volume.pitch_limits.map(|limits| limits.0), *weight);
            changes.max_pitch.add(volume.pitch_limits.map(|limits| limits.1), *weight);
            changes.fov_factor.add(volume.fov_factor, *weight);
        }
        self.influences.retain(|influence| influence.progress > 0.0 || influence.goal > 0.0);
        changes
    }

    /// Drifts to the volumes' headings, while the player leaves the view alone.
    pub fn steer(&mut self, look: &mut Look, is_busy: bool, dt: f32) {
        self.left_alone =
            if is_busy || look.is_player_turning() { 0.0 } else { self.left_alone + dt };
        let mut left = 1.0;
        for Influence { volume, weight, .. } in self.influences.iter().rev() {
            let Some((half_life, delay)) = volume.drift else { continue };
            let active = (self.left_alone - delay).clamp(0.0, dt) * weight * left;
            left *= 1.0 - weight;
            if active > 0.0 {
                let heading = angles::of_rotation(look.frame.inverse() * volume.pose.rotation).x;
                let share = 1.0 - Damp::new(half_life, active).keep;
                look.steer(Vec2::x() * settle(wrap(heading - look.goal().x) * share));
            }
        }
    }
}
