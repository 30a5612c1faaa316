//! The arm as it would be with nothing in the way.

use crate::math::{angles, Quat, Vec2, Vec3};

#[derive(Clone, Copy, Debug)]
pub(crate) struct IdealArm {
    pub pivot: Vec3,
    /// From the pivot to the lagged shoulder point.
    pub offset: Vec3,
    /// From the shoulder towards the eye, one metre long.
    pub back: Vec3,
    pub length: f32,
    pub angles: Vec2,
    /// The part of the offset that is lag.
    pub shift: Vec3,
    pub shoulder: f32,
    up_frame: Quat,
}

impl IdealArm {
    pub fn new(
        pivot: Vec3,
        shift: Vec3,
        shoulder: f32,
        up_frame: Quat,
        angles: Vec2,
        length: f32,
    ) -> Self {
        let (yaw_sine, yaw_cosine) = angles.x.to_radians().sin_cos();
        let (pitch_sine, pitch_cosine) = angles.y.to_radians().sin_cos();
        let offset = shift + up_frame * Vec3::new(-yaw_cosine, 0.0, yaw_sine) * shoulder;
        let back =
            up_frame * Vec3::new(-yaw_sine * pitch_cosine, pitch_sine, -yaw_cosine * pitch_cosine);
        Self { pivot, offset, back, length, angles, shift, shoulder, up_frame }
    }

    pub fn turned_to(&self, angles: Vec2) -> Self {
        Self::new(self.pivot, self.shift, self.shoulder, self.up_frame, angles, self.length)
    }

    pub fn rotation(&self) -> Quat {
        self.up_frame * angles::rotation(self.angles)
    }

    pub fn flat_back(&self) -> Vec3 {
        self.up_frame * angles::yaw_rotation(self.angles.x) * -Vec3::z()
    }

    pub fn free_eye(&self, length: f32) -> Vec3 {
        self.eye(self.pivot, 1.0, length)
    }

    /// `side` is the fraction of the offset that is in use.
    pub fn eye(&self, anchor: Vec3, side: f32, length: f32) -> Vec3 {
        anchor + self.offset * side + self.back * length
    }
}

/// How the ideal arm is moving.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ArmMotion {
    /// Horizontal only: a jump or a fall is over too soon to plan for.
    pub velocity: Vec3,
    /// Degrees a second of yaw and pitch.
    pub turn_rate: Vec2,
    pub pitch_limits: (f32, f32),
    /// How far the floor has taken the player in this tick.
    pub carried: Vec3,
}

impl ArmMotion {
    /// Whether it moves under half a probe's radius a second, and turns under two degrees a second.
    pub fn is_still(&self, radius: f32) -> bool {
        self.velocity.norm() < radius / 2.0 && self.turn_rate.norm() < 2.0
    }
}

/// The arm after collision.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SolvedArm {
    pub ideal: IdealArm,
    /// The pivot, moved clear of anything that it touches.
    pub anchor: Vec3,
    pub eye: Vec3,
    pub length: f32,
    pub radius: f32,
    pub hit: Option<Vec3>,
}

impl SolvedArm {
    pub fn unobstructed(ideal: &IdealArm, radius: f32) -> Self {
        let (anchor, length) = (ideal.pivot, ideal.length);
        Self {
            ideal: *ideal,
            anchor,
            eye: ideal.eye(anchor, 1.0, length),
            length,
            radius,
            hit: None,
        }
    }
}
