//! Finds a dialogue's shot the nearest place that shows its faces, and holds it there while it does.

use super::staging::{flaw, StagedScene};
use crate::physics::{collide_and_slide, region};
use crate::{math::angles::wrap, prelude::*, view::settings::ShotCollisionSettings};

/// The departures that are tried: degrees round the speakers, degrees up, and multiples of the distance.
const TURN_STEP: f32 = 6.0;
const TILTS: [f32; 5] = [0.0, 10.0, -10.0, 25.0, 45.0];
const REACHES: [f32; 12] = [1.0, 0.85, 0.7, 0.58, 0.47, 0.38, 0.3, 0.23, 0.17, 0.12, 1.3, 1.7];

/// What they count for, against the picture's flaws: for each degree, and each factor of e.
const TURN_COST: f32 = 1.0 / 30.0;
const TILT_COST: f32 = 1.0 / 20.0;
const REACH_COST: f32 = 1.5;
const CROSSING_COST: f32 = 6.0;
/// For each of the coming moments in which a place won't show the faces of speakers who walk.
const SOON_UNSEEN_COST: f32 = 8.0;
/// Those moments, in seconds from now.
const FORESIGHT: [f32; 3] = [0.5, 1.0, 2.0];

/// Seconds until it looks again, when it found nowhere better.
const RETRY_TIME: f32 = 2.0;
/// In distances of the shot: it glides to a place that is nearer than this, as a cut would look like a
/// jump.
const LONGEST_GLIDE: f32 = 0.5;
/// A sweep is thinner than the clearance that a place was chosen with, so that it starts clear.
const THINNER: f32 = 1.0 - collide_and_slide::SKIN;

/// How a place differs from the one in the open. It goes with the speakers as they move.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Departure {
    turn: f32,
    tilt: f32,
    reach: f32,
}

impl Departure {
    const NONE: Self = Self { turn: 0.0, tilt: 0.0, reach: 1.0 };

    /// The smallest turns come first, so that a good place is found early and rules out the rest.
    fn all() -> impl Iterator<Item = Self> {
        let steps = (180.0 / TURN_STEP) as i32;
        let turns = (0..2 * steps).map(|it| if it % 2 == 0 { -it / 2 } else { it / 2 + 1 });
        turns.flat_map(|turn| {
            let turn = turn as f32 * TURN_STEP;
            TILTS.into_iter().flat_map(move |tilt| REACHES.map(|reach| Self { turn, tilt, reach }))
        })
    }

    fn offset(self, scene: &StagedScene) -> Vec3 {
        if self == Self::NONE {
            return scene.ideal_offset;
        }
        let angles = angles::of_direction(scene.ideal_offset) + Vec2::new(self.turn, -self.tilt);
        angles::rotation(angles) * Vec3::z() * scene.ideal_offset.norm() * self.reach
    }

    /// The same place across the line counts as no turn, but as a crossing.
    fn cost(self, scene: &StagedScene) -> f32 {
        let yaw = |direction: Vec3| angles::of_direction(direction).x;
        let ideal = wrap(yaw(scene.ideal_offset) - yaw(scene.gaze));
        let turned = wrap(ideal + self.turn);
        let has_crossed =
            self.turn != 0.0 && turned * wrap(yaw(scene.side) - yaw(scene.gaze)) <= 0.0;
        (turned.abs() - ideal.abs()).abs() * TURN_COST
            + self.tilt.abs() * TILT_COST
            + self.reach.ln().abs() * REACH_COST
            + if has_crossed { CROSSING_COST } else { 0.0 }
    }
}

/// Where a shot stands in this tick.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub eye: Vec3,
    /// Whether that is not where it would stand in the open.
    pub is_displaced: bool,
    pub is_cut: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placement(Option<HeldPlace>);

#[derive(Clone, Copy, Debug)]
struct HeldPlace {
    speakers: [NodeHandle; 2],
    departure: Departure,
    /// Where that put it in the last tick, and where it was shown.
    wanted: Vec3,
    eye: Vec3,
    glide: Spring<3>,
    /// What it looked at in the last tick, and how fast that moves.
    centre: Vec3,
    velocity: Vec3,
    /// Seconds for which the picture has had a flaw.
    flawed_time: f32,
}

#[derive(Clone, Copy)]
pub(super) struct PlacementInput<'a> {
    pub scene: &'a StagedScene<'a>,
    pub settings: &'a ShotCollisionSettings,
    pub eye_bounds: NodeHandle,
}

impl PlacementInput<'_> {
    fn eye(&self, departure: Departure) -> Vec3 {
        let eye = self.scene.centre + departure.offset(self.scene);
        region::nearest_point(self.scene.probe.graph, self.eye_bounds, eye).unwrap_or(eye)
    }

    /// What it counts for that a place will soon lose the faces, if the speakers walk on.
    fn future_cost(&self, eye: Vec3, velocity: Vec3) -> f32 {
        if velocity == Vec3::zeros() {
            return 0.0;
        }
        let is_unseen = |travel: &Vec3| {
            let scene = self.scene.moved_by(*travel);
            let eye = eye + travel;
            !scene.is_in_open(eye) || scene.flaws(eye, flaw::FACE_UNSEEN) >= flaw::FACE_UNSEEN
        };
        let travels = FORESIGHT.into_iter().map(|seconds| velocity * seconds);
        travels.filter(is_unseen).count() as f32 * SOON_UNSEEN_COST
    }

    /// The best place, and its flaws. There is none where the speakers have no room at all.
    fn search(&self, velocity: Vec3) -> Option<(Departure, f32)> {
        let mut best = None;
        let mut least_cost = f32::INFINITY;
        for departure in Departure::all() {
            let cost = departure.cost(self.scene);
            if cost >= least_cost {
                continue;
            }
            let eye = self.eye(departure);
            if !self.scene.is_in_open(eye) {
                continue;
            }
            let flaws = self.scene.flaws(eye, least_cost - cost);
            if cost + flaws >= least_cost {
                continue;
            }
            let total = cost + flaws + self.future_cost(eye, velocity);
            if total < least_cost {
                least_cost = total;
                best = Some((departure, flaws));
            }
            if least_cost == 0.0 {
                break;
            }
        }
        best
    }

    fn hold(&self, departure: Departure) -> HeldPlace {
        let speakers = [self.scene.subject.node, self.scene.other.node];
        let eye = self.eye(departure);
        HeldPlace {
            speakers,
            departure,
            wanted: eye,
            eye,
            glide: Spring::default(),
            centre: self.scene.centre,
            velocity: Vec3::zeros(),
            flawed_time: 0.0,
        }
    }

    fn first_place(&self) -> HeldPlace {
        if let Some((departure, _)) = self.search(Vec3::zeros()) {
            return self.hold(departure);
        }
        let StagedScene { probe, subject, clearance, .. } = self.scene;
        let held = self.hold(Departure::NONE);
        let fraction = probe.clear_fraction(subject.face, held.eye, *clearance);
        HeldPlace { eye: subject.face.lerp(&held.eye, fraction), flawed_time: -RETRY_TIME, ..held }
    }
}

impl Placement {
    pub(super) fn advance(&mut self, input: PlacementInput, dt: f32) -> Placed {
        if !input.scene.lens.is_perspective() {
            return Placed { eye: input.eye(Departure::NONE), is_displaced: false, is_cut: false };
        }
        let followed = self.0.and_then(|held| held.follow(input, dt));
        let mut is_cut = self.0.is_some() && followed.is_none();
        let mut held = followed.unwrap_or_else(|| input.first_place());
        if followed.is_some() {
            is_cut = held.leave_if_flawed(input, dt);
        }
        self.0 = Some(held);
        Placed { eye: held.eye, is_displaced: held.departure != Departure::NONE, is_cut }
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        if let Some(held) = &mut self.0 {
            held.wanted += by;
            held.eye += by;
            held.centre += by;
        }
    }
}

impl HeldPlace {
    /// Goes with the speakers, and slides along any wall. `None` if they have jumped or been replaced,
    /// or the eye is trapped.
    fn follow(mut self, input: PlacementInput, dt: f32) -> Option<Self> {
        let StagedScene { subject, other, probe, clearance, .. } = input.scene;
        let wanted = input.eye(self.departure);
        let has_jumped = (wanted - self.wanted).norm() > subject.height.max(other.height) / 2.0;
        if has_jumped || self.speakers != [subject.node, other.node] {
            return None;
        }
        self.wanted = wanted;
        if dt > 0.0 {
            self.velocity = project_on_plane(input.scene.centre - self.centre, Vec3::y()) / dt;
        }
        self.centre = input.scene.centre;
        let goal = wanted + self.glide.advance(input.settings.return_half_life(), dt);
        self.eye = collide_and_slide::slide(probe, self.eye, goal, clearance * THINNER)?;
        // What a wall has held it back by is made up in a glide too.
        self.glide.left += self.eye - goal;
        Some(self)
    }

    /// Once a flaw has outlasted the grace time, goes to a better place. Returns whether it has cut.
    fn leave_if_flawed(&mut self, input: PlacementInput, dt: f32) -> bool {
        let scene = input.scene;
        let flaws = scene.flaws(self.eye, flaw::FACE_UNSEEN);
        self.flawed_time = if flaws > 0.0 { self.flawed_time + dt } else { 0.0 };
        if flaws == 0.0 || self.flawed_time < input.settings.grace() {
            return false;
        }
        let best = input.search(self.velocity);
        let Some((departure, _)) = best.filter(|(_, fewest)| *fewest < flaws) else {
            self.flawed_time = -RETRY_TIME;
            return false;
        };
        let from = self.eye;
        *self = input.hold(departure);
        let is_near = (from - self.eye).norm() < (from - scene.centre).norm() * LONGEST_GLIDE;
        let is_same_side = scene.side.dot(&(from - scene.centre))
            * scene.side.dot(&(self.eye - scene.centre))
            > 0.0;
        let is_way_clear =
            || scene.probe.sweep_to(from, self.eye, scene.clearance * THINNER).is_none();
        let can_wait = flaws < flaw::FACE_UNSEEN;
        let glides = can_wait && is_near && is_same_side && is_way_clear();
        if glides {
            self.glide.left = from - self.eye;
            self.eye = from;
        }
        !glides
    }
}
