//! Connects the director to the scene.

use super::{selector::is_steered, CameraDirector, DirectorMessage, State};
use crate::camera::look::input::DirectorInput;
use crate::runtime::{look_controls, prelude::*};

impl Director for CameraDirector {
    fn player(&self) -> u32 {
        *self.player
    }

    fn camera_link(&self) -> NodeHandle {
        *self.camera
    }

    fn lists(&self, graph: &Graph, rig: NodeHandle) -> bool {
        if self.rigs.is_empty() {
            wiring::rig_info(graph, rig)
                .and_then(|info| info.owner())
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

    fn steered_rig(&self) -> NodeHandle {
        self.state.steered_rig
    }

    fn input_rig(&self) -> NodeHandle {
        self.state.input_rig
    }

    fn steered(&self, graph: &Graph, script_nodes: &[NodeHandle]) -> NodeHandle {
        let steered_rig = self.state.steered_rig;
        if is_steered(graph, steered_rig) && self.lists(graph, steered_rig) {
            return steered_rig;
        }
        let offered = if self.rigs.is_empty() { script_nodes } else { &self.rigs };
        let listed = offered.iter().copied().filter(|rig| self.lists(graph, *rig));
        self.state.selector.steered(graph, listed)
    }

    fn hand_over(&mut self, rig: NodeHandle) {
        self.blend_to(rig);
        self.state.selector.is_hand_over = true;
    }

    fn relayed(&mut self) -> &mut DirectorInput {
        &mut self.state.relayed
    }

    fn aim(&self) -> Option<CameraState> {
        self.state.aim
    }

    fn aim_mut(&mut self) -> &mut Option<CameraState> {
        &mut self.state.aim
    }
}

impl CameraScript for CameraDirector {
    fn run(&mut self, stage: TickStage, tick: &mut TickContext) {
        match stage {
            TickStage::SelectRigs => self.choose(tick),
            _ => self.show(tick),
        }
    }

    fn on_message(&mut self, message: &dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) {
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
        if let Some(look) =
            message.downcast_ref().filter(|it| !look_controls::takes(self.relayed(), it))
        {
            let graph = &mut ctx.scene.graph;
            let rig = look_controls::steered_by(graph, |graph, script_nodes| {
                Some(self.steered(graph, script_nodes))
            });
            look_controls::pass_on(graph, rig.unwrap_or_default(), look);
        }
    }

    fn on_attach(&mut self, graph: &mut Graph, node: NodeHandle, overrides: &mut Overrides) {
        self.state
            .legacy_fov
            .migrate(graph, overrides, |graph| wiring::camera(graph, node, *self.camera));
        (self.state.blend, self.state.last) = (None, None);
    }

    fn private_links(&mut self, visit: &mut dyn FnMut(&mut NodeHandle)) {
        let State { selector, steered_rig, input_rig, live, candidates, .. } = &mut self.state;
        for link in selector.links().into_iter().chain([steered_rig, input_rig, live]) {
            let before = *link;
            visit(link);
            // A copy's rig takes its original's place in the order.
            if *link != before {
                candidates.iter_mut().filter(|rig| **rig == before).for_each(|rig| *rig = *link);
            }
        }
    }

    fn shift_origin(&mut self, by: Vec3) {
        let State { blend, last, aim, body, .. } = &mut self.state;
        blend.iter_mut().for_each(|blend| blend.shift_origin(by));
        aim.iter_mut().for_each(|aim| aim.shift_origin(by));
        body.iter_mut().for_each(|(_, position)| *position += by);
        if let Some((shown, end)) = last {
            shown.pose.position += by;
            end.pose.position += by;
        }
    }

    fn on_disabled(&mut self) {
        let state = &mut self.state;
        (state.blend, state.last, state.body, state.relayed) = Default::default();
    }

    fn discard_input(&mut self) {
        self.state.relayed.take();
    }

    fn explain(&self, explainer: &mut Explainer) {
        let State { selector, live, blend, .. } = &self.state;
        let reason = selector.reason(*live, &self.animation_states, explainer);
        explainer.live(*live, format!("the director {} chose it: {reason}", explainer.own_name()));
        explainer.blend(blend.map(|blend| (blend.source, self.blend_weight())));
    }

    fn check_wiring(&self, check: &mut WiringCheck) {
        let graph = check.graph;
        let is_rig = |node: &NodeHandle| role::get::<dyn Rig>(graph, *node).is_some();
        check.links(&[*self.camera]);
        check.driven_camera(*self.camera);
        check.report_if(!check.has_camera(*self.camera), Problem::NoCamera);
        check.report_if(!self.rigs.iter().all(is_rig), Problem::NotARig);
        let mut ruled = self.blends.iter().flat_map(|rule| [rule.from, rule.to]);
        check.report_if(ruled.any(|rig| rig.is_some() && !is_rig(&rig)), Problem::DeadLink);
        let is_carried = |rig: &NodeHandle| {
            self.lists(graph, *rig) && wiring::is_carried_by(graph, *rig, check.node)
        };
        check.report_if(check.script_nodes.iter().any(is_carried), Problem::RigInsideDirector);
        let has_rig = check.script_nodes.iter().any(|rig| is_rig(rig) && self.lists(graph, *rig));
        check.report_if(self.rigs.is_empty() && !has_rig, Problem::NoRigs);
        let machine = self.find_state_machine(graph, check.script_nodes);
        for rule in self.animation_states.iter() {
            check.animation_states(machine, &rule.states);
            let can_show = is_rig(&rule.rig) && self.lists(graph, rule.rig);
            check.report_if(!can_show, Problem::StateWithoutRig);
        }
    }
}
