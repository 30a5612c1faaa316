//! Blends the volumes that a rig's target is in. The rig keeps the fades, so that a volume that is
//! removed fades out too.

use crate::math::{angles::wrap, easing::inverse_smoothstep, WeightedValue};
use crate::{physics::physics_2d, prelude::*};

choice! {
    /// Where a volume has its effect.
    VolumeShape "ca3e7a00-010b-4c6e-9d1b-5f0a1c2e3b0b" {
        /// In a box around its node.
        #[default]
        Box,
        /// In a sphere around its node, whose diameter is the size's X.
        Ball,
        /// Everywhere, for a volume that code or the view's pitch switches.
        Everywhere,
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ActiveVolume {
    /// Its node, and its script's index there.
    pub id: (NodeHandle, usize),
    /// The only rig that it is for, if any.
    pub rig: NodeHandle,
    pub priority: i32,
    pub pose: Pose,
    pub shape: VolumeShape,
    pub half_size: Vec3,
    pub weight: f32,
    pub fade_time: f32,
    pub fade_depth: f32,
    pub by_pitch: Option<(f32, f32)>,
    pub distance: Option<f32>,
    pub shoulder: Option<f32>,
    pub height: Option<f32>,
    pub pitch_limits: Option<(f32, f32)>,
    pub fov_factor: Option<f32>,
    /// The half-life and the delay with which the heading turns to the volume's.
    pub drift: Option<(f32, f32)>,
}

impl ActiveVolume {
    /// How deep a point is, from 0 at the sides to 1 at the fade depth. None if it is outside.
    pub fn depth(&self, point: Vec3) -> Option<f32> {
        let local = self.pose.inverse().apply(point);
        let metres = match self.shape {
            VolumeShape::Everywhere => return Some(1.0),
            VolumeShape::Ball => self.half_size.x - local.norm(),
            // A player is always near the floor, so only the sides count for depth.
            VolumeShape::Box => {
                Some(self.half_size - local.abs()).filter(|it| it.y >= 0.0)?.xz().min()
            }
        };
        (metres >= 0.0)
            .then(|| if metres >= self.fade_depth { 1.0 } else { metres / self.fade_depth })
    }

    pub fn fraction_at(&self, pitch: f32) -> f32 {
        self.by_pitch.map_or(1.0, |(none, full)| {
            let sign = if full < none { -1.0 } else { 1.0 };
            inverse_lerp(none * sign, full * sign, pitch * sign)
        })
    }
}

/// A volume that is fading in, is at its full effect, or is fading out.
#[derive(Clone, Copy, Debug)]
struct VolumeFade {
    volume: ActiveVolume,
    /// Runs evenly in time. Eased, it is the volume's weight.
    progress: f32,
    goal: f32,
    weight: f32,
}

/// Keeps the volumes' hold on a setting while one fades out and the next fades in. Layered, the two
/// would let the rig's own value show through.
#[derive(Clone, Copy, Debug, Default)]
struct CrossFade {
    last: WeightedValue,
    /// The weight that it adds to the layered one.
    extra: f32,
}

impl CrossFade {
    /// `goal` is the weight at the end of all fades, and `stride` the most that one moves in this tick.
    fn advance(&mut self, layered: WeightedValue, goal: f32, stride: f32) -> WeightedValue {
        let needed = self.last.weight.min(goal) - layered.weight;
        let most = (self.last.weight - layered.weight).max(0.0);
        self.extra = needed.max(self.extra - stride).clamp(0.0, most);
        let value = [layered, self.last]
            .into_iter()
            .find(|it| it.weight > 0.0)
            .map_or(0.0, |it| it.sum / it.weight);
        self.last = WeightedValue {
            weight: layered.weight + self.extra,
            sum: layered.sum + value * self.extra,
        };
        self.last
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct VolumeEffects {
    pub distance: WeightedValue,
    pub shoulder: WeightedValue,
    pub height: WeightedValue,
    pub min_pitch: WeightedValue,
    pub max_pitch: WeightedValue,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct VolumeBlender {
    /// Sorted by priority, so that the highest is applied last.
    fades: Vec<VolumeFade>,
    cross_fades: [CrossFade; 6],
    fov_factor: WeightedValue,
}

impl VolumeBlender {
    /// `middle` is that of the player's body. A 2D one is in a volume at any depth.
    pub fn advance(
        &mut self,
        tick: &TickContext,
        middle: Vec3,
        body: NodeHandle,
        pitch: f32,
        is_snap: bool,
    ) -> VolumeEffects {
        let is_2d = hierarchy::node(tick.graph, body).is_some_and(physics_2d::is_body);
        for fade in &mut self.fades {
            fade.goal = 0.0;
        }
        let offered = tick.shared.volumes.iter();
        for volume in offered.filter(|it| it.rig.is_none() || it.rig == tick.node).copied() {
            let middle = if is_2d { middle.xy().push(volume.pose.position.z) } else { middle };
            let goal = volume
                .depth(middle)
                .map_or(0.0, |it| inverse_smoothstep(smoothstep(it) * volume.weight));
            match self.fades.iter_mut().find(|it| it.volume.id == volume.id) {
                Some(known) => (known.volume, known.goal) = (volume, goal),
                None if goal > 0.0 => {
                    self.fades.push(VolumeFade { volume, progress: 0.0, goal, weight: 0.0 })
                }
                None => {}
            }
        }
        self.fades.sort_unstable_by_key(|it| {
            (it.volume.priority, it.volume.id.0.index(), it.volume.id.1)
        });

        let [mut layered, mut goals] = [[WeightedValue::default(); 6]; 2];
        let mut longest_stride = if self.fades.is_empty() || is_snap { 1.0f32 } else { 0.0 };
        for VolumeFade { volume, progress, goal, weight } in &mut self.fades {
            let is_instant = is_snap || volume.fade_time == 0.0;
            let stride = if is_instant { 1.0 } else { tick.time.dt / volume.fade_time };
            longest_stride = longest_stride.max(stride);
            *progress = goal.clamp(*progress - stride, *progress + stride);
            *weight = smoothstep(*progress) * volume.fraction_at(pitch);
            let (low, high) = volume.pitch_limits.unzip();
            let values =
                [volume.distance, volume.shoulder, volume.height, low, high, volume.fov_factor];
            for (index, value) in values.into_iter().enumerate() {
                layered[index].add(value, *weight);
                goals[index].add(value, smoothstep(*goal) * volume.fraction_at(pitch));
            }
        }
        self.fades.retain(|fade| fade.progress > 0.0 || fade.goal > 0.0);
        let [distance, shoulder, height, min_pitch, max_pitch, fov_factor] =
            std::array::from_fn(|index| {
                self.cross_fades[index].advance(layered[index], goals[index].weight, longest_stride)
            });
        self.fov_factor = fov_factor;
        VolumeEffects { distance, shoulder, height, min_pitch, max_pitch }
    }

    /// What the volumes multiply the field of view by, under the player's `fov_effects`.
    pub fn fov_factor(&self, fov_effects: f32) -> f32 {
        lerp(1.0, self.fov_factor.over(1.0), fov_effects.min(1.0))
    }

    /// Each volume that has an effect, with its weight. The one that wins comes first.
    pub fn in_force(&self) -> impl Iterator<Item = (&ActiveVolume, f32)> {
        self.fades.iter().rev().filter(|it| it.weight > 0.0).map(|it| (&it.volume, it.weight))
    }

    /// Turns the look towards the volumes' headings, once the player has left it alone for long enough.
    pub fn steer(&self, look: &mut Look, idle_time: f32, dt: f32) {
        let mut left = 1.0;
        for VolumeFade { volume, weight, .. } in self.fades.iter().rev() {
            let Some((half_life, delay)) = volume.drift else { continue };
            let active = (idle_time - delay).clamp(0.0, dt) * weight * left;
            left *= 1.0 - weight;
            if active > 0.0 {
                let heading = look.angles_of(volume.pose.rotation).x;
                let fraction = 1.0 - Damping::new(half_life, active).keep;
                look.steer(Vec2::x() * settle(wrap(heading - look.goal().x) * fraction));
            }
        }
    }
}
