//! All that a game asks of one player's camera, with no handle.

use crate::extras::{director::CameraDirector, framing::FramingCamera};
use crate::look_controls::{look_of, LookControls};
use crate::view::look::aim::{self, AimPoint, AimRay};
use crate::view::{context::SharedState, player_views::PlayerView, takeovers::TakeoverKind};
use crate::{engine::lens, gun::GunKickback, orbit::OrbitCamera, prelude::*};
use crate::{runtime::scene_cameras::SceneCameras, runtime::script, shake::CameraShake};
use fyrox::core::color::Color;

/// A player's view, whatever kind of rig drives it, or if none does. The first player is 0. There is
/// none if they have no camera.
///
/// ```
/// # use fyrox::{core::algebra::Vector3, scene::graph::Graph};
/// # fn play(graph: &mut Graph, forward: f32, right: f32) -> Option<()> {
/// let mut view = fyrox_camera_rig::view(graph, 0)?;
/// if !view.is_in_cutscene() {
///     let velocity = (view.flat_forward() * forward + view.flat_right() * right) * 4.0;
///     view.fire();
///     let target = view.aim_point(Vector3::zeros(), 100.0)?.hit;
/// }
/// # Some(()) }
/// ```
pub fn view(graph: &mut Graph, player: u32) -> Option<View<'_>> {
    if !SceneCameras::is_needed(graph) && !graph.linear_iter().any(Node::is_camera) {
        return None;
    }
    let shown = SceneCameras::with(graph, |cameras, graph| {
        let scheduler = cameras.scheduler(graph);
        let last = scheduler.shared.views.of(player);
        let is_driven = last.viewer.is_some() && hierarchy::is_enabled(graph, last.viewer);
        if is_driven && lens::is_on_screen(graph, last.camera) {
            return Some(last);
        }
        scheduler.resolve_viewers(graph);
        next_view(graph, &scheduler.shared, player)
    })??;
    Some(View { graph, shown })
}

/// The view that a player will have in the next tick, as far as can be told before that.
fn next_view(graph: &Graph, shared: &SharedState, player: u32) -> Option<PlayerView> {
    let viewers = &shared.viewers;
    let games_camera = if player == 0 { viewers.games_camera(graph) } else { NodeHandle::NONE };
    let Some(viewer) = viewers.main_of(graph, player) else {
        return games_camera.is_some().then(|| PlayerView::of_games_camera(games_camera));
    };
    let mut rig = viewer.node;
    if let Some(director) = hierarchy::script::<CameraDirector>(graph, viewer.node) {
        let steered = director.steering(graph, viewer.node, &shared.registry.script_nodes).rig;
        let any = viewers.enabled().find(|it| it.is_players_rig() && it.player == player);
        rig = hierarchy::link_or(steered, || any.unwrap_or_default().node);
    }
    let mut view = PlayerView::of_games_camera(viewer.camera);
    view.player = player;
    view.viewer = viewer.node;
    view.rig = rig;
    view.live = rig;
    view.body = viewers.of(rig).subject;
    Some(view)
}

/// One player's view, from [`view()`]: all that a game asks of their camera, with no handle. It works
/// for every kind of rig, under a director, for a camera that only the game moves, and before the
/// first tick.
pub struct View<'a> {
    graph: &'a mut Graph,
    shown: PlayerView,
}

impl View<'_> {
    /// The camera that the player looks through.
    pub fn camera(&self) -> Handle<Node> {
        self.shown.camera
    }

    /// The rig that the player steers, or else the one that follows them. The game's own camera has none.
    pub fn rig(&self) -> Option<Handle<Node>> {
        Some(self.shown.rig).filter(|rig| rig.is_some())
    }

    /// The walking direction that goes up the screen, or into it: a horizontal unit vector in world
    /// space. A cut to a fixed shot doesn't change it.
    pub fn flat_forward(&self) -> Vector3<f32> {
        self.heading() * Vec3::z()
    }

    /// The walking direction that goes right on the screen: a horizontal unit vector in world space.
    pub fn flat_right(&self) -> Vector3<f32> {
        self.heading() * -Vec3::x()
    }

    /// The calls that turn the view. There are none for a rig that the player doesn't turn.
    pub fn look(&mut self) -> Option<LookControls<'_>> {
        look_of(self.graph, self.shown.viewer)
    }

    /// The ray through the crosshair as last drawn, without shake. `None` before a rig's first tick.
    pub fn aim_ray(&self) -> Option<AimRay> {
        self.aim().map(aim::aim_ray)
    }

    /// What the crosshair is on within `range` metres, and whether a shot from `muzzle` reaches it.
    /// Sensors and the player's own colliders are ignored.
    pub fn aim_point(&self, muzzle: Vector3<f32>, range: f32) -> Option<AimPoint> {
        let aim = self.aim()?;
        if let Some(rig) = wiring::rig_state(self.graph, self.shown.rig) {
            return Some(rig.aim_point(self.graph, aim, muzzle, range));
        }
        let mut own = IgnoreSet::default();
        own.add(hierarchy::whole_of(self.graph, self.shown.camera));
        Some(aim::aim_point(&own.probe(self.graph).with_passers_by(), &aim, muzzle, range))
    }

    /// Raises or lowers the sights of the player's guns, and has an orbit come in for aiming.
    pub fn set_aiming(&mut self, aiming: bool) {
        for gun in self.guns() {
            if let Some(gun) = hierarchy::script_mut::<GunKickback>(self.graph, gun) {
                gun.set_aiming(aiming);
            }
        }
        if let Some(orbit) = hierarchy::script_mut::<OrbitCamera>(self.graph, self.shown.rig) {
            orbit.set_aiming(aiming);
        }
    }

    /// Fires the player's gun, as [`GunKickback::fire`] does. Without one, it only kicks the view.
    pub fn fire(&mut self) {
        match self.gun() {
            Some(gun) => gun.fire(),
            None => self.shake().kick(),
        }
    }

    /// The player's gun: the first whose model is visible. In first person, one that is held in view
    /// comes before one in the character's hand, and otherwise after it.
    pub fn gun(&mut self) -> Option<&mut GunKickback> {
        let graph = &*self.graph;
        let viewers = &SceneCameras::find(graph)?.shared().viewers;
        let is_first_person = viewers.of(self.shown.live).kind == Some(RigKind::FirstPerson);
        let rank = |node: NodeHandle| {
            let gun = hierarchy::script::<GunKickback>(graph, node)?;
            let model = hierarchy::link_or(gun.model(graph, viewers, node), || node);
            let is_visible = hierarchy::upward(graph, model).all(|(_, it)| it.visibility());
            let is_in_view = gun.eye(graph, viewers, node).is_some();
            is_visible.then_some((is_in_view != is_first_person, node))
        };
        let (_, node) =
            self.guns().into_iter().filter_map(rank).min_by_key(|(is_other, _)| *is_other)?;
        hierarchy::script_mut(self.graph, node)
    }

    /// Adds trauma, which drives the noise shake. It runs from 0 to 1, and decays by itself.
    pub fn add_trauma(&mut self, amount: f32) {
        self.shake().add_trauma(amount);
    }

    /// Ends trauma, kicks and impulses at once, as for a respawn.
    pub fn stop_shake(&mut self) {
        let PlayerView { player, camera, .. } = self.shown;
        let Some(shared) = SceneCameras::find(self.graph).map(SceneCameras::shared) else { return };
        let is_theirs =
            |viewer: NodeHandle| viewer.is_some() && shared.viewers.of(viewer).player == player;
        let seats =
            shared.viewers.shakes.iter().filter(|it| it.camera == camera || is_theirs(it.viewer));
        for node in seats.map(|seat| seat.node).collect::<Vec<_>>() {
            if let Some(shake) = hierarchy::script_mut::<CameraShake>(self.graph, node) {
                shake.stop();
            }
        }
        self.cameras().built_in_shake(player).stop();
    }

    /// The view's shake, for all its other calls: its script, or else the built-in one.
    pub fn shake(&mut self) -> &mut CameraShake {
        let PlayerView { player, camera, live, .. } = self.shown;
        let node = self.cameras().shared().viewers.shake_of(camera, live);
        if hierarchy::script::<CameraShake>(self.graph, node).is_some() {
            return hierarchy::script_mut(self.graph, node).expect("it was found above");
        }
        self.cameras().built_in_shake(player)
    }

    /// Fades the view to a colour, under your game's UI. It stays until `fade_in`.
    pub fn fade_to(&mut self, color: Color, seconds: f32) {
        let player = self.shown.player;
        self.cameras().fade_to(player, color, seconds);
    }

    /// Fades the view back in, after `fade_to`.
    pub fn fade_in(&mut self, seconds: f32) {
        let player = self.shown.player;
        self.cameras().fade_in(player, seconds);
    }

    /// Whether a fade that a call started is still under way.
    pub fn is_fading(&self) -> bool {
        SceneCameras::find(self.graph).is_some_and(|it| it.is_fading(self.shown.player))
    }

    /// Whether a cutscene has the view, or has been told to play and is about to. Your game should
    /// ignore the player's keys meanwhile.
    pub fn is_in_cutscene(&self) -> bool {
        self.takeovers().any(|kind| matches!(kind, TakeoverKind::Sequence { .. }))
    }

    /// Whether the player is flying a [`FreeCamera`](crate::FreeCamera).
    pub fn is_flying(&self) -> bool {
        self.takeovers().any(|kind| matches!(kind, TakeoverKind::FreeCamera { .. }))
    }

    fn cameras(&mut self) -> &mut SceneCameras {
        SceneCameras::of(self.graph)
    }

    /// The enabled nodes that hold our scripts.
    fn script_nodes(&self) -> impl Iterator<Item = NodeHandle> + '_ {
        let all =
            SceneCameras::find(self.graph).map_or(&[][..], |it| &it.shared().registry.script_nodes);
        all.iter().copied().filter(|node| hierarchy::is_enabled(self.graph, *node))
    }

    /// What asks for the player's view now.
    fn takeovers(&self) -> impl Iterator<Item = TakeoverKind> + '_ {
        let scripts = self.script_nodes().flat_map(|node| script::all_on(&self.graph[node]));
        let requests = scripts.filter_map(|script| script.view_request());
        requests.filter(|it| it.player == self.shown.player).map(|it| it.kind)
    }

    fn guns(&self) -> Vec<NodeHandle> {
        let graph = &*self.graph;
        let Some(shared) = SceneCameras::find(graph).map(SceneCameras::shared) else {
            return Vec::new();
        };
        let is_theirs = |node: &NodeHandle| {
            hierarchy::script::<GunKickback>(graph, *node).is_some_and(|gun| {
                gun.eye(graph, &shared.viewers, *node) == self.shown.camera
                    || gun.player(graph, shared, *node) == Some(self.shown.player)
            })
        };
        self.script_nodes().filter(is_theirs).collect()
    }

    fn aim(&self) -> Option<CameraState> {
        if self.shown.viewer.is_none() {
            return pose::at_rest(self.graph, self.shown.camera).map(CameraState::at);
        }
        SceneCameras::find(self.graph)?.shared().views.aim_of(self.graph, self.shown.viewer)
    }

    /// A rig that has not run yet is about to start from the pose that it was given.
    fn heading(&self) -> Quat {
        let graph = &*self.graph;
        let PlayerView { rig, live, camera, .. } = self.shown;
        let own = if wiring::is_shot(graph, live) { rig } else { live };
        let has_run = wiring::rig_state(graph, own).is_some_and(|state| state.aim.is_some());
        if let Some(look) = wiring::look(graph, own).filter(|look| look.has_angles()) {
            return look.up_frame * angles::yaw_rotation(look.angles().x);
        }
        if let (true, Some(framing)) = (has_run, hierarchy::script::<FramingCamera>(graph, own)) {
            return Quat::face_towards(&framing.flat_forward(), &Vec3::y());
        }
        let seen = self.aim().map(|aim| aim.pose).or_else(|| pose::at_rest(graph, camera));
        angles::yaw_rotation(angles::of_rotation(seen.unwrap_or_default().rotation).x)
    }
}
