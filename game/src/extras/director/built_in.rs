//! Zones work with no director: a player who lacks one gets one, on a node of its own, for as long as
//! the scene has a rig with a zone.

use super::CameraDirector;
use crate::prelude::*;
use crate::view::viewers::{Viewer, Viewers};
use fyrox::graph::SceneGraph;
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};

/// Adds or removes one, if that is due, and returns whether it did.
pub(crate) fn update_built_in_directors(graph: &mut Graph, viewers: &Viewers) -> bool {
    for director in viewers.enabled().filter(Viewer::is_director) {
        if !is_built_in(graph, director.node) {
            continue;
        }
        let first = directors(viewers, director.player).find(|it| is_built_in(graph, it.node));
        let is_copy = first.is_some_and(|first| first.node != director.node);
        if is_copy || !is_needed(graph, viewers, director.player) {
            graph.remove_node(director.node);
            return true;
        }
        list_rigs(graph, viewers, director.node, director.player);
    }
    if !viewers.enabled().any(|it| it.has_zone) {
        return false;
    }
    let mut has_added = false;
    for (index, Viewer { player, .. }) in viewers.enabled().enumerate() {
        let is_first = viewers.enabled().take(index).all(|earlier| earlier.player != player);
        if is_first
            && directors(viewers, player).next().is_none()
            && is_needed(graph, viewers, player)
        {
            let mut director = CameraDirector { player: player.into(), ..Default::default() };
            director.state.is_built_in = true;
            let base = BaseBuilder::new().with_name("Camera Zones").with_script(director);
            let node = PivotBuilder::new(base).build(graph).to_base();
            list_rigs(graph, viewers, node, player);
            has_added = true;
        }
    }
    has_added
}

fn is_built_in(graph: &Graph, node: NodeHandle) -> bool {
    hierarchy::script::<CameraDirector>(graph, node).is_some_and(|it| it.state.is_built_in)
}

fn directors(viewers: &Viewers, player: u32) -> impl Iterator<Item = Viewer> + '_ {
    viewers.all().filter(move |it| it.is_director() && it.player == player)
}

fn zone_rigs(viewers: &Viewers, player: u32) -> impl Iterator<Item = Viewer> + Clone + '_ {
    viewers.enabled().filter(move |it| it.has_zone && (it.player == player || !it.is_players_rig()))
}

fn is_needed(graph: &Graph, viewers: &Viewers, player: u32) -> bool {
    let lists_their_rig = |director: Viewer| {
        let script = hierarchy::script::<CameraDirector>(graph, director.node);
        let mut theirs = viewers.enabled().filter(|it| it.is_players_rig() && it.player == player);
        script.is_some_and(|it| theirs.any(|rig| it.rigs.contains(&rig.node)))
    };
    let mut of_game = viewers.all().filter(|it| it.is_director() && !is_built_in(graph, it.node));
    zone_rigs(viewers, player).next().is_some()
        && !of_game.any(|it| it.player == player || lists_their_rig(it))
}

/// It shows the player's main rig and those of the zones, and leaves any other its own camera.
fn list_rigs(graph: &mut Graph, viewers: &Viewers, node: NodeHandle, player: u32) {
    let main = viewers.main_rig(graph, player);
    let rigs = main.into_iter().chain(zone_rigs(viewers, player)).map(|rig| rig.node);
    let Some(director) = hierarchy::script_mut::<CameraDirector>(graph, node) else { return };
    if !director.rigs.iter().copied().eq(rigs.clone()) {
        *director.rigs = rigs.collect();
    }
}
