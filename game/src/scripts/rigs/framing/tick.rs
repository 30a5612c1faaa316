//! Connects a framing camera to the scene.

use super::{rooms, solver::FramingInput, FramingCamera, FramingMessage};
use crate::camera::player_input::PlayerButtons;
use crate::diagnostics::gizmo_handle::GizmoHandle;
use crate::engine::lens::LensOverride;
use crate::input::{key_map::CameraAction, mouse::CaptureMode};
use crate::runtime::prelude::*;

impl FramingCamera {
    /// The camera that shows it, which may be a director's.
    fn showing_camera(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        let director = self.state.rig_state.director();
        match role::get::<dyn Director>(graph, director) {
            Some(found) => wiring::camera(graph, director, found.camera_link()),
            None => wiring::camera(graph, node, *self.camera),
        }
    }

    /// The cursor's screen position in this rig's view, which may be a part of the window.
    fn cursor(&self, tick: &TickContext) -> Option<Vec2> {
        let pixels = tick.input.mouse.position().filter(|_| *self.player == 0)?;
        let fraction = pixels.component_div(&tick.input.screen?);
        let mut fraction = Vec2::new(fraction.x, 1.0 - fraction.y);
        let camera = self.showing_camera(tick.graph, tick.node);
        if let Some((_, pane)) = tick.shared.split.places.iter().find(|it| it.0 == camera) {
            fraction = (fraction - pane.position).component_div(&pane.size);
        }
        fraction.sum().is_finite().then(|| fraction.map(|it| it.clamp(0.0, 1.0) * 2.0 - 1.0))
    }

    /// Takes in the wheel and the keys, and returns the place to lean towards.
    fn read_input(&mut self, tick: &TickContext, cursor: Option<Vec2>) -> Vec2 {
        let has_keys = *self.tuned().turn.keys;
        let buttons = PlayerButtons::new(tick.input, *self.player, has_keys, has_keys);
        let pressed = |action: CameraAction| f32::from(buttons.was_pressed(action, None));
        let keyed = pressed(CameraAction::TurnLeft) - pressed(CameraAction::TurnRight);
        let state = &mut self.state;
        let has_moved = std::mem::replace(&mut state.cursor, cursor) != cursor;
        state.lead.take_if(|lead| has_moved && *lead == Vec2::zeros());
        if state.rig_state.is_live
            && !tick.input.is_paused
            && !tick.shared.views.is_taken_over(*self.player)
        {
            // This capture mode reads the wheel while the cursor is free.
            state.zoom.notches +=
                tick.input.mouse.delta(CaptureMode::Right).notches * f32::from(*self.player == 0);
            state.heading.steps += keyed;
            state.lean_point = state.lead.or(cursor).unwrap_or_default();
        }
        state.lean_point
    }
}

/// Rounds an orthographic size, so that each of the art's pixels covers whole pixels of the screen.
fn pixel_perfect(lens: Lens, density: f32) -> Lens {
    let whole = lens.size.zip(lens.pixels).filter(|_| density > 0.0).map(|(size, pixels)| {
        let at_one = pixels.y / (2.0 * density);
        at_one / (at_one / size).round().max(1.0)
    });
    lens.with(LensOverride { size: whole, ..LensOverride::default() })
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
            snap_distance: tuning.follow.snap_distance(),
            ..RigInfo::new(RigKind::Follow, &tuning.blend)
                .with_collision(&tuning.collision, &self.ignored)
        }
    }

    fn evaluate(&mut self, input: &RigInput, tick: &mut TickContext) -> Option<RigOutput> {
        let cursor = self.cursor(tick);
        let lean_point = self.read_input(tick, cursor);
        let lens = input.lens.unwrap_or_else(|| Lens::USUAL.with(self.info().lens));
        let state = &mut self.state;
        let tuning = state.common.tuning(&self.tuning);
        let turned =
            state.heading.advance(&tuning.turn, tick.graph, tick.node, tick.input.real_dt)?;
        let framing_input = FramingInput {
            tick,
            tuning,
            target: input.target,
            others: &self.others,
            bounds: &self.bounds,
            ignore_set: &state.rig_state.ignore_set,
            view: turned * input.camera_offset.rotation,
            lens: pixel_perfect(lens, tuning.pixels.per_metre()),
            lean_point,
            preferences: tick.input.preferences(*self.player),
        };
        let camera = state.solver.place(&mut state.zoom, &framing_input)?;
        state.heading.expect_write(tick.graph, tick.node, turned);
        Some(RigOutput { camera, node: NodeMotion::TurnAndMove(turned) })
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
            None => {}
        }
    }

    fn on_disabled(&mut self) {
        self.snap();
    }

    fn shift_origin(&mut self, by: Vec3) {
        self.state.solver.shift_origin(by);
    }

    fn discard_input(&mut self) {
        (self.state.zoom.notches, self.state.heading.steps) = (0.0, 0.0);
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
        let lens = Lens::of(graph, self.showing_camera(graph, node), None);
        check.report_if(
            *tuning.pixels.snap && lens.is_some_and(|it| it.is_perspective()),
            Problem::PixelsInPerspective,
        );
    }
}
