//! Keeps the eye inside the node that a rig's `eye_bounds` names.

use super::{move_keeping_on_screen, StageInput};
use crate::camera::prelude::*;
use crate::{collision::collide_and_slide, engine::region};

/// Returns whether it moved the view.
pub(super) fn confine(view: &mut CameraState, input: StageInput) -> bool {
    let (graph, eye) = (input.probe.graph, view.pose.position);
    let bounds = wiring::outside_link(graph, input.node, input.info.eye_bounds);
    let Some(mut inside) = region::nearest_point(graph, bounds, eye).filter(|it| *it != eye) else {
        return false;
    };
    if view.is_kept_clear {
        // A wall wins over the bounds.
        let radius = input.near_radius(view).max(0.01);
        inside = collide_and_slide::slide(&input.probe, eye, inside, radius).unwrap_or(eye);
    }
    // A framing camera looks in a fixed direction, so its subject moves on the screen instead.
    match view.watched.filter(|_| view.framing.is_none()) {
        Some(subject) => move_keeping_on_screen(view, inside, subject),
        None => view.pose.position = inside,
    }
    true
}
