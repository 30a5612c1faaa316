//! The wiring checks that scripts share.

use super::{problem::Problem, script_checks::CheckWiring, tooling::links};
use crate::engine::{animation, lens};
use crate::extras::sequence::CameraSequence;
use crate::extras::{director::CameraDirector, framing::settings::ComposeSettings};
use crate::files::{migrations, settings::copy_settings};
use crate::physics::{region, shape};
use crate::scripts;
use crate::scripts::{with_all_scripts, PresetKind};
use crate::view::viewers::{Viewer, Viewers};
use crate::{prelude::*, runtime::script};
use fyrox::script::Script;

pub(crate) struct WiringCheck<'a> {
    pub graph: &'a Graph,
    pub node: NodeHandle,
    /// Every node that holds one of our scripts.
    pub script_nodes: &'a [NodeHandle],
    pub viewers: &'a Viewers,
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

    pub fn zone(&mut self, zone: NodeHandle) {
        if hierarchy::node(self.graph, zone).is_some() {
            let sensor = hierarchy::below(self.graph, zone, shape::is_sensor);
            self.report_if(sensor.is_none(), Problem::ZoneWithoutSensor);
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
    pub fn can_borrow(&mut self, link: NodeHandle, player: u32) {
        let graph = self.graph;
        let shows = |viewer: Viewer| {
            // A sequence's shot lends its camera to that sequence's player.
            let sequence = self.sequence_of(viewer.node).filter(|_| !viewer.is_players_rig());
            let owner =
                sequence.map_or_else(|| links::player_of_viewer(graph, viewer), |it| *it.player);
            owner == player && lens::camera(graph, viewer.camera).is_some()
        };
        let has_games_camera = player == 0 && self.viewers.games_camera(graph).is_some();
        let mut with_cameras = self.viewers.all().filter(|it| it.camera.is_some());
        let has_view = link.is_some() || has_games_camera || with_cameras.any(shows);
        self.report_if(link.is_some() && lens::camera(graph, link).is_none(), Problem::DeadLink);
        self.report_if(!has_view, Problem::NoView);
    }

    fn sequence_of(&self, rig: NodeHandle) -> Option<&CameraSequence> {
        let sequences = self
            .script_nodes
            .iter()
            .filter_map(|it| hierarchy::script::<CameraSequence>(self.graph, *it));
        sequences.into_iter().find(|sequence| sequence.lists(rig))
    }

    /// Whether its rig or director has found a camera. One that is disabled hasn't looked.
    pub fn has_camera(&self) -> bool {
        let viewer = self.viewers.of(self.node);
        !viewer.is_enabled || lens::camera(self.graph, viewer.camera).is_some()
    }

    /// The checks that every rig gets.
    pub fn rig(&mut self, rig: &dyn Rig) {
        let eye_bounds = rig.info().eye_bounds;
        let is_in_use = eye_bounds.is_some()
            && (hierarchy::node(self.graph, eye_bounds).is_none()
                || hierarchy::is_enabled(self.graph, eye_bounds));
        let is_empty = || region::nearest_point(self.graph, eye_bounds, Vec3::zeros()).is_none();
        self.report_if(is_in_use && is_empty(), Problem::EmptyEyeBounds);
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
        } else {
            self.links(&[info.target]);
        }
        self.zone(info.zone);

        let lists_it = |it: &NodeHandle| {
            hierarchy::script::<CameraDirector>(graph, *it).is_some_and(|it| it.lists(graph, node))
        };
        let can_be_seen = !rig.rig_state().bindings.is_empty()
            || self.has_camera()
            || info.zone.is_some()
            || self.script_nodes.iter().any(lists_it)
            || self.sequence_of(node).is_some();
        self.report_if(!can_be_seen, Problem::NoCamera);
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
    check.report_if(script::is_second_viewer(node, script_index), Problem::SharedNode);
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
