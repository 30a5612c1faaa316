//! The stages of a framing camera's tick, in order.

mod panned;

use super::bounds::{RoomConfiner, UnconfinedView};
use super::follow::{FramingSetup, PlaneFollow};
use super::rooms::Enclosure;
use super::zoom::{FramingZoom, GroupZoom};
use super::{controls::PanInput, pan::ShownView};
use super::{follow, landings::LandingHeight, look_ahead::LookAhead};
use crate::camera::group;
use crate::camera::group::{GroupInput, GroupMotion, TargetGroup};
use crate::camera::state::{FramedView, PixelGrid};
use crate::camera::volume_effects::{VolumeBlender, VolumeEffects};
use crate::engine::lens::LensOverride;
use crate::files::preferences::Preferences;
use crate::math::{
    confiner::Confiner, damping::Spring, is_usable, pixel_snap::PixelSnapper,
    teleport::TeleportDetector,
};
use crate::runtime::prelude::*;
use crate::settings::framing::{FramedTarget, FramingTuning};

/// The cosine of the largest angle at which a view still faces its bounds squarely.
const SQUARE_ON: f32 = 0.999;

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
    pub pan: PanInput,
    pub preferences: Preferences,
}

/// A saved game keeps the subject where it was in the view.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct FramingSolver {
    follow: PlaneFollow,
    lead: LookAhead,
    /// Where the subject was in the last tick.
    middle: Option<Vec3>,
    /// The offset from that to the goal: look-ahead, volumes and landings.
    #[visit(skip)]
    added: Option<Vec3>,
    /// The lean, which is kept apart from the follow.
    #[visit(skip)]
    peek: Vec2,
    /// Of the main target's body. It is kept when that is gone, so that the view doesn't jump.
    #[visit(skip)]
    half_height: f32,
    #[visit(skip)]
    pub group: TargetGroup,
    #[visit(skip)]
    pub volumes: VolumeBlender,
    #[visit(skip)]
    landings: LandingHeight,
    #[visit(skip)]
    pub bounds: RoomConfiner,
    #[visit(skip)]
    snapper: PixelSnapper,
    #[visit(skip)]
    pub setup: Option<FramingSetup>,
    /// The point that was at the anchor in the last tick, and whether a pan had put it there.
    #[visit(skip)]
    focus: Vec3,
    #[visit(skip)]
    is_panned: bool,
    /// The glide from a panned view back to the targets.
    #[visit(skip)]
    rejoin: Spring<3>,
    /// The turn by which the zoom tilts the view.
    #[visit(skip)]
    pub tilt: Quat,
}

impl FramingSolver {
    pub fn snap(&mut self) {
        self.group.clear();
        self.middle = None;
    }

    pub fn shown(&self) -> Option<ShownView> {
        self.setup.map(|setup| ShownView {
            setup,
            eye: setup.onto(self.focus).position,
            focus: self.focus,
        })
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        self.focus += by;
        self.middle.iter_mut().for_each(|middle| *middle += by);
        self.bounds.confiner.iter_mut().for_each(|confiner| confiner.plane.position += by);
        self.group.shift_origin(by);
        self.landings.shift_origin(by);
        self.snapper = PixelSnapper::default();
    }

    pub fn place(&mut self, zoom: &mut FramingZoom, input: &FramingInput) -> Option<CameraState> {
        let FramingInput { tick, tuning, view, .. } = *input;
        let (graph, dt) = (&*tick.graph, tick.input.dt);
        let is_cut = self.gather(input)?;
        let panned =
            self.middle.take_if(|_| std::mem::take(&mut self.is_panned)).map(|_| self.focus);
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

        let (leader, leader_point) = self.group.leader()?;
        if let Some(at) = pose::drawn(graph, leader).filter(|_| is_cut || leader == input.target) {
            self.half_height =
                extent::of(graph, leader, at, Vec3::y()).map_or(0.0, |it| it.half_height);
        }
        let (body, half_height) = (hierarchy::whole_of(graph, leader), self.half_height);
        let effects = self.volumes.advance(tick, middle, body, angles::of_rotation(view).y, is_cut);
        let normal = follow::axes_of(view) * Vec3::z();
        self.bounds.rooms.measure(tick, input.bounds, *tuning.follow.bounds_shape, normal);
        let enclosure = self.bounds.rooms.choose(graph, self.group.spheres(0.0).map(|it| it.point));
        let (setup, lens, fit) =
            self.set_up(zoom, input, &effects, enclosure, middle, is_cut && panned.is_none());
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

        eye.position += self.peek(input, &setup, eye.position, subject, is_cut);

        let ground = middle - setup.axes * self.follow.lag - Vec3::y() * half_height;
        let confiner = enclosure.map(|it| it.confiner(ground, setup.reach()));
        let height = tuning.follow.bounds_give_way.then_some(2.0 * half_height);
        let unconfined =
            UnconfinedView { setup: &setup, eye, subject, leader: (leader, leader_point), height };
        eye.position +=
            self.bounds.advance(confiner, unconfined, tuning.follow.glide_half_life(), dt);

        let step = panned.map(|from| setup.onto(from).position - eye.position);
        let step = step.filter(|step| step.norm() < tuning.follow.snap_distance());
        if is_cut {
            self.rejoin = Spring::default();
            self.rejoin.left = step.unwrap_or_default();
        }
        eye.position += self.rejoin.advance(tuning.follow.glide_half_life(), dt);
        let state = self.finish(input, (setup, lens), eye, middle, subject);
        Some(CameraState { watched: Some(subject), is_cut: is_cut && step.is_none(), ..state })
    }

    /// Snaps a view to the pixels, and remembers it.
    fn finish(
        &mut self,
        input: &FramingInput,
        (setup, lens): (FramingSetup, Lens),
        mut eye: Pose,
        middle: Vec3,
        anchor: Vec3,
    ) -> CameraState {
        self.setup = Some(setup);
        self.focus = eye.position - setup.onto(Vec3::zeros()).position;
        let (grid, confiner) = (grid(input, &setup, eye.position), self.bounds.confiner);
        let framing = FramedView { subject: middle, frustum: setup.frustum, confiner, grid };
        if let Some(grid) = grid {
            eye.position = framing.snapped(grid, eye, &mut self.snapper);
        }
        CameraState {
            lens: lens.as_override(),
            anchor,
            framing: Some(framing),
            ..CameraState::at(eye)
        }
    }

    /// Finds the targets, and says whether the camera is to cut to them.
    fn gather(&mut self, input: &FramingInput) -> Option<bool> {
        let FramingInput { tick, tuning, target: main, others, .. } = *input;
        let targets = GroupInput {
            main,
            others,
            settings: &tuning.group,
            rig: tick.node,
            height: None,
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
        &mut self,
        zoom: &mut FramingZoom,
        input: &FramingInput,
        effects: &VolumeEffects,
        enclosure: Option<Enclosure>,
        middle: Vec3,
        is_cut: bool,
    ) -> (FramingSetup, Lens, f32) {
        let FramingInput { tick, tuning, lens, .. } = *input;
        // The tilt depends on the zoom, so the zoom goes by the last tick's.
        let (axes, view) = (follow::axes_of(input.view), self.tilt * input.view);
        let widened = self.volumes.fov_factor(input.preferences.fov_effects);
        let (frustum, distance, zones) =
            (lens.frustum(widened), tuning.zoom.distance(), tuning.compose.screen_zones());
        let centre = Pose { position: middle, rotation: view };
        let needed = |room: Vec2, radii: f32| {
            group::half_height_to_fit(self.group.spheres(radii), centre, room, frustum)
                / frustum.half(distance).y
        };
        let filled = tuning.group.room_around(zones.anchor);
        let (least, hard_edge_weight) = (needed(zones.room(), 0.0), self.group.hard_edge_weight());
        let unzoomed = FramingSetup { view, axes, frustum, distance, zones };
        let most = enclosure.map_or(f32::INFINITY, |enclosure| {
            let confiner =
                enclosure.confiner(middle - Vec3::y() * self.half_height, unzoomed.reach());
            let room = confiner.room_for(unzoomed.onto(middle), frustum);
            // A tilted view that may cross its bounds does so before it loses a target.
            match is_tilted(&confiner, view) && *tuning.follow.bounds_give_way {
                // Only its middle is confined then.
                true if *tuning.pan.enabled || self.is_panned => f32::INFINITY,
                true => room.max(least),
                false => room,
            }
        });
        let needs = GroupZoom {
            most,
            wanted: needed(filled, self.group.plurality()).max(least),
            least: least * hard_edge_weight,
        };
        let of_volumes =
            (effects.distance.over(distance) / distance).max(0.01) * input.preferences.distance;
        let now = (tick.input.dt, tick.input.real_dt);
        let factor = zoom.advance(&tuning.zoom, of_volumes, needs, is_cut, now);

        let is_from_above = axes != input.view;
        self.tilt = follow::tilt(input.view, tuning.zoom.tilt_at(factor));
        let view = self.tilt * input.view;

        // From above, a larger view must stand further off, or its near edge would be under ground.
        let backs_off = lens.is_perspective() || is_from_above && factor > 1.0;
        let (fov, size) = (Some(lens.fov * widened), Some(frustum.size * factor));
        let lens = lens.with(LensOverride { fov, size, max_horizontal_fov: None });
        let distance = if backs_off { distance * factor } else { distance };
        (
            FramingSetup { view, axes, frustum: lens.frustum(1.0), distance, zones },
            lens,
            (factor / least).min(hard_edge_weight),
        )
    }

    /// The offset from the subject to the goal, in metres along the axes: look-ahead, volumes
    /// and landings.
    fn additions(
        &mut self,
        input: &FramingInput,
        setup: &FramingSetup,
        effects: &VolumeEffects,
        step: Vec3,
        half_height: f32,
    ) -> Vec3 {
        let FramingInput { tick, tuning, .. } = *input;
        let mut rise = effects.height.over(0.0);
        if let Some(main) = self.group.spheres(0.0).last().filter(|_| *tuning.follow.landings) {
            let (probe, half_life) =
                (input.ignore_set.probe(tick.graph), tuning.follow.glide_half_life());
            rise +=
                self.landings.advance(&probe, main.point, half_height, half_life, tick.input.dt)
                    * (1.0 - self.group.plurality());
        }
        let aside =
            self.lead.advance(&tuning.lead, step.xy()) - Vec2::x() * effects.shoulder.over(0.0);
        aside.push(0.0) + setup.axes.inverse() * Vec3::y() * rise
    }

    /// The move of the eye for a lean that bypasses the dead zone. It keeps the subject in the soft zone.
    fn peek(
        &mut self,
        input: &FramingInput,
        setup: &FramingSetup,
        eye: Vec3,
        subject: Vec3,
        is_cut: bool,
    ) -> Vec3 {
        let FramingInput { tick, tuning, .. } = *input;
        let goal = lean(input, setup);
        let half_lives = tuning.compose.half_lives() * f32::from(!is_cut);
        self.peek = Vec2::from_fn(|axis, _| {
            Damping::new(half_lives[axis], tick.input.dt).approach(self.peek[axis], goal[axis])
        });
        let peek = setup.axes * self.peek.push(0.0);
        if self.peek == Vec2::zeros() {
            peek
        } else {
            peek + setup.hold(eye + peek, subject, &setup.zones)
        }
    }
}

fn is_tilted(confiner: &Confiner, view: Quat) -> bool {
    confiner.plane.forward().dot(&(view * Vec3::z())).abs() < SQUARE_ON
}

/// Metres along the axes, towards the cursor or the position that a call has set.
fn lean(input: &FramingInput, setup: &FramingSetup) -> Vec2 {
    let lean = input.lean_point.component_mul(&setup.half()) * input.tuning.lead.cursor();
    // The view's X is to the left.
    Vec2::new(-lean.x, lean.y)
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
