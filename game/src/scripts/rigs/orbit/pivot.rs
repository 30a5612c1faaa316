//! The point that an orbit turns about, once it has been panned or fitted to a model.

use super::target::OrbitTarget;
use crate::input::drag::PointerDrag;
use crate::math::frustum::Frustum;
use crate::runtime::prelude::*;

/// The fraction of the view's shorter side that the sphere round a model fills.
const FILL: f32 = 0.9;

/// The sphere round a model's meshes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ModelSphere {
    pub centre: Vec3,
    pub radius: f32,
}

impl ModelSphere {
    pub fn of(graph: &Graph, model: NodeHandle) -> Option<Self> {
        let bounds = extent::mesh_bounds(graph, model)?;
        Some(Self { centre: bounds.center(), radius: bounds.half_extents().norm() })
            .filter(|it| it.radius > 0.0)
    }

    /// What the tuned distance must be multiplied by, to hold it from every side.
    pub fn scale_to_fit(self, lens: Lens, distance: f32) -> f32 {
        let room = lens.frustum(1.0).half(1.0).min() * FILL;
        match lens.size {
            Some(_) => self.radius / room,
            None => self.radius / room.atan().sin() / distance.max(0.01),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct FreePivot {
    /// `None` while the orbit turns about its target. It moves with any target that there is.
    pub point: Option<Vec3>,
    /// The radius of the model that was fitted.
    pub model_radius: Option<f32>,
    /// The target, and its own pivot in the last tick.
    #[visit(skip)]
    pub target: Option<(NodeHandle, Vec3)>,
    /// The screen position that a zoom holds, while it lasts.
    #[visit(skip)]
    pub zoom_place: Option<Vec2>,
    /// The arm's full length in the last tick.
    #[visit(skip)]
    distance: Option<f32>,
}

impl FreePivot {
    pub fn shift_origin(&mut self, by: Vec3) {
        let of_target = self.target.iter_mut().map(|(_, pivot)| pivot);
        of_target.chain(&mut self.point).for_each(|point| *point += by);
    }

    /// Moves with the target. Returns whether that is a new one.
    pub fn follow(&mut self, found: Option<OrbitTarget>) -> bool {
        let now = found.map(|it| (it.node, it.pivot));
        let Some(((node, pivot), (last, before))) =
            now.zip(std::mem::replace(&mut self.target, now))
        else {
            return false;
        };
        self.point.iter_mut().filter(|_| node == last).for_each(|point| *point += pivot - before);
        node != last
    }

    /// What the orbit is to turn about.
    pub fn subject(&self, found: Option<OrbitTarget>) -> Option<OrbitTarget> {
        let Some(pivot) = self.point else { return found };
        let height = self.model_radius.unwrap_or(1.0);
        Some(OrbitTarget { pivot, ..found.unwrap_or(OrbitTarget::at(pivot, height)) })
    }

    /// The pivot's move in the view's axes, which keeps what is at its depth under a drag or a zoom.
    pub fn slide(
        &mut self,
        drag: Option<PointerDrag>,
        distance: f32,
        frustum_at: impl Fn(f32) -> Frustum,
    ) -> Vec3 {
        let before = self.distance.replace(distance).unwrap_or(distance);
        let aside = |place: Vec2, distance: f32| frustum_at(distance).point(place, distance).xy();
        let dragged =
            drag.filter(|it| it.has_moved).map(|it| aside(it.from, before) - aside(it.to, before));
        let zoomed = self.zoom_place.map(|place| aside(place, before) - aside(place, distance));
        (dragged.unwrap_or_default() + zoomed.unwrap_or_default()).push(0.0)
    }
}
