//! A copy of the scene in which the scripts run. Nothing in it can dirty the scene or be saved.

pub(crate) mod copy;
pub(crate) mod nodes;
mod playing;
mod staging;

pub use {nodes::PreviewNodes, playing::PlayInput};

use crate::preview::{Gesture, GuideRect, Playhead, PreviewContent, PreviewOptions};
use crate::walk::{frame, runs, Walk, WalkMode};
use crate::{actions::Action, selection, sights};
use fyrox::core::{algebra::Vector2, math::ray::Ray, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::scene::debug::{Line, SceneDrawingContext};
use fyrox::scene::{camera::Camera, graph::Graph, node::Node, Scene};
use fyrox_camera_rig::{explain, tooling, view, CameraSequence, CameraShake, FixedShot};
use fyrox_camera_rig::{GunKickback, OrbitCamera, PresetTuning};
use fyroxed_base::{scene::GameScene, Editor};

#[derive(Default)]
pub struct PreviewScene {
    pub scene: Handle<Scene>,
    selected: Handle<Node>,
    pub nodes: PreviewNodes,
    /// That of a cutscene, or of a looped walk.
    pub playhead: Option<Playhead>,
    pub walk: Walk,
    /// Whether a looped walk's settings have changed since its last tick.
    is_edited: bool,
    /// The still view's turning so far, which an edit must not undo.
    turned: Vector2<f32>,
    pub is_aiming: bool,
    pub gizmos: Vec<Line>,
    zones: Vec<GuideRect>,
    /// What the mouse does.
    hint: &'static str,
}

impl PreviewScene {
    /// None unless a script of ours is selected.
    pub fn graph<'a>(&self, editor: &'a Editor) -> Option<&'a Graph> {
        Some(&editor.engine.scenes.try_get(self.scene).ok()?.graph)
    }

    fn graph_mut<'a>(&self, editor: &'a mut Editor) -> Option<&'a mut Graph> {
        Some(&mut editor.engine.scenes.try_get_mut(self.scene).ok()?.graph)
    }

    /// Lends the copy, beside the scene that it is of.
    fn with_copy(&mut self, editor: &mut Editor, work: impl FnOnce(&mut Self, &mut Scene, &Graph)) {
        let Some(original) = selection::game_scene(editor).map(|it| it.scene) else { return };
        let scenes = &mut editor.engine.scenes;
        if scenes.is_valid_handle(self.scene) {
            let (ticket, mut copy) = scenes.take_reserve(self.scene);
            work(self, &mut copy, &scenes[original].graph);
            self.scene = scenes.put_back(ticket, copy);
        }
    }

    /// The camera that is previewed.
    pub fn camera(&self, graph: &Graph) -> Handle<Node> {
        match self.walk.mode {
            WalkMode::Still => self.nodes.camera(graph),
            _ => tooling::camera_and_body(graph, self.walk.player.number).0,
        }
    }

    pub fn content(
        &self,
        options: PreviewOptions,
        editor: &mut Editor,
    ) -> Option<PreviewContent<'_>> {
        let sights_hint = sights::hint(editor).filter(|_| self.is_aiming);
        let graph = self.graph_mut(editor)?;
        let player = self.nodes.player_number(graph);
        let sequence = graph.try_get_script_of::<CameraSequence>(self.nodes.sequence).ok();
        let is_still = self.walk.mode == WalkMode::Still;
        let is_paused = !is_still && self.playhead.is_some_and(|it| !it.is_playing);
        Some(PreviewContent {
            playhead: self.playhead,
            shot_times: sequence.filter(|_| is_still).map(tooling::shot_times).unwrap_or_default(),
            zones: &self.zones,
            hint: sights_hint.map_or_else(|| self.hint(graph), str::to_owned),
            cover: tooling::screen_cover(graph, player),
            runs: (self.walk.mode == WalkMode::Looping).then_some(&self.walk.runs),
            advice: is_paused.then(|| runs::advice(&explain(graph, player))).flatten(),
            explanation: options.explains.then(|| explain(graph, player).to_string()),
        })
    }

    fn hint(&self, graph: &mut Graph) -> String {
        let Some(player) = self.nodes.player(graph) else { return self.hint.to_owned() };
        let is_in_cutscene = view(graph, player.number).is_some_and(|it| it.is_in_cutscene());
        match self.walk.mode {
            WalkMode::Looping => "WASD begins a new walk.".to_owned(),
            WalkMode::Walking if is_in_cutscene => "Space goes on.".to_owned(),
            WalkMode::Still if self.playhead.is_some() => "WASD walks.".to_owned(),
            _ => format!("WASD walks, Shift sprints, Space jumps. {}", self.hint),
        }
    }

    /// Takes in the scene as it is. After an edit of the same node, the copy may serve again.
    pub fn renew(&mut self, is_edit: bool, screen: Vector2<f32>, editor: &mut Editor) {
        let selected = selection::node(editor).map(|(handle, _)| handle).unwrap_or_default();
        let script_node =
            selection::graph(editor).map(|it| nodes::script_node(it, selected)).unwrap_or_default();
        let is_same_node = self.selected == selected;
        self.selected = selected;
        let both = self.graph(editor).zip(selection::graph(editor));
        let is_reused = is_edit
            && is_same_node
            && script_node.is_some()
            && both.is_some_and(|(copy, original)| copy::has_same_shape(copy, original, selected));
        if !is_reused {
            self.copy_anew(script_node, editor);
        }
        self.is_aiming &= is_same_node;
        if !is_same_node && self.walk.mode == WalkMode::Still {
            self.playhead = None;
        }
        self.with_copy(editor, |this, Scene { graph, .. }, original| {
            if this.walk.mode != WalkMode::Still && !graph.is_valid_handle(this.walk.player.body) {
                this.walk = Walk::default();
            }
            match (this.walk.mode, is_reused) {
                (WalkMode::Still, true) => copy::reset(graph, original, selected),
                (_, true) => this.sync_walk(graph, original),
                (_, false) => {}
            }
            this.nodes = PreviewNodes::of(graph, script_node);
            // Whoever selects a cutscene wants to see it. The walk can still be looped.
            if !is_same_node && this.nodes.sequence.is_some() {
                this.stand_still();
            }
            match this.walk.mode {
                WalkMode::Still => this.begin_still(graph, screen),
                _ if is_reused => {}
                _ => this.resume_walk(graph, screen),
            }
            this.walk.runs.is_outdated = true;
            this.is_edited = true;
            this.describe(graph, screen);
        });
    }

    fn copy_anew(&mut self, script_node: Handle<Node>, editor: &mut Editor) {
        if editor.engine.scenes.is_valid_handle(self.scene) {
            let (ticket, _) = editor.engine.scenes.take_reserve(self.scene);
            editor.engine.scenes.forget_ticket(ticket);
        }
        let game = editor.scenes.current_scene_entry_ref().controller.downcast_ref::<GameScene>();
        let Some(game) = game.filter(|_| script_node.is_some()) else {
            *self = Self { walk: std::mem::take(&mut self.walk), ..Self::default() };
            return;
        };
        let mut scene = game.make_purified_scene(&mut editor.engine);
        *scene.enabled = false;
        copy::prepare(&mut scene, script_node);
        self.scene = editor.engine.scenes.add(scene);
    }

    /// The walk has moved the player, and the scripts their rigs, so those stay where they are.
    fn sync_walk(&self, graph: &mut Graph, original: &Graph) {
        copy::sync_fields(graph, original);
        let moves_by_itself = self.selected == self.walk.player.body
            || tooling::viewer_of(graph, self.selected).is_some()
                && !graph[self.selected].has_script::<FixedShot>();
        if !moves_by_itself {
            copy::sync_pose(graph, original, self.selected);
        }
    }

    fn resume_walk(&mut self, graph: &mut Graph, screen: Vector2<f32>) {
        let Walk { mode, player, present, frames, .. } = &self.walk;
        let frame = if *mode == WalkMode::Looping { frames[0] } else { *present };
        copy::begin_walk(graph, self.nodes, (frame, *player), screen);
        self.walk.played = 0;
    }

    fn begin_still(&mut self, graph: &mut Graph, screen: Vector2<f32>) {
        copy::begin(graph, self.nodes, Some(screen));
        let start = Playhead { time: self.nodes.start_time(graph), ..Playhead::default() };
        let playhead = self.playhead.unwrap_or(start);
        let sequence = graph.try_get_script_of::<CameraSequence>(self.nodes.sequence).ok();
        self.playhead = sequence.map(|it| Playhead { duration: it.duration(), ..playhead });
        self.turn_still_view(graph, self.turned);
        if self.is_aiming {
            self.aim(graph);
            // The gun comes up in one tick, and the rig's zoom follows it in the next.
            for _ in 0..2 {
                tooling::tick(graph, copy::SETTLING_TIME, Some(screen));
            }
        }
    }

    fn turn_still_view(&self, graph: &mut Graph, turn: Vector2<f32>) {
        let has_own_view = tooling::viewer_of(graph, self.nodes.script_node).is_some();
        let node = if has_own_view { self.nodes.script_node } else { self.nodes.camera(graph) };
        tooling::add_look(graph, node, turn.x, turn.y);
    }

    /// Works out the gizmos, the guides and the hint.
    fn describe(&mut self, graph: &Graph, screen: Vector2<f32>) {
        let mut gizmos = SceneDrawingContext::default();
        tooling::draw_gizmos(graph, self.nodes.script_node, Some(screen), &mut gizmos);
        self.gizmos = gizmos.lines;
        let previewed = &graph[self.nodes.previewed_node];
        let zones = tooling::active_tuning(previewed).and_then(|it| tooling::screen_zones(&it));
        self.zones = zones.into_iter().flatten().collect();
        let rig = tooling::rig_of(graph, self.camera(graph));
        self.hint = match graph.try_get_node(rig).ok().and_then(tooling::active_tuning) {
            _ if previewed.has_script::<FixedShot>() && self.walk.mode == WalkMode::Still => "",
            Some(PresetTuning::Orbit(_)) => "Drag to look around. The wheel zooms.",
            Some(PresetTuning::FirstPerson(_)) => "Drag to look around.",
            Some(PresetTuning::Framing(it)) if *it.zoom.step > 0.0 => "The wheel zooms.",
            _ => "",
        };
    }

    /// Goes back to the view that the game would start with. It keeps the last walk.
    pub fn stand_still(&mut self) {
        self.walk.mode = WalkMode::Still;
        self.turned = Vector2::zeros();
        self.playhead = None;
        self.is_aiming = false;
    }

    /// Begins a walk where a ray meets the floor, or else where the player is. It needs a new copy then.
    pub fn begin_walk(&mut self, ray: Option<Ray>, editor: &mut Editor) -> Option<()> {
        let graph = self.graph_mut(editor)?;
        let player = self.nodes.player(graph)?;
        match ray {
            Some(ray) => self.walk.begin_at(ray, graph, player)?,
            None => self.walk.begin(graph, player),
        }
        self.playhead = None;
        Some(())
    }

    /// It needs a new copy then.
    pub fn begin_loop(&mut self) {
        self.walk.mode = WalkMode::Looping;
        self.playhead =
            Some(Playhead { time: 0.0, duration: self.walk.duration(), is_playing: true });
    }

    /// From the previewed camera, through a point of its picture in pixels.
    pub fn ray(&self, at: Vector2<f32>, screen: Vector2<f32>, editor: &Editor) -> Option<Ray> {
        let graph = self.graph(editor)?;
        Some(graph.try_get_of_type::<Camera>(self.camera(graph)).ok()?.make_ray(at, screen))
    }

    /// Tells the gun and the orbit whether they are aiming.
    fn aim(&self, graph: &mut Graph) {
        let gun = self.nodes.gun(graph).unwrap_or_default();
        let orbit = self.nodes.orbit(graph).unwrap_or_default();
        if let Ok(gun) = graph.try_get_script_of_mut::<GunKickback>(gun) {
            gun.set_aiming(self.is_aiming);
        }
        if let Ok(orbit) = graph.try_get_script_of_mut::<OrbitCamera>(orbit) {
            orbit.set_aiming(self.is_aiming);
        }
    }

    pub fn follow(&mut self, gesture: Gesture, editor: &mut Editor) -> Option<()> {
        let graph = self.graph_mut(editor)?;
        match (self.walk.mode, gesture) {
            (WalkMode::Still, Gesture::Turn(turn)) => {
                self.turned += turn;
                self.turn_still_view(graph, turn);
            }
            (WalkMode::Still, Gesture::Zoom(notches)) => {
                let own = Some(tooling::rig_of(graph, self.nodes.previewed_node));
                let rig = own.filter(|it| it.is_some()).or(self.nodes.orbit(graph))?;
                frame::zoom(&mut graph[rig], notches);
            }
            (WalkMode::Walking, Gesture::Turn(turn)) => self.walk.input.turn += turn,
            (WalkMode::Walking, Gesture::Zoom(notches)) => self.walk.input.zoom_notches += notches,
            _ => {}
        }
        Some(())
    }

    pub fn trigger(&mut self, action: Action, editor: &mut Editor) -> Option<()> {
        let graph = self.graph_mut(editor)?;
        let gun = self.nodes.gun(graph).unwrap_or_default();
        let shake = self.nodes.shake(graph).unwrap_or_default();
        match action {
            Action::Fire => graph.try_get_script_of_mut::<GunKickback>(gun).ok()?.fire(),
            Action::Kick => graph.try_get_script_of_mut::<CameraShake>(shake).ok()?.kick(),
            Action::AddTrauma => {
                graph.try_get_script_of_mut::<CameraShake>(shake).ok()?.add_trauma(1.0)
            }
            Action::SetAiming(is_aiming) => {
                self.is_aiming = is_aiming;
                self.aim(graph);
            }
            _ => {}
        }
        Some(())
    }

    /// Names the default for an empty link of the selected script.
    pub fn found(&self, link: &str, editor: &Editor) -> Option<String> {
        let graph = self.graph(editor)?;
        let found = tooling::default_links(graph, self.nodes.script_node, link);
        let names: Vec<_> =
            found.iter().map(|node| format!("\"{}\"", graph[*node].name())).collect();
        (!names.is_empty()).then(|| format!("Left empty, so it uses {}", names.join(", ")))
    }

    /// Whether the selected script is on a player's character.
    pub fn is_on_player(&self, editor: &Editor) -> bool {
        self.graph(editor).is_some_and(|graph| tooling::is_on_player(graph, self.nodes.script_node))
    }
}
