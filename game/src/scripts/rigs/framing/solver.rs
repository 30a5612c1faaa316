//! The stages of a framing camera's tick, in order.

use super::bounds::{RoomConfiner, UnconfinedView};
use super::follow::{FramingSetup, PlaneFollow};
use super::zoom::{FramingZoom, GroupZoom};
use super::{follow, landings::LandingHeight, look_ahead::LookAhead};
use crate::camera::group;
use crate::camera::group::{GroupInput, GroupMotion, TargetGroup};
use crate::camera::state::{FramedView, PixelGrid};
use crate::camera::volume_effects::{VolumeBlender, VolumeEffects};
use crate::engine::lens::LensOverride;
use crate::math::{is_usable, pixel_snap::PixelSnapper, teleport::TeleportDetector};
use crate::runtime::prelude::*;
use crate::settings::framing::{FramedTarget, FramingTuning};

/// What a framing camera reads from the scene in one tick.
pub(super) struct FramingInput<'a, 'b> {
    pub tick: &'a TickContext<'b>,
    pub tuning: &'a FramingTuning,
    pub target: NodeHandle,
    pub others: &'a [FramedTarget],
    pub bounds: &'a [NodeHandle],
    pub ignore_set: &'a IgnoreSet,
    pub view: Quat,
    pub lens: Lens,
    /// The place in the view to lean towards.
    pub lean_point: Vec2,
    /// The player's `fov_effects` preference.
    pub fov_effects: f32,
}

/// A saved game keeps the subject where it was in the view.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct FramingSolver {
    follow: PlaneFollow,
    lead: LookAhead,
    /// Where the subject was in the last tick.
    middle: Option<Vec3>,
    /// The offset from that to the goal: look-ahead, lean and landings.
    #[visit(skip)]
    added: Option<Vec3>,
    #[visit(skip)]
    pub group: TargetGroup,
    #[visit(skip)]
    volumes: VolumeBlender,
    #[visit(skip)]
    landings: LandingHeight,
    #[visit(skip)]
    pub bounds: RoomConfiner,
    #[visit(skip)]
    snapper: PixelSnapper,
    #[visit(skip)]
    pub setup: Option<FramingSetup>,
}

impl FramingSolver {
    pub fn snap(&mut self) {
        self.group.clear();
        self.middle = None;
    }

    pub fn place(&mut self, zoom: &mut FramingZoom, input: &FramingInput) -> Option<CameraState> {
        let FramingInput { tick, tuning, view, .. } = *input;
        let (graph, dt) = (&*tick.graph, tick.input.dt);
        let is_cut = self.gather(input)?;
        let middle = group::middle(self.group.spheres(self.group.plurality()), view);
        let last = self.middle.replace(middle);
        // A loaded game has no group yet, but goes on from where it was.
        let last = last.filter(|last| {
            let snap_distance = tuning.follow.snap_distance();
            !is_cut
                || self.setup.is_none()
                    && !TeleportDetector::default().check(middle - last, snap_distance, dt)
        });
        if last.is_none() || !is_usable(self.follow.lag) {
            (self.follow, self.lead) = Default::default();
        }

        let body = hierarchy::whole_of(graph, input.target);
        let effects = self.volumes.advance(tick, middle, body, angles::of_rotation(view).y, is_cut);
        let (setup, lens, fit) = self.set_up(zoom, input, &effects, middle, is_cut);
        let half_height = pose::drawn(graph, input.target)
            .and_then(|at| extent::of(graph, input.target, at, Vec3::y()))
            .map_or(0.0, |extent| extent.half_height);
        let step = setup.axes.inverse() * (middle - last.unwrap_or(middle));
        let added = self.additions(input, &setup, &effects, step, half_height);
        let step = step + added - self.added.replace(added).unwrap_or(added);
        self.follow.advance(tuning, &setup, step, dt);

        let offset = tuning.follow.offset();
        let focus = middle + offset + setup.axes * (added - self.follow.lag);
        let mut eye = setup.onto(focus);
        // A group that is too large for the view is held as far as it fits.
        let subject = self.group.spheres(0.0).last()?.point;
        for sphere in self.group.spheres(0.0).map(|it| middle.lerp(&it.point, fit)).chain([subject])
        {
            let shift = setup.hold(eye.position, sphere, &setup.zones);
            eye.position += shift;
            self.follow.lag -= setup.axes.inverse() * shift;
        }

        let ground = middle - setup.axes * self.follow.lag - Vec3::y() * half_height;
        self.bounds.measure(graph, input.bounds, dt);
        let height = tuning.follow.bounds_give_way.then_some(2.0 * half_height);
        let unconfined = UnconfinedView { setup: &setup, eye, subject, ground, height };
        eye.position += self.bounds.advance(graph, unconfined, tuning.follow.glide_half_life(), dt);

        self.setup = Some(setup);
        let grid = grid(input, &setup, eye.position);
        let framing = FramedView {
            subject: middle,
            frustum: setup.frustum,
            confiner: self.bounds.confiner,
            grid,
        };
        if let Some(grid) = grid {
            eye.position = framing.snapped(grid, eye, &mut self.snapper);
        }
        let (lens, framing) = (lens.as_override(), Some(framing));
        Some(CameraState { lens, anchor: subject, is_cut, framing, ..CameraState::at(eye) })
    }

    /// Finds the targets, and says whether the camera is to cut to them.
    fn gather(&mut self, input: &FramingInput) -> Option<bool> {
        let FramingInput { tick, tuning, target: main, others, .. } = *input;
        let targets = GroupInput {
            main,
            others,
            settings: &tuning.group,
            rig: tick.node,
            snap_distance: tuning.follow.snap_distance(),
            glide_half_life: tuning.follow.glide_half_life(),
        };
        let is_cut =
            self.group.advance(tick.graph, targets, tick.input.dt) == GroupMotion::Teleported;
        if is_cut {
            (self.added, self.landings, self.snapper) = Default::default();
            self.bounds.snap();
        }
        (!self.group.is_empty()).then_some(is_cut)
    }

    /// Zooms. Returns the lens to show, and the fraction of the group's spread that fits.
    fn set_up(
        &self,
        zoom: &mut FramingZoom,
        input: &FramingInput,
        effects: &VolumeEffects,
        middle: Vec3,
        is_cut: bool,
    ) -> (FramingSetup, Lens, f32) {
        let FramingInput { tick, tuning, view, lens, .. } = *input;
        let widened = lerp(1.0, effects.fov_factor.over(1.0), input.fov_effects.min(1.0));
        let (frustum, distance, zones) =
            (lens.frustum(widened), tuning.zoom.distance(), tuning.compose.screen_zones());
        let centre = Pose { position: middle, rotation: view };
        let needed = |room: Vec2, radii: f32| {
            group::half_height_to_fit(self.group.spheres(radii), centre, room, frustum)
                / frustum.half(distance).y
        };
        let filled = tuning.group.room_around(zones.anchor);
        let (least, hard_edge_weight) = (needed(zones.room(), 0.0), self.group.hard_edge_weight());
        let needs = GroupZoom {
            wanted: needed(filled, self.group.plurality()).max(least),
            least: least * hard_edge_weight,
        };
        let of_volumes = (effects.distance.over(distance) / distance).max(0.01);
        let now = (tick.input.dt, tick.input.real_dt);
        let factor = zoom.advance(&tuning.zoom, of_volumes, needs, is_cut, now);

        let axes = follow::axes_of(view);
        // From above, a larger view must stand further off, or its near edge would be under ground.
        let backs_off = lens.is_perspective() || axes != view && factor > 1.0;
        let (fov, size) = (Some(lens.fov * widened), Some(frustum.size * factor));
        let lens = lens.with(LensOverride { fov, size });
        let distance = if backs_off { distance * factor } else { distance };
        (
            FramingSetup { view, axes, frustum: lens.frustum(1.0), distance, zones },
            lens,
            (factor / least).min(hard_edge_weight),
        )
    }

    /// The offset from the subject to the goal, in metres along the axes: look-ahead, lean, volumes
    /// and landings.
    fn additions(
        &mut self,
        input: &FramingInput,
        setup: &FramingSetup,
        effects: &VolumeEffects,
        step: Vec3,
        half_height: f32,
    ) -> Vec3 {
        let FramingInput { tick, tuning, lean_point, .. } = *input;
        let mut rise = effects.height.over(0.0);
        if let Some(main) = self.group.spheres(0.0).last().filter(|_| *tuning.follow.landings) {
            let (probe, half_life) =
                (input.ignore_set.probe(tick.graph), tuning.follow.glide_half_life());
            rise +=
                self.landings.advance(&probe, main.point, half_height, half_life, tick.input.dt)
                    * (1.0 - self.group.plurality());
        }
        let lean =
            (lean_point - setup.zones.anchor).component_mul(&setup.half()) * tuning.lead.cursor();
        // The view's X is to the left.
        let aside = self.lead.advance(&tuning.lead, step.xy())
            + Vec2::new(-lean.x - effects.shoulder.over(0.0), lean.y);
        aside.push(0.0) + setup.axes.inverse() * Vec3::y() * rise
    }
}

fn grid(input: &FramingInput, setup: &FramingSetup, eye: Vec3) -> Option<PixelGrid> {
    let FramingInput { tick, tuning, lens, target, .. } = *input;
    let pixels = lens
        .pixels
        .filter(|it| *tuning.pixels.snap && !lens.is_perspective() && it.min() >= 1.0)?;
    let steady = pose::drawn(tick.graph, target).map_or(eye, |Pose { position, .. }| position);
    Some(PixelGrid {
        pixel: 2.0 * setup.frustum.size / pixels.y,
        phase: pixels.map(|it| (it / 2.0).fract()),
        eye,
        steady,
    })
}
