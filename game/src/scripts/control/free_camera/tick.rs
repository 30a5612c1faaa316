//! Connects a free camera to the scene.

use super::flight::{Flight, FlightInput, FlightLimits};
use super::{keys, FreeCamera, FreeCameraMessage, State};
use crate::camera::player_views::{ShownCamera, TakeoverKind};
use crate::camera::{player_input, takeover};
use crate::engine::lens;
use crate::runtime::prelude::*;

impl FreeCamera {
    fn fly(&mut self, tick: &mut TickContext) -> Option<()> {
        let (graph, dt) = (&*tick.graph, tick.input.wall_dt);
        let ShownCamera { camera, rig, .. } = tick.shared.views.main(*self.player, *self.camera);
        let shown = lens::camera(graph, camera).and(pose::drawn(graph, camera))?;
        let (lens, factor) =
            (Lens::of(graph, camera, tick.input.screen), tick.shared.fov_factors.factor(camera));

        let State { flight, look, asked, ignore_set, common, .. } = &mut self.state;
        let tuning = common.tuning(&self.tuning);
        let fov = lens.map_or(1.0, |lens| lens.fov * factor);
        let player =
            extent::centre(graph, wiring::subject_of(graph, rig), look.up_frame * Vec3::y());
        flight.take_if(|it| {
            it.camera != camera || player.is_some_and(|at| it.has_lost(at, &tuning.flight))
        });
        let flight = flight.get_or_insert_with(|| {
            look.up_frame = wiring::up_frame(graph, rig);
            look.face(shown.rotation);
            Flight::new(camera, shown, look.rotation(), fov)
        });
        let look_input = player_input::from_devices(tick, *self.player, &tuning.input);
        // The look speed scales with the zoom.
        let notches = look.read_input(&tuning.input, &look_input, (flight.fov / fov).min(1.0), dt);
        let turn = flight.rolled_turn(look.ignore_player());
        look.add_look(turn.x, turn.y);
        look.advance((-90.0, 90.0), 0.0, tick.input);
        let keyed = keys::held(tuning, tick.input, *self.player);
        let controls = FlightInput {
            travel: asked.travel + keyed.travel,
            roll: asked.roll + keyed.roll,
            notches: std::mem::take(&mut asked.notches) + notches,
        };

        wiring::collect_ignored(tick, rig, ignore_set);
        let tether = player.unwrap_or(flight.start);
        let limits = FlightLimits { probe: ignore_set.probe(graph), lens, tether };
        let flown = flight.advance(&tuning.flight, controls, look.rotation(), &limits, dt);
        tick.shared.fov_factors.scale(camera, flight.fov / fov);
        takeover::move_camera(tick, camera, flown);
        Some(())
    }

    fn land(&mut self) {
        let state = &mut self.state;
        state.is_wanted = false;
        if state.flight.take().is_some() {
            (state.look, state.asked) = Default::default();
        }
    }
}

impl CameraScript for FreeCamera {
    fn run(&mut self, stage: TickStage, tick: &mut TickContext) {
        let views = &tick.shared.views;
        if stage == TickStage::Actions {
            // The key that ends another free camera's flight must not start this one's.
            if keys::toggles(self.tuned(), tick.input, *self.player) {
                self.state.is_wanted =
                    !self.state.is_wanted && views.flight_capture_mode(*self.player).is_none();
            }
        } else if !views.is_held_by(tick.node, tick.script_index) || self.fly(tick).is_none() {
            self.land();
        }
    }

    fn view_request(&self) -> Option<(TakeoverKind, u32, NodeHandle)> {
        let kind = TakeoverKind::FreeCamera(self.tuned().input.capture_mode());
        let camera = self.state.flight.map(|flight| flight.camera).unwrap_or_default();
        self.state.is_wanted.then_some((kind, *self.player, camera))
    }

    fn on_message(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        match message.downcast_ref() {
            Some(FreeCameraMessage::SetFlying(flying)) => self.set_flying(*flying),
            Some(FreeCameraMessage::SetMove(right, up, forward)) => {
                self.set_move(*right, *up, *forward)
            }
            Some(FreeCameraMessage::SetStick(right, up)) => self.set_stick(*right, *up),
            Some(FreeCameraMessage::AddMouse(right, down)) => self.add_mouse(*right, *down),
            Some(FreeCameraMessage::SetRoll(fraction)) => self.set_roll(*fraction),
            Some(FreeCameraMessage::Zoom(steps)) => self.zoom(*steps),
            Some(FreeCameraMessage::SetFading(fading)) => self.set_fading(*fading),
            None => {}
        }
    }

    /// A copy of a flying camera doesn't fly.
    fn on_attach(&mut self, _: &mut Graph, _: NodeHandle, _: &mut Overrides) {
        if self.state.flight.is_some() {
            self.land();
        }
    }

    fn shift_origin(&mut self, by: Vec3) {
        self.state.flight.iter_mut().for_each(|flight| flight.shift_origin(by));
    }

    fn on_disabled(&mut self) {
        self.land();
    }

    fn draw_gizmo(&self, graph: &Graph, _: NodeHandle, lines: &mut SceneDrawingContext) {
        let is_theirs = |node: &Node| {
            role::of_node::<dyn Steerable>(node)
                .is_some_and(|rig| rig.info().player == *self.player)
        };
        let rig = hierarchy::below(graph, graph.get_root(), is_theirs);
        if let Some(centre) = extent::centre(graph, wiring::subject_of(graph, rig), Vec3::y()) {
            lines.draw_wire_sphere(centre, self.tuned().flight.max_distance(), 48, gizmo::VIOLET);
        }
    }

    fn check_wiring(&self, check: &mut WiringCheck) {
        check.can_borrow(*self.camera, *self.player, Problem::NoView);
    }
}
