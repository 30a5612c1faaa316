//! The stages that move any rig's eye, after the rig has placed it.

pub(crate) mod eye_slide;
pub(crate) mod occlusion;
pub(crate) mod rise;

use self::{eye_slide::EyeSlide, occlusion::OcclusionArm};
use crate::physics::{collide_and_slide, region};
use crate::{orbit::arm::status::ArmAction, prelude::*, view::settings::RigCollision};

/// What the stages have to work with, for one view of a rig.
#[derive(Clone, Copy)]
pub(crate) struct StageInput<'a> {
    pub info: RigInfo<'a>,
    pub rig: &'a RigInput<'a>,
    pub probe: Probe<'a>,
    pub dt: f32,
}

impl StageInput<'_> {
    /// Metres from the eye to a corner of the near plane, however a shake widens it.
    fn near_radius(&self, view: &CameraState) -> f32 {
        let lens = self.rig.lens.map(|lens| lens.with(view.lens));
        lens.map_or(0.0, |lens| {
            lens.near_radius(lens.fov * view.fov_factor.max(1.0) * lens.widening)
        })
    }
}

/// What the stages remember of one view.
#[derive(Clone, Debug, Default)]
pub(crate) struct SharedStages {
    arm: OcclusionArm,
    slide: EyeSlide,
    /// Whether the eye bounds moved the camera in the last tick.
    pub is_confined: bool,
}

impl SharedStages {
    pub fn run(&mut self, view: &mut CameraState, input: StageInput) {
        let is_perspective = input.rig.lens.is_none_or(|lens| lens.is_perspective());
        // A dialogue's shot has found a clear place already.
        let collides = is_perspective && !view.is_kept_clear;
        let settings = if collides { input.info.collision } else { None };
        if view.is_cut || settings.is_none() {
            *self = Self::default();
        }
        self.is_confined = confine(view, input);
        if let Some(settings) = settings {
            self.collide(view, &settings, input);
            self.is_confined |= confine(view, input);
            self.slide.eye = Some(view.pose.position);
        }
    }

    fn collide(&mut self, view: &mut CameraState, settings: &RigCollision, input: StageInput) {
        let wanted = view.pose.position;
        if let Some(subject) = view.watched {
            self.arm.advance(view, subject, settings, input);
            self.slide = EyeSlide::left_by_arm(wanted, view.pose.position);
        } else {
            self.arm = OcclusionArm::default();
            view.pose.position =
                self.slide.advance(wanted, settings, input.near_radius(view), input);
        }
        view.collides = true;
        view.is_kept_clear = true;
    }

    /// The arm's length and its full length, what it is doing, and the collider that makes it so.
    pub fn arm_status(&self, probe: &Probe) -> Option<((f32, f32), ArmAction, NodeHandle)> {
        self.arm.status(probe)
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        self.arm.shift_origin(by);
        self.slide.shift_origin(by);
    }
}

/// Moves a view, and turns it by as much as the direction to a point changes.
fn move_keeping_on_screen(view: &mut CameraState, eye: Vec3, point: Vec3) {
    /// Metres from the point, or from straight above it, within which the view would spin.
    const NEAR: (f32, f32) = (0.1, 0.8);
    let [from, to] = [view.pose.position, eye].map(|eye| point - eye);
    let turn = (angles::of_direction(to) - angles::of_direction(from)).map(angles::wrap);
    let weight = |a: f32, b: f32| inverse_lerp(NEAR.0, NEAR.1, a.min(b));
    let yaw = turn.x * weight(from.xz().norm(), to.xz().norm());
    let pitch = turn.y * weight(from.norm(), to.norm());
    let tip = angles::rotation(Vec2::new(0.0, pitch));
    let heading = angles::yaw_rotation(angles::of_direction(from).x);
    let rotation =
        angles::yaw_rotation(yaw) * heading * tip * heading.inverse() * view.pose.rotation;
    view.pose = Pose { position: eye, rotation };
}

/// Returns whether it moved the view.
pub(super) fn confine(view: &mut CameraState, input: StageInput) -> bool {
    let graph = input.probe.graph;
    let eye = view.pose.position;
    let bounds = input.info.eye_bounds;
    let Some(mut inside) = region::nearest_point(graph, bounds, eye).filter(|it| *it != eye) else {
        return false;
    };
    if view.is_kept_clear {
        // A wall wins over the bounds.
        let radius = input.near_radius(view).max(0.01);
        inside = collide_and_slide::slide(&input.probe, eye, inside, radius).unwrap_or(eye);
    }
    // A framing camera looks in a fixed direction, so its subject moves on the screen instead.
    match view.watched {
        Some(subject) if view.framing.is_none() => move_keeping_on_screen(view, inside, subject),
        _ => view.pose.position = inside,
    }
    true
}
