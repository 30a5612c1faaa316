//! Ties the menu, the form, the panel, the handles and the preview to the editor's events.

use crate::actions::{self, Action};
use crate::create::{self, shots, weapon, CreateFn, CreateMenu, Notice};
use crate::dragging::{self, DragUndo};
use crate::panel::{Contents, Panel};
use crate::placing::{self, Click, Placing};
use crate::prefab_scripts::PrefabScripts;
use crate::preview::{self, Gesture, Preview, PreviewOptions};
use crate::preview_scene::{PlayInput, PreviewScene};
use crate::sights::{self, SightsDrag};
use crate::steps::{self, Toggle};
use crate::walk::{walker::WalkKeys, Walk, WalkMode};
use crate::{form::Form, form::Surroundings, handles, handles::Handles, inspector::ScriptNames};
use crate::{plots, presets, problems, selection};
use fyrox::core::algebra::{Matrix4, Vector2};
use fyrox::core::{log::Log, math::ray::Ray, pool::Handle};
use fyrox::scene::{debug::SceneDrawingContext, node::Node};
use fyrox::{engine::ApplicationLoopController, gui::message::UiMessage};
use fyrox_camera_rig::{tooling, PresetTuning};
use fyroxed_base::command::Command;
use fyroxed_base::{plugin::EditorPlugin, plugins::inspector::InspectorPlugin, Editor, Message};

/// How much must be recomputed. Nothing is, while nothing changes.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Staleness {
    #[default]
    Fresh,
    Panels,
    Edited,
    Outdated,
}

/// What changes without a command: a node under the move tool, a preset's file, and the window.
#[derive(Default, PartialEq)]
struct Watched {
    transform: Option<Matrix4<f32>>,
    tuning: Option<PresetTuning>,
    screen: Vector2<f32>,
}

#[derive(Default)]
pub struct CameraRigPlugin {
    menu: CreateMenu,
    form: Form,
    panel: Panel,
    handles: Handles,
    script_names: ScriptNames,
    drag_undo: DragUndo,
    preview_scene: PreviewScene,
    preview: Option<Preview>,
    placing: Option<Placing>,
    options: PreviewOptions,
    sights: SightsDrag,
    notice: Notice,
    prefab_scripts: PrefabScripts,
    /// Whether the game left our scripts for us to register.
    is_unregistered: bool,
    /// The gizmos of all volumes, rails and shots, while they are asked for.
    markers: Option<SceneDrawingContext>,
    watched: Watched,
    staleness: Staleness,
}

impl CameraRigPlugin {
    fn invalidate(&mut self, staleness: Staleness) {
        self.staleness = self.staleness.max(staleness);
    }

    fn watch(&mut self, editor: &Editor) {
        let node = selection::node(editor).map(|(_, node)| node);
        let watched = Watched {
            transform: node
                .filter(|_| {
                    self.preview_scene.nodes.script_node.is_some() || self.markers.is_some()
                })
                .map(|it| it.local_transform().matrix()),
            tuning: node.and_then(tooling::active_tuning).or_else(|| presets::selected(editor)),
            screen: preview::size(editor, self.options),
        };
        if watched != self.watched {
            self.watched = watched;
            self.invalidate(Staleness::Edited);
        }
    }

    fn refresh(&mut self, staleness: Staleness, editor: &mut Editor) {
        if staleness >= Staleness::Edited {
            self.preview_scene.renew(staleness == Staleness::Edited, self.watched.screen, editor);
        }
        let (graph, nodes) = (self.preview_scene.graph(editor), self.preview_scene.nodes);
        let has_handles = self.preview.is_none() && editor.mode.is_edit();
        let selected = selection::node(editor).map(|(node, _)| node).filter(|_| has_handles);
        let draggables =
            graph.zip(selected).map(|(graph, it)| handles::of(graph, nodes.script_node, it));
        if let Some((markers, graph)) = self.markers.as_mut().zip(selection::graph(editor)) {
            markers.clear_lines();
            tooling::draw_markers(graph, markers);
        }
        if graph.is_none_or(|graph| self.preview_scene.camera(graph).is_none()) {
            self.stop_preview(editor);
        }
        // Notes take room from the inspector, so they go for good once their node has been left.
        let is_noted = selection::node(editor).is_some_and(|(node, _)| node == self.notice.node);
        if std::mem::replace(&mut self.notice.was_shown, is_noted) && !is_noted {
            self.notice = Notice::default();
        }
        let contents = self.contents(editor);
        let ui = editor.engine.user_interfaces.first_mut();
        self.handles.show(draggables.unwrap_or_default(), ui);
        self.panel.show(contents, ui);
        let surroundings = Surroundings {
            found: &|editor, link| self.preview_scene.found(link, editor),
            is_on_player: self.preview_scene.is_on_player(editor),
        };
        self.form.show(editor, surroundings);
    }

    fn contents(&self, editor: &Editor) -> Contents {
        let is_previewing = self.preview.is_some();
        let mut buttons = actions::for_preview(&self.preview_scene, is_previewing, editor);
        buttons.extend(actions::for_selection(is_previewing, editor));
        let has_markers =
            selection::graph(editor).is_some_and(|it| it.linear_iter().any(tooling::is_marker));
        buttons.extend(
            (has_markers && !is_previewing).then_some(Action::ShowMarkers(self.markers.is_none())),
        );
        let plots = self.watched.tuning.as_ref().map(plots::of);
        Contents {
            notes: if self.notice.was_shown && !is_previewing {
                self.notice.notes.clone()
            } else {
                Vec::new()
            },
            problems: self.problems(editor).unwrap_or_default(),
            buttons,
            plots: plots.unwrap_or_default(),
        }
    }

    /// Those that can lose data come first.
    fn problems(&self, editor: &Editor) -> Option<Vec<(Handle<Node>, String)>> {
        let graph = selection::graph(editor)?;
        let root = selection::game_scene(editor)?.scene_content_root;
        let mut found = self.prefab_scripts.problems(graph, editor);
        if self.is_unregistered {
            found.push((root, problems::NOT_REGISTERED.to_owned()));
        }
        found.extend(problems::all(graph, root));
        Some(found)
    }

    fn stop_preview(&mut self, editor: &Editor) {
        self.stop_placing(editor);
        if let Some(preview) = self.preview.take() {
            preview.close(editor.engine.user_interfaces.first());
            self.preview_scene.stand_still();
            self.invalidate(Staleness::Outdated);
        }
    }

    fn start_preview(&mut self, editor: &mut Editor) {
        self.stop_placing(editor);
        let preview = self.preview.get_or_insert_with(|| Preview::open(editor));
        preview.focus(editor.engine.user_interfaces.first());
        self.invalidate(Staleness::Panels);
    }

    fn stop_placing(&mut self, editor: &Editor) {
        if let Some(placing) = self.placing.take() {
            placing.close(editor.engine.user_interfaces.first());
        }
    }

    /// Begins a walk where a ray meets the floor, or else where the player is.
    fn begin_walk(&mut self, ray: Option<Ray>, editor: &mut Editor) {
        if self.preview_scene.begin_walk(ray, editor).is_some() {
            self.start_preview(editor);
            self.invalidate(Staleness::Outdated);
        }
    }

    /// `at` is in the window: over the preview if that is open, or else over the editor's own view.
    fn place_player(&mut self, at: Vector2<f32>, editor: &mut Editor) {
        let ray = match &self.preview {
            Some(preview) => {
                let at = preview.in_picture(at, editor.engine.user_interfaces.first());
                self.preview_scene.ray(at, self.watched.screen, editor)
            }
            None => placing::editors_ray(at, editor),
        };
        if ray.is_some() {
            self.begin_walk(ray, editor);
        }
    }

    /// The preview's ticks that are due, and their keys. One that walks begins a walk.
    fn take_ticks(&mut self, editor: &mut Editor) -> (usize, WalkKeys) {
        let ui = editor.engine.user_interfaces.first();
        let (ticks, keys) = self.preview.as_mut().map(|it| it.take_ticks(ui)).unwrap_or_default();
        if keys.is_moving() && self.preview_scene.walk.mode != WalkMode::Walking {
            self.begin_walk(None, editor);
        }
        (ticks, keys)
    }

    fn play_preview(&mut self, ticks: usize, keys: WalkKeys, editor: &mut Editor) -> Option<()> {
        let preview = self.preview.as_mut()?;
        preview.fit(self.options, self.preview_scene.scene, editor);
        let is_dragging = self.drag_undo.is_dragging;
        let input = PlayInput { screen: self.watched.screen, ticks, keys, is_dragging };
        let could_loop = self.preview_scene.walk.can_loop();
        self.preview_scene.play(preview.target.clone(), input, editor);
        preview.show(self.options, self.preview_scene.content(self.options, editor)?, editor);
        if self.preview_scene.walk.can_loop() != could_loop {
            self.invalidate(Staleness::Panels);
        }
        Some(())
    }

    fn follow(&mut self, gesture: Gesture, editor: &mut Editor) {
        if self.drags_sights(editor) {
            self.sights.follow(gesture, self.watched.screen.y, editor);
        } else if let Gesture::Place(at) = gesture {
            self.place_player(at, editor);
        } else {
            self.preview_scene.follow(gesture, editor);
        }
    }

    fn drags_sights(&self, editor: &Editor) -> bool {
        self.preview_scene.is_aiming && sights::can_be_dragged(editor)
    }

    fn create(&mut self, title: &str, build: CreateFn, editor: &mut Editor) {
        self.notice = create::create(title, build, editor);
        self.invalidate(Staleness::Outdated);
    }

    fn act(&mut self, action: Action, editor: &mut Editor) -> Option<()> {
        match action {
            Action::Select(node) => editor.message_sender.do_command(selection::select(node)),
            Action::StopPreview => self.stop_preview(editor),
            Action::PlacePlayer => _ = self.placing.get_or_insert_with(|| Placing::open(editor)),
            Action::StopLoop => {
                self.preview_scene.stand_still();
                self.invalidate(Staleness::Outdated);
            }
            Action::LoopWalk => {
                self.start_preview(editor);
                self.preview_scene.begin_loop();
                self.invalidate(Staleness::Outdated);
            }
            Action::AddKickback => self.create("Gun Kickback", weapon::gun, editor),
            Action::AddShot => self.create("Shot From This View", shots::from_view, editor),
            Action::AddPoint => self.create("Rail Point", shots::next_point, editor),
            Action::SetFromView => {
                let (handle, node) = selection::node(editor)?;
                let step =
                    Toggle::pose(selection::graph(editor)?, handle, selection::view(editor)?);
                steps::perform(
                    format!("Set {} from the view", node.name()),
                    vec![Command::new(step)],
                    editor,
                );
            }
            Action::SavePreset => presets::save_and_show(selection::node(editor)?.1, editor),
            Action::ResetTuning => {
                let name = format!("Reset the tuning of {}", selection::node(editor)?.1.name());
                steps::perform(name, vec![presets::reset_tuning(editor)?], editor);
            }
            Action::ShowMarkers(are_shown) => {
                self.markers = are_shown.then(SceneDrawingContext::default);
                self.invalidate(Staleness::Panels);
            }
            Action::StartPreview
            | Action::Fire
            | Action::SetAiming(_)
            | Action::Kick
            | Action::AddTrauma => {
                self.start_preview(editor);
                self.preview_scene.trigger(action, editor);
            }
        }
        Some(())
    }
}

impl EditorPlugin for CameraRigPlugin {
    fn on_start(&mut self, editor: &mut Editor) {
        // A scene that is opened without our scripts would be saved without them.
        let constructors = &editor.engine.serialization_context.script_constructors;
        self.is_unregistered = tooling::register_missing_scripts(constructors);
        if self.is_unregistered {
            Log::err(problems::NOT_REGISTERED);
        }
        (self.menu, self.handles) = (CreateMenu::new(editor), Handles::new(editor));
        if let Some(inspector) = editor.plugins.try_get::<InspectorPlugin>() {
            let ui = editor.engine.user_interfaces.first_mut();
            self.form = Form::new(inspector.head.to_base(), ui);
            self.panel = Panel::new(inspector.footer, ui);
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        use Message::*;
        match message {
            SaveScene { id, .. } => self.prefab_scripts.before_saving(*id, editor),
            // Play saves the open scene, with no message.
            SwitchToBuildMode { .. } => self
                .prefab_scripts
                .before_saving(editor.scenes.current_scene_entry_ref().id, editor),
            _ => {}
        }
        self.drag_undo.handle_message(message);
        if let UndoCurrentSceneCommand = message {
            self.notice = Notice::default();
        }
        if let SaveScene { .. } = message {
            self.invalidate(Staleness::Panels);
        }
        if let UndoCurrentSceneCommand | RedoCurrentSceneCommand | SelectionChanged { .. } = message
        {
            self.invalidate(Staleness::Outdated);
        }
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.script_names.refresh(editor);
        self.invalidate(Staleness::Edited);
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        self.prefab_scripts.open(editor);
        self.notice = Notice::default();
        self.stop_preview(editor);
        self.preview_scene.walk = Walk::default();
        self.invalidate(Staleness::Outdated);
    }

    fn on_mode_changed(&mut self, editor: &mut Editor) {
        self.stop_preview(editor);
        self.invalidate(Staleness::Panels);
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.preview.is_some()
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some((title, build)) = self.menu.handle_message(message) {
            self.create(title, build, editor);
        }
        self.handles.handle_message(message, editor);
        if self.form.handle_message(message, editor) {
            self.invalidate(Staleness::Panels);
        }
        if let Some(action) =
            self.panel.handle_message(message, editor.engine.user_interfaces.first_mut())
        {
            self.act(action, editor);
        }
        let (ui, choices) = (
            editor.engine.user_interfaces.first_mut(),
            (&mut self.options, &mut self.preview_scene.playhead),
        );
        if let Some(gesture) =
            self.preview.as_mut().and_then(|it| it.handle_message(message, choices, ui))
        {
            self.follow(gesture, editor);
        }
        let ui = editor.engine.user_interfaces.first();
        if let Some(click) = self.placing.as_ref().and_then(|it| it.handle_message(message, ui)) {
            self.stop_placing(editor);
            if let Click::At(at) = click {
                self.place_player(at, editor);
            }
        }
    }

    /// The editor clears the scene's lines after `on_update`, so the gizmos are drawn here.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let (ticks, keys) = self.take_ticks(editor);
        self.options.has_chart = self.preview_scene.walk.mode == WalkMode::Looping;
        self.watch(editor);
        match std::mem::take(&mut self.staleness) {
            Staleness::Fresh => {}
            staleness => selection::without_targets(editor, |it| self.refresh(staleness, it)),
        }
        let ui = editor.engine.user_interfaces.first();
        let drags_number = self.watched.tuning.is_some() && dragging::commit_dragged_number(ui);
        let is_held = self.preview.as_ref().is_some_and(Preview::is_dragged);
        let drags_sights = self.sights.apply(editor) || is_held && self.drags_sights(editor);
        self.drag_undo.settle(self.handles.update(editor) || drags_number || drags_sights, editor);
        presets::unlock_for_live_tuning(editor, self.panel.root.to_base());
        if self.preview.is_some() {
            self.play_preview(ticks, keys, editor);
        } else if let Some(scene) = selection::game_scene(editor).map(|game| game.scene) {
            let lines = &mut editor.engine.scenes[scene].drawing_context.lines;
            lines.extend(self.markers.iter().flat_map(|it| &it.lines).cloned());
            lines.extend_from_slice(&self.preview_scene.gizmos);
        }
    }
}
