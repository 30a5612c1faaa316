//! Keeps a subject in sight, with an arm from its head to where the rig put the eye.

use super::{move_keeping_on_screen, rise::Rise, StageInput};
use crate::orbit::arm::status::ArmAction;
use crate::orbit::arm::{ideal::ArmMotion, ideal::IdealArm, ideal::SolvedArm, Arm, ArmInput};
use crate::prelude::*;
use crate::view::settings::{KeepInSight, RigCollision};

/// The head is this fraction of the way from a body's middle to its top, as an orbit's pivot is.
const HEAD: f32 = 0.75;

#[derive(Clone, Debug, Default)]
pub(super) struct OcclusionArm {
    arm: Arm,
    rise: Rise,
    solved: Option<SolvedArm>,
    /// The head, and the arm's angles before any rise.
    last: Option<(Vec3, Vec2)>,
    teleports: TeleportDetector,
}

impl OcclusionArm {
    pub fn advance(
        &mut self,
        view: &mut CameraState,
        subject: Vec3,
        settings: &RigCollision,
        input: StageInput,
    ) {
        let StageInput { probe, rig, dt, .. } = input;
        let body = pose::drawn(probe.graph, rig.target);
        let extent = body.and_then(|at| extent::of(probe.graph, rig.target, at, Vec3::y()));
        let half_height = extent.map_or(0.0, |it| it.half_height);
        let head = subject + Vec3::y() * half_height * HEAD;
        let to_head = head - view.pose.position;
        // Straight down, the direction has no heading of its own.
        let level =
            if to_head.xz().norm() > 1e-3 { to_head } else { view.pose.rotation * Vec3::y() };
        let angles = Vec2::new(angles::of_direction(level).x, angles::of_direction(to_head).y);

        let step = head - self.last.map_or(head, |(last, _)| last);
        if self.teleports.check(step, input.info.snap_distance, dt) {
            *self = Self::default();
        }
        let (last_head, last_angles) = self.last.replace((head, angles)).unwrap_or((head, angles));
        let rate = if dt > 0.0 { 1.0 / dt } else { 0.0 };
        let mut motion = ArmMotion {
            velocity: project_on_plane(head - last_head, Vec3::y()) * rate,
            climb: (head.y - last_head.y) * rate,
            height: half_height * (1.0 + HEAD),
            turn_rate: (angles - last_angles).map(angles::wrap) * rate,
            pitch_limits: (-90.0, 90.0),
            ..ArmMotion::default()
        };
        let level_arm =
            IdealArm::new(head, Vec3::zeros(), 0.0, Quat::identity(), angles, to_head.norm());
        let mut of_arm = settings.for_arm();
        let near_radius = input.near_radius(view);
        let last_rise = self.rise.degrees();
        if settings.keep_in_sight == KeepInSight::ComeForward {
            self.rise = Rise::default();
        } else if self.rise.advance(&level_arm, &motion, settings, near_radius, &probe, dt) {
            // The rise will clear what is coming, so the arm need not shorten for it too.
            *of_arm.look_ahead = 0.0;
        }
        motion.turn_rate.y += (self.rise.degrees() - last_rise) * rate;
        let ideal = level_arm.turned_to(angles + Vec2::y() * self.rise.degrees());

        let slope =
            rig.lens.map_or(1.0, |lens| lens.with(view.lens).frustum(view.fov_factor).slope);
        let arm_input = ArmInput {
            settings: &of_arm,
            is_on: true,
            probe,
            near_radius,
            slide: of_arm.slide() * ideal.length,
            aimed: 0.0,
            tan_half_fov: slope,
            motion,
        };
        let solved = *self.solved.insert(self.arm.advance(arm_input, &ideal, dt));
        self.show(view, head, &level_arm, &solved);
    }

    /// A framing camera turns only by its rise, as the player walks by its direction.
    fn show(&self, view: &mut CameraState, head: Vec3, level_arm: &IdealArm, solved: &SolvedArm) {
        /// Metres. Less is rounding, in going from the eye to angles and back.
        const UNMOVED: f32 = 1e-3;
        if (solved.eye - view.pose.position).norm() < UNMOVED {
            return;
        }
        if view.framing.is_some() {
            let risen = solved.ideal.rotation() * level_arm.rotation().inverse();
            view.pose = Pose { position: solved.eye, rotation: risen * view.pose.rotation };
        } else {
            move_keeping_on_screen(view, solved.eye, head);
        }
    }

    pub fn status(&self, probe: &Probe) -> Option<((f32, f32), ArmAction, NodeHandle)> {
        let solved = self.solved?;
        let (action, blocker) = match self.arm.action(&solved, probe) {
            (ArmAction::Clear, _) if self.rise.degrees() > 0.0 => {
                (ArmAction::Rising, self.rise.blocker)
            }
            other => other,
        };
        Some(((solved.length, solved.ideal.length), action, blocker))
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        self.arm.shift_origin(by);
        if let Some((head, _)) = &mut self.last {
            *head += by;
        }
    }
}
