//! Connects the orbit to the scene.

use super::{solver::OrbitInput, OrbitCamera, OrbitMessage, State};
use crate::camera::{player_input, pointer, pointer::ViewPointer};
use crate::diagnostics::gizmo_handle::GizmoHandle;
use crate::engine::physics_lag;
use crate::runtime::{look_controls, prelude::*};
use crate::settings::{look::MouseMode, orbit::OrbitTuning, pan::PanButton};

impl Rig for OrbitCamera {
    fn info(&self) -> RigInfo<'_> {
        let tuning = self.tuned();
        RigInfo {
            player: *self.player,
            priority: *self.priority,
            target: *self.target,
            camera: *self.camera,
            ignored: &self.ignored,
            eye_bounds: *self.eye_bounds,
            locked_target: self.state.lock.node,
            lens: tuning.lens.to_override(),
            render: RenderValues::of(&tuning.render),
            needs_target: !*tuning.pan.enabled && self.model.is_none(),
            companion: *self.model,
            blocking_groups: tuning.collision.blocking_groups.0,
            snap_distance: tuning.follow.snap_distance(),
            ..RigInfo::new(RigKind::ThirdPerson, &tuning.blend)
        }
    }

    fn evaluate(&mut self, input: &RigInput, tick: &mut TickContext) -> Option<RigOutput> {
        let up = pose::drawn(tick.graph, wiring::outside_link(tick.graph, tick.node, *self.up))
            .unwrap_or_default()
            .rotation;
        let subject = self.find_subject(input, tick, up);
        self.hand_over(tick);
        if subject.is_some_and(|it| it.was_relocated) {
            // The room that it was put in may have been added in this very tick.
            physics_lag::copy_new_colliders(tick.graph, &tick.shared.registry);
        }
        let (tuning, player) = (self.state.common.tuning(&self.tuning), *self.player);
        let mut look_input =
            player_input::for_rig(tick, &self.state.rig_state, player, &tuning.input);
        if *tuning.zoom.wheel_always {
            look_input.mouse.notches = pointer::wheel(tick, player);
        }
        let is_handled = look_input.is_live
            && !look_input.is_paused
            && (*tuning.pan.enabled || *tuning.zoom.at_cursor);
        let pointer = is_handled.then(|| ViewPointer::of(tick, self)).flatten();
        let drag = pointer.and_then(|it| it.drag(*tuning.pan.drag, 2));
        if *tuning.zoom.at_cursor && look_input.mouse.notches != 0.0 {
            self.state.pivot.zoom_place = drag.map(|it| it.to).or_else(|| pointer?.cursor_inside());
        }
        let orbit_input = OrbitInput {
            look_input,
            drag: drag.filter(|_| *tuning.pan.enabled),
            lens: input.lens.filter(Lens::is_perspective),
            whole_lens: input.lens,
            up,
            subject,
            tick,
        };
        let state = &mut self.state;
        let Some(camera) = state.place(&self.tuning, &orbit_input) else {
            state.close_up = Default::default();
            if state.rig_state.aim.is_some() {
                state.lock.set(NodeHandle::NONE);
            }
            state.look.discard_input();
            return None;
        };

        let is_seen = input.is_live && !tick.shared.views.is_taken_over(*self.player);
        let distance =
            if is_seen { (camera.pose.position - camera.anchor).norm() } else { f32::MAX };
        let close_up = &state.common.tuning(&self.tuning).close_up;
        state.close_up.advance(close_up, &self.hidden_when_close, distance, tick);
        Some(RigOutput { camera, node: NodeMotion::TurnAndMove(camera.pose.rotation) })
    }
}

impl OrbitCamera {
    /// Only a fade within the player's body fades by closeness.
    fn hides_what_fades(&self, check: &WiringCheck) -> bool {
        let (graph, body) = (check.graph, self.info().subject(check.graph, check.node));
        let fades = |node: &&NodeHandle| {
            let mut ours = graph[**node].scripts().filter_map(role::of_script::<dyn CameraScript>);
            ours.any(|script| script.stages().contains(&TickStage::Fade))
                && hierarchy::is_within(graph, **node, body)
        };
        let overlaps =
            |a, b| hierarchy::is_within(graph, a, b) || hierarchy::is_within(graph, b, a);
        let mut faded =
            check.script_nodes.iter().filter(|it| hierarchy::is_enabled(graph, **it)).filter(fades);
        faded.any(|faded| self.hidden_when_close.iter().any(|hidden| overlaps(*faded, *hidden)))
    }
}

impl CameraScript for OrbitCamera {
    fn on_message(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(message) = message.downcast_ref() {
            look_controls::apply(self, message);
        }
        match message.downcast_ref() {
            Some(OrbitMessage::SetTarget(target)) => self.set_target(*target),
            Some(OrbitMessage::Zoom(steps)) => self.zoom(*steps),
            Some(OrbitMessage::Teleport(position, rotation)) => self.teleport(*position, *rotation),
            Some(OrbitMessage::SetAiming(aiming)) => self.set_aiming(*aiming),
            Some(OrbitMessage::SwapShoulder) => self.swap_shoulder(),
            Some(OrbitMessage::LockOn(node)) => self.lock_on(*node),
            Some(OrbitMessage::ReleaseLock) => self.release_lock(),
            Some(OrbitMessage::SetZoomDistance(metres)) => self.set_zoom_distance(*metres),
            Some(OrbitMessage::SetShoulderSwapped(swapped)) => self.set_shoulder_swapped(*swapped),
            Some(OrbitMessage::LockOnBest) => self.lock_on_best(),
            Some(OrbitMessage::SwitchLock(right, up)) => self.switch_lock(*right, *up),
            Some(OrbitMessage::Fit(node)) => self.fit(*node),
            None => {}
        }
    }

    fn on_attach(&mut self, graph: &mut Graph, _: NodeHandle, overrides: &mut Overrides) {
        self.state.close_up.migrate(graph, overrides);
        // A copy's target is another node, which must not count as a new one.
        self.state.pivot.target = None;
    }

    fn private_links(&mut self, visit: &mut dyn FnMut(&mut NodeHandle)) {
        visit(&mut self.state.lock.node);
        visit(&mut self.state.fitted);
    }

    fn shift_origin(&mut self, by: Vec3) {
        self.state.solver.shift_origin(by);
        self.state.pivot.shift_origin(by);
    }

    fn on_disabled(&mut self) {
        self.state.look.on_disabled();
        self.state.solver.snap();
        self.state.close_up = Default::default();
    }

    fn discard_input(&mut self) {
        self.state.look.discard_input();
        self.state.zoom.notches = 0.0;
        self.state.lock.request = None;
    }

    fn draw_debug_lines(&self, lines: &mut SceneDrawingContext) {
        if let Some(placed) = self.state.solver.placed.filter(|_| *self.debug_lines) {
            placed.draw(lines);
        }
    }

    fn draw_gizmo(&self, _: &Graph, _: NodeHandle, lines: &mut SceneDrawingContext) {
        self.draw_limits(lines);
    }

    fn gizmo_handles(&self, graph: &Graph, node: NodeHandle) -> Option<Vec<GizmoHandle>> {
        self.arm_handles(pose::drawn(graph, self.info().find_target(graph, node))?.position)
    }

    fn explain(&self, explainer: &mut Explainer) {
        let State { solver, rig_state, .. } = &self.state;
        let Some((placed, (speed, aiming))) = solver.placed.zip(solver.fov_factors) else { return };
        explainer.volumes(&solver.volumes);
        explainer.fov_factor("speed", speed);
        explainer.fov_factor("aiming", aiming);
        let probe = rig_state.ignore_set.probe(explainer.graph);
        let (action, blocker) = solver.arm.action(&placed, &probe);
        explainer.arm((placed.length, placed.ideal.length), action, blocker);
    }

    fn check_wiring(&self, check: &mut WiringCheck) {
        check.report_if(self.hides_what_fades(check), Problem::HiddenAndFaded);
        check.links(&[*self.up]);
        check.outside_links([*self.up, *self.model]);
        let is_empty = || extent::mesh_bounds(check.graph, *self.model).is_none();
        check.report_if(
            hierarchy::is_enabled(check.graph, *self.model) && is_empty(),
            Problem::NothingToFit,
        );
        check.report_if(
            self.first_person.is_some() && !self.can_hand_over(check),
            Problem::NoHandOver,
        );
        self.read_tuning(
            |OrbitTuning {
                 rotation,
                 zoom,
                 speed_fov: speed,
                 close_up,
                 heading,
                 pan,
                 input,
                 ..
             }| {
                let is_taken = *input.mouse == MouseMode::Captured
                    || input.capture_mode() == pan.drag.capture_mode();
                check.report_if(
                    *pan.enabled && *pan.drag != PanButton::Off && is_taken,
                    Problem::PanNeedsCursor,
                );
                check
                    .report_if(rotation.min_pitch() > rotation.max_pitch(), Problem::ReversedPitch);
                check.report_if(zoom.min_distance() > zoom.max_distance(), Problem::ReversedZoom);
                check.report_if(speed.start_speed() > speed.full_speed(), Problem::ReversedSpeeds);
                let (hide, fade) = (close_up.hide_distance(), close_up.fade_distance());
                check.report_if(hide > fade, Problem::ReversedCloseUp);
                check.report_if(heading.min_yaw() > heading.max_yaw(), Problem::ReversedYaw);
            },
        );
    }
}
