//! Connects a framing camera to the scene.

use super::{rooms, solver::FramingInput, FramingCamera, FramingMessage};
use crate::diagnostics::gizmo_handle::GizmoHandle;
use crate::engine::lens::LensOverride;
use crate::runtime::prelude::*;

/// Rounds an orthographic size, so that each of the art's pixels covers whole pixels of the screen.
/// Also returns how many it covers.
fn pixel_perfect(lens: Lens, density: f32) -> (Lens, Option<f32>) {
    let (Some(size), Some(pixels), true) = (lens.size, lens.pixels, density > 0.0) else {
        return (lens, None);
    };
    let size_at_one = pixels.y / (2.0 * density);
    let scale = (size_at_one / size).round().max(1.0);
    (
        lens.with(LensOverride { size: Some(size_at_one / scale), ..LensOverride::default() }),
        Some(scale),
    )
}

impl Rig for FramingCamera {
    fn info(&self) -> RigInfo<'_> {
        let tuning = self.tuned();
        RigInfo {
            player: *self.player,
            priority: *self.priority,
            target: *self.target,
            camera: *self.camera,
            zone: *self.zone,
            others: &self.others,
            eye_bounds: *self.eye_bounds,
            lens: tuning.lens.to_override(),
            render: RenderValues::of(&tuning.render),
            needs_target: !*tuning.pan.enabled && !self.is_panned(),
            snap_distance: tuning.follow.snap_distance(),
            ..RigInfo::new(RigKind::Follow, &tuning.blend).with_collision(
                tuning.collision.enabled.then(|| tuning.collision.values()),
                &self.ignored,
            )
        }
    }

    fn evaluate(&mut self, input: &RigInput, tick: &mut TickContext) -> Option<RigOutput> {
        let lens = input.lens.unwrap_or_else(|| Lens::USUAL.with(self.info().lens));
        let (lens, pixel_scale) = pixel_perfect(lens, self.tuned().pixels.per_metre());
        self.state.zoom.pixel_scale = pixel_scale;
        let pan = self.read_input(tick, lens);
        let state = &mut self.state;
        let tuning = state.common.tuning(&self.tuning);
        let turned =
            state.heading.advance(&tuning.turn, tick.graph, tick.node, tick.input.real_dt)?;

        let focus = self.choose_focus(tick, input, lens);

        let state = &mut self.state;
        let framing_input = FramingInput {
            tick,
            tuning: state.common.tuning(&self.tuning),
            target: if focus.is_none() { input.target } else { NodeHandle::NONE },
            others: &self.others,
            bounds: &self.bounds,
            ignore_set: &state.rig_state.ignore_set,
            view: turned * input.camera_offset.rotation,
            lens,
            lean_point: state.lean_point,
            pan,
            preferences: tick.input.preferences(*self.player),
        };
        let camera = match focus {
            Some(focus) => {
                state.solver.place_panned(&mut state.zoom, (&mut state.pan, focus), &framing_input)
            }
            None => state.solver.place(&mut state.zoom, &framing_input)?,
        };
        let rotation = state.heading.expect_write(tick.graph, tick.node, state.solver.tilt);
        Some(RigOutput { camera, node: NodeMotion::TurnAndMove(rotation) })
    }
}

impl CameraScript for FramingCamera {
    fn on_message(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        match message.downcast_ref() {
            Some(FramingMessage::SetTarget(target)) => self.set_target(*target),
            Some(FramingMessage::SetBounds(bounds)) => self.set_bounds(*bounds),
            Some(FramingMessage::Zoom(steps)) => self.zoom(*steps),
            Some(FramingMessage::Rotate(steps)) => self.rotate(*steps),
            Some(FramingMessage::SetLead(right, up)) => self.set_lead(*right, *up),
            Some(FramingMessage::Snap) => self.snap(),
            Some(FramingMessage::Pan(right, up)) => self.pan(*right, *up),
            Some(FramingMessage::ZoomAt(steps, right, up)) => self.zoom_at(*steps, *right, *up),
            Some(FramingMessage::SetZoomFactor(factor)) => self.set_zoom_factor(*factor),
            Some(FramingMessage::JumpTo(point)) => self.jump_to(*point),
            None => {}
        }
    }

    /// A copy's target is another node, which must not count as a new one.
    fn on_attach(&mut self, _: &mut Graph, _: NodeHandle, _: &mut Overrides) {
        self.state.last_target = None;
    }

    fn on_disabled(&mut self) {
        self.snap();
        let pan = &mut self.state.pan;
        pan.reset(pan.focus.filter(|_| pan.left_target_at.is_none()));
    }

    fn shift_origin(&mut self, by: Vec3) {
        self.state.solver.shift_origin(by);
        self.state.pan.shift_origin(by);
    }

    fn discard_input(&mut self) {
        (self.state.zoom.notches, self.state.heading.steps) = (0.0, 0.0);
        (self.state.placed_notches, self.state.pan.asked, self.state.pan.is_wanted) =
            Default::default();
    }

    fn draw_gizmo(&self, graph: &Graph, _: NodeHandle, lines: &mut SceneDrawingContext) {
        let solver = &self.state.solver;
        if let Some((setup, view)) = solver.setup.zip(self.state.rig_state.view) {
            gizmo::zones(lines, setup.zones, view.pose, setup.frustum, setup.distance);
            gizmo::polyline(lines, [view.pose.position, view.anchor], gizmo::TEAL);
        }
        for sphere in solver.group.spheres(1.0).filter(|_| !self.others.is_empty()) {
            lines.draw_wire_sphere(sphere.point, sphere.radius, 24, gizmo::CYAN);
        }
        for (index, room) in solver.bounds.rooms.regions(graph) {
            let mut edges = solver.bounds.rooms.edges(index, room).peekable();
            if edges.peek().is_none() {
                gizmo::cuboid(lines, room, gizmo::VIOLET);
            }
            edges.for_each(|edge| gizmo::polyline(lines, edge, gizmo::VIOLET));
        }
    }

    fn gizmo_handles(&self, _: &Graph, _: NodeHandle) -> Option<Vec<GizmoHandle>> {
        let (view, distance) = (self.state.rig_state.view?, self.tuned().zoom.distance());
        let back = -view.pose.forward() * self.state.solver.setup?.distance;
        let origin = view.pose.position - back;
        Some(vec![GizmoHandle::new(
            "Distance",
            "tuning.zoom.distance",
            distance,
            origin,
            back / distance,
        )
        .part_way()])
    }

    fn explain(&self, explainer: &mut Explainer) {
        explainer.volumes(&self.state.solver.volumes);
    }

    fn check_wiring(&self, check: &mut WiringCheck) {
        let (graph, node, tuning) = (check.graph, check.node, self.active_tuning());
        check.screen_zones(&tuning.compose);
        let is_empty = |room: &NodeHandle| {
            let is_disabled =
                hierarchy::node(graph, *room).is_some() && !hierarchy::is_enabled(graph, *room);
            !is_disabled
                && rooms::local_box(graph, *room, *tuning.follow.bounds_shape)
                    .and_then(|it| it.region(graph))
                    .is_none()
        };
        check.outside_links(self.bounds.iter().copied());
        check.report_if(self.bounds.iter().any(is_empty), Problem::EmptyBounds);
        let lens = Lens::of(graph, wiring::showing_camera(graph, node, self), None);
        check.report_if(
            *tuning.pixels.snap && lens.is_some_and(|it| it.is_perspective()),
            Problem::PixelsInPerspective,
        );
    }
}
