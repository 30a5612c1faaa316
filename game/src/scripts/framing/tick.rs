//! Connects a framing camera to the scene.

use super::pipeline::Scenery;
use super::{FramingCamera, FramingMessage};
use crate::motion::{Pose, Vec2};
use crate::rig::frame::{Frame, Stage};
use crate::rig::knob::Knob;
use crate::rig::roles::{Director, Rig};
use crate::rig::{check::Check, part::Part, problem::Problem, shot::Shot};
use crate::rig::{routine, sketch, wiring};
use crate::seam::hierarchy::{self, link_or};
use crate::seam::region::{Outline, Region};
use crate::seam::{lens::Optics, mouse::Grip, placement::Placement, pose, role, NodeHandle};
use crate::settings::blend::BlendSettings;
use crate::settings::framing::{FramedTarget, FramingTuning};
use fyrox::core::math::aabb::AxisAlignedBoundingBox;
use fyrox::engine::input::InputState;
use fyrox::keyboard::KeyCode;
use fyrox::scene::{debug::SceneDrawingContext, graph::Graph};
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};

impl FramingCamera {
    fn followed(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        link_or(*self.target, || hierarchy::body_above(graph, node))
    }

    /// The camera that shows it, which may be a director's.
    fn showing_camera(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        let director = self.state.shot.director();
        match role::get::<dyn Director>(graph, director) {
            Some(found) => wiring::camera(graph, director, found.camera_link()),
            None => wiring::camera(graph, node, *self.camera),
        }
    }

    /// The cursor's place in the picture, which may be a part of the window.
    fn cursor(&self, frame: &Frame) -> Option<Vec2> {
        let pixels = frame.now.mouse.position().filter(|_| *self.player == 0)?;
        let share = pixels.component_div(&frame.now.screen?);
        let mut share = Vec2::new(share.x, 1.0 - share.y);
        let camera = self.showing_camera(frame.graph, frame.node);
        if let Some((_, pane)) = frame.commons.split.places.iter().find(|it| it.0 == camera) {
            share = (share - pane.position).component_div(&pane.size);
        }
        share.sum().is_finite().then(|| share.map(|it| it.clamp(0.0, 1.0) * 2.0 - 1.0))
    }

    /// Takes in the wheel and the keys, and gives the place to lean towards.
    fn listen(&mut self, frame: &Frame, cursor: Option<Vec2>) -> Vec2 {
        let state = &mut self.state;
        let keyed = std::mem::take(&mut state.keyed);
        let has_moved = std::mem::replace(&mut state.cursor, cursor) != cursor;
        state.lead.take_if(|lead| has_moved && *lead == Vec2::zeros());
        if state.shot.is_live && !frame.now.is_paused && !frame.commons.is_taken(*self.player) {
            // This grip hears the wheel while the cursor is free.
            state.zoom.notches +=
                frame.now.mouse.heard(Grip::Right).notches * f32::from(*self.player == 0);
            state.heading.steps += keyed;
            state.pointer = state.lead.or(cursor).unwrap_or_default();
        }
        state.pointer
    }
}

/// With the rig's own lens, and a size at which each of the art's pixels covers whole ones.
fn fitted(optics: Optics, tuning: &FramingTuning) -> Optics {
    let (fov, size) = tuning.lens.own();
    let (optics, density) = (optics.with(fov, size), tuning.pixels.per_metre());
    let whole = optics.size.zip(optics.pixels).filter(|_| density > 0.0).map(|(size, pixels)| {
        let at_one = pixels.y / (2.0 * density);
        at_one / (at_one / size).round().max(1.0)
    });
    optics.with(None, whole)
}

impl Rig for FramingCamera {
    fn shot(&self) -> &Shot {
        &self.state.shot
    }

    fn shot_mut(&mut self) -> &mut Shot {
        &mut self.state.shot
    }

    fn priority(&self) -> i32 {
        *self.priority
    }

    fn camera_link(&self) -> NodeHandle {
        *self.camera
    }

    fn blend(&self) -> &BlendSettings {
        &self.tuned().blend
    }

    fn subject(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        hierarchy::whole_of(graph, self.followed(graph, node))
    }

    fn owner(&self) -> Option<u32> {
        Some(*self.player)
    }

    fn others(&self) -> &[FramedTarget] {
        &self.others
    }

    fn zone(&self) -> NodeHandle {
        *self.zone
    }

    fn snap_distance(&self) -> f32 {
        self.tuned().follow.snap_distance()
    }
}

impl Part for FramingCamera {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Look]
    }

    fn run(&mut self, _: Stage, frame: &mut Frame) {
        let node = frame.node;
        let (target, body) = (self.followed(frame.graph, node), self.subject(frame.graph, node));
        let camera = routine::begin(frame, &mut self.state.shot, *self.camera, body, &[]);
        let cursor = self.cursor(frame);
        let pointer = self.listen(frame, cursor);
        let state = &mut self.state;
        let tuning = state.slot.or(&self.tuning);
        let Some(turned) =
            state.heading.advance(&tuning.turn, frame.graph, node, frame.now.real_dt)
        else {
            return;
        };
        let resting = wiring::resting(frame.graph, node, camera);
        let optics = routine::optics(frame, &state.shot, camera, *self.player);
        let scenery = Scenery {
            frame,
            tuning,
            target,
            others: &self.others,
            bounds: &self.bounds,
            own: &state.shot.own,
            view: turned * resting.rotation,
            optics: fitted(optics.unwrap_or(Optics::USUAL), tuning),
            pointer,
            fov_effects: frame.now.preferences(*self.player).fov_effects,
        };
        let Some(view) = state.pipeline.place(&mut state.zoom, &scenery) else { return };
        let under = |place| state.pipeline.setup?.under(view.pose.position, place, view.anchor);
        state.cursor_point = cursor.and_then(under);

        let position = view.pose.position - turned * resting.position;
        pose::write_world(frame.graph, node, Pose { position, rotation: turned });
        state.heading.note_written(frame.graph, node);
        routine::show(frame, &mut state.shot, camera, view);
    }

    fn hear_keys(&mut self, input: &InputState) {
        let pressed = |key: KeyCode| f32::from(input.is_key_pressed(key));
        if *self.player == 0 && *self.tuned().turn.keys {
            self.state.keyed = pressed(KeyCode::KeyQ) - pressed(KeyCode::KeyE);
        }
    }

    fn subscribe(&self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<FramingMessage>(ctx.handle);
    }

    fn obey(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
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

    fn rest(&mut self) {
        self.state.shot.rest();
        self.snap();
    }

    fn drop_orders(&mut self) {
        (self.state.zoom.notches, self.state.heading.steps) = (0.0, 0.0);
    }

    fn sketch(&self, graph: &Graph, _: NodeHandle, lines: &mut SceneDrawingContext) {
        let pipeline = &self.state.pipeline;
        if let Some((setup, view)) = pipeline.setup.zip(self.state.shot.view) {
            sketch::zones(lines, setup.zones, view.pose, setup.frustum, setup.distance);
            sketch::polyline(lines, [view.pose.position, view.anchor], sketch::TEAL);
        }
        for spot in pipeline.group.spots().filter(|_| !self.others.is_empty()) {
            lines.draw_wire_sphere(spot.point, spot.radius, 24, sketch::CYAN);
        }
        for (_, Region { pose, half }) in pipeline.bounds.regions(graph) {
            let to_world = Placement { pose, scale: half * 2.0 }.matrix();
            lines.draw_oob(&AxisAlignedBoundingBox::unit(), to_world, sketch::VIOLET);
        }
    }

    fn knobs(&self, _: &Graph, _: NodeHandle) -> Option<Vec<Knob>> {
        let (view, distance) = (self.state.shot.view?, self.tuned().zoom.distance());
        let back = -view.pose.forward() * self.state.pipeline.setup?.distance;
        let origin = view.pose.position - back;
        Some(vec![Knob::new("Distance", "tuning.zoom.distance", distance, origin, back / distance)])
    }

    fn problems(&self, check: &mut Check) {
        let (graph, node, tuning) = (check.graph, check.node, self.active_tuning());
        check.links(&[*self.camera, *self.zone]);
        let target = self.followed(graph, node);
        let is_there = |node: NodeHandle| hierarchy::node(graph, node).is_some();
        check.report_if(
            !is_there(target) && !self.others.iter().any(|it| is_there(it.node)),
            Problem::NoTarget,
        );
        check.report_if(hierarchy::is_within(graph, target, node), Problem::TargetInsideRig);
        check.can_show(self, Problem::NoCamera);
        check.zone(*self.zone);
        check.zones(&tuning.compose);
        let is_empty = |room: &NodeHandle| Outline::of(graph, *room).is_none();
        check.report_if(self.bounds.iter().any(is_empty), Problem::EmptyBounds);
        let optics = Optics::of(graph, self.showing_camera(graph, node), None);
        check.report_if(
            *tuning.pixels.snap && optics.is_some_and(|it| it.is_perspective()),
            Problem::PixelsInPerspective,
        );
    }
}
