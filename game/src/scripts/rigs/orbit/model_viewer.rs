//! What makes an orbit a model viewer: it fits a model, pans, and zooms at the cursor.

use super::{pivot::ModelSphere, solver::OrbitInput, target::OrbitTarget, OrbitCamera, State};
use crate::math::weighted::WeightedValue;
use crate::runtime::prelude::*;
use crate::settings::orbit::OrbitTuning;

/// A fitted view's near plane, as a fraction of its distance. The collision probe grows with it.
const NEAR: f32 = 0.001;

impl OrbitCamera {
    /// Finds what the orbit turns about: its target, a model or a point.
    pub(super) fn find_subject(
        &mut self,
        input: &RigInput,
        tick: &TickContext,
        up: Quat,
    ) -> Option<OrbitTarget> {
        let (graph, state) = (&*tick.graph, &mut self.state);
        let tuning = state.common.tuning(&self.tuning);
        let target = wiring::outside_link(graph, tick.node, input.target);
        let found = OrbitTarget::find(graph, target, &tuning.pivot, up * Vec3::y());
        let is_unlinked = self.model.is_none() && state.pivot.model_radius.is_some();
        if state.pivot.follow(found) || is_unlinked && found.is_some() {
            state.fitted = *self.model;
            state.leave_model();
        }
        let tuning = state.common.tuning(&self.tuning);
        let model = wiring::outside_link(graph, tick.node, *self.model);
        // A model whose meshes are still loading is fitted once it has them.
        let sphere = (state.fitted != model).then(|| ModelSphere::of(graph, model)).flatten();
        if let Some(sphere) = sphere {
            let lens = input.lens.unwrap_or(Lens::USUAL);
            let distance = tuning.zoom.distance();
            let scale =
                sphere.scale_to_fit(lens, distance) / tick.input.preferences(*self.player).distance;
            state.zoom.rescale(scale, distance);
            (state.pivot.point, state.pivot.model_radius) =
                (Some(sphere.centre), Some(sphere.radius));
            (state.fitted, state.pivot.zoom_place, state.solver.is_new_subject) =
                (model, None, true);
        }
        if found.is_none() && state.pivot.point.is_none() && *tuning.pan.enabled {
            let behind = Vec3::new(tuning.pivot.shoulder(), 0.0, tuning.zoom.distance());
            let start =
                || Some(pose::drawn(graph, tick.node)?.then(input.camera_offset).apply(behind));
            state.pivot.point = state.solver.subject.map(|it| it.pivot).or_else(start);
        }
        let subject = state.pivot.subject(found)?;
        Some(state.track(&self.tuning, subject, tick.input.dt))
    }
}

impl State {
    /// Goes back to turning about the target, at the tuned scale.
    pub(super) fn leave_model(&mut self) {
        self.solver.is_new_subject |= self.pivot.point.is_some();
        if std::mem::take(&mut self.pivot).model_radius.is_some() {
            self.zoom.reset_scale();
        }
    }

    /// Moves the pivot by the player's drag, and to hold the point that they zoom at. It is not damped.
    pub(super) fn pan(
        &mut self,
        own_tuning: &OrbitTuning,
        input: &OrbitInput,
        subject: &mut OrbitTarget,
        distance: f32,
    ) {
        let tuned = self.common.tuning(own_tuning).zoom.distance().max(0.01);
        let lens = input.whole_lens.unwrap_or(Lens::USUAL);
        let frustum_at = |distance: f32| {
            lens.frustum(if lens.is_perspective() { 1.0 } else { distance / tuned })
        };
        let step = self.look.rotation() * self.pivot.slide(input.drag, distance, frustum_at);
        if step != Vec3::zeros() {
            subject.pivot += step;
            (self.pivot.point, self.solver.subject) = (Some(subject.pivot), Some(*subject));
        }
        self.pivot.zoom_place.take_if(|_| !self.zoom.is_easing());
    }
}

/// The planes that hold a model of any size.
pub(super) fn planes_to_fit(
    tuned: RenderValues,
    lens: Lens,
    length: f32,
    radius: f32,
) -> RenderValues {
    let near = if lens.is_perspective() { length * NEAR } else { lens.near.min(length * NEAR) };
    let (near, far) = (near.max(1e-6), lens.far.max(2.0 * (length + radius)));
    match tuned.near.weight > 0.0 {
        true => tuned,
        false => RenderValues {
            near: WeightedValue::of(Some(near)),
            far: WeightedValue::of(Some(far)),
            ..tuned
        },
    }
}
