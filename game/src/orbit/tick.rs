//! Connects the orbit to the scene: it gathers what a tick needs, and passes on calls and messages.

use super::{effects::CloseUp, settings::OrbitTuning, OrbitCamera, OrbitMessage, State};
use crate::input::mouse::{CaptureMode, NOTCHES_PER_PINCH};
use crate::input::{pointer::ViewPointer, touch::PointerDrag};
use crate::{physics::physics_lag, prelude::*, view::look::calls::LookMessage};

/// Notches past the closest zoom that a hand-over takes. A touchpad sends many small ones.
const HAND_OVER_NOTCHES: f32 = 0.99;

/// What an orbit reads from the scene in one tick.
pub(super) struct OrbitInput<'a, 'b> {
    pub tick: &'a TickContext<'b>,
    pub tuning: &'a OrbitTuning,
    pub player: PlayerInput<'b>,
    /// Its +Y is up.
    pub up: Quat,
    pub lens: Option<Lens>,
    /// The node whose rotation it starts from.
    pub authored: NodeHandle,
    /// Notches of zoom, from the wheel and from buttons.
    pub notches: f32,
    /// The drag that pans.
    pub drag: Option<PointerDrag>,
}

impl OrbitInput<'_, '_> {
    pub fn perspective_lens(&self) -> Option<Lens> {
        self.lens.filter(Lens::is_perspective)
    }

    pub fn is_orthographic(&self) -> bool {
        self.lens.is_some_and(|lens| !lens.is_perspective())
    }
}

impl Rig for OrbitCamera {
    fn info(&self) -> RigInfo<'_> {
        let tuning = tuned!(self);
        RigInfo {
            player: *self.player,
            priority: *self.priority,
            capture_mode: tuning.input.capture_mode(),
            seed: *self.seed,
            target: *self.target,
            camera: *self.camera,
            ignored: &self.ignored,
            eye_bounds: *self.eye_bounds,
            locked_target: self.state.lock.node,
            lens: tuning.lens.to_override(),
            render: RenderValues::of(&tuning.render),
            needs_target: !*tuning.pan.enabled && self.model.is_none(),
            companion: *self.model,
            guide: *self.up,
            dissolve_range: tuning.close_up.range(),
            hidden_when_close: &self.hidden_when_close,
            is_model_viewer: *tuning.pan.enabled || self.model.is_some(),
            blocking_groups: tuning.collision.blocking_groups.0,
            snap_distance: tuning.follow.snap_distance(),
            ..RigInfo::new(RigKind::ThirdPerson)
        }
    }

    fn evaluate(&mut self, input: &RigInput, tick: &mut TickContext) -> Option<RigOutput> {
        let up = pose::drawn(tick.graph, *self.up);
        self.state.look.up.follow(if up.is_some() { *self.up } else { NodeHandle::NONE });
        let up = up.unwrap_or_default().rotation;
        let target = self.find_target(input, tick, up);
        self.hand_over(tick);
        let Some(target) = target else {
            self.state.rest_without_target();
            return None;
        };
        if target.was_relocated {
            // The room that it was put in may have been added in this very tick.
            physics_lag::copy_new_colliders(tick.graph, &tick.shared.registry);
        }

        let tuning = tuned!(self);
        let player = input.player_input.with_gamepad(*tuning.input.gamepad);
        let mut wheel = wheel(tuning, &player, tuning.input.capture_mode());
        let uses_pointer = *tuning.pan.enabled || *tuning.zoom.at_cursor;
        let pointer = if uses_pointer { ViewPointer::of(tick, self, &player) } else { None };
        let drag = pointer.and_then(|pointer| pointer.drag(*tuning.pan.drag, 2));
        if let (Some(drag), true) = (drag, tuning.zoom.ratio() > 0.0 && wheel != 0.0) {
            // Fingers that hold a model must zoom by just as much as they spread.
            wheel += drag.pinch * (1.0 / tuning.zoom.ratio().ln_1p() - NOTCHES_PER_PINCH);
        }
        if *tuning.zoom.at_cursor && wheel != 0.0 {
            self.state.pivot.zoom_position =
                drag.map(|it| it.to).or_else(|| pointer?.cursor_inside());
        }
        let orbit_input = OrbitInput {
            tick,
            tuning,
            player,
            up,
            lens: input.lens,
            authored: input.authored,
            notches: wheel + player.button_zoom(tick.time.real_dt),
            drag: if *tuning.pan.enabled { drag } else { None },
        };
        let camera = self.state.solve(&orbit_input, target);

        let is_seen = input.is_live && tick.shared.views.takeovers.of(*self.player).is_none();
        let distance =
            if is_seen { (camera.pose.position - camera.anchor).norm() } else { f32::MAX };
        self.state.close_up.advance(&tuning.close_up, &self.hidden_when_close, distance, tick);
        Some(RigOutput { camera, node: NodeMotion::TurnAndMove(camera.pose.rotation) })
    }

    fn look(&self) -> Option<&Look> {
        Some(&self.state.look)
    }

    fn look_mut(&mut self) -> Option<&mut Look> {
        Some(&mut self.state.look)
    }

    fn skip_damping(&mut self) {
        self.snap();
    }
}

/// Notches of the wheel, for a rig that captures the mouse in this mode.
fn wheel(tuning: &OrbitTuning, player: &PlayerInput, mode: CaptureMode) -> f32 {
    if *tuning.zoom.wheel_always {
        player.wheel()
    } else {
        player.mouse_delta(mode).notches
    }
}

impl State {
    fn rest_without_target(&mut self) {
        self.close_up = CloseUp::default();
        // A lock that was set before the first view waits for it.
        if self.rig_state.aim.is_some() {
            self.lock.set(NodeHandle::NONE);
        }
        self.look.discard_input();
        // Shots that are fired meanwhile must not land as one kick when a target comes.
        self.look.recoil.take_pending();
    }
}

impl OrbitCamera {
    /// Hands the view to a first-person look when the player zooms in past the closest, and takes it
    /// back when they zoom out. Call it before the zoom takes in this tick's input.
    fn hand_over(&mut self, tick: &mut TickContext) {
        let eyes = *self.first_person;
        let Some(of_eyes) = wiring::steered_rig(tick.graph, eyes) else { return };
        let director = self.state.rig_state.director();
        let Some(live) = tick.shared.views.directed(director).map(|it| it.live) else { return };
        let tuning = tuned!(self);
        // The zoom out comes while this rig is on standby, so it is not in the rig's own input.
        let player = PlayerInput::for_rigs(tick, *self.player).with_gamepad(*tuning.input.gamepad);
        let mode =
            if live == eyes { of_eyes.info().capture_mode } else { tuning.input.capture_mode() };
        let state = &mut self.state;
        let inwards = state.zoom.notches
            + wheel(tuning, &player, mode)
            + player.button_zoom(tick.time.real_dt);

        let (push, next) = if live == eyes {
            state.zoom.notches = 0.0;
            (-inwards, tick.node)
        } else if live == tick.node && state.zoom.is_closest(&tuning.zoom) {
            (inwards, eyes)
        } else {
            state.past_limit = 0.0;
            return;
        };
        state.past_limit = if push < 0.0 { 0.0 } else { state.past_limit + push };
        if state.past_limit >= HAND_OVER_NOTCHES {
            state.past_limit = 0.0;
            if let Some(directed) = tick.shared.views.directed_mut(director) {
                directed.zoomed_to = Some(next);
            }
        }
    }
}

impl CameraScript for OrbitCamera {
    fn on_message(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(message) = message.downcast_ref::<LookMessage>() {
            message.apply_to(self);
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
}
