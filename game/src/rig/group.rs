//! Several targets, as one subject. It never jumps, whichever of them come, go or teleport.

use crate::motion::blend::{lerp, Fade};
use crate::motion::damp::{Damp, Spring};
use crate::motion::{surprise, Quat, Vec3};
use crate::seam::{extent, hierarchy, NodeHandle};
use crate::settings::framing::{FramedTarget, GroupSettings};
use crate::settings::Ranged;
use fyrox::scene::graph::Graph;

/// So that targets that all weigh nothing count alike.
const LIGHTEST: f32 = 1e-6;
/// A new weight or radius has all but arrived after this many half-lives.
const HALF_LIVES: f32 = 5.0;

/// Who is to be held.
#[derive(Clone, Copy)]
pub(crate) struct Targets<'a> {
    pub main: NodeHandle,
    pub others: &'a [FramedTarget],
    pub settings: &'a GroupSettings,
    /// The rig, which can't follow a part of itself.
    pub rig: NodeHandle,
    pub snap_distance: f32,
    pub glide_half_life: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Roll {
    /// Nobody is there. The group stays as it last was.
    Empty,
    /// It is new, or all of it was put somewhere else.
    Jumped,
    Moved,
}

/// A ball that is to be in the picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub point: Vec3,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Member {
    node: NodeHandle,
    is_main: bool,
    is_present: bool,
    point: Vec3,
    velocity: Vec3,
    glide: Spring<3>,
    fade: Fade,
    weight: f32,
    radius: f32,
    /// How fully it is held, from 0 to 1.
    share: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    /// The main target comes last.
    members: Vec<Member>,
    mean: Vec3,
    firmness: Fade,
}

impl Group {
    pub fn clear(&mut self) {
        self.members.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn advance(&mut self, graph: &Graph, targets: Targets, dt: f32) -> Roll {
        let Targets { main, settings, .. } = targets;
        self.members.iter_mut().for_each(|member| member.is_present = false);
        let first =
            FramedTarget { node: main, weight: settings.weight(), radius: settings.radius() };
        let others = targets.others.iter().filter(|other| other.node != main);
        let (mut has_jumped, is_new) = (None, self.is_empty());
        for target in others.chain([&first]) {
            let is_there = hierarchy::is_enabled(graph, target.node)
                || target.node == main && targets.others.is_empty();
            let point = extent::centre(graph, target.node, Vec3::y())
                .filter(|_| is_there && !hierarchy::is_within(graph, target.node, targets.rig));
            if let Some(point) = point {
                *has_jumped.get_or_insert(true) &= self.meet(target, point, &targets, dt) | is_new;
            }
        }
        let Some(has_jumped) = has_jumped else { return Roll::Empty };
        let pace = f32::from(!has_jumped);
        self.members.retain_mut(|member| {
            member.glide.advance(targets.glide_half_life * pace, dt);
            member.fade.advance(member.is_present, settings.fade_time() * pace, dt) > 0.0
                || member.is_present
        });
        let is_joining = self.members.iter().any(|it| it.is_present && it.fade.weight() < 1.0);
        if is_joining {
            self.firmness = Fade::default();
        } else {
            self.firmness.advance(true, settings.fade_time() * pace, dt);
        }
        self.weigh();
        if has_jumped {
            Roll::Jumped
        } else {
            Roll::Moved
        }
    }

    /// Says whether it is new, or far from where it was.
    fn meet(&mut self, target: &FramedTarget, point: Vec3, targets: &Targets, dt: f32) -> bool {
        let (node, is_main) = (target.node, target.node == targets.main);
        let weight = target.weight.within(1.0, LIGHTEST, 1000.0);
        let radius = target.radius.within(1.0, 0.0, 10000.0);
        let is_it = |it: &&mut Member| it.is_main == is_main && (is_main || it.node == node);
        let Some(member) = self.members.iter_mut().find(is_it) else {
            // One that takes over from those who left does so gently, if it is near.
            let is_far = (point - self.mean).norm() >= targets.snap_distance;
            let new = Member {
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
        let step = point - std::mem::replace(&mut member.point, point);
        let is_far = surprise(step, member.velocity * dt) >= targets.snap_distance;
        if is_far || std::mem::replace(&mut member.node, node) != node {
            (member.node, member.velocity) = (node, Vec3::zeros());
            member.glide.left -= step;
        } else if dt > 0.0 {
            member.velocity = step / dt;
        }
        let damp = Damp::new(targets.settings.fade_time() / HALF_LIVES, dt);
        (member.weight, member.radius) =
            (damp.chase(member.weight, weight), damp.chase(member.radius, radius));
        member.is_present = true;
        is_far
    }

    /// A heavy one that joins takes the others' shares no faster than it fades in.
    fn weigh(&mut self) {
        for index in 0..self.members.len() {
            let Member { weight, fade, .. } = self.members[index];
            let left =
                |other: &Member| lerp(1.0, (weight / other.weight).min(1.0), other.fade.weight());
            self.members[index].share =
                fade.weight() * self.members.iter().map(left).fold(1.0, f32::min);
        }
        let most = self.members.iter().map(|it| it.share).fold(f32::MIN_POSITIVE, f32::max);
        self.members.iter_mut().for_each(|member| member.share /= most);
        let sum: Vec3 = self.members.iter().map(|it| (it.point + it.glide.left) * it.share).sum();
        self.mean = sum / self.total();
    }

    fn total(&self) -> f32 {
        self.members.iter().map(|member| member.share).sum()
    }

    /// From 0 for a target that is alone, to 1.
    pub fn company(&self) -> f32 {
        (self.total() - 1.0).clamp(0.0, 1.0)
    }

    /// From 0 to 1, how far a hard edge holds for all of them. It would jerk the camera towards one
    /// that is joining.
    pub fn firmness(&self) -> f32 {
        self.firmness.weight()
    }

    /// Their weighted middle.
    pub fn mean(&self) -> Vec3 {
        self.mean
    }

    /// One that isn't held whole is drawn in towards the middle. The main target comes last.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + Clone + '_ {
        self.members.iter().map(|it| Spot {
            point: self.mean.lerp(&(it.point + it.glide.left), it.share),
            radius: it.radius * it.share,
        })
    }
}

/// The middle of the box around some spots, along a view's axes.
pub(crate) fn middle(spots: impl Iterator<Item = Spot> + Clone, view: Quat) -> Vec3 {
    let origin = spots.clone().last().map(|spot| spot.point).unwrap_or_default();
    let (low, high) = spots.fold((Vec3::zeros(), Vec3::zeros()), |(low, high), spot| {
        let local = view.inverse() * (spot.point - origin);
        (low.inf(&local.add_scalar(-spot.radius)), high.sup(&local.add_scalar(spot.radius)))
    });
    origin + view * (low + high) / 2.0
}
