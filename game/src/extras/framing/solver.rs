//! A framing camera's tick: find the subject → volumes, rooms and zoom → move the view → confine it →
//! snap it to the pixels. Only the move differs between following targets and being panned.

use super::bounds::{RoomConfiner, UnconfinedView};
use super::follow::{self, FramingSetup, PlaneFollow};
use super::lead::{LandingHeight, LookAhead};
use super::pan::{FramingPan, ShownView};
use super::zoom::{FramingZoom, GroupZoom};
use super::{controls::PanInput, rooms::Enclosure, settings::FramingTuning};
use crate::extras::group::{self, GroupInput, GroupMotion, TargetGroup};
use crate::math::{confiner::Confiner, frustum::Frustum, pixel_snap::PixelSnapper};
use crate::view::settings::FramedTarget;
use crate::view::state::{FramedView, PixelGrid};
use crate::view::volumes::{VolumeBlender, VolumeEffects};
use crate::{engine::lens::LensOverride, physics::region, prelude::*};

/// The cosine of the largest angle at which a view still faces its bounds squarely.
const SQUARE_ON: f32 = 0.999;

/// What a framing camera reads from the scene in one tick.
pub(super) struct FramingInput<'a, 'b> {
    pub tick: &'a TickContext<'b>,
    pub tuning: &'a FramingTuning,
    pub target: NodeHandle,
    pub others: &'a [FramedTarget],
    pub bounds: &'a [NodeHandle],
    pub eye_bounds: NodeHandle,
    pub ignore_set: &'a IgnoreSet,
    pub view: Quat,
    pub lens: Lens,
    /// The place in the view to lean towards.
    pub lean_point: Vec2,
    pub pan: PanInput,
    pub preferences: Preferences,
}

impl FramingInput<'_, '_> {
    fn ground(&self) -> Probe<'_> {
        self.ignore_set.ground_probe(self.tick.graph, self.tuning.pan.ground_groups.0)
    }
}

/// What the view is to be centred on in one tick.
#[derive(Clone, Copy)]
struct FramedSubject {
    middle: Vec3,
    /// Whom volumes go by. A pan has none.
    body: NodeHandle,
    is_cut: bool,
    source: SubjectSource,
}

#[derive(Clone, Copy)]
enum SubjectSource {
    Targets(FollowedTargets),
    Pan,
}

#[derive(Clone, Copy)]
struct FollowedTargets {
    /// The move of their middle since the last tick.
    step: Vec3,
    /// Where the main one is.
    main: Vec3,
    /// The main one, or another once that is gone, and where it is.
    leader: (NodeHandle, Vec3),
    /// Where the view was centred, if it was panned until this tick.
    panned_from: Option<Vec3>,
}

/// The subject's volumes and rooms, and the view that the zoom makes of them.
struct FramingSurroundings {
    volumes: VolumeEffects,
    enclosure: Option<Enclosure>,
    setup: FramingSetup,
    lens: Lens,
    /// The fraction of the group's spread that fits.
    fit: f32,
}

/// A saved game keeps the subject where it was in the view.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct FramingSolver {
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
    was_panned: bool,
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

    pub(super) fn shown(&self) -> Option<ShownView> {
        self.setup.map(|setup| ShownView {
            setup,
            eye: setup.onto(self.focus).position,
            focus: self.focus,
        })
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        self.focus += by;
        if let Some(middle) = &mut self.middle {
            *middle += by;
        }
        if let Some(confiner) = &mut self.bounds.confiner {
            confiner.plane.position += by;
        }
        self.group.shift_origin(by);
        self.landings.shift_origin(by);
        self.snapper = PixelSnapper::default();
    }

    pub(super) fn solve(
        &mut self,
        zoom: &mut FramingZoom,
        pan: &mut FramingPan,
        input: &FramingInput,
    ) -> Option<CameraState> {
        let subject = match pan.focus.point() {
            Some(point) => self.start_panned_tick(input, pan, point),
            None => self.find_targets(input)?,
        };
        let surroundings = self.measure(zoom, input, &subject);
        let (eye, is_cut) = match subject.source {
            SubjectSource::Targets(targets) => {
                self.follow_targets(input, &subject, targets, &surroundings)
            }
            SubjectSource::Pan => {
                (self.follow_pan(input, &subject, pan, zoom, &surroundings), subject.is_cut)
            }
        };
        let state = self.finish(input, &surroundings, eye, subject);
        Some(CameraState { is_cut, ..state })
    }

    fn start_panned_tick(
        &mut self,
        input: &FramingInput,
        pan: &mut FramingPan,
        point: Vec3,
    ) -> FramedSubject {
        let is_cut = self.middle.is_none() || self.setup.is_none();
        if is_cut {
            self.bounds.snap();
        }
        self.middle = Some(point);
        self.was_panned = true;
        self.group.clear();
        self.half_height = 0.0;
        if let Some(seen) = self.shown() {
            pan.take_hold(&input.pan, &seen, &input.ground());
            pan.turn_by(follow::axes_of(input.view) * seen.setup.axes.inverse());
        }
        FramedSubject { middle: point, body: NodeHandle::NONE, is_cut, source: SubjectSource::Pan }
    }

    /// `None` if there are none.
    fn find_targets(&mut self, input: &FramingInput) -> Option<FramedSubject> {
        let graph = &*input.tick.graph;
        let is_cut = self.gather(input)?;
        let mut panned_from = None;
        if self.was_panned && self.middle.is_some() {
            panned_from = Some(self.focus);
            self.middle = None;
            self.was_panned = false;
        }

        let middle = group::middle(self.group.spheres(self.group.plurality()), input.view);
        // A loaded game has no group yet, but goes on from where it was.
        let snap_distance = input.tuning.follow.snap_distance();
        let has_jumped = |last: Vec3| {
            TeleportDetector::default().check(middle - last, snap_distance, input.tick.time.dt)
        };
        let last = self.middle.filter(|last| !is_cut || self.setup.is_none() && !has_jumped(*last));
        self.middle = Some(middle);
        if last.is_none() || !is_usable(self.follow.lag) {
            self.follow = PlaneFollow::default();
            self.lead = LookAhead::default();
        }

        let leader = self.group.leader()?;
        let (leader_node, _) = leader;
        if let (true, Some(at)) =
            (is_cut || leader_node == input.target, pose::drawn(graph, leader_node))
        {
            self.half_height =
                extent::of(graph, leader_node, at, Vec3::y()).map_or(0.0, |it| it.half_height);
        }
        let targets = FollowedTargets {
            step: middle - last.unwrap_or(middle),
            main: self.group.spheres(0.0).last()?.point,
            leader,
            panned_from,
        };
        let body = hierarchy::whole_of(graph, leader_node);
        Some(FramedSubject { middle, body, is_cut, source: SubjectSource::Targets(targets) })
    }

    /// Finds the volumes and the rooms that the subject is in, and zooms by them.
    fn measure(
        &mut self,
        zoom: &mut FramingZoom,
        input: &FramingInput,
        subject: &FramedSubject,
    ) -> FramingSurroundings {
        let FramingInput { tick, tuning, view, .. } = *input;
        let pitch = angles::of_rotation(view).y;
        let volumes =
            self.volumes.advance(tick, subject.middle, subject.body, pitch, subject.is_cut);
        let normal = follow::axes_of(view) * Vec3::z();
        let rooms = &mut self.bounds.rooms;
        rooms.measure(tick, input.bounds, *tuning.follow.bounds_shape, normal);
        let (enclosure, is_zoom_cut) = match subject.source {
            SubjectSource::Pan => {
                (rooms.choose(tick.graph, [subject.middle].into_iter()), subject.is_cut)
            }
            SubjectSource::Targets(targets) => {
                let points = self.group.spheres(0.0).map(|it| it.point);
                // On the way back from a pan, the zoom glides too.
                (rooms.choose(tick.graph, points), subject.is_cut && targets.panned_from.is_none())
            }
        };
        let (setup, lens, fit) =
            self.set_up(zoom, input, &volumes, enclosure, subject.middle, is_zoom_cut);
        FramingSurroundings { volumes, enclosure, setup, lens, fit }
    }

    /// Returns the eye, and whether it has cut.
    fn follow_targets(
        &mut self,
        input: &FramingInput,
        subject: &FramedSubject,
        targets: FollowedTargets,
        surroundings: &FramingSurroundings,
    ) -> (Pose, bool) {
        let FramingSurroundings { setup, enclosure, .. } = surroundings;
        let settings = &input.tuning.follow;
        let mut eye = self.compose(input, subject.middle, targets, surroundings);
        eye.position += self.peek(input, setup, eye.position, targets.main, subject.is_cut);

        let ground = subject.middle - setup.axes * self.follow.lag - Vec3::y() * self.half_height;
        let confiner = enclosure.map(|it| it.confiner(ground, setup.reach()));
        let height = settings.bounds_give_way.then_some(2.0 * self.half_height);
        let unconfined =
            UnconfinedView { setup, eye, subject: targets.main, leader: targets.leader, height };
        eye.position += self.bounds.advance(
            confiner,
            unconfined,
            settings.glide_half_life(),
            input.tick.time.dt,
        );

        // From a pan that is near enough, it glides back and doesn't cut.
        let to_pan = targets.panned_from.map(|from| setup.onto(from).position - eye.position);
        let to_pan = to_pan.filter(|way| way.norm() < settings.snap_distance());
        if subject.is_cut {
            self.rejoin = Spring::default();
            self.rejoin.left = to_pan.unwrap_or_default();
        }
        eye.position += self.rejoin.advance(settings.glide_half_life(), input.tick.time.dt);
        (eye, subject.is_cut && to_pan.is_none())
    }

    /// Follows the targets by the dead zone, and holds them inside the soft zone.
    fn compose(
        &mut self,
        input: &FramingInput,
        middle: Vec3,
        targets: FollowedTargets,
        surroundings: &FramingSurroundings,
    ) -> Pose {
        let FramingSurroundings { setup, volumes, fit, .. } = surroundings;
        let step = setup.axes.inverse() * targets.step;
        let added = self.additions(input, setup, volumes, step, self.half_height);
        let last_added = self.added.unwrap_or(added);
        self.added = Some(added);
        self.follow.advance(input.tuning, setup, step + added - last_added, input.tick.time.dt);

        let focus = middle + input.tuning.follow.offset() + setup.axes * (added - self.follow.lag);
        let mut eye = setup.onto(focus);
        // A group that is too large for the view is held as far as it fits.
        let members = self.group.spheres(0.0).map(|it| middle.lerp(&it.point, *fit));
        for point in members.chain([targets.main]) {
            let shift = setup.hold(eye.position, point, &setup.zones);
            eye.position += shift;
            self.follow.lag -= setup.axes.inverse() * shift;
        }
        eye
    }

    /// Moves the focus as the player pans it, and returns the eye.
    fn follow_pan(
        &mut self,
        input: &FramingInput,
        subject: &FramedSubject,
        pan: &mut FramingPan,
        zoom: &FramingZoom,
        surroundings: &FramingSurroundings,
    ) -> Pose {
        let FramingSurroundings { setup, enclosure, .. } = surroundings;
        let tuning = input.tuning;
        let dt = input.tick.time.real_dt;
        let focus = pan.travel(
            subject.middle,
            &tuning.pan,
            &input.pan,
            (setup, &input.ground()),
            (dt, subject.is_cut),
        );
        let focus = pan.hold(focus, &input.pan, setup, dt);

        // The edges of a tilted view could never reach the corners of its bounds, so only its middle
        // is confined.
        let confiner = enclosure.map(|it| it.confiner(focus, setup.reach()));
        let mut confined = *setup;
        if *tuning.follow.bounds_give_way && confiner.is_some_and(|it| is_tilted(&it, setup.view)) {
            confined.frustum = Frustum { size: 0.0, slope: 0.0, ..setup.frustum };
        }
        let unconfined = UnconfinedView {
            setup: &confined,
            eye: confined.onto(focus),
            subject: focus,
            leader: (NodeHandle::NONE, focus),
            height: None,
        };
        let mut shift =
            self.bounds.advance(confiner, unconfined, tuning.follow.glide_half_life(), dt);
        // The shared stages would hold the eye in its bounds, while the focus ran on without it.
        let eye = setup.onto(focus + shift).position;
        if let Some(inside) = region::nearest_point(input.tick.graph, input.eye_bounds, eye) {
            shift += project_on_plane(inside - eye, setup.normal());
        }
        pan.finish(focus, shift - self.bounds.glide.left, zoom.is_easing());
        setup.onto(focus + shift)
    }

    /// Snaps a view to the pixels, and remembers it.
    fn finish(
        &mut self,
        input: &FramingInput,
        surroundings: &FramingSurroundings,
        mut eye: Pose,
        subject: FramedSubject,
    ) -> CameraState {
        let FramingSurroundings { setup, lens, .. } = *surroundings;
        self.setup = Some(setup);
        self.focus = eye.position - setup.onto(Vec3::zeros()).position;
        let (middle, watched) = match subject.source {
            SubjectSource::Targets(targets) => (subject.middle, Some(targets.main)),
            SubjectSource::Pan => (self.focus, None),
        };
        let grid = grid(input, &setup, eye.position);
        let confiner = self.bounds.confiner;
        let framing = FramedView { subject: middle, frustum: setup.frustum, confiner, grid };
        if let Some(grid) = grid {
            eye.position = framing.snapped(grid, eye, &mut self.snapper);
        }
        CameraState {
            lens: lens.as_override(),
            anchor: watched.unwrap_or(middle),
            watched,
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
            height: None,
            snap_distance: tuning.follow.snap_distance(),
            glide_half_life: tuning.follow.glide_half_life(),
        };
        let is_cut =
            self.group.advance(tick.graph, targets, tick.time.dt) == GroupMotion::Teleported;
        if is_cut {
            self.added = None;
            self.landings = Default::default();
            self.snapper = Default::default();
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
        let axes = follow::axes_of(input.view);
        let view = self.tilt * input.view;
        let widened = self.volumes.fov_factor(input.preferences.fov_effects);
        let frustum = lens.frustum(widened);
        let distance = tuning.zoom.distance();
        let zones = tuning.compose.screen_zones();
        let centre = Pose { position: middle, rotation: view };
        let needed = |room: Vec2, radii: f32| {
            group::half_height_to_fit(self.group.spheres(radii), centre, room, frustum)
                / frustum.half(distance).y
        };
        let filled = tuning.group.room_around(zones.anchor);
        let least = needed(zones.room(), 0.0);
        let hard_edge_weight = self.group.hard_edge_weight();
        let unzoomed = FramingSetup { view, axes, frustum, distance, zones };
        let most = enclosure.map_or(f32::INFINITY, |enclosure| {
            let confiner =
                enclosure.confiner(middle - Vec3::y() * self.half_height, unzoomed.reach());
            let room = confiner.room_for(unzoomed.onto(middle), frustum);
            // A tilted view that may cross its bounds does so before it loses a target.
            match is_tilted(&confiner, view) && *tuning.follow.bounds_give_way {
                // Only its middle is confined then.
                true if *tuning.pan.enabled || self.was_panned => f32::INFINITY,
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
        let factor = zoom.advance(&tuning.zoom, of_volumes, needs, is_cut, tick.time);

        let is_from_above = axes != input.view;
        self.tilt = follow::tilt(input.view, tuning.zoom.tilt_at(factor));
        let view = self.tilt * input.view;

        // From above, a larger view must stand further off, or its near edge would be under ground.
        let backs_off = lens.is_perspective() || is_from_above && factor > 1.0;
        let fov = Some(lens.fov * widened);
        let size = Some(frustum.size * factor);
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
            let probe = input.ignore_set.probe(tick.graph);
            let half_life = tuning.follow.glide_half_life();
            rise += self.landings.advance(&probe, main.point, half_height, half_life, tick.time.dt)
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
        let half_lives = if is_cut { Vec2::zeros() } else { tuning.compose.half_lives() };
        self.peek = Vec2::from_fn(|axis, _| {
            Damping::new(half_lives[axis], tick.time.dt).approach(self.peek[axis], goal[axis])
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
