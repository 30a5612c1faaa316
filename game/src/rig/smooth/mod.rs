//! Draws the frames that fall between ticks.
//!
//! Motion is drawn on its way from the tick before last to the last one. The player's look is drawn
//! ahead of the last one. No tick ever reads any of it.

mod cast;
mod guard;
mod lead;
mod tracks;
mod viewer;

use self::viewer::{Tick, Viewer};
use self::{lead::Lead, tracks::Tracks};
use super::frame::Commons;
use super::roles::Steered;
use super::{own::Own, part, wiring};
use crate::motion::Vec2;
use crate::seam::{
    clock::Clock, hierarchy, mouse::Mouse, placement::Placement, pose, role, NodeHandle,
};
use fyrox::fxhash::FxHashMap;
use fyrox::scene::graph::Graph;

#[derive(Debug, Default)]
pub(crate) struct Smoother {
    pub clock: Clock,
    /// Whether the last tick was recorded.
    is_on: bool,
    tracks: Tracks,
    viewers: FxHashMap<NodeHandle, Viewer>,
    leads: FxHashMap<NodeHandle, Lead>,
    /// Cameras that move apart from their rigs, as the last two ticks drew them.
    taken: FxHashMap<NodeHandle, [Placement; 2]>,
    /// Room to work in.
    roots: Vec<NodeHandle>,
    own: Own,
}

impl Smoother {
    /// Says whether this tick is to be recorded.
    pub fn is_wanted(&mut self, commons: &Commons, is_paused: bool) -> bool {
        let is_paused = is_paused && commons.fliers.is_empty();
        let is_wanted =
            commons.smoothing.snap_speed.is_some() && self.clock.is_fast() && !is_paused;
        if !is_wanted && self.is_on {
            *self = Self { clock: self.clock, ..Self::default() };
        }
        is_wanted
    }

    /// Comes after all of a tick's scripts.
    pub fn record(&mut self, graph: &mut Graph, commons: &Commons, mouse: &Mouse, dt: f32) {
        let reach = commons.smoothing.snap_speed.unwrap_or_default() * dt;
        self.is_on = true;
        self.roots.clone_from(&commons.smoothing.nodes);
        self.record_viewers(graph, &commons.roster.cast, reach, dt);
        self.record_taken(graph, &commons.smoothing.taken);
        self.expect(graph, mouse);
        for node in commons.roster.cast.iter().copied() {
            if hierarchy::is_enabled(graph, node) && part::is_moved(&graph[node]) {
                self.roots.push(node);
                cast::add_subject(graph, &commons.roster, node, &mut self.own, &mut self.roots);
            }
        }

        // A player who is in a view that cuts must not arrive after it.
        let viewers = &self.viewers;
        let cuts = viewers.values().filter(|it| it.is_cut && it.now.camera.is_some());
        let is_in_cut = |node| cuts.clone().any(|it| wiring::subject_of(graph, it.now.rig) == node);
        self.tracks.record(graph, &self.roots, reach, |node| {
            let taken = commons.smoothing.taken.iter().find(|(camera, _)| *camera == node);
            let of_viewer = viewers.get(&node).map(|viewer| viewer.is_cut);
            taken.map(|(_, is_cut)| *is_cut).or(of_viewer).or(is_in_cut(node).then_some(true))
        });
    }

    fn record_taken(&mut self, graph: &Graph, taken: &[(NodeHandle, bool)]) {
        self.taken.retain(|known, _| taken.iter().any(|(camera, _)| camera == known));
        for (camera, is_cut) in taken.iter().copied() {
            let Some(node) = hierarchy::node(graph, camera) else { continue };
            let now = Placement::of(&pose::drawn_matrix(graph, camera));
            // During scripts, the global transform is still that of the last tick.
            let before = if is_cut { now } else { Placement::of(&node.global_transform()) };
            self.taken.insert(camera, [before, now]);
            self.roots.push(camera);
        }
    }

    fn record_viewers(&mut self, graph: &Graph, cast: &[NodeHandle], reach: f32, dt: f32) {
        let steered = |node: NodeHandle| role::get::<dyn Steered>(graph, node);
        self.leads.retain(|node, _| steered(*node).is_some());
        for (node, rig) in cast.iter().filter_map(|node| Some((*node, steered(*node)?))) {
            self.leads.entry(node).or_default().tick(rig.look(), dt);
        }
        self.viewers.retain(|node, _| hierarchy::node(graph, *node).is_some());
        for node in cast.iter().copied() {
            match (Tick::of(graph, node), self.viewers.get_mut(&node)) {
                (Some(now), Some(it)) => it.tick(now, self.leads.get(&it.now.rig), reach),
                (Some(now), None) => _ = self.viewers.insert(node, Viewer::new(node, now)),
                (None, _) => _ = self.viewers.remove(&node),
            }
        }
    }

    /// Takes note of the input that the next tick will get.
    pub fn expect(&mut self, graph: &mut Graph, mouse: &Mouse) {
        for (rig, lead) in &mut self.leads {
            lead.expect(lead::asked(graph, *rig, mouse, self.clock.step));
        }
    }

    /// Comes just before a frame is drawn.
    pub fn draw(&mut self, graph: &mut Graph, mouse: &Mouse, screen: Option<Vec2>) {
        let (dt, seconds) = (self.clock.frame(), self.clock.since_tick());
        if !self.is_on {
            return;
        }
        let share = seconds / self.clock.step;
        for (rig, lead) in &mut self.leads {
            let asked = lead::asked(graph, *rig, mouse, seconds);
            if let Some(rig) = role::get::<dyn Steered>(graph, *rig) {
                lead.frame(rig.look(), asked, share, dt);
            }
        }
        let Self { viewers, leads, tracks, own, taken, .. } = self;
        viewers.values_mut().for_each(|viewer| viewer.frame(leads.get(&viewer.now.rig), share));
        tracks.place(share, |node| match taken.get(&node) {
            Some([before, now]) => Some(before.towards(now, share).pose),
            None => Some(viewers.get(&node)?.drawn?.pose),
        });
        for viewer in viewers.values_mut().filter(|it| !taken.contains_key(&it.now.camera)) {
            if let Some(shift) = guard::correction(graph, viewer, tracks, own, screen) {
                tracks.shift(viewer.node, shift);
                viewer.drawn.iter_mut().for_each(|drawn| drawn.aim.pose.position += shift);
            }
        }
        tracks.overlay.show(graph, &tracks.drawn, screen);
    }

    pub fn put_back(&mut self, graph: &mut Graph, screen: Option<Vec2>) {
        self.tracks.overlay.put_back(graph, screen);
    }

    /// For the tick that hears of a click: its shot must go where the player saw the crosshair.
    pub fn aim_as_drawn(&self, graph: &mut Graph) {
        self.viewers.values().for_each(|viewer| viewer.aim_as_drawn(graph));
    }
}
