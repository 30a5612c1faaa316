//! The numbers and the scene access that nearly every file above this layer uses.

pub(crate) use super::{extent, hierarchy, lens::Lens, overrides::Overrides, pose, probe::Probe};
pub(crate) use super::{role, NodeHandle};
pub(crate) use crate::math::damping::{settle, Damping};
pub(crate) use crate::math::easing::{inverse_lerp, lerp, EasedWeight};
pub(crate) use crate::math::{angles, bounded, finite, ordered, Pose, Quat, Vec2, Vec3};
pub(crate) use fyrox::core::{algebra::Vector3, pool::Handle, visitor::prelude::*};
pub(crate) use fyrox::scene::{graph::Graph, node::Node};
