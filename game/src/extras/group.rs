//! A target group: several targets that are framed as one subject. It moves smoothly as they join,
//! leave or teleport.

use super::framing::settings::GroupSettings;
use crate::{math::frustum::Frustum, prelude::*, view::settings::FramedTarget};

/// The least weight, so that targets that all weigh 0 count equally.
const LIGHTEST: f32 = 1e-6;
/// A new weight or radius has all but arrived after this many half-lives.
const HALF_LIVES: f32 = 5.0;

/// The targets of a group, and its settings.
#[derive(Clone, Copy)]
pub(crate) struct GroupInput<'a> {
    pub main: NodeHandle,
    pub others: &'a [FramedTarget],
    pub settings: &'a GroupSettings,
    /// The height on each target that counts, as a fraction of it. `None` is its centre.
    pub height: Option<f32>,
    pub snap_distance: f32,
    pub glide_half_life: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GroupMotion {
    /// No target exists. The group stays as it last was.
    Empty,
    /// The group is new, or all its targets teleported.
    Teleported,
    Moved,
}

/// A sphere that is to be kept on the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoundingSphere {
    pub point: Vec3,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, Default)]
struct GroupMember {
    node: NodeHandle,
    is_main: bool,
    is_present: bool,
    point: Vec3,
    teleports: TeleportDetector,
    glide: Spring<3>,
    fade: EasedWeight,
    weight: f32,
    radius: f32,
    /// How much it counts, from 0 to 1, by its weight and its fade.
    fraction: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TargetGroup {
    /// The main target comes last.
    members: Vec<GroupMember>,
    mean: Vec3,
    hard_edge_weight: EasedWeight,
}

impl TargetGroup {
    pub fn clear(&mut self) {
        self.members.clear();
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        self.mean += by;
        for member in &mut self.members {
            member.point += by;
        }
    }

    /// The main target, or once that is gone, another that is still there, with its place in the group.
    pub fn leader(&self) -> Option<(NodeHandle, Vec3)> {
        let all = self.members.iter().zip(self.spheres(0.0));
        all.max_by_key(|(member, _)| member.is_present)
            .map(|(member, sphere)| (member.node, sphere.point))
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn advance(&mut self, graph: &Graph, targets: GroupInput, dt: f32) -> GroupMotion {
        let GroupInput { main, settings, .. } = targets;
        for member in &mut self.members {
            member.is_present = false;
        }
        let first =
            FramedTarget { node: main, weight: settings.weight(), radius: settings.radius() };
        let others = targets.others.iter().filter(|other| other.node != main);
        let mut has_jumped = None;
        let is_new = self.is_empty();
        for target in others.chain([&first]) {
            let is_there = hierarchy::is_enabled(graph, target.node)
                || target.node == main && targets.others.is_empty();
            let point = extent::at_height(graph, target.node, targets.height).filter(|_| is_there);
            if let Some(point) = point {
                *has_jumped.get_or_insert(true) &=
                    self.update_member(target, point, &targets, dt) | is_new;
            }
        }
        let Some(has_jumped) = has_jumped else { return GroupMotion::Empty };
        let time_scale = f32::from(!has_jumped);
        self.members.retain_mut(|member| {
            member.glide.advance(targets.glide_half_life * time_scale, dt);
            member.fade.advance(member.is_present, settings.fade_time() * time_scale, dt) > 0.0
                || member.is_present
        });
        let is_joining = self.members.iter().any(|it| it.is_present && it.fade.weight() < 1.0);
        if is_joining {
            self.hard_edge_weight = EasedWeight::default();
        } else {
            self.hard_edge_weight.advance(true, settings.fade_time() * time_scale, dt);
        }
        self.weigh();
        if has_jumped {
            GroupMotion::Teleported
        } else {
            GroupMotion::Moved
        }
    }

    /// Updates or adds a member. Returns whether it teleported, or is new and far from the group.
    fn update_member(
        &mut self,
        target: &FramedTarget,
        point: Vec3,
        targets: &GroupInput,
        dt: f32,
    ) -> bool {
        let node = target.node;
        let is_main = target.node == targets.main;
        let weight = target.weight.within(1.0, LIGHTEST, 1000.0);
        let radius = target.radius.within(1.0, 0.0, 10000.0);
        let is_same = |it: &&mut GroupMember| it.is_main == is_main && (is_main || it.node == node);
        let Some(member) = self.members.iter_mut().find(is_same) else {
            // A target that replaces those who left fades in if it is near them, and cuts if it is
            // far.
            let is_far = (point - self.mean).norm() >= targets.snap_distance;
            let new = GroupMember {
                node,
                is_main,
                is_present: true,
                point,
                weight,
                radius,
                ..Default::default()
            };
            self.members.insert(if is_main { self.members.len() } else { 0 }, new);
            return is_far;
        };
        let step = point - member.point;
        member.point = point;
        let is_far = member.teleports.check(step, targets.snap_distance, dt);
        if member.node != node || is_far {
            member.glide.left -= step;
        }
        member.node = node;
        let damping = Damping::new(targets.settings.fade_time() / HALF_LIVES, dt);
        member.weight = damping.approach(member.weight, weight);
        member.radius = damping.approach(member.radius, radius);
        member.is_present = true;
        is_far
    }

    /// Finds how much each member counts. A heavy one that joins displaces the others only as fast
    /// as it fades in.
    fn weigh(&mut self) {
        for index in 0..self.members.len() {
            let GroupMember { weight, fade, .. } = self.members[index];
            let left = |other: &GroupMember| {
                lerp(1.0, (weight / other.weight).min(1.0), other.fade.weight())
            };
            self.members[index].fraction =
                fade.weight() * self.members.iter().map(left).fold(1.0, f32::min);
        }
        let most = self.members.iter().map(|it| it.fraction).fold(f32::MIN_POSITIVE, f32::max);
        for member in &mut self.members {
            member.fraction /= most;
        }
        let sum: Vec3 =
            self.members.iter().map(|it| (it.point + it.glide.left) * it.fraction).sum();
        self.mean = sum / self.total();
    }

    fn total(&self) -> f32 {
        self.members.iter().map(|member| member.fraction).sum()
    }

    /// From 0 for a single target, to 1 for two or more.
    pub fn plurality(&self) -> f32 {
        (self.total() - 1.0).clamp(0.0, 1.0)
    }

    /// From 0 to 1: how strictly all members are kept inside the soft zone. It drops to 0 while one
    /// joins, as the camera would jerk towards it.
    pub fn hard_edge_weight(&self) -> f32 {
        self.hard_edge_weight.weight()
    }

    /// Their weighted middle.
    pub fn mean(&self) -> Vec3 {
        self.mean
    }

    /// The members, with the main target last. One that counts less is drawn in towards the centre.
    /// Each radius is multiplied by `radius_scale`.
    pub fn spheres(&self, radius_scale: f32) -> impl Iterator<Item = BoundingSphere> + Clone + '_ {
        self.members.iter().map(move |it| BoundingSphere {
            point: self.mean.lerp(&(it.point + it.glide.left), it.fraction),
            radius: it.radius * it.fraction * radius_scale,
        })
    }
}

/// Half the height that a view needs at `centre` to hold all the spheres, in metres.
///
/// `room` is the fraction of the screen's half width and half height that they may use. Only the
/// `slope` and `aspect` of the frustum count.
pub(crate) fn half_height_to_fit(
    spheres: impl Iterator<Item = BoundingSphere>,
    centre: Pose,
    room: Vec2,
    frustum: Frustum,
) -> f32 {
    let room = room.component_mul(&Vec2::new(frustum.aspect, 1.0)).map(|side| side.max(1e-3));
    let needed = |sphere: BoundingSphere| {
        let local = centre.rotation.inverse() * (sphere.point - centre.position);
        let on_axis = |aside: f32, room: f32| {
            (aside.abs() + sphere.radius * (room * frustum.slope).hypot(1.0)) / room
        };
        local.xy().zip_map(&room, on_axis).max() - local.z * frustum.slope
    };
    spheres.map(needed).fold(0.0, f32::max)
}

/// The centre of the box around some spheres, along a view's axes.
pub(crate) fn middle(spheres: impl Iterator<Item = BoundingSphere> + Clone, view: Quat) -> Vec3 {
    let origin = spheres.clone().last().map(|sphere| sphere.point).unwrap_or_default();
    let (low, high) = spheres.fold((Vec3::zeros(), Vec3::zeros()), |(low, high), sphere| {
        let local = view.inverse() * (sphere.point - origin);
        (low.inf(&local.add_scalar(-sphere.radius)), high.sup(&local.add_scalar(sphere.radius)))
    });
    origin + view * (low + high) / 2.0
}
