//! The stages of a framing camera's tick, in order.

use super::bounds::{Bounds, Free};
use super::follow::{self, Follow, Setup};
use super::zoom::{self, Needs, Zoom};
use super::{landings::Landings, lead::Lead};
use crate::motion::{angles, blend::lerp, is_usable, pixels::Snapper, Pose, Quat, Vec2, Vec3};
use crate::rig::group::{self, Group, Roll, Spot, Targets};
use crate::rig::influence::{Changes, Volumes};
use crate::rig::view::{Framing, Grid, View};
use crate::rig::{frame::Frame, own::Own};
use crate::seam::{extent, hierarchy, lens::Optics, pose, NodeHandle};
use crate::settings::framing::{FramedTarget, FramingTuning};
use fyrox::core::visitor::prelude::*;

/// What a framing camera reads from the scene in one tick.
pub(super) struct Scenery<'a, 'b> {
    pub frame: &'a Frame<'b>,
    pub tuning: &'a FramingTuning,
    pub target: NodeHandle,
    pub others: &'a [FramedTarget],
    pub bounds: &'a [NodeHandle],
    pub own: &'a Own,
    pub view: Quat,
    pub optics: Optics,
    /// The place in the picture to lean towards.
    pub pointer: Vec2,
    /// How much the player wants of changes to the field of view.
    pub fov_effects: f32,
}

/// A saved game keeps the subject where it was in the picture.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Pipeline {
    follow: Follow,
    lead: Lead,
    /// Where the subject was in the last tick.
    middle: Option<Vec3>,
    /// What was added to that, to make the goal.
    #[visit(skip)]
    added: Option<Vec3>,
    #[visit(skip)]
    pub group: Group,
    #[visit(skip)]
    volumes: Volumes,
    #[visit(skip)]
    landings: Landings,
    #[visit(skip)]
    pub bounds: Bounds,
    #[visit(skip)]
    snapper: Snapper,
    #[visit(skip)]
    pub setup: Option<Setup>,
}

impl Pipeline {
    pub fn snap(&mut self) {
        self.group.clear();
        self.middle = None;
    }

    pub fn place(&mut self, zoom: &mut Zoom, scenery: &Scenery) -> Option<View> {
        let Scenery { frame, tuning, view, .. } = *scenery;
        let (graph, dt) = (&*frame.graph, frame.now.dt);
        let is_cut = self.gather(scenery)?;
        let company = self.group.company();
        let spots = self.group.spots().map(|it| Spot { radius: it.radius * company, ..it });
        let middle = group::middle(spots, view);
        let last = self.middle.replace(middle);
        // A loaded game has no group yet, but goes on from where it was.
        let last = last.filter(|last| {
            !is_cut
                || self.setup.is_none() && (middle - last).norm() < tuning.follow.snap_distance()
        });
        if last.is_none() || !is_usable(self.follow.lag) {
            (self.follow, self.lead) = Default::default();
        }

        let body = hierarchy::whole_of(graph, scenery.target);
        let changes =
            self.volumes.advance(frame, middle, body, angles::of_rotation(view).y, is_cut);
        let (setup, optics, fit) = self.set_up(zoom, scenery, &changes, middle, is_cut);
        let half_height = pose::drawn(graph, scenery.target)
            .and_then(|at| extent::of(graph, scenery.target, at, Vec3::y()))
            .map_or(0.0, |extent| extent.half_height);
        let step = setup.axes.inverse() * (middle - last.unwrap_or(middle));
        let added = self.additions(scenery, &setup, &changes, step, half_height);
        let step = step + added - self.added.replace(added).unwrap_or(added);
        self.follow.advance(tuning, &setup, step, dt);

        let offset = tuning.follow.offset();
        let focus = middle + offset + setup.axes * (added - self.follow.lag);
        let mut eye = setup.onto(focus);
        // A group that is too large for the picture is held as far as it fits.
        for spot in self
            .group
            .spots()
            .map(|it| middle.lerp(&it.point, fit))
            .chain(self.group.spots().last().map(|it| it.point))
        {
            let shift = setup.hold(eye.position, spot, &setup.zones);
            eye.position += shift;
            self.follow.lag -= setup.axes.inverse() * shift;
        }

        let subject = self.group.spots().last()?.point;
        let ground = middle - setup.axes * self.follow.lag - Vec3::y() * half_height;
        self.bounds.measure(graph, scenery.bounds, dt);
        let height = tuning.follow.bounds_give_way.then_some(2.0 * half_height);
        let free = Free { setup: &setup, eye, subject, ground, height };
        eye.position += self.bounds.advance(graph, free, tuning.follow.glide_half_life(), dt);

        self.setup = Some(setup);
        let grid = grid(scenery, &setup, eye.position);
        let framing =
            Framing { subject: middle, frustum: setup.frustum, fence: self.bounds.fence, grid };
        if let Some(grid) = grid {
            eye.position = framing.snapped(grid, eye, &mut self.snapper);
        }
        let (fov, size) = (optics.is_perspective().then_some(optics.fov), optics.size);
        Some(View { fov, size, anchor: subject, is_cut, framing: Some(framing), ..View::from(eye) })
    }

    /// Finds the targets, and says whether the camera is to cut to them.
    fn gather(&mut self, scenery: &Scenery) -> Option<bool> {
        let Scenery { frame, tuning, target: main, others, .. } = *scenery;
        let targets = Targets {
            main,
            others,
            settings: &tuning.group,
            rig: frame.node,
            snap_distance: tuning.follow.snap_distance(),
            glide_half_life: tuning.follow.glide_half_life(),
        };
        let is_cut = self.group.advance(frame.graph, targets, frame.now.dt) == Roll::Jumped;
        if is_cut {
            (self.added, self.landings, self.snapper) = Default::default();
            self.bounds.snap();
        }
        (!self.group.is_empty()).then_some(is_cut)
    }

    /// Zooms. Gives the optics to show, and the share of the group's spread that fits.
    fn set_up(
        &self,
        zoom: &mut Zoom,
        scenery: &Scenery,
        changes: &Changes,
        middle: Vec3,
        is_cut: bool,
    ) -> (Setup, Optics, f32) {
        let Scenery { frame, tuning, view, optics, .. } = *scenery;
        let widened = lerp(1.0, changes.fov_factor.over(1.0), scenery.fov_effects.min(1.0));
        let (frustum, distance, zones) =
            (optics.frustum(widened), tuning.zoom.distance(), tuning.compose.zones());
        let needed = |room: Vec2, radii: f32| {
            let each = self.group.spots().map(|spot| {
                zoom::to_hold(
                    view.inverse() * (spot.point - middle),
                    spot.radius * radii,
                    room,
                    frustum,
                    distance,
                )
            });
            each.fold(0.0, f32::max)
        };
        let filled = zones.anchor.map(|off| (1.0 - off.abs()) * tuning.group.fill());
        let (least, firmness) = (needed(zones.room(), 0.0), self.group.firmness());
        let needs = Needs {
            wanted: needed(filled, self.group.company()).max(least),
            least: least * firmness,
        };
        let of_volumes = (changes.distance.over(distance) / distance).max(0.01);
        let now = (frame.now.dt, frame.now.real_dt);
        let factor = zoom.advance(&tuning.zoom, of_volumes, needs, is_cut, now);

        let axes = follow::axes_of(view);
        // From above, a larger picture must stand further off, or its near edge would be under ground.
        let backs_off = optics.is_perspective() || axes != view && factor > 1.0;
        let optics = optics.with(Some(optics.fov * widened), Some(frustum.size * factor));
        let distance = if backs_off { distance * factor } else { distance };
        (
            Setup { view, axes, frustum: optics.frustum(1.0), distance, zones },
            optics,
            (factor / least).min(firmness),
        )
    }

    /// All that takes the goal off the subject, in metres along the axes.
    fn additions(
        &mut self,
        scenery: &Scenery,
        setup: &Setup,
        changes: &Changes,
        step: Vec3,
        half_height: f32,
    ) -> Vec3 {
        let Scenery { frame, tuning, pointer, .. } = *scenery;
        let mut rise = changes.height.over(0.0);
        if let Some(main) = self.group.spots().last().filter(|_| *tuning.follow.landings) {
            let (probe, half_life) =
                (scenery.own.probe(frame.graph), tuning.follow.glide_half_life());
            rise += self.landings.advance(&probe, main.point, half_height, half_life, frame.now.dt)
                * (1.0 - self.group.company());
        }
        let lean =
            (pointer - setup.zones.anchor).component_mul(&setup.half()) * tuning.lead.cursor();
        // The view's X is to the left.
        let aside = self.lead.advance(&tuning.lead, step.xy())
            + Vec2::new(-lean.x - changes.shoulder.over(0.0), lean.y);
        aside.push(0.0) + setup.axes.inverse() * Vec3::y() * rise
    }
}

fn grid(scenery: &Scenery, setup: &Setup, eye: Vec3) -> Option<Grid> {
    let Scenery { frame, tuning, optics, target, .. } = *scenery;
    let pixels = optics
        .pixels
        .filter(|it| *tuning.pixels.snap && !optics.is_perspective() && it.min() >= 1.0)?;
    let steady = pose::drawn(frame.graph, target).map_or(eye, |Pose { position, .. }| position);
    Some(Grid {
        pixel: 2.0 * setup.frustum.size / pixels.y,
        phase: pixels.map(|it| (it / 2.0).fract()),
        eye,
        steady,
    })
}
