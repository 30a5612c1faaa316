//! Connects a framing camera to the scene.

use super::{focus::Focus, solver::FramingInput, FramingCamera, FramingMessage};
use crate::{engine::lens::LensOverride, prelude::*};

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
        let tuning = tuned!(self);
        RigInfo {
            player: *self.player,
            priority: *self.priority,
            target: *self.target,
            camera: *self.camera,
            zone: *self.zone,
            others: &self.others,
            rooms: &self.bounds,
            eye_bounds: *self.eye_bounds,
            lens: tuning.lens.to_override(),
            render: RenderValues::of(&tuning.render),
            needs_target: !*tuning.pan.enabled && !self.is_panned(),
            snap_distance: tuning.follow.snap_distance(),
            ..RigInfo::new(RigKind::Follow).with_collision(
                tuning.collision.enabled.then(|| tuning.collision.values()),
                &self.ignored,
            )
        }
    }

    fn evaluate(&mut self, input: &RigInput, tick: &mut TickContext) -> Option<RigOutput> {
        let lens = input.lens.unwrap_or_else(|| Lens::USUAL.with(self.info().lens));
        let (lens, pixel_scale) = pixel_perfect(lens, tuned!(self).pixels.per_metre());
        self.state.zoom.pixel_scale = pixel_scale;
        let pan = self.read_input(tick, input.player_input, lens);
        let turned = self.state.heading.advance(
            &tuned!(self).turn,
            tick.graph,
            input.authored,
            tick.time.real_dt,
        )?;
        self.choose_focus(tick, input, lens);

        let state = &mut self.state;
        let tuning = tuned!(self);
        let framing_input = FramingInput {
            tick,
            tuning,
            target: if let Focus::Targets = state.pan.focus {
                input.target
            } else {
                NodeHandle::NONE
            },
            others: &self.others,
            bounds: &self.bounds,
            eye_bounds: *self.eye_bounds,
            ignore_set: &state.rig_state.ignore_set,
            view: turned * input.camera_offset.rotation,
            lens,
            lean_point: state.lean_point,
            pan,
            preferences: input.player_input.preferences,
        };
        let camera = state.solver.solve(&mut state.zoom, &mut state.pan, &framing_input)?;
        let rotation = state.heading.expect_write(tick.graph, input, state.solver.tilt);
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
        pan.reset(if let Focus::Panned(_) = pan.focus { pan.focus } else { Focus::Targets });
    }

    fn shift_origin(&mut self, by: Vec3) {
        self.state.solver.shift_origin(by);
        self.state.pan.shift_origin(by);
    }

    fn discard_input(&mut self) {
        self.state.zoom.notches = 0.0;
        self.state.heading.steps = 0.0;
        self.state.waiting_notches = 0.0;
        self.state.pan.asked = Vec2::zeros();
        self.state.pan.is_asked_for = false;
    }
}
