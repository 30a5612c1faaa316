//! Runs a scene's scripts through the stages of a tick.

use super::check::Check;
use super::frame::{Commons, Frame, Now, Showing, Stage};
use super::part::{self, Part};
use super::roles::{Director, Rig};
use super::{takeover, wiring};
use crate::seam::{hierarchy, lens, role, NodeHandle};
use fyrox::scene::graph::Graph;

/// A script that runs in this tick.
#[derive(Clone, Copy, Debug)]
struct Member {
    depth: usize,
    node: NodeHandle,
    slot: usize,
    stages: &'static [Stage],
    is_second_writer: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Troupe {
    pub commons: Commons,
    running: Vec<Member>,
}

impl Troupe {
    pub fn catch_up(&mut self, graph: &mut Graph) {
        self.commons.roster.catch_up(graph, &mut self.commons.loans, part::is_on);
    }

    /// The first half of a tick.
    pub fn prepare(&mut self, graph: &mut Graph, now: Now) {
        self.catch_up(graph);
        self.running.clear();
        self.commons.begin_tick();
        takeover::hand_back(graph, &self.commons.loans);
        for index in 0..self.commons.roster.cast.len() {
            self.call_roll(graph, self.commons.roster.cast[index]);
        }
        self.running.sort_unstable_by_key(|it| (it.depth, it.node.index(), it.slot));
        self.play(&Stage::EARLY, graph, now);
    }

    /// The second half.
    pub fn perform(&mut self, graph: &mut Graph, now: Now) {
        self.play(&Stage::LATE, graph, now);
        if self.running.iter().any(|it| Stage::LAST.iter().any(|last| it.stages.contains(last))) {
            self.find_showing(graph);
            self.play(&Stage::LAST, graph, now);
        }
        let Commons { roster, loans, lenses, .. } = &mut self.commons;
        lenses.write(graph, loans);
        loans.give_back_lapsed(graph);
        roster.end_tick(graph);
    }

    fn call_roll(&mut self, graph: &mut Graph, node: NodeHandle) {
        let depth = hierarchy::enabled_depth(graph, node);
        for slot in 0..hierarchy::node(graph, node).map_or(0, |node| node.script_count()) {
            let is_second_writer = part::is_second_writer(&graph[node], slot);
            role::step_out(graph, node, slot, |script, graph| {
                if let Some(rig) = role::of_script_mut::<dyn Rig>(script) {
                    rig.shot_mut().seats.clear();
                }
                let Some(part) = role::of_script_mut::<dyn Part>(script) else { return };
                part.read_preset();
                if !std::mem::replace(&mut part.presence().has_arrived, true) {
                    part.arrive(graph, node, &mut self.commons.loans);
                }
                let Some(depth) = depth else {
                    part.rest();
                    return part.drop_orders();
                };
                let stages = part.stages();
                self.running.push(Member { depth, node, slot, stages, is_second_writer });
            });
        }
    }

    fn play(&mut self, stages: &[Stage], graph: &mut Graph, now: Now) {
        if now.is_paused {
            self.drop_orders(graph);
        }
        for stage in stages {
            // Only acting leaves a script's own node alone.
            let has_turn = |member: &&Member| {
                member.stages.contains(stage) && (!member.is_second_writer || *stage == Stage::Act)
            };
            for Member { node, slot, .. } in self.running.iter().filter(has_turn) {
                role::step_out(graph, *node, *slot, |script, graph| {
                    if let Some(part) = role::of_script_mut::<dyn Part>(script) {
                        let commons = &mut self.commons;
                        part.run(
                            *stage,
                            &mut Frame { graph, node: *node, slot: *slot, now, commons },
                        );
                    }
                });
            }
        }
    }

    pub fn drop_orders(&self, graph: &mut Graph) {
        self.each(graph, |_, part| part.drop_orders());
    }

    /// Visits the scripts that run in this tick.
    pub fn each(&self, graph: &mut Graph, mut visit: impl FnMut(NodeHandle, &mut dyn Part)) {
        for member in &self.running {
            if let Some(part) = member.part_mut(graph) {
                visit(member.node, part);
            }
        }
    }

    /// Finds where in the window each camera goes, if they must share it.
    pub fn share_window(&mut self, graph: &Graph) {
        if self.running.len() > 1 {
            self.find_showing(graph);
            let Commons { showing, split, .. } = &mut self.commons;
            showing.iter().for_each(|showing| split.count(showing.player, showing.camera));
        }
        self.commons.split.lay_out(graph);
    }

    fn find_showing(&mut self, graph: &Graph) {
        let showing = |member: &Member| {
            let camera = wiring::screen_camera(graph, member.node, member.showing_link(graph)?);
            let (player, rig) =
                (wiring::player_of(graph, member.node), wiring::rig_of(graph, member.node));
            (hierarchy::is_enabled(graph, camera) && !lens::is_switched_off(&graph[camera]))
                .then_some(Showing { camera, player, rig })
        };
        self.commons.showing.clear();
        self.commons
            .showing
            .extend(self.running.iter().filter(|it| !it.is_second_writer).filter_map(showing));
    }

    /// Logs each script's bad wiring, once.
    pub fn complain(&self, graph: &mut Graph, dt: f32) {
        for member in &self.running {
            let Some(part) = member.part_mut(graph) else { continue };
            if !part.presence().complaints.is_due(dt) {
                continue;
            }
            let (name, mut complaints) = (part.name(), part.presence().complaints);
            let (node, cast) = (member.node, &self.commons.roster.cast);
            let report = &mut |problem| complaints.log_once(name, graph, node, problem);
            part::check(member.slot, &mut Check { graph, node, cast, report });
            if let Some(part) = member.part_mut(graph) {
                part.presence().complaints = complaints;
            }
        }
    }
}

impl Member {
    fn part_mut<'a>(&self, graph: &'a mut Graph) -> Option<&'a mut (dyn Part + 'static)> {
        role::of_script_mut(hierarchy::node_mut(graph, self.node)?.script_mut(self.slot)?)
    }

    /// The camera link of a director, or of a rig that has no director.
    fn showing_link(&self, graph: &Graph) -> Option<NodeHandle> {
        let script = hierarchy::node(graph, self.node)?.script(self.slot)?;
        match role::of_script::<dyn Rig>(script) {
            Some(rig) => rig.shot().seats.is_empty().then(|| rig.camera_link()),
            None => role::of_script::<dyn Director>(script).map(Director::camera_link),
        }
    }
}
