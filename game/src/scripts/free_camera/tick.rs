//! Connects a free camera to the scene.

use super::flight::{Bounds, Controls, Flight};
use super::{keys, FreeCamera, FreeCameraMessage, State};
use crate::motion::Vec3;
use crate::rig::frame::{Frame, Showing, Stage};
use crate::rig::look::input;
use crate::rig::roles::Steered;
use crate::rig::sketch;
use crate::rig::{check::Check, part::Part, problem::Problem, routine, takeover, wiring};
use crate::seam::lens::{self, Optics};
use crate::seam::loan::Loans;
use crate::seam::{extent, hierarchy, pose, role, NodeHandle};
use fyrox::engine::input::InputState;
use fyrox::scene::{debug::SceneDrawingContext, graph::Graph};
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};

impl FreeCamera {
    fn fly(&mut self, frame: &mut Frame) -> Option<()> {
        let (graph, dt) = (&*frame.graph, frame.now.wall_dt);
        let Showing { camera, rig, .. } = takeover::view_of(frame, *self.camera, *self.player);
        let shown = lens::camera(graph, camera).and(pose::drawn(graph, camera))?;
        let (optics, factor) =
            (Optics::of(graph, camera, frame.now.screen), frame.commons.lenses.factor(camera));

        let State { flight, look, asked, keyed, own, slot, .. } = &mut self.state;
        let tuning = slot.or(&self.tuning);
        let fov = optics.map_or(1.0, |optics| optics.fov * factor);
        let player = extent::centre(graph, wiring::subject_of(graph, rig), look.frame * Vec3::y());
        flight.take_if(|it| {
            it.camera != camera || player.is_some_and(|at| it.has_lost(at, &tuning.flight))
        });
        let flight = flight.get_or_insert_with(|| {
            look.frame =
                role::get::<dyn Steered>(graph, rig).map(|it| it.look().frame).unwrap_or_default();
            look.face(shown.rotation);
            Flight::new(camera, shown, look.rotation(), fov)
        });
        let senses = routine::devices(frame, *self.player, &tuning.input);
        // A narrow view turns as slowly as it looks.
        let notches = look.listen(&tuning.input, &senses, (flight.fov / fov).min(1.0), dt);
        look.advance((-90.0, 90.0), 0.0, frame.now);
        let stick = input::shaped(
            senses.pad.left_stick,
            tuning.input.dead_zone(),
            tuning.input.stick_curve(),
        );
        let controls = Controls {
            travel: asked.travel + keyed.travel + Vec3::new(stick.x, senses.pad.rise(), stick.y),
            roll: asked.roll + keyed.roll + senses.pad.roll(),
            notches: std::mem::take(&mut asked.notches) + notches,
        };

        let up = look.frame * Vec3::y();
        wiring::gather_own(frame, rig, own);
        let tether = player.unwrap_or(flight.start);
        let bounds = Bounds { probe: own.probe(graph), optics, tether };
        let flown = flight.advance(&tuning.flight, controls, look.rotation(), up, &bounds, dt);
        frame.commons.lenses.scale(camera, flight.fov / fov);
        takeover::move_camera(frame, camera, flown);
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

impl Part for FreeCamera {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Act, Stage::Fly]
    }

    fn moves_its_node(&self) -> bool {
        false
    }

    fn run(&mut self, stage: Stage, frame: &mut Frame) {
        if stage == Stage::Act {
            // One player can be on one flight.
            self.state.is_wanted &= frame.commons.flier(*self.player).is_none();
            if self.state.is_wanted {
                frame.commons.fliers.push((*self.player, input::grip(&self.tuned().input)));
            }
        } else if !self.state.is_wanted
            || frame.commons.flier(*self.player).is_some() && self.fly(frame).is_none()
        {
            self.land();
        }
    }

    fn hear_keys(&mut self, input: &InputState) {
        if *self.player == 0 {
            self.state.is_wanted ^= keys::toggles(&self.tuned().flight, input);
            self.state.keyed = keys::held(&self.tuned().flight, input);
        }
    }

    fn subscribe(&self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<FreeCameraMessage>(ctx.handle);
    }

    fn obey(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        match message.downcast_ref() {
            Some(FreeCameraMessage::SetFlying(flying)) => self.set_flying(*flying),
            Some(FreeCameraMessage::SetMove(right, up, forward)) => {
                self.set_move(*right, *up, *forward)
            }
            Some(FreeCameraMessage::SetStick(right, up)) => self.set_stick(*right, *up),
            Some(FreeCameraMessage::AddMouse(right, down)) => self.add_mouse(*right, *down),
            Some(FreeCameraMessage::SetRoll(share)) => self.set_roll(*share),
            Some(FreeCameraMessage::Zoom(steps)) => self.zoom(*steps),
            None => {}
        }
    }

    /// A copy leaves a flight to its original.
    fn arrive(&mut self, _: &mut Graph, _: NodeHandle, _: &mut Loans) {
        if self.state.flight.is_some() {
            self.land();
        }
    }

    fn rest(&mut self) {
        self.land();
    }

    fn sketch(&self, graph: &Graph, _: NodeHandle, lines: &mut SceneDrawingContext) {
        let is_theirs = |node: &fyrox::scene::node::Node| {
            role::of_node::<dyn Steered>(node).is_some_and(|rig| rig.player() == *self.player)
        };
        let rig = hierarchy::below(graph, graph.get_root(), is_theirs);
        if let Some(centre) = extent::centre(graph, wiring::subject_of(graph, rig), Vec3::y()) {
            lines.draw_wire_sphere(centre, self.tuned().flight.max_distance(), 48, sketch::VIOLET);
        }
    }

    fn problems(&self, check: &mut Check) {
        check.can_borrow(*self.camera, *self.player, Problem::NoView);
    }
}
