//! The arm as it would be with nothing in the way.

use crate::prelude::*;

/// The fraction of the way to the edge of the view, or to the camera, that lag may take the target.
const ON_SCREEN: f32 = 0.7;

#[derive(Clone, Copy, Debug)]
pub(crate) struct IdealArm {
    pub pivot: Vec3,
    /// From the pivot to the lagged shoulder point.
    pub offset: Vec3,
    /// From the shoulder towards the eye, one metre long.
    pub back: Vec3,
    pub length: f32,
    pub angles: Vec2,
    /// A glide and a lift, which are part of the offset.
    shift: Vec3,
    /// Kept apart, so that the same lag always gives the very same offset. A sweep that grazes a
    /// wall can turn a rounding error into centimetres.
    offset_without_lag: Vec3,
    /// How far follow damping has left the camera behind.
    pub lag: Vec3,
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
        let offset_without_lag = offset;
        let lag = Vec3::zeros();
        Self {
            pivot,
            offset,
            back,
            length,
            angles,
            shift,
            offset_without_lag,
            lag,
            shoulder,
            up_frame,
        }
    }

    pub fn turned_to(&self, angles: Vec2) -> Self {
        let Self { pivot, shift, shoulder, up_frame, length, lag, .. } = *self;
        Self::new(pivot, shift, shoulder, up_frame, angles, length).with_lag(lag)
    }

    pub fn with_lag(&self, lag: Vec3) -> Self {
        Self { offset: self.offset_without_lag - lag, lag, ..*self }
    }

    /// Limits the lag so that an arm of `length` keeps the target on a screen whose half height is
    /// `tan_half_fov` for each metre of depth.
    pub fn with_lag_on_screen(&self, length: f32, tan_half_fov: f32) -> Self {
        let forward = -self.back;
        let ahead = self.lag.dot(&forward).max(-length * ON_SCREEN);
        let aside = project_on_plane(self.lag, forward);
        let most = (length + ahead) * tan_half_fov * ON_SCREEN;
        if ahead == self.lag.dot(&forward) && aside.norm() <= most {
            return *self;
        }
        self.with_lag(aside.cap_magnitude(most) + forward * ahead)
    }

    pub fn up(&self) -> Vec3 {
        self.up_frame * Vec3::y()
    }

    pub fn rotation(&self) -> Quat {
        self.up_frame * angles::rotation(self.angles)
    }

    pub fn flat_back(&self) -> Vec3 {
        self.up_frame * angles::yaw_rotation(self.angles.x) * -Vec3::z()
    }

    /// From its unobstructed eye to a point, in the view's axes.
    pub fn shift_to(&self, point: Vec3) -> Vec3 {
        self.rotation().inverse() * (point - self.free_eye(self.length))
    }

    pub fn shifted_eye(&self, shift: Vec3) -> Vec3 {
        self.free_eye(self.length) + self.rotation() * shift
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
    /// Horizontal only.
    pub velocity: Vec3,
    /// Metres a second upwards. It is negative in a fall.
    pub climb: f32,
    /// The pivot's height above the feet, at which a fall ends.
    pub height: f32,
    /// Whether the target was put here, and didn't walk.
    pub was_relocated: bool,
    /// Degrees a second of yaw and pitch.
    pub turn_rate: Vec2,
    pub pitch_limits: (f32, f32),
    /// How far the floor has taken the player in this tick.
    pub carried: Vec3,
}

impl ArmMotion {
    /// Whether it moves under half a probe's radius a second, and doesn't turn.
    pub fn is_still(&self, radius: f32) -> bool {
        self.velocity.norm() < radius / 2.0 && !self.is_turning()
    }

    /// By two degrees a second, or more.
    pub fn is_turning(&self) -> bool {
        self.turn_rate.norm() >= 2.0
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
        let anchor = ideal.pivot;
        let length = ideal.length;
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
