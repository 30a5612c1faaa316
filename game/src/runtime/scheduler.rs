//! Runs a scene's scripts through the stages of a tick.

use super::{script, script::CameraScript};
use crate::camera::context::{SharedState, TickInput, TickStage};
use crate::camera::{origin::OriginTracker, pipeline, player_views::Takeover, prelude::*};
use crate::diagnostics::check::WiringCheck;
use crate::engine::{physics_lag, private_links};

/// A script that runs in this tick.
#[derive(Clone, Copy, Debug)]
struct ActiveScript {
    depth: usize,
    node: NodeHandle,
    script_index: usize,
    stages: &'static [TickStage],
    is_second_writer: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Scheduler {
    pub shared: SharedState,
    active: Vec<ActiveScript>,
    /// Kept between ticks only so that collecting them doesn't allocate.
    view_requests: Vec<Takeover>,
    links: Vec<NodeHandle>,
    pub origin: OriginTracker,
    /// Whether a rig or a director has started in this tick, and so needs to see new colliders.
    pub has_new_viewer: bool,
}

impl Scheduler {
    pub fn catch_up(&mut self, graph: &mut Graph) {
        self.shared.registry.catch_up(graph, &mut self.shared.overrides, script::is_on);
    }

    /// The first half of a tick.
    pub fn run_early(&mut self, graph: &mut Graph, now: TickInput) {
        self.catch_up(graph);
        self.active.clear();
        self.shared.begin_tick();
        self.shared.screen_effects.begin_tick(now.wall_dt);
        self.shared.registry.drop_absent(graph);
        self.follow_origin(graph);
        for index in 0..self.shared.registry.script_nodes.len() {
            self.collect_active(graph, self.shared.registry.script_nodes[index]);
        }
        self.active.sort_unstable_by_key(|it| (it.depth, it.node.index(), it.script_index));
        self.run_stages(TickStage::EARLY, graph, now);
        self.end_takeovers(graph);
    }

    /// Decides who has each player's view, and where in the window it goes. It comes between the
    /// halves, so that the game can answer the end of one sequence by playing the next.
    pub fn assign_views(&mut self, graph: &Graph) {
        self.end_takeovers(graph);
        let SharedState { views, registry, split, .. } = &mut self.shared;
        views.start_takeovers(&self.view_requests);
        let is_viewer = |it: &&ActiveScript| {
            !it.is_second_writer
                && it.stages.iter().any(|it| matches!(it, TickStage::Rigs | TickStage::Blend))
        };
        let viewers = self.active.iter().filter(is_viewer).map(|it| it.node);
        views.find_cameras(graph, viewers, &registry.cameras);
        views.cameras().iter().for_each(|shown| split.count(shown.player, shown.camera));
        split.lay_out(graph);
    }

    /// The second half of a tick, which moves the cameras.
    pub fn run_late(&mut self, graph: &mut Graph, now: TickInput) {
        self.follow_origin(graph);
        self.run_stages(TickStage::LATE, graph, now);
        self.origin.note_viewer(graph);
        self.record_links(graph);
        let SharedState { registry, overrides, fov_factors, views, .. } = &mut self.shared;
        fov_factors.write(graph, overrides);
        overrides.restore_expired(graph);
        views.events.end_tick(graph, &registry.script_nodes);
        registry.end_tick(graph);
    }

    /// If the game has moved its whole world, moves all that the scripts remember with it.
    fn follow_origin(&mut self, graph: &mut Graph) {
        let Some(by) = self.origin.take_shift(graph, &self.shared) else { return };
        self.shared.interpolation.has_origin_shifted = true;
        physics_lag::shift_origin(graph, by);
        for node in &self.shared.registry.script_nodes {
            for script in
                hierarchy::node_mut(graph, *node).into_iter().flat_map(|it| it.scripts_mut())
            {
                role::of_script_mut::<dyn Rig>(script)
                    .into_iter()
                    .for_each(|it| it.rig_state_mut().shift_origin(by));
                role::of_script_mut::<dyn CameraScript>(script)
                    .into_iter()
                    .for_each(|it| it.shift_origin(by));
            }
        }
    }

    fn record_links(&mut self, graph: &mut Graph) {
        for node in &self.shared.registry.script_nodes {
            let Some(node) = hierarchy::node_mut(graph, *node) else { continue };
            self.links.clear();
            for script in node.scripts_mut().filter_map(role::of_script_mut::<dyn CameraScript>) {
                script.private_links(&mut |link| self.links.push(*link));
            }
            private_links::record(node, &self.links);
        }
    }

    fn end_takeovers(&mut self, graph: &Graph) {
        let request = |&ActiveScript { node, script_index, .. }: &ActiveScript| {
            let (kind, player, camera) =
                script::at(hierarchy::node(graph, node)?, script_index)?.view_request()?;
            Some(Takeover { kind, player, node, script_index, camera })
        };
        self.view_requests.clear();
        self.view_requests.extend(self.active.iter().filter_map(request));
        self.shared.views.end_takeovers(&self.view_requests);
    }

    /// Readies a node's scripts for this tick, and lists those that are enabled.
    fn collect_active(&mut self, graph: &mut Graph, node: NodeHandle) {
        let depth = hierarchy::enabled_depth(graph, node);
        for script_index in 0..hierarchy::node(graph, node).map_or(0, |node| node.script_count()) {
            let is_second_writer = script::is_second_writer(&graph[node], script_index);
            role::with_script(graph, node, script_index, |script, graph| {
                let SharedState { overrides, views, .. } = &mut self.shared;
                if let Some(rig) = role::of_script_mut::<dyn Rig>(script) {
                    pipeline::begin_tick(rig, graph, node, overrides, depth.is_some());
                } else if let Some(sequence) = role::of_script::<dyn Sequence>(script) {
                    views.list_shots(graph, sequence, depth.is_some());
                }
                let Some(script) = role::of_script_mut::<dyn CameraScript>(script) else { return };
                script.read_preset();
                if !std::mem::replace(&mut script.lifecycle().is_attached, true) {
                    script.private_links(&mut |link| {
                        *link = private_links::remapped(&graph[node], *link)
                    });
                    script.on_attach(graph, node, overrides);
                }
                let Some(depth) = depth else {
                    script.on_disabled();
                    return script.discard_input();
                };
                let stages = script.stages();
                self.active.push(ActiveScript {
                    depth,
                    node,
                    script_index,
                    stages,
                    is_second_writer,
                });
            });
        }
    }

    fn run_stages(&mut self, stages: &[TickStage], graph: &mut Graph, input: TickInput) {
        if input.is_paused {
            self.discard_input(graph);
        }
        for stage in stages.iter().copied() {
            // A script that shares its node with another that moves it still fires, but does no
            // more.
            let runs = |it: &&ActiveScript| {
                it.stages.contains(&stage) && (!it.is_second_writer || stage == TickStage::Actions)
            };
            for &ActiveScript { node, script_index, .. } in self.active.iter().filter(runs) {
                role::with_script(graph, node, script_index, |script, graph| {
                    let tick = &mut TickContext {
                        graph,
                        node,
                        script_index,
                        input,
                        shared: &mut self.shared,
                    };
                    if stage == TickStage::Rigs {
                        role::of_script_mut::<dyn Rig>(script).map(|rig| pipeline::run(rig, tick))
                    } else {
                        role::of_script_mut::<dyn CameraScript>(script)
                            .map(|it| it.run(stage, tick))
                    }
                });
            }
        }
    }

    pub fn discard_input(&self, graph: &mut Graph) {
        self.each(graph, |script| script.discard_input());
    }

    /// Visits the scripts that run in this tick.
    pub fn each(&self, graph: &mut Graph, mut visit: impl FnMut(&mut dyn CameraScript)) {
        for entry in &self.active {
            if let Some(script) = entry.script_mut(graph) {
                visit(script);
            }
        }
    }

    /// Logs each script's bad wiring, once.
    pub fn log_problems(&self, graph: &mut Graph, dt: f32) {
        for entry in &self.active {
            let Some(script) = entry.script_mut(graph) else { continue };
            if !script.lifecycle().warnings.is_due(dt) {
                continue;
            }
            let (name, mut warnings) =
                (script.name(), std::mem::take(&mut script.lifecycle().warnings));
            let (node, script_nodes) = (entry.node, &self.shared.registry.script_nodes);
            let report = &mut |problem| warnings.log_once(name, graph, node, problem);
            script::check(
                entry.script_index,
                &mut WiringCheck { graph, node, script_nodes, report },
            );
            if let Some(script) = entry.script_mut(graph) {
                script.lifecycle().warnings = warnings;
            }
        }
    }
}

impl ActiveScript {
    fn script_mut<'a>(&self, graph: &'a mut Graph) -> Option<&'a mut (dyn CameraScript + 'static)> {
        role::of_script_mut(hierarchy::node_mut(graph, self.node)?.script_mut(self.script_index)?)
    }
}
