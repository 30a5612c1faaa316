//! What makes an orbit a model viewer: it fits a model, pans, and zooms at the cursor.

use super::{target::OrbitTarget, tick::OrbitInput, OrbitCamera, State};
use crate::math::{frustum::Frustum, WeightedValue};
use crate::{input::touch::PointerDrag, physics::region::WorldBox, prelude::*};

/// A fitted view's near plane, as a fraction of its distance. The collision probe grows with it.
const NEAR: f32 = 0.001;
/// In radii of the model: how far outside its box the eye stays.
const GAP: f32 = 0.1;

impl OrbitCamera {
    /// Finds what the orbit turns about: its target, a model or a point.
    pub(super) fn find_target(
        &mut self,
        input: &RigInput,
        tick: &TickContext,
        up: Quat,
    ) -> Option<OrbitTarget> {
        let graph = &*tick.graph;
        let tuning = tuned!(self);
        let state = &mut self.state;
        let found = OrbitTarget::find(graph, input.target, &tuning.pivot, up * Vec3::y());
        let is_new_target = state.pivot.follow(found);
        let is_model_unlinked = self.model.is_none() && state.pivot.model_radius.is_some();
        if is_new_target || is_model_unlinked && found.is_some() {
            state.fitted = *self.model;
            state.leave_model();
        }
        let model = *self.model;
        if state.fitted != model {
            state.fit_model(graph, model, input, tuning.zoom.distance());
        }
        state.follow_model(graph, input, tuning.zoom.distance());
        if found.is_none() && state.pivot.point.is_none() && *tuning.pan.enabled {
            // With nothing to follow, it turns about what it last did, or what its node looks at.
            let ahead = Vec3::new(tuning.pivot.shoulder(), 0.0, tuning.zoom.distance());
            let looked_at = pose::drawn(graph, input.authored)
                .map(|at| at.then(input.camera_offset).apply(ahead));
            state.pivot.point = state.solver.target.map(|it| it.pivot).or(looked_at);
        }
        let target = state.pivot.subject(found)?;
        Some(state.track(target, tuning.follow.snap_distance(), tick.time.dt))
    }
}

impl State {
    /// A model whose meshes are still loading is left for a later tick.
    fn fit_model(&mut self, graph: &Graph, model: NodeHandle, input: &RigInput, distance: f32) {
        let Some(sphere) = ModelSphere::of(graph, model) else { return };
        let scale = sphere.scale_to_fit(input.lens.unwrap_or(Lens::USUAL), distance);
        self.zoom.rescale(scale / input.player_input.preferences.distance, distance);
        self.pivot.point = Some(sphere.centre);
        self.pivot.model_radius = Some(sphere.radius);
        self.pivot.zoom_position = None;
        self.pivot.model_box = None;
        self.pivot.fit_for = None;
        self.fitted = model;
        self.solver.is_new_target = true;
    }

    /// Notes where the fitted model is, and keeps it as large on a screen that changes its shape.
    fn follow_model(&mut self, graph: &Graph, input: &RigInput, distance: f32) {
        let Some(radius) = self.pivot.model_radius else { return };
        let lens = input.lens.unwrap_or(Lens::USUAL);
        let scale = ModelSphere { centre: Vec3::zeros(), radius }.scale_to_fit(lens, distance);
        if let Some([aspect, last_scale]) = self.pivot.fit_for.map(<[f32; 2]>::from) {
            if aspect != lens.aspect {
                self.zoom.multiply_scale(scale / last_scale);
            }
        }
        self.pivot.fit_for = Some(Vec2::new(lens.aspect, scale));

        let at = pose::drawn(graph, self.fitted);
        if let (None, Some(at)) = (self.pivot.model_box, at) {
            let to_local =
                pose::Placement { pose: at.inverse(), scale: Vec3::repeat(1.0) }.matrix();
            let bounds = extent::mesh_bounds_in(graph, self.fitted, &to_local);
            self.pivot.model_box = bounds.map(|it| WorldBox {
                pose: Pose { position: it.center(), ..Pose::default() },
                half: it.half_extents().add_scalar(radius * GAP),
            });
        }
        self.pivot.model_pose = at;
    }

    /// The shortest arm that leaves the eye outside the fitted model's box.
    pub(super) fn distance_outside_model(&self, pivot: Vec3) -> f32 {
        let (Some(model_box), Some(at)) = (self.pivot.model_box, self.pivot.model_pose) else {
            return 0.0;
        };
        let to_box = at.then(model_box.pose).inverse();
        let start = to_box.apply(pivot);
        let back = to_box.rotation * self.look.rotation() * -Vec3::z();
        let to_face =
            |axis: usize| (model_box.half[axis].copysign(back[axis]) - start[axis]) / back[axis];
        let leaves = (0..3).map(to_face).filter(|it| !it.is_nan()).fold(f32::INFINITY, f32::min);
        bounded(leaves, 0.0, 2.0 * model_box.half.norm())
    }

    /// Goes back to turning about the target, at the tuned scale.
    pub(super) fn leave_model(&mut self) {
        if self.pivot.point.is_some() {
            self.solver.is_new_target = true;
        }
        if self.pivot.model_radius.is_some() {
            self.zoom.reset_scale();
        }
        self.pivot = FreePivot::default();
    }

    /// Moves the pivot by the player's drag, and to hold the point that they zoom at. It is not damped.
    pub(super) fn pan(&mut self, input: &OrbitInput, target: &mut OrbitTarget, distance: f32) {
        let tuned = input.tuning.zoom.distance().max(0.01);
        let lens = input.lens.unwrap_or(Lens::USUAL);
        let frustum_at = |distance: f32| {
            lens.frustum(if lens.is_perspective() { 1.0 } else { distance / tuned })
        };
        let step = self.look.rotation() * self.pivot.slide(input.drag, distance, frustum_at);
        if step != Vec3::zeros() {
            target.pivot += step;
            self.pivot.point = Some(target.pivot);
            self.solver.target = Some(*target);
        }
        if !self.zoom.is_easing() {
            self.pivot.zoom_position = None;
        }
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
    let near = near.max(1e-6);
    let far = lens.far.max(2.0 * (length + radius));
    match tuned.near.weight > 0.0 {
        true => tuned,
        false => RenderValues {
            near: WeightedValue::of(Some(near)),
            far: WeightedValue::of(Some(far)),
            ..tuned
        },
    }
}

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
    /// The aspect ratio that the fit is for, and the scale that fits at that.
    fit_for: Option<Vec2>,
    /// The box that the eye stays out of, in the model's own axes, and where the model is.
    #[visit(skip)]
    model_box: Option<WorldBox>,
    #[visit(skip)]
    model_pose: Option<Pose>,
    /// The target, and its own pivot in the last tick.
    #[visit(skip)]
    pub target: Option<(NodeHandle, Vec3)>,
    /// The screen position that a zoom holds, while it lasts.
    #[visit(skip)]
    pub zoom_position: Option<Vec2>,
    /// The arm's full length in the last tick.
    #[visit(skip)]
    distance: Option<f32>,
}

impl FreePivot {
    pub fn shift_origin(&mut self, by: Vec3) {
        let of_target = self.target.iter_mut().map(|(_, pivot)| pivot);
        for point in of_target.chain(&mut self.point) {
            *point += by;
        }
    }

    /// Moves with the target. Returns whether that is a new one.
    pub fn follow(&mut self, found: Option<OrbitTarget>) -> bool {
        let before = self.target;
        self.target = found.map(|it| (it.node, it.pivot));
        let (Some((node, pivot)), Some((last, last_pivot))) = (self.target, before) else {
            return false;
        };
        if let (true, Some(point)) = (node == last, &mut self.point) {
            *point += pivot - last_pivot;
        }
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
        let aside =
            |position: Vec2, distance: f32| frustum_at(distance).point(position, distance).xy();
        let dragged =
            drag.filter(|it| it.has_moved).map(|it| aside(it.from, before) - aside(it.to, before));
        let zoomed =
            self.zoom_position.map(|position| aside(position, before) - aside(position, distance));
        (dragged.unwrap_or_default() + zoomed.unwrap_or_default()).push(0.0)
    }
}
