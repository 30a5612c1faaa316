//! The wiring checks that scripts share.

use super::{problem::Problem, script_checks::CheckWiring, tooling::links};
use crate::engine::{animation, lens};
use crate::extras::sequence::CameraSequence;
use crate::extras::{director::CameraDirector, framing::settings::ComposeSettings};
use crate::files::{migrations, settings::copy_settings};
use crate::physics::{region, shape};
use crate::scripts;
use crate::scripts::{with_all_scripts, PresetKind};
use crate::{prelude::*, runtime::script};
use fyrox::{graph::SceneGraph, script::Script};

pub(crate) struct WiringCheck<'a> {
    pub graph: &'a Graph,
    pub node: NodeHandle,
    /// Every node that holds one of our scripts.
    pub script_nodes: &'a [NodeHandle],
    pub report: &'a mut dyn FnMut(Problem),
}

impl WiringCheck<'_> {
    pub fn report_if(&mut self, is_wrong: bool, problem: Problem) {
        if is_wrong {
            (self.report)(problem);
        }
    }

    pub fn links(&mut self, links: &[NodeHandle]) {
        let is_dead =
            |link: &NodeHandle| link.is_some() && hierarchy::node(self.graph, *link).is_none();
        self.report_if(links.iter().any(is_dead), Problem::DeadLink);
    }

    /// For links that must be to nodes that the script doesn't move.
    pub fn outside_links(&mut self, links: impl IntoIterator<Item = NodeHandle>) {
        let is_inside = |link| hierarchy::is_within(self.graph, link, self.node);
        self.report_if(links.into_iter().any(is_inside), Problem::LinkInsideRig);
    }

    /// For the `camera` link of a rig or a director.
    pub fn driven_camera(&mut self, link: NodeHandle) {
        let is_camera = lens::camera(self.graph, link).is_some();
        self.report_if(
            is_camera && !hierarchy::is_within(self.graph, link, self.node),
            Problem::CameraOutsideRig,
        );
    }

    pub fn zone(&mut self, zone: NodeHandle) {
        if hierarchy::node(self.graph, zone).is_some() {
            let sensor = hierarchy::below(self.graph, zone, shape::is_sensor);
            let body = hierarchy::node(self.graph, hierarchy::parent(self.graph, sensor));
            self.report_if(sensor.is_none(), Problem::ZoneWithoutSensor);
            self.report_if(
                sensor.is_some() && !body.is_some_and(hierarchy::is_body),
                Problem::ZoneWithoutBody,
            );
        }
    }

    pub fn animation_states(&mut self, machine: NodeHandle, names: &str) {
        if animation::names_any(names) {
            let is_unknown = !animation::has_states(self.graph, machine, names);
            self.report_if(machine.is_none(), Problem::NoStateMachine);
            self.report_if(machine.is_some() && is_unknown, Problem::UnknownState);
        }
    }

    pub fn screen_zones(&mut self, compose: &ComposeSettings) {
        let is_reversed = compose.dead_width() > compose.soft_width()
            || compose.dead_height() > compose.soft_height();
        self.report_if(is_reversed, Problem::ReversedZones);
    }

    /// A script that takes over a camera needs a link to one, or a player who has a view.
    pub fn can_borrow(&mut self, link: NodeHandle, player: u32, problem: Problem) {
        let graph = self.graph;
        let shows = |node: NodeHandle| {
            let of_rig = wiring::rig_info(graph, node).map(|info| info.camera);
            let link =
                of_rig.or(hierarchy::script::<CameraDirector>(graph, node).map(|it| *it.camera));
            // A sequence's shot keeps its camera only where the game has none of its own.
            let player_of_sequence = self
                .sequence_of(node)
                .filter(|_| wiring::is_shot(graph, node))
                .map(|it| *it.player);
            let has_rival = || graph.pair_iter().any(|(it, _)| wiring::is_games_camera(graph, it));
            link.is_some_and(|link| wiring::camera(graph, node, link).is_some())
                && player_of_sequence.unwrap_or_else(|| links::player_of(graph, node)) == player
                && !(player_of_sequence.is_some() && has_rival())
        };
        let has_view = link.is_some() || self.script_nodes.iter().copied().any(shows);
        self.report_if(link.is_some() && lens::camera(graph, link).is_none(), Problem::DeadLink);
        self.report_if(!has_view, problem);
    }

    fn sequence_of(&self, rig: NodeHandle) -> Option<&CameraSequence> {
        let sequences = self
            .script_nodes
            .iter()
            .filter_map(|it| hierarchy::script::<CameraSequence>(self.graph, *it));
        sequences.into_iter().find(|sequence| sequence.lists(rig))
    }

    pub fn has_camera(&self, link: NodeHandle) -> bool {
        lens::camera(self.graph, wiring::camera(self.graph, self.node, link)).is_some()
    }

    /// The checks that every rig gets.
    pub fn rig(&mut self, rig: &dyn Rig) {
        let eye_bounds = rig.info().eye_bounds;
        let is_in_use = eye_bounds.is_some()
            && (hierarchy::node(self.graph, eye_bounds).is_none()
                || hierarchy::is_enabled(self.graph, eye_bounds));
        let is_empty = || region::nearest_point(self.graph, eye_bounds, Vec3::zeros()).is_none();
        self.report_if(is_in_use && is_empty(), Problem::EmptyEyeBounds);
        self.outside_links([eye_bounds]);
        let graph = self.graph;
        let node = self.node;
        let info = rig.info();
        self.links(&[info.camera, info.zone, info.companion]);
        if matches!(info.kind, RigKind::Follow | RigKind::ThirdPerson) {
            let target = info.find_target(graph, node);
            let mut targets = info.others.iter().map(|other| other.node).chain([target]);
            self.report_if(
                info.needs_target && !targets.any(|it| hierarchy::node(graph, it).is_some()),
                Problem::NoTarget,
            );
            self.report_if(hierarchy::is_within(graph, target, node), Problem::TargetInsideRig);
        } else {
            self.links(&[info.target]);
            self.outside_links(Some(info.target).filter(|_| info.kind == RigKind::Shot));
        }
        self.outside_links(info.others.iter().map(|other| other.node));
        self.driven_camera(info.camera);
        self.zone(info.zone);

        let lists_it = |it: &NodeHandle| {
            hierarchy::script::<CameraDirector>(graph, *it).is_some_and(|it| it.lists(graph, node))
        };
        let can_be_seen = !rig.rig_state().bindings.is_empty()
            || self.has_camera(info.camera)
            || self.script_nodes.iter().any(lists_it)
            || self.sequence_of(node).is_some();
        let problem =
            if info.kind == RigKind::Shot { Problem::NoDirector } else { Problem::NoCamera };
        self.report_if(!can_be_seen, problem);
    }

    fn preset<T: PresetKind + Reflect>(&mut self, script: &dyn CameraScript, own_tuning: &T) {
        let Some(preset) = script.preset() else { return };
        if preset.is_failed_to_load() {
            return (self.report)(Problem::PresetBroken);
        }
        let state = preset.state();
        let Some(preset) = state.data_ref() else { return };
        match T::of(&preset.tuning) {
            None => (self.report)(Problem::PresetOfOtherKind),
            Some(tuning) if tuning != own_tuning => {
                let mut replaced = own_tuning.clone();
                copy_settings(&T::default(), &mut replaced, &script.kept_settings());
                self.report_if(
                    *tuning != replaced && is_edited(replaced),
                    Problem::PresetOverrides,
                );
            }
            Some(_) => {}
        }
    }
}

fn is_edited<T: PresetKind>(tuning: T) -> bool {
    let mut tuning = tuning.into_preset();
    migrations::forget_former_defaults(&mut tuning);
    tuning != T::default().into_preset()
}

/// Reports all that is wrong with one of a node's scripts.
pub(crate) fn check_script(script_index: usize, check: &mut WiringCheck) {
    let node = &check.graph[check.node];
    let Some(script) = node.script(script_index) else { return };
    let Some(ours) = scripts::ours(script) else { return };
    check.report_if(script::is_second_writer(node, script_index), Problem::SharedNode);
    check_by_type(script, check, ours.as_rig());
}

macro_rules! checks {
    ($($variant:ident($tuning:ident) for $script:ident,)*) => {
        fn check_by_type(script: &Script, check: &mut WiringCheck, rig: Option<&dyn Rig>) {
            $(if let Some(script) = script.cast::<crate::$script>() {
                check.preset(script, &script.tuning);
                if let Some(rig) = rig {
                    check.rig(rig);
                }
                script.check_wiring(check);
            })*
        }
    };
}
with_all_scripts!(checks);
