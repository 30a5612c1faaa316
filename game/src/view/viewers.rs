//! What belongs to whom: the camera of each rig and director, and the view of each shake and gun.
//!
//! Links and the tree only say this. It is worked out once a tick, so that a script may be anywhere.

use crate::engine::hierarchy::{above, below, is_pivot, is_within, link_or};
use crate::engine::{lens, node_property::NodeProperty, overrides};
use crate::{prelude::*, scripts};

/// A rig or a director.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Viewer {
    pub node: NodeHandle,
    /// A director has none.
    pub kind: Option<RigKind>,
    pub player: u32,
    /// The character that a rig follows or looks at.
    pub subject: NodeHandle,
    /// It may be empty, or draw into a texture.
    pub camera: NodeHandle,
    /// False where that would move the player, or anything else that it goes by.
    pub moves_node: bool,
    /// Whether the camera rides on that node. Any other is placed by the writer.
    pub carries_camera: bool,
    pub has_zone: bool,
    pub is_enabled: bool,
}

impl Viewer {
    pub fn is_director(&self) -> bool {
        self.node.is_some() && self.kind.is_none()
    }

    /// Whether it is a rig that belongs to a player.
    pub fn is_players_rig(&self) -> bool {
        self.kind.is_some_and(|kind| kind != RigKind::Shot)
    }

    fn is_steered(&self) -> bool {
        matches!(self.kind, Some(RigKind::ThirdPerson | RigKind::FirstPerson))
    }

    /// Its camera, unless that draws into a texture.
    pub fn screen_camera(&self, graph: &Graph) -> NodeHandle {
        match hierarchy::node(graph, self.camera) {
            Some(camera) if lens::draws_to_screen(camera) => self.camera,
            _ => NodeHandle::NONE,
        }
    }

    /// From its node to the camera that rides on it, without shake.
    pub fn camera_offset(&self, graph: &Graph) -> Pose {
        if self.carries_camera {
            pose::rest_below(graph, self.node, self.camera)
        } else {
            Pose::default()
        }
    }

    /// The node whose pose says where the designer meant it to look from. Where the script's own node
    /// was never turned for that, it is the camera.
    pub fn authored_node(&self, graph: &Graph) -> NodeHandle {
        if self.carries_camera || hierarchy::node(graph, self.camera).is_none() {
            return self.node;
        }
        let is_turned = pose::local(graph, self.node).rotation != Quat::identity();
        let is_marker = is_pivot(&graph[self.node]) && !is_within(graph, self.subject, self.node);
        let is_placed_shot = self.kind == Some(RigKind::Shot) && self.moves_node;
        if is_placed_shot || is_turned && is_marker {
            self.node
        } else {
            self.camera
        }
    }
}

/// The view that a shake is a part of.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ShakeSeat {
    /// The script's node. The built-in shake has none.
    pub node: NodeHandle,
    pub viewer: NodeHandle,
    /// Empty for a rig that has no camera of its own.
    pub camera: NodeHandle,
    /// The node that it offsets: the camera, or one that the camera rides on.
    pub moved: NodeHandle,
}

#[derive(Debug, Default)]
pub(crate) struct Viewers {
    /// In the order of the scene's pool. Disabled ones are here too.
    all: Vec<Viewer>,
    last: Vec<Viewer>,
    /// The enabled shakes. One that is higher in the tree comes first.
    pub shakes: Vec<ShakeSeat>,
    /// The cameras that the game has on, that draw to the window, and that are nobody's.
    pub games_cameras: Vec<NodeHandle>,
}

impl Viewers {
    /// `script_nodes` are in the order of the scene's pool.
    pub fn resolve(&mut self, graph: &Graph, script_nodes: &[NodeHandle], cameras: &[NodeHandle]) {
        std::mem::swap(&mut self.all, &mut self.last);
        self.all.clear();
        self.all.extend(script_nodes.iter().filter_map(|node| describe(graph, *node)));
        self.list_games_cameras(graph, cameras);
        self.adopt_cameras(graph);
        self.lend_cameras_to_directors(graph);
        for index in 0..self.all.len() {
            let moves_node = self.may_move_node(graph, self.all[index]);
            let viewer = &mut self.all[index];
            viewer.moves_node = moves_node;
            viewer.carries_camera = moves_node && is_within(graph, viewer.camera, viewer.node);
        }
        self.seat_shakes(graph, script_nodes);
    }

    /// All is empty for a node that holds no rig or director.
    pub fn of(&self, node: NodeHandle) -> Viewer {
        find(&self.all, node).unwrap_or_default()
    }

    /// The top of what a rig, a director or a sequence counts as a part of itself. A viewer that stays
    /// where it is may be on top of the whole level, so it has only its camera.
    pub fn own_nodes(&self, node: NodeHandle) -> NodeHandle {
        match find(&self.all, node) {
            Some(viewer) if !viewer.moves_node => viewer.camera,
            _ => node,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Viewer> + Clone + '_ {
        self.all.iter().copied()
    }

    pub fn enabled(&self) -> impl Iterator<Item = Viewer> + Clone + '_ {
        self.all().filter(|viewer| viewer.is_enabled)
    }

    /// Who drives a camera. A director comes before a rig that has lent it.
    pub fn of_camera(&self, camera: NodeHandle) -> NodeHandle {
        let mut drivers = self.enabled().filter(|it| camera.is_some() && it.camera == camera);
        let director = drivers.clone().find(Viewer::is_director);
        director.or(drivers.next()).unwrap_or_default().node
    }

    /// Whether it is a rig whose camera a director drives.
    pub fn has_lent_camera(&self, viewer: Viewer) -> bool {
        !viewer.is_director() && self.of(self.of_camera(viewer.camera)).is_director()
    }

    /// The viewer that a gun or a shake goes with: the one whose camera or node it hangs from, or else
    /// the rig of the character that it is a part of.
    pub fn holding(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        for (handle, found) in hierarchy::upward(graph, node) {
            if found.is_camera() && self.of_camera(handle).is_some() {
                return self.of_camera(handle);
            }
            let viewer = self.of(handle);
            if viewer.node.is_some() && !is_within(graph, viewer.subject, handle) {
                return handle;
            }
        }
        let is_theirs = |it: &Viewer| it.is_players_rig() && is_within(graph, node, it.subject);
        let mut rigs = self.enabled().filter(is_theirs);
        let steered = rigs.clone().find(Viewer::is_steered);
        steered.or(rigs.next()).unwrap_or_default().node
    }

    /// The node of a camera's shake, or else of a rig's.
    pub fn shake_of(&self, camera: NodeHandle, rig: NodeHandle) -> NodeHandle {
        let of_camera = self.shakes.iter().find(|seat| camera.is_some() && seat.camera == camera);
        let of_rig = || self.shakes.iter().find(|seat| rig.is_some() && seat.viewer == rig);
        of_camera.or_else(of_rig).map_or(NodeHandle::NONE, |seat| seat.node)
    }

    /// The viewer of a player's main camera, as far as can be told before any has run.
    pub fn main_of(&self, graph: &Graph, player: u32) -> Option<Viewer> {
        let is_shown = |it: &Viewer| it.player == player && lens::is_on_screen(graph, it.camera);
        let shown = self.enabled().filter(is_shown);
        let whole = shown.clone().filter(|it| lens::fills_window(&graph[it.camera]));
        let main =
            whole.clone().find(Viewer::is_director).or(whole.clone().find(Viewer::is_players_rig));
        // Beside the game's own camera, any other draws a minimap, or waits for its cutscene.
        if main.is_some() || player == 0 && self.games_camera(graph).is_some() {
            return main;
        }
        shown.clone().find(Viewer::is_director).or(whole.chain(shown).next())
    }

    /// The game's own camera that is seen: the engine draws the last one over the others.
    pub fn games_camera(&self, graph: &Graph) -> NodeHandle {
        let whole = self.games_cameras.iter().rfind(|it| lens::fills_window(&graph[**it]));
        whole.copied().unwrap_or_default()
    }

    fn list_games_cameras(&mut self, graph: &Graph, cameras: &[NodeHandle]) {
        self.games_cameras.clear();
        for camera in cameras.iter().copied() {
            let is_taken = self.of_camera(camera).is_some();
            if !is_taken && lens::is_on_screen(graph, camera) {
                self.games_cameras.push(camera);
            }
        }
    }

    /// A player's rig that has no camera takes one of the game's: the one that it had, else one that
    /// it hangs from or that its character carries, else the one that is seen.
    fn adopt_cameras(&mut self, graph: &Graph) {
        for index in 0..self.all.len() {
            let rig = self.all[index];
            if !self.needs_camera(rig) {
                continue;
            }
            let last = find(&self.last, rig.node).unwrap_or_default().camera;
            if lens::camera(graph, last).is_some() && self.of_camera(last).is_none() {
                self.give(index, last);
                continue;
            }
            let is_near = |camera: &&NodeHandle| {
                is_within(graph, rig.node, **camera)
                    || is_within(graph, **camera, rig.subject)
                        && lens::fills_window(&graph[**camera])
            };
            self.give(index, self.games_cameras.iter().find(is_near).copied().unwrap_or_default());
        }
        for index in 0..self.all.len() {
            let rig = self.all[index];
            if self.needs_camera(rig) && self.main_rig(graph, rig.player).is_none() {
                // In a saved game, the camera that it had is the one that we have moved.
                let was_moved = |camera: &&NodeHandle| {
                    overrides::is_overridden(&graph[**camera], NodeProperty::Position)
                };
                let saved = self.games_cameras.iter().find(was_moved).copied();
                self.give(index, saved.unwrap_or_else(|| self.games_camera(graph)));
            }
        }
    }

    fn needs_camera(&self, rig: Viewer) -> bool {
        let shows_it = |it: &Viewer| it.is_director() && it.player == rig.player;
        rig.camera.is_none()
            && rig.is_enabled
            && rig.is_players_rig()
            && !rig.has_zone
            && !self.all.iter().any(|it| shows_it(it) && it.camera.is_some())
    }

    /// The first of a player's rigs whose camera fills the window, leaving aside those of zones.
    pub fn main_rig(&self, graph: &Graph, player: u32) -> Option<Viewer> {
        self.enabled().find(|it| {
            it.is_players_rig()
                && it.player == player
                && !it.has_zone
                && lens::is_on_screen(graph, it.camera)
                && lens::fills_window(&graph[it.camera])
        })
    }

    /// A director that has no camera uses that of its player's rig, else the game's, else a shot's.
    fn lend_cameras_to_directors(&mut self, graph: &Graph) {
        for index in 0..self.all.len() {
            let director = self.all[index];
            if !director.is_director() || !director.is_enabled || director.camera.is_some() {
                continue;
            }
            let of_rig = self.main_rig(graph, director.player).unwrap_or_default().camera;
            let of_any = || self.main_of(graph, director.player).unwrap_or_default().camera;
            let camera = link_or(link_or(of_rig, || self.games_camera(graph)), of_any);
            self.give(index, camera);
        }
    }

    fn give(&mut self, index: usize, camera: NodeHandle) {
        self.all[index].camera = camera;
        self.games_cameras.retain(|it| *it != camera);
    }

    fn may_move_node(&self, graph: &Graph, viewer: Viewer) -> bool {
        let Viewer { node, camera, .. } = viewer;
        if camera != node && is_within(graph, node, camera) {
            return false;
        }
        let has_camera_elsewhere = camera.is_some() && !is_within(graph, camera, node);
        let is_plain = is_pivot(&graph[node]) || graph[node].is_camera();
        let Some(info) = wiring::rig_info(graph, node) else {
            let would_move = |rig: Viewer| {
                let stands_still = matches!(rig.kind, Some(RigKind::Shot | RigKind::FirstPerson));
                stands_still && is_within(graph, rig.node, node)
                    || is_within(graph, rig.subject, node)
            };
            return is_plain && !has_camera_elsewhere && !self.enabled().any(would_move);
        };
        let mut links = info.links().chain([viewer.subject]);
        if hierarchy::is_body(&graph[node]) || links.any(|link| is_within(graph, link, node)) {
            return false;
        }
        match info.kind {
            // Its node may well be the player's model.
            RigKind::ThirdPerson | RigKind::Follow => is_plain && !has_camera_elsewhere,
            RigKind::FirstPerson | RigKind::Shot => true,
        }
    }

    fn seat_shakes(&mut self, graph: &Graph, script_nodes: &[NodeHandle]) {
        self.shakes.clear();
        for node in script_nodes.iter().copied() {
            let has_shake = hierarchy::node(graph, node).is_some_and(wiring::has_shake);
            if has_shake && hierarchy::is_enabled(graph, node) {
                let (viewer, camera) = self.shaken_by(graph, node);
                let moved = self.moved_by_shake(graph, node, camera);
                self.shakes.push(ShakeSeat { node, viewer, camera, moved });
            }
        }
        let depth = |seat: &ShakeSeat| hierarchy::enabled_depth(graph, seat.node);
        self.shakes.sort_unstable_by_key(|seat| (depth(seat), seat.node.index()));
    }

    /// The viewer and the camera of a shake. One on a prop has neither, and shakes that. One that is near
    /// nothing shakes the first player's view.
    fn shaken_by(&self, graph: &Graph, shake: NodeHandle) -> (NodeHandle, NodeHandle) {
        let holder = self.of(self.holding(graph, shake));
        let has_holders_camera = is_within(graph, holder.camera, shake);
        let camera = if has_holders_camera { holder.camera } else { camera_below(graph, shake) };
        if camera.is_some() {
            return (link_or(self.of_camera(camera), || holder.node), camera);
        }
        let viewer_below = self.of(below(graph, shake, wiring::is_viewer));
        let camera_above = above(graph, shake, Node::is_camera);
        let holds_something = !is_pivot(&graph[shake]) || !graph[shake].children().is_empty();
        let is_in_view =
            camera_above.is_some() || is_within(graph, shake, self.own_nodes(holder.node));
        let viewer = if viewer_below.node.is_some() {
            viewer_below
        } else if holds_something && !is_in_view && shake != holder.subject {
            return (NodeHandle::NONE, NodeHandle::NONE);
        } else if holder.node.is_some() {
            holder
        } else if camera_above.is_some() {
            return (NodeHandle::NONE, camera_above);
        } else if let Some(main) = self.main_of(graph, 0) {
            main
        } else {
            return (NodeHandle::NONE, self.games_camera(graph));
        };
        (link_or(self.of_camera(viewer.camera), || viewer.node), viewer.camera)
    }

    /// A shake that is above the camera, or has none, moves its own node, so that what hangs from that
    /// rides along. It never moves a body, or what a rig goes by.
    fn moved_by_shake(&self, graph: &Graph, shake: NodeHandle, camera: NodeHandle) -> NodeHandle {
        let must_stay =
            self.enabled().any(|it| it.subject == shake || is_within(graph, it.node, shake));
        if camera.is_none() && !must_stay {
            return shake;
        }
        if !is_within(graph, camera, shake) {
            return camera;
        }
        let mut drivers = self.enabled().filter(|it| it.camera == camera);
        if let Some(carrier) = drivers.clone().find(|it| it.carries_camera) {
            return if is_within(graph, shake, carrier.node) { shake } else { carrier.node };
        }
        let is_below_body = is_within(graph, hierarchy::body_above(graph, camera), shake);
        if is_below_body || drivers.next().is_some() {
            camera
        } else {
            shake
        }
    }
}

fn find(viewers: &[Viewer], node: NodeHandle) -> Option<Viewer> {
    let place = viewers.binary_search_by_key(&node.index(), |it| it.node.index()).ok()?;
    Some(viewers[place]).filter(|it| it.node == node)
}

/// A node's rig or director, with the camera that it links to or has below it.
fn describe(graph: &Graph, node: NodeHandle) -> Option<Viewer> {
    let is_enabled = hierarchy::is_enabled(graph, node);
    let viewer = Viewer { node, is_enabled, ..Viewer::default() };
    let own_camera = |link: NodeHandle| link_or(link, || camera_below(graph, node));
    let Some(info) = wiring::rig_info(graph, node) else {
        let (link, player) = scripts::director_links(hierarchy::node(graph, node)?)?;
        return Some(Viewer { player, camera: own_camera(link), ..viewer });
    };
    Some(Viewer {
        kind: Some(info.kind),
        player: info.owner().unwrap_or(0),
        subject: info.subject(graph, node),
        camera: own_camera(info.camera),
        has_zone: info.zone.is_some(),
        ..viewer
    })
}

/// The nearest camera at or below a node, unless another viewer is between. One that draws to the
/// window comes first. A body may carry a mirror, which is never taken for its view.
fn camera_below(graph: &Graph, top: NodeHandle) -> NodeHandle {
    let is_viewer = wiring::is_viewer(&graph[top]);
    let search = |is_wanted: fn(&Node) -> bool| {
        let is_barrier = |node: &Node| is_viewer && wiring::is_viewer(node);
        hierarchy::below_short_of(graph, top, is_wanted, is_barrier)
    };
    if hierarchy::is_body(&graph[top]) {
        return link_or(search(lens::fills_window), || search(lens::draws_to_screen));
    }
    link_or(search(lens::draws_to_screen), || search(Node::is_camera))
}
