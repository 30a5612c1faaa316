//! Where a dialogue's shot would stand in the open, and how well any other place shows its faces.
//! `placement` chooses among those.

use super::settings::{FixedShotTuning, LineSide, Staging};
use super::speaker::Speaker;
use crate::extras::group::{self, BoundingSphere};
use crate::physics::collide_and_slide::SKIN;
use crate::prelude::*;

/// Metres. The settings are for speakers of these heights, and are scaled for any others.
const USUAL_HEIGHTS: (f32, f32) = (1.2, 2.4);
/// The tangent of the steepest that a shot looks up or down at a speaker of another size.
const STEEPEST: f32 = 0.7;
/// In heights of a speaker who is less than half as tall as the other: the furthest that they are
/// seen from.
const FURTHEST_FROM_SMALL: f32 = 2.5;
/// In heights of the speaker. Any nearer to their face, the player would dissolve.
const NEAREST: f32 = 0.25;
/// The fraction of the room on the screen that faces may fill, at the widest lens.
const TIGHTEST_FIT: f32 = 0.8;
/// A lens that has been widened is widened by up to this much more, to keep the near speaker in view.
const WIDER_FOR_SHOULDER: f32 = 1.5;

/// Degrees from a speaker's gaze beyond which their face is turned away: over a shoulder, and in a
/// two-shot, which sees both from the side.
const TURNED_AWAY: f32 = 80.0;
const TURNED_AWAY_IN_TWO_SHOT: f32 = 125.0;

/// What each flaw of a picture counts for. Crossing the line counts for 6.
pub(super) mod flaw {
    pub const EDGE_OF_FACE_HIDDEN: f32 = 4.0;
    pub const FACE_TURNED_AWAY: f32 = 8.0;
    /// They dissolve, so the face still shows.
    pub const PASSER_BY_IN_THE_WAY: f32 = 50.0;
    pub const FACE_UNSEEN: f32 = 200.0;
}

impl FixedShotTuning {
    /// The fraction of the screen's half size that its targets may fill. `letterbox` is the height of
    /// each bar.
    pub(super) fn room(&self, letterbox: f32) -> Vec2 {
        self.group.room_around(self.anchor()).inf(&self.uncovered(letterbox))
    }

    /// From its targets' position on the screen to the nearest edge or bar.
    fn uncovered(&self, letterbox: f32) -> Vec2 {
        Vec2::new(1.0, 1.0 - 2.0 * letterbox) - self.anchor().abs()
    }

    fn anchor(&self) -> Vec2 {
        if *self.composes {
            self.compose.screen_zones().anchor
        } else {
            Vec2::zeros()
        }
    }

    pub(crate) fn is_staged(&self) -> bool {
        *self.dialogue.staging != Staging::Off
    }

    /// A staged shot always goes by Height, as its speakers' middles would cut off their heads.
    pub(super) fn aim_height(&self) -> Option<f32> {
        (*self.aim.own_height || self.is_staged()).then(|| self.aim.height())
    }
}

/// A dialogue's shot in one tick.
#[derive(Clone, Copy)]
pub(super) struct StagedScene<'a> {
    /// The one who is looked at. In a two-shot, so is the other.
    pub subject: Speaker,
    pub other: Speaker,
    /// The player, if they only stand by.
    onlooker: Option<Speaker>,
    pub is_two_shot: bool,
    /// What it looks at, and from there to where it stands in the open.
    pub centre: Vec3,
    pub ideal_offset: Vec3,
    /// Level unit vectors: from the subject to the other, and to the shot's side of the line.
    pub gaze: Vec3,
    pub side: Vec3,
    /// What the settings' metres are multiplied by.
    pub scale: f32,
    /// It ignores the speakers and the player.
    pub probe: Probe<'a>,
    /// Metres that the eye keeps clear round it.
    pub clearance: f32,
    pub lens: Lens,
    /// The tangent of half the widest field of view.
    widest_slope: f32,
    uncovered: Vec2,
}

impl<'a> StagedScene<'a> {
    /// `None` if staging is off, or a speaker is missing.
    pub fn of(
        tuning: &FixedShotTuning,
        input: &RigInput,
        partner: NodeHandle,
        lens: Lens,
        probe: Probe<'a>,
    ) -> Option<Self> {
        if !tuning.is_staged() {
            return None;
        }
        let speaker = |node: NodeHandle| Speaker::of(probe.graph, node, tuning.aim_height());
        let target = speaker(input.target)?;
        let partner = speaker(hierarchy::link_or(partner, || input.player_body))?;
        let is_player =
            |it: &Speaker| hierarchy::is_within(probe.graph, it.node, input.player_body);
        let is_player_speaking = is_player(&target) || is_player(&partner);

        let settings = &tuning.dialogue;
        let to_target = project_on_plane(target.face - partner.face, Vec3::y());
        let along = to_target.try_normalize(1e-4).unwrap_or(Vec3::z());
        let right = along.cross(&Vec3::y());
        let (subject, other, gaze) = match *settings.staging {
            Staging::OverTarget => (partner, target, along),
            _ => (target, partner, -along),
        };
        let is_two_shot = *settings.staging == Staging::TwoShot;
        let height = if is_two_shot { subject.height.max(other.height) } else { other.height };
        let scale = scale_for(height, settings.distance());
        let widest = lens.fov.max(tuning.zoom.min_fov().max(tuning.zoom.max_fov()).to_radians());
        let near_radius = lens.near_radius(widest * lens.widening) * (1.0 + 2.0 * SKIN);
        let mut scene = Self {
            subject,
            other,
            onlooker: if is_player_speaking { None } else { speaker(input.player_body) },
            is_two_shot,
            centre: if is_two_shot { subject.face.lerp(&other.face, 0.5) } else { subject.face },
            ideal_offset: Vec3::zeros(),
            gaze,
            side: if *settings.side == LineSide::Right { right } else { -right },
            scale,
            probe,
            clearance: near_radius.max(tuning.collision.radius() * scale.min(1.0)),
            lens,
            widest_slope: (widest / 2.0).tan(),
            uncovered: tuning.uncovered(input.letterbox),
        };
        scene.ideal_offset = if is_two_shot {
            scene.beside_both(tuning, input.letterbox)
        } else {
            scene.over_shoulder(tuning)
        };
        Some(scene)
    }

    /// The same scene, once the speakers have walked on.
    pub fn moved_by(&self, travel: Vec3) -> Self {
        Self {
            subject: self.subject.moved_by(travel),
            other: self.other.moved_by(travel),
            centre: self.centre + travel,
            ..*self
        }
    }

    /// Far enough from the line that both heads fit.
    fn beside_both(&self, tuning: &FixedShotTuning, letterbox: f32) -> Vec3 {
        let mut distance = tuning.dialogue.distance() * self.scale;
        if self.lens.is_perspective() {
            let radius = tuning.group.radius() * self.scale;
            let heads =
                [self.subject, self.other].map(|it| BoundingSphere { point: it.face, radius });
            let rotation = angles::rotation(angles::of_direction(-self.side));
            let centre = Pose { position: self.centre, rotation };
            let frustum = self.lens.frustum(1.0);
            let room = tuning.room(letterbox);
            let half_height = group::half_height_to_fit(heads.into_iter(), centre, room, frustum);
            distance = distance.max(half_height / frustum.slope);
        }
        self.side * distance + Vec3::y() * tuning.dialogue.rise() * self.scale
    }

    fn over_shoulder(&self, tuning: &FixedShotTuning) -> Vec3 {
        let settings = &tuning.dialogue;
        let behind = self.gaze * settings.distance() + self.side * settings.aside();
        let mut offset = self.other.face - self.subject.face + behind * self.scale;
        let most_climb = offset.xz().norm() * STEEPEST;
        offset.y = offset.y.max(-most_climb).min(most_climb) + settings.rise() * self.scale;
        if self.subject.height < self.other.height / 2.0 {
            offset = offset.cap_magnitude(self.subject.height * FURTHEST_FROM_SMALL);
        }
        offset
    }

    /// Whether an eye is in the same room as the subject, and in no wall.
    pub fn is_in_open(&self, eye: Vec3) -> bool {
        self.probe.ray_to(self.subject.face, eye).is_none()
            && self.probe.sweep_to(eye, eye, self.clearance).is_none()
    }

    /// The sum of all that is wrong with the picture from an eye. It stops counting at `enough`.
    pub fn flaws(&self, eye: Vec3, enough: f32) -> f32 {
        let mut flaws = 0.0;
        if self.is_too_near_anyone(eye) || self.slope_for_faces(eye) > self.widest_slope {
            flaws += flaw::FACE_UNSEEN;
        }
        if flaws < enough {
            flaws += self.flaws_of_face(&self.subject, &self.other, self.gaze, eye);
        }
        if flaws < enough && self.is_two_shot {
            flaws += self.flaws_of_face(&self.other, &self.subject, -self.gaze, eye);
        }
        let crowd = self.probe.with_passers_by();
        if flaws < enough && crowd.sweep_to(eye, eye, self.clearance).is_some() {
            flaws += flaw::PASSER_BY_IN_THE_WAY;
        }
        flaws
    }

    fn is_too_near_anyone(&self, eye: Vec3) -> bool {
        let mut all = [self.subject, self.other].into_iter().chain(self.onlooker);
        all.any(|it| {
            it.touches(eye, self.clearance) || (eye - it.face).norm() < it.height * NEAREST
        })
    }

    fn flaws_of_face(&self, speaker: &Speaker, listener: &Speaker, gaze: Vec3, eye: Vec3) -> f32 {
        let is_behind_someone = |point: Vec3| {
            listener.is_between(point, eye)
                || self.onlooker.is_some_and(|it| it.is_between(point, eye))
        };
        let is_hidden = |point: Vec3| {
            is_behind_someone(point) || self.probe.with_passers_by().ray_to(point, eye).is_some()
        };
        let face = speaker.face;
        if is_hidden(face) {
            let stays_hidden = is_behind_someone(face) || self.probe.ray_to(face, eye).is_some();
            return if stays_hidden { flaw::FACE_UNSEEN } else { flaw::PASSER_BY_IN_THE_WAY };
        }
        let view = angles::rotation(angles::of_direction(face - eye));
        let edges = [Vec3::x(), -Vec3::x(), Vec3::y(), -Vec3::y()];
        let edges = edges.map(|edge| face + view * edge * speaker.face_radius());
        let hidden_edges = edges.into_iter().filter(|edge| is_hidden(*edge)).count();
        let mut flaws = hidden_edges as f32 * flaw::EDGE_OF_FACE_HIDDEN;

        let turned_away = if self.is_two_shot { TURNED_AWAY_IN_TWO_SHOT } else { TURNED_AWAY };
        let turn_to = |eye: Vec3| gaze.xz().angle(&(eye - face).xz());
        let as_tuned = turn_to(self.centre + self.ideal_offset);
        if turn_to(eye) > turned_away.to_radians().max(as_tuned + 0.01) {
            flaws += flaw::FACE_TURNED_AWAY;
        }
        flaws
    }

    /// The tangent of half the field of view that holds the faces that it looks at.
    fn slope_for_faces(&self, eye: Vec3) -> f32 {
        if !self.is_two_shot {
            return self.slope_to_hold(&self.subject, eye, self.subject.face - eye);
        }
        let both = [&self.subject, &self.other];
        let between: Vec3 = both.iter().filter_map(|it| (it.face - eye).try_normalize(1e-6)).sum();
        both.iter().map(|it| self.slope_to_hold(it, eye, between)).fold(0.0, f32::max)
    }

    fn slope_to_hold(&self, speaker: &Speaker, eye: Vec3, forward: Vec3) -> f32 {
        let local =
            angles::rotation(angles::of_direction(forward)).inverse() * (speaker.face - eye);
        let room = self.uncovered.component_mul(&Vec2::new(self.lens.aspect, 1.0)) * TIGHTEST_FIT;
        let reach = local.xy().abs().add_scalar(speaker.face_radius());
        reach.zip_map(&room, |reach, room| reach / room.max(0.05)).max() / local.z.max(1e-6)
    }

    /// What the field of view must be multiplied by, for a shot over a shoulder that has had to come
    /// closer. It keeps the subject's size. A two-shot widens to hold its group instead.
    pub fn widening(&self, eye: Vec3) -> f32 {
        let closer = self.ideal_offset.norm() / (eye - self.centre).norm().max(1e-6);
        if self.is_two_shot || !self.lens.is_perspective() {
            return 1.0;
        }
        let mut slope = self.lens.frustum(1.0).slope * closer.max(1.0);
        let with_shoulder = self.slope_to_hold(&self.other, eye, self.centre - eye);
        if with_shoulder < slope * WIDER_FOR_SHOULDER {
            slope = slope.max(with_shoulder);
        }
        2.0 * slope.min(self.widest_slope).atan() / self.lens.fov
    }
}

/// What the settings are multiplied by, for a speaker of some height. It goes no further than to bring
/// `distance` to that height, so settings that were tuned for a mouse or a giant are left alone.
fn scale_for(height: f32, distance: f32) -> f32 {
    let by_size = height / height.clamp(USUAL_HEIGHTS.0, USUAL_HEIGHTS.1);
    let (least, most) = ordered(1.0, by_size);
    (height / distance.max(1e-6)).max(least).min(most)
}
