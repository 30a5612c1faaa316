//! The tick: takes a scene's scripts through its stages, in order. [`TickStage`] says what each does.

use super::script;
use crate::view::context::{SharedState, TickSurroundings};
use crate::view::{dissolve, origin::OriginTracker, pipeline, takeovers::Takeover, writer};
use crate::{engine::private_links, input::devices::Devices, physics::physics_lag, prelude::*};
use crate::{scripts, shake};

/// A script that runs in this tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ActiveScript {
    depth: usize,
    pub node: NodeHandle,
    pub script_index: usize,
    stages: &'static [TickStage],
}

#[derive(Debug, Default)]
pub(crate) struct Scheduler {
    pub shared: SharedState,
    /// Sorted so that a node comes before those below it.
    pub active: Vec<ActiveScript>,
    pub origin: OriginTracker,
    /// Whether a rig or a director has started in this tick, and so needs to see new colliders.
    pub has_new_viewer: bool,
    /// These two are kept between ticks only so that collecting them doesn't allocate.
    view_requests: Vec<Takeover>,
    links: Vec<NodeHandle>,
}

impl Scheduler {
    /// The first half of a tick, before the game's `Moment::BeforeCamera`.
    pub fn run_early(&mut self, graph: &mut Graph, outside: TickSurroundings) {
        self.begin_tick(graph, outside);
        self.run_stage(TickStage::SelectRigs, graph, outside);
        self.shared.views.resolve(graph, &self.shared.viewers);
        self.run_stage(TickStage::Actions, graph, outside);
        self.end_takeovers(graph);
    }

    /// Decides who has each player's view, and where in the window it goes. It comes between the
    /// halves, so that the game can answer the end of one sequence by playing the next.
    pub fn assign_views(&mut self, graph: &Graph) {
        self.end_takeovers(graph);
        let SharedState { views, split, events, .. } = &mut self.shared;
        views.takeovers.grant(&self.view_requests, events);
        split.lay_out(graph, views);
    }

    /// The second half of a tick, which moves the cameras.
    pub fn run_late(&mut self, graph: &mut Graph, outside: TickSurroundings) {
        self.follow_origin(graph);
        self.shared.writer.clear();
        let SharedState { views, viewers, overrides, .. } = &mut self.shared;
        views.switch_off_spare_cameras(graph, viewers, overrides);
        if outside.time.is_paused {
            self.discard_input(graph);
        }
        self.run_stage(TickStage::BindShots, graph, outside);
        self.run_stage(TickStage::Markers, graph, outside);
        self.run_stage(TickStage::Rigs, graph, outside);
        self.run_stage(TickStage::Blend, graph, outside);
        self.shared.writer.write_places(graph, &mut self.shared.overrides);
        self.run_stage(TickStage::Sequences, graph, outside);
        self.run_stage(TickStage::Shake, graph, outside);
        shake::built_in::run(&mut TickContext::new(graph, outside, &mut self.shared));
        self.run_stage(TickStage::Guns, graph, outside);
        self.run_stage(TickStage::FreeCameras, graph, outside);
        self.write_cameras(graph);
        self.run_stage(TickStage::ViewModels, graph, outside);
        dissolve::run(graph, &mut self.shared);
        self.run_stage(TickStage::Fade, graph, outside);
        self.end_tick(graph);
    }

    fn write_cameras(&mut self, graph: &mut Graph) {
        let SharedState { writer, overrides, registry, views, .. } = &mut self.shared;
        writer.write(graph, overrides);
        writer::move_listeners(graph, overrides, &registry.listeners, views.of(0).camera);
    }

    fn run_stage(&mut self, stage: TickStage, graph: &mut Graph, outside: TickSurroundings) {
        for active in self.active.iter().filter(|it| it.stages.contains(&stage)) {
            let ActiveScript { node, script_index, .. } = *active;
            let shared = &mut self.shared;
            script::take_out(graph, node, script_index, |script, graph| {
                let Some(script) = scripts::ours_mut(script) else { return };
                let tick = &mut TickContext {
                    node,
                    script_index,
                    ..TickContext::new(graph, outside, shared)
                };
                match script.as_rig_mut() {
                    Some(rig) => pipeline::run(rig, tick),
                    None => script.run(stage, tick),
                }
            });
        }
    }

    /// Registers the nodes that were added since the last call.
    pub fn catch_up(&mut self, graph: &mut Graph) {
        self.shared.registry.catch_up(graph, &mut self.shared.overrides, script::is_on);
    }

    /// Finds the camera of each rig, director and shake.
    pub fn resolve_viewers(&mut self, graph: &mut Graph) {
        self.catch_up(graph);
        let SharedState { viewers, registry, .. } = &mut self.shared;
        viewers.resolve(graph, &registry.script_nodes, &registry.cameras);
    }

    fn begin_tick(&mut self, graph: &mut Graph, outside: TickSurroundings) {
        self.catch_up(graph);
        self.shared.begin_tick(graph, outside.time);
        self.follow_origin(graph);
        self.resolve_viewers(graph);
        if scripts::update_built_in_directors(graph, &self.shared.viewers) {
            self.resolve_viewers(graph);
        }
        self.active.clear();
        for index in 0..self.shared.registry.script_nodes.len() {
            self.collect_active(graph, self.shared.registry.script_nodes[index], outside.devices);
        }
        self.active.sort_unstable_by_key(|it| (it.depth, it.node.index(), it.script_index));
        if outside.time.is_paused {
            self.discard_input(graph);
        }
    }

    fn end_tick(&mut self, graph: &mut Graph) {
        self.origin.note_viewer(graph);
        self.record_links(graph);
        let SharedState { registry, overrides, events, .. } = &mut self.shared;
        overrides.restore_expired(graph);
        events.end_tick(graph, &registry.script_nodes);
        registry.end_tick(graph);
    }

    /// Readies a node's scripts for this tick, and lists those that are enabled.
    fn collect_active(&mut self, graph: &mut Graph, node: NodeHandle, devices: &Devices) {
        let depth = hierarchy::enabled_depth(graph, node);
        let script_count = hierarchy::node(graph, node).map_or(0, |node| node.script_count());
        for script_index in 0..script_count {
            let is_idle = script::is_second_viewer(&graph[node], script_index);
            script::take_out(graph, node, script_index, |script, graph| {
                let Some(script) = scripts::ours_mut(script) else { return };
                let SharedState { overrides, views, .. } = &mut self.shared;
                script.read_preset();
                if let Some(rig) = script.as_rig_mut() {
                    rig.rig_state_mut().cursor.join(&devices.cursor);
                    pipeline::begin_tick(rig, graph, node, overrides, depth.is_some());
                }
                script.begin_tick(graph, views, depth.is_some());
                attach(script, graph, node, overrides);
                if let Some(depth) = depth {
                    let stages = if is_idle { &[] } else { script.stages() };
                    self.active.push(ActiveScript { depth, node, script_index, stages });
                } else {
                    script.on_disabled();
                    script.discard_input();
                }
            });
        }
    }

    /// If the game has moved its whole world, moves all that the scripts remember with it.
    fn follow_origin(&mut self, graph: &mut Graph) {
        let Some(by) = self.origin.take_shift(graph, &self.shared) else { return };
        self.shared.interpolation.has_origin_shifted = true;
        self.shared.views.shift_origin(by);
        self.shared.built_in_shakes.shift_origin(by);
        physics_lag::shift_origin(graph, by);
        for node in &self.shared.registry.script_nodes {
            let Some(node) = hierarchy::node_mut(graph, *node) else { continue };
            for script in node.scripts_mut().filter_map(scripts::ours_mut) {
                if let Some(rig) = script.as_rig_mut() {
                    rig.rig_state_mut().shift_origin(by);
                }
                script.shift_origin(by);
            }
        }
    }

    fn record_links(&mut self, graph: &mut Graph) {
        for node in &self.shared.registry.script_nodes {
            let Some(node) = hierarchy::node_mut(graph, *node) else { continue };
            self.links.clear();
            for script in node.scripts_mut().filter_map(scripts::ours_mut) {
                script.private_links(&mut |link| self.links.push(*link));
            }
            private_links::record(node, &self.links);
        }
    }

    /// Collects the requests to take over a view, and ends each takeover that has none.
    fn end_takeovers(&mut self, graph: &Graph) {
        self.view_requests.clear();
        for &ActiveScript { node, script_index, .. } in &self.active {
            let script = hierarchy::node(graph, node).and_then(|it| script::at(it, script_index));
            if let Some(request) = script.and_then(CameraScript::view_request) {
                self.view_requests.push(Takeover { node, script_index, request });
            }
        }
        self.shared.views.takeovers.end_all_but(&self.view_requests, &mut self.shared.events);
    }

    pub fn discard_input(&mut self, graph: &mut Graph) {
        self.shared.built_in_shakes.discard_input();
        for active in &self.active {
            let node = hierarchy::node_mut(graph, active.node);
            let script = node.and_then(|node| node.script_mut(active.script_index));
            if let Some(script) = script.and_then(scripts::ours_mut) {
                script.discard_input();
            }
        }
    }
}

fn attach(
    script: &mut dyn CameraScript,
    graph: &mut Graph,
    node: NodeHandle,
    overrides: &mut Overrides,
) {
    if script.attachment().is_attached {
        return;
    }
    script.attachment().is_attached = true;
    script.private_links(&mut |link| *link = private_links::remapped(&graph[node], *link));
    script.on_attach(graph, node, overrides);
}
