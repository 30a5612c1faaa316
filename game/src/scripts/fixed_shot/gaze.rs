//! Where a shot looks and how far it zooms, to hold its targets.

use super::{compose::Compose, watch::Watch};
use crate::motion::damp::{settle, Damp};
use crate::motion::{angles, ordered, Pose, Quat, Vec2, Vec3};
use crate::rig::frame::Frame;
use crate::rig::group::{self, Group, Roll, Spot, Targets};
use crate::rig::roles::JUMP;
use crate::seam::{lens::Optics, NodeHandle};
use crate::settings::{fixed_shot::FixedShotTuning, framing::FramedTarget};

/// Seconds to make half of the way to a target that has teleported, or to another.
const GLIDE: f32 = 0.2;
/// The cosine of the widest angle that a target is taken to be from the others.
const WIDEST: f32 = 0.1;

#[derive(Clone, Debug, Default)]
pub(super) struct Gaze {
    pub group: Group,
    compose: Compose,
    /// The logarithm of the factor that it is zooming to, and how far it is behind.
    zoom: Option<(f32, f32)>,
}

/// What a shot reads from the scene in one tick.
#[derive(Clone, Copy)]
pub(super) struct Sight<'a, 'b> {
    pub frame: &'a Frame<'b>,
    pub tuning: &'a FixedShotTuning,
    pub others: &'a [FramedTarget],
    pub at: Pose,
    pub optics: Optics,
}

impl Gaze {
    /// Gives the shot's rotation and the factor of its field of view, if it has anyone to watch.
    pub fn advance(
        &mut self,
        sight: Sight,
        watch: &mut Watch,
        main: NodeHandle,
    ) -> Option<(Quat, f32)> {
        let Sight { frame, tuning, others, at, optics } = sight;
        let (dt, composes) = (frame.now.dt, *tuning.composes);
        let glide_half_life = if composes || !others.is_empty() { GLIDE } else { 0.0 };
        let targets = Targets {
            main,
            others,
            settings: &tuning.group,
            rig: frame.node,
            snap_distance: JUMP,
            glide_half_life,
        };
        let roll = self.group.advance(frame.graph, targets, dt);
        if roll == Roll::Empty {
            *watch = Watch::default();
            self.group.clear();
            return None;
        }
        let point = self.middle(at.position);
        let half_life = tuning.half_life() * f32::from(!composes);
        let facing = watch.advance(at.position, at.rotation, point, Damp::new(half_life, dt));
        if watch.has_jumped() {
            (self.compose, self.zoom) = Default::default();
        }
        let factor = self.zoom(sight, point);
        let depth = (point - at.position).norm().max(1e-3);
        let slopes = optics.frustum(factor).half(depth) / depth;
        Some((
            if composes {
                self.compose.advance(&tuning.compose, facing, slopes, dt)
            } else {
                facing
            },
            factor,
        ))
    }

    /// The targets, as they look from an eye: all at the depth of one point.
    fn flattened(&self, eye: Vec3, point: Vec3) -> impl Iterator<Item = Spot> + Clone + '_ {
        let (depth, forward) =
            ((point - eye).norm(), (point - eye).try_normalize(1e-6).unwrap_or(Vec3::z()));
        self.group.spots().map(move |spot| {
            let way = spot.point - eye;
            let scale = depth / way.dot(&forward).max(way.norm() * WIDEST).max(1e-6);
            Spot { point: eye + way * scale, radius: spot.radius * scale }
        })
    }

    fn middle(&self, eye: Vec3) -> Vec3 {
        if self.group.company() == 0.0 {
            return self.group.mean();
        }
        // Looking at a better middle changes how they look, a little.
        (0..2).fold(self.group.mean(), |point, _| {
            let view = angles::rotation(angles::of_direction(point - eye));
            let middle = view.inverse() * (group::middle(self.flattened(eye, point), view) - point);
            point + view * middle.xy().push(0.0)
        })
    }

    fn zoom(&mut self, Sight { frame, tuning, at, optics, .. }: Sight, point: Vec3) -> f32 {
        let holds = *tuning.zoom.hold_size;
        let radii = if holds { 1.0 } else { self.group.company() };
        let anchor = if *tuning.composes { tuning.compose.zones().anchor } else { Vec2::zeros() };
        let room = anchor
            .map(|off| (1.0 - off.abs()) * tuning.group.fill())
            .component_mul(&Vec2::new(optics.aspect, 1.0));
        let view = angles::rotation(angles::of_direction(point - at.position));
        let heights = self.flattened(at.position, point).map(|spot| {
            let aside =
                (view.inverse() * (spot.point - point)).xy().abs().add_scalar(spot.radius * radii);
            aside.zip_map(&room, |aside, room| aside / room.max(1e-3)).max()
        });
        let height = heights.fold(0.0, f32::max);
        let needed = match optics.size {
            Some(size) => height / size,
            None => 2.0 * height.atan2((point - at.position).norm()) / optics.fov,
        };
        let (low, high) = ordered(tuning.zoom.min_fov(), tuning.zoom.max_fov());
        let [low, high] = [low, high].map(|fov| fov.to_radians() / optics.fov);
        let goal = needed.min(high).max(if holds { low } else { 1.0 }).ln();
        let trail =
            |(last, lag)| Damp::new(tuning.zoom.half_life(), frame.now.dt).trail(lag, goal - last);
        let lag = self.zoom.map_or(0.0, |last| settle(trail(last)));
        self.zoom = Some((goal, lag));
        (goal - lag).exp()
    }
}
