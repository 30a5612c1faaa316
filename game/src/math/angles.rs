//! Yaw and pitch in degrees, held as (yaw, pitch). Positive yaw is left; positive pitch is down.

use super::{project_on_plane, Quat, Vec2, Vec3};
use std::f32::consts::PI;

/// The cosine of half a degree short of a half turn. Beyond it, rounding error would choose the axis
/// between two directions.
pub(crate) const OPPOSITE: f32 = -0.99996;

/// The same heading, between −180° and 180°.
pub(crate) fn wrap(degrees: f32) -> f32 {
    if degrees.abs() <= 180.0 {
        degrees
    } else {
        degrees - 360.0 * (degrees / 360.0).round()
    }
}

pub(crate) fn yaw_rotation(yaw: f32) -> Quat {
    Quat::from_axis_angle(&Vec3::y_axis(), yaw.to_radians())
}

pub(crate) fn rotation(angles: Vec2) -> Quat {
    yaw_rotation(angles.x) * Quat::from_axis_angle(&Vec3::x_axis(), angles.y.to_radians())
}

pub(crate) fn of_direction(direction: Vec3) -> Vec2 {
    let yaw = direction.x.atan2(direction.z);
    Vec2::new(yaw, (-direction.y).atan2(direction.xz().norm())).map(f32::to_degrees)
}

pub(crate) fn of_rotation(rotation: Quat) -> Vec2 {
    let forward = rotation * Vec3::z();
    let mut angles = of_direction(forward);
    if forward.xz().norm() < 1e-3 {
        // Straight up or down, only the side axis still tells the heading.
        let left = rotation * Vec3::x();
        angles.x = (-left.z).atan2(left.x).to_degrees();
    }
    angles
}

/// An offset of (pitch, yaw, roll) degrees, as one turn whose angle is the vector's length.
pub(crate) fn offset_rotation(degrees: Vec3) -> Quat {
    Quat::from_scaled_axis(degrees.map(f32::to_radians))
}

/// A rotation as its axis times its angle in radians, precise for tiny turns too.
pub(crate) fn rotation_vector(rotation: Quat) -> Vec3 {
    let half_sine = rotation.imag().norm();
    if half_sine < 1e-9 {
        return Vec3::zeros();
    }
    rotation.imag() * (2.0 * half_sine.atan2(rotation.w.abs()) / half_sine).copysign(rotation.w)
}

/// Tilts `up_frame` by the smallest rotation that brings its +Y onto `up`, so that the heading
/// carries over. If `up` is exactly opposite, any horizontal axis would do, and `flip` chooses one.
pub(crate) fn align_up(up_frame: Quat, up: Vec3, flip: Vec3) -> Quat {
    let current = up_frame * Vec3::y();
    if (up - current).amax() < 1e-5 {
        return up_frame;
    }
    if current.dot(&up) < OPPOSITE {
        let axis =
            project_on_plane(flip, current).try_normalize(1e-3).unwrap_or(up_frame * Vec3::z());
        return align_up(Quat::from_scaled_axis(axis * PI) * up_frame, up, flip);
    }
    let axis = current.cross(&up);
    let angle = axis.norm().atan2(current.dot(&up));
    let turn = axis.try_normalize(1e-9).map_or(Vec3::zeros(), |axis| axis * angle);
    Quat::new_normalize(*(Quat::from_scaled_axis(turn) * up_frame))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positive_yaw_is_left_and_positive_pitch_is_down() {
        assert!((rotation(Vec2::new(90.0, 0.0)) * Vec3::z() - Vec3::x()).norm() < 1e-6);
        assert!((rotation(Vec2::new(0.0, 90.0)) * Vec3::z() + Vec3::y()).norm() < 1e-6);
    }

    #[test]
    fn angles_survive_a_round_trip_even_at_the_poles() {
        for pitch in [-90.0, -20.0, 0.0, 89.0, 90.0] {
            let angles = Vec2::new(-130.0, pitch);
            assert!((of_rotation(rotation(angles)) - angles).norm() < 0.01, "pitch {pitch}");
        }
    }
}
