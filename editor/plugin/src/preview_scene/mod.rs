//! A copy of the scene in which the scripts run. Nothing in it can dirty the scene or be saved.

pub(crate) mod copy;
pub(crate) mod nodes;

pub use nodes::PreviewNodes;

use crate::preview::{Gesture, GuideRect, Playhead, PreviewContent, PreviewOptions};
use crate::{actions::Action, selection, sights};
use fyrox::core::{algebra::Vector2, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::resource::texture::TextureResource;
use fyrox::scene::debug::{Line, SceneDrawingContext};
use fyrox::scene::{camera::Camera, graph::Graph, node::Node, Scene};
use fyrox::script::ScriptTrait;
use fyrox_camera_rig::{
    tooling, CameraSequence, CameraShake, FixedShot, FramingCamera, GunKickback, OrbitCamera,
    PresetTuning,
};
use fyroxed_base::{scene::GameScene, Editor, FIXED_TIMESTEP};

/// Seconds in which any move to the sights is over.
const LONGEST_AIMING: f32 = 10.0;

#[derive(Default)]
pub struct PreviewScene {
    scene: Handle<Scene>,
    selected: Handle<Node>,
    pub nodes: PreviewNodes,
    pub playhead: Option<Playhead>,
    /// The preview's turning so far, which an edit must not undo.
    pub turned: Vector2<f32>,
    pub is_aiming: bool,
    pub gizmos: Vec<Line>,
    zones: Vec<GuideRect>,
    hint: &'static str,
}

impl PreviewScene {
    /// None unless a script of ours is selected.
    pub fn graph<'a>(&self, editor: &'a Editor) -> Option<&'a Graph> {
        Some(&editor.engine.scenes.try_get(self.scene).ok()?.graph)
    }

    pub fn content(&self, options: PreviewOptions, editor: &mut Editor) -> PreviewContent<'_> {
        let hint = sights::hint(editor).filter(|_| self.is_aiming).unwrap_or(self.hint);
        let sequence = self.script::<CameraSequence>(self.nodes.sequence, editor);
        let shot_times = sequence.map(|it| tooling::shot_times(it)).unwrap_or_default();
        let scene = editor.engine.scenes.try_get_mut(self.scene).ok().filter(|_| options.explains);
        let explanation = scene.map(|Scene { graph, .. }| {
            let player = tooling::player_of(graph, self.nodes.camera(graph));
            fyrox_camera_rig::explain(graph, player).to_string()
        });
        let Self { scene, playhead, ref zones, .. } = *self;
        PreviewContent { scene, playhead, shot_times, zones, hint, explanation }
    }

    fn script<'a, T: ScriptTrait>(
        &self,
        node: Handle<Node>,
        editor: &'a mut Editor,
    ) -> Option<&'a mut T> {
        editor
            .engine
            .scenes
            .try_get_mut(self.scene)
            .ok()?
            .graph
            .try_get_node_mut(node)
            .ok()?
            .try_get_script_mut()
    }

    /// Starts over from the scene as it is. After an edit of the same node, the copy may serve again.
    pub fn renew(&mut self, is_edit: bool, screen: Vector2<f32>, editor: &mut Editor) {
        let selected = selection::node(editor).map(|(handle, _)| handle).unwrap_or_default();
        let script_node =
            selection::graph(editor).map(|it| nodes::script_node(it, selected)).unwrap_or_default();
        let is_same_node = std::mem::replace(&mut self.selected, selected) == selected;
        let game = editor.scenes.current_scene_entry_ref().controller.downcast_ref::<GameScene>();
        let (game, scenes) = (game.filter(|_| script_node.is_some()), &mut editor.engine.scenes);
        let old = scenes.is_valid_handle(self.scene).then(|| scenes.take_reserve(self.scene));
        self.scene = match (game.map(|game| &scenes[game.scene].graph), old) {
            (Some(original), Some((ticket, mut old)))
                if is_edit
                    && is_same_node
                    && copy::has_same_shape(&old.graph, original, selected) =>
            {
                copy::sync_edits(&mut old.graph, original, selected);
                scenes.put_back(ticket, old)
            }
            (_, old) => {
                old.into_iter().for_each(|(ticket, _)| scenes.forget_ticket(ticket));
                let new = game.map(|game| game.make_purified_scene(&mut editor.engine));
                new.map_or(Handle::NONE, |new| editor.engine.scenes.add(new))
            }
        };
        let Ok(scene) = editor.engine.scenes.try_get_mut(self.scene) else {
            return *self = Self::default();
        };
        *scene.enabled = false;
        self.nodes = copy::begin(scene, script_node, Some(screen));
        let graph = &mut scene.graph;
        let mut gizmos = SceneDrawingContext::default();
        tooling::draw_gizmos(graph, script_node, Some(screen), &mut gizmos);
        self.gizmos = gizmos.lines;
        let zones = tooling::active_tuning(&graph[self.nodes.previewed_node])
            .and_then(|it| tooling::screen_zones(&it));
        self.zones = zones.into_iter().flatten().collect();
        let rig = tooling::rig_of(graph, self.nodes.camera(graph));
        self.hint = match graph.try_get_node(rig).ok().and_then(tooling::active_tuning) {
            _ if graph[self.nodes.previewed_node].has_script::<FixedShot>() => "",
            Some(PresetTuning::Orbit(_)) => "Drag to look around. The wheel zooms.",
            Some(PresetTuning::FirstPerson(_)) => "Drag to look around.",
            Some(PresetTuning::Framing(it)) if *it.zoom.step > 0.0 => "The wheel zooms.",
            _ => "",
        };
        let start = Playhead { time: self.nodes.start_time(graph), ..Playhead::default() };
        let playhead = self.playhead.filter(|_| is_same_node).unwrap_or(start);
        let sequence = graph.try_get_script_of::<CameraSequence>(self.nodes.sequence).ok();
        self.playhead = sequence.map(|it| Playhead { duration: it.duration(), ..playhead });
        tooling::add_look(graph, script_node, self.turned.x, self.turned.y);
        self.is_aiming &= is_same_node;
        if self.is_aiming {
            self.aim(editor);
            // The gun comes up in one tick, and the rig's zoom follows it in the next.
            for _ in 0..2 {
                tooling::tick(
                    &mut editor.engine.scenes[self.scene].graph,
                    LONGEST_AIMING,
                    Some(screen),
                );
            }
        }
    }

    /// Tells the gun and the orbit whether they are aiming.
    fn aim(&self, editor: &mut Editor) -> Option<()> {
        let graph = self.graph(editor)?;
        let (gun, orbit) = (self.nodes.gun(graph), self.nodes.orbit(graph));
        if let Some(gun) = gun.and_then(|gun| self.script::<GunKickback>(gun, editor)) {
            gun.set_aiming(self.is_aiming);
        }
        self.script::<OrbitCamera>(orbit?, editor).map(|it| it.set_aiming(self.is_aiming))
    }

    /// Runs a tick, and has the engine draw it into `target`, through the previewed camera alone.
    pub fn play(
        &mut self,
        target: Option<TextureResource>,
        screen: Vector2<f32>,
        editor: &mut Editor,
    ) {
        let mut dt = FIXED_TIMESTEP;
        let sequence = self.script::<CameraSequence>(self.nodes.sequence, editor);
        if let Some((sequence, playhead)) = sequence.zip(self.playhead.as_mut()) {
            if !sequence.is_playing() || (sequence.time() - playhead.time).abs() > dt / 2.0 {
                sequence.seek(playhead.time);
            }
            playhead.is_playing &= playhead.time < playhead.duration;
            dt *= f32::from(playhead.is_playing);
            playhead.time = (playhead.time + dt).min(playhead.duration);
        }
        let Ok(scene) = editor.engine.scenes.try_get_mut(self.scene) else { return };
        *scene.enabled = true;
        scene.rendering_options.render_target = target;
        tooling::tick(&mut scene.graph, dt, Some(screen));
        // The shaders tell cameras apart by their global positions.
        scene.graph.update_hierarchical_data();
        tooling::show_mesh_effects(&mut scene.graph);
        let shown = self.nodes.camera(&scene.graph);
        for (handle, node) in scene.graph.pair_iter_mut() {
            if let Some(camera) = node.cast_mut::<Camera>() {
                camera.set_enabled(handle == shown);
            }
        }
        // An orbit's debug lines are for the running game.
        scene.drawing_context.clear_lines();
    }

    pub fn follow(&mut self, gesture: Gesture, editor: &mut Editor) {
        let Ok(Scene { graph, .. }) = editor.engine.scenes.try_get_mut(self.scene) else { return };
        match gesture {
            Gesture::Turn(turn) => {
                self.turned += turn;
                tooling::add_look(graph, self.nodes.script_node, turn.x, turn.y);
            }
            Gesture::Zoom(notches) => {
                let rig = tooling::rig_of(graph, self.nodes.previewed_node);
                self.script(rig, editor)
                    .into_iter()
                    .for_each(|it: &mut OrbitCamera| it.zoom(notches));
                self.script(rig, editor)
                    .into_iter()
                    .for_each(|it: &mut FramingCamera| it.zoom(notches));
            }
        }
    }

    pub fn trigger(&mut self, action: Action, editor: &mut Editor) -> Option<()> {
        let graph = self.graph(editor)?;
        let (gun, shake) = (self.nodes.gun(graph), self.nodes.shake(graph));
        match action {
            Action::Fire => self.script(gun?, editor).map(GunKickback::fire),
            Action::Kick => self.script(shake?, editor).map(CameraShake::kick),
            Action::SetAiming(is_aiming) => {
                self.is_aiming = is_aiming;
                self.aim(editor)
            }
            Action::AddTrauma => {
                self.script(shake?, editor).map(|it: &mut CameraShake| it.add_trauma(1.0))
            }
            _ => None,
        }
    }

    /// Names the default for an empty link of the selected script.
    pub fn found(&self, link: &str, editor: &Editor) -> Option<String> {
        let graph = self.graph(editor)?;
        let found = tooling::default_links(graph, self.nodes.script_node, link);
        let names: Vec<_> =
            found.iter().map(|node| format!("\"{}\"", graph[*node].name())).collect();
        (!names.is_empty()).then(|| format!("Left empty, so it uses {}", names.join(", ")))
    }
}
