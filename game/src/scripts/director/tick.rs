//! Connects the director to the scene.

use super::choice::is_steered;
use super::{news::News, CameraDirector, DirectorMessage};
use crate::rig::check::Check;
use crate::rig::frame::{Frame, Stage};
use crate::rig::keeper::SceneCameras;
use crate::rig::look::{calls::LookMessage, input::Relay};
use crate::rig::roles::{Director, Rig};
use crate::rig::{controls, part::Part, problem::Problem, view::View, wiring};
use crate::seam::{loan::Loans, role, NodeHandle};
use fyrox::scene::graph::Graph;
use fyrox::script::{
    ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptMessageSender,
};

impl Director for CameraDirector {
    fn player(&self) -> u32 {
        *self.player
    }

    fn camera_link(&self) -> NodeHandle {
        *self.camera
    }

    fn lists(&self, graph: &Graph, rig: NodeHandle) -> bool {
        if self.rigs.is_empty() {
            role::get::<dyn Rig>(graph, rig)
                .and_then(Rig::owner)
                .is_none_or(|owner| owner == *self.player)
        } else {
            self.rigs.contains(&rig)
        }
    }

    fn live(&self) -> NodeHandle {
        self.state.live
    }

    fn weight(&self) -> f32 {
        self.blend_weight()
    }

    fn looking(&self) -> NodeHandle {
        self.state.looking
    }

    fn steered(&self, graph: &Graph, cast: &[NodeHandle]) -> NodeHandle {
        let looking = self.state.looking;
        if is_steered(graph, looking) && self.lists(graph, looking) {
            return looking;
        }
        let offered = if self.rigs.is_empty() { cast } else { &self.rigs };
        let listed = offered.iter().copied().filter(|rig| self.lists(graph, *rig));
        self.state.choice.steered(graph, listed)
    }

    fn relay(&mut self) -> &mut Relay {
        &mut self.state.relay
    }

    fn aim(&self) -> Option<View> {
        self.state.aim
    }

    fn aim_mut(&mut self) -> &mut Option<View> {
        &mut self.state.aim
    }
}

impl Part for CameraDirector {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Choose, Stage::Blend]
    }

    fn run(&mut self, stage: Stage, frame: &mut Frame) {
        match stage {
            Stage::Choose => self.choose(frame),
            _ => self.show(frame),
        }
    }

    fn subscribe(&self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<DirectorMessage>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<LookMessage>(ctx.handle);
        News::subscribe(ctx);
    }

    fn obey(&mut self, message: &dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) {
        match message.downcast_ref() {
            Some(DirectorMessage::BlendTo(rig)) => self.blend_to(*rig),
            Some(DirectorMessage::CutTo(rig)) => self.cut_to(*rig),
            Some(DirectorMessage::Release) => self.release(),
            Some(DirectorMessage::BlendOver(rig, seconds)) => self.blend_over(*rig, *seconds),
            Some(DirectorMessage::BlendWith(rig, seconds, easing)) => {
                self.blend_with(*rig, *seconds, *easing)
            }
            Some(DirectorMessage::SetZonesEnabled(enabled)) => self.set_zones_enabled(*enabled),
            None => {}
        }
        if let Some(look) = message.downcast_ref().filter(|it| !controls::takes(self.relay(), it)) {
            SceneCameras::with(&mut ctx.scene.graph, |keeper, graph| {
                let cast = &keeper.troupe(graph).commons.roster.cast;
                self.steered(graph, cast)
            })
            .into_iter()
            .for_each(|rig| controls::pass_on(&mut ctx.scene.graph, rig, look));
        }
    }

    fn arrive(&mut self, graph: &mut Graph, node: NodeHandle, loans: &mut Loans) {
        let camera = wiring::camera(graph, node, *self.camera);
        self.state.lens.migrate(graph, loans, camera);
        (self.state.blend, self.state.last) = (None, None);
    }

    fn rest(&mut self) {
        let state = &mut self.state;
        (state.blend, state.last, state.body, state.relay) = Default::default();
    }

    fn drop_orders(&mut self) {
        self.state.relay.take();
    }

    fn announce(&mut self, node: NodeHandle, sender: &ScriptMessageSender) {
        self.state.news.send(node, self.state.blend.is_some(), sender);
    }

    fn problems(&self, check: &mut Check) {
        let graph = check.graph;
        let is_rig = |node: &NodeHandle| role::get::<dyn Rig>(graph, *node).is_some();
        check.links(&[*self.camera]);
        check.report_if(!check.has_camera(*self.camera), Problem::NoCamera);
        check.report_if(!self.rigs.iter().all(is_rig), Problem::NotARig);
        let mut ruled = self.blends.iter().flat_map(|rule| [rule.from, rule.to]);
        check.report_if(ruled.any(|rig| rig.is_some() && !is_rig(&rig)), Problem::DeadLink);
        let has_rig = check.cast.iter().any(|rig| is_rig(rig) && self.lists(graph, *rig));
        check.report_if(self.rigs.is_empty() && !has_rig, Problem::NoRigs);
    }
}
