//! The numbers and the scene access that nearly every file uses.

pub(crate) use super::{hierarchy, lens::Lens, overrides::Overrides, pose, NodeHandle};
pub(crate) use crate::math::damping::{settle, Damping, Spring};
pub(crate) use crate::math::easing::{inverse_lerp, lerp, slerp, smoothstep, EasedWeight};
pub(crate) use crate::math::{angles, bounded, finite, is_usable, ordered, Pose, Quat, Vec2, Vec3};
pub(crate) use crate::math::{project_on_plane, teleport::TeleportDetector};
pub(crate) use fyrox::core::{algebra::Vector3, pool::Handle, visitor::prelude::*};
pub(crate) use fyrox::scene::{graph::Graph, node::Node};
