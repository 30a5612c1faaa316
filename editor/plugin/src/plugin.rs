//! Ties the menu, the form, the panel, the handles and the preview to the editor's events.

use crate::dragging::{self, DragUndo};
use crate::panel::{Action, Contents, Panel};
use crate::preview::{self, Preview, PreviewOptions};
use crate::{create::CreateMenu, form::Form, handles::Handles, inspector::ScriptNames};
use crate::{fields, plots, presets, preview_scene::PreviewScene, problems, selection};
use fyrox::core::algebra::{Matrix4, Vector2};
use fyrox::{engine::ApplicationLoopController, gui::message::UiMessage};
use fyrox_camera_rig::{tooling, PresetTuning};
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
    options: PreviewOptions,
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
                .filter(|_| self.preview_scene.nodes.script_node.is_some())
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
        let is_selected =
            selection::node(editor).is_some_and(|(node, _)| node == nodes.script_node);
        let has_handles = is_selected && self.preview.is_none() && editor.mode.is_edit();
        let gizmo_handles = graph
            .filter(|_| has_handles)
            .map(|graph| tooling::gizmo_handles(graph, nodes.script_node));
        if graph.is_none_or(|graph| nodes.camera(graph).is_none()) {
            self.stop_preview(editor);
        }
        let contents = self.contents(editor);
        let ui = editor.engine.user_interfaces.first_mut();
        self.handles.show(gizmo_handles.unwrap_or_default(), ui);
        self.panel.show(contents, ui);
        self.form.show(editor, &|editor, link| self.preview_scene.found(link, editor));
    }

    fn contents(&self, editor: &Editor) -> Contents {
        let (mut buttons, nodes) = (Vec::new(), self.preview_scene.nodes);
        if let Some(graph) =
            self.preview_scene.graph(editor).filter(|it| nodes.camera(it).is_some())
        {
            buttons.push(match self.preview {
                Some(_) => (Action::StopPreview, "Stop preview"),
                None => (Action::StartPreview, "Preview"),
            });
            buttons.extend(nodes.gun(graph).map(|_| (Action::Fire, "Fire")));
            buttons.extend(
                nodes
                    .shake(graph)
                    .into_iter()
                    .flat_map(|_| [(Action::Kick, "Kick"), (Action::Rumble, "Rumble")]),
            );
        }
        let scripts = selection::node(editor).map(|(_, node)| fields::scripts(node));
        if scripts.unwrap_or_default().first().is_some_and(|(_, it)| !tooling::has_preset(it)) {
            buttons.push((Action::SavePreset, "Save as preset"));
        }
        buttons.extend(
            presets::reset_tuning(editor).map(|_| (Action::ResetTuning, "Reset own tuning")),
        );
        let scene = selection::graph(editor).zip(selection::game_scene(editor));
        let problems = scene.map(|(graph, game)| problems::all(graph, game.scene_content_root));
        let plots = self.watched.tuning.as_ref().map(plots::of);
        Contents {
            problems: problems.unwrap_or_default(),
            buttons,
            plots: plots.unwrap_or_default(),
        }
    }

    fn stop_preview(&mut self, editor: &Editor) {
        if let Some(preview) = self.preview.take() {
            preview.close(editor.engine.user_interfaces.first());
            (self.preview_scene.turned, self.preview_scene.playhead) = Default::default();
            self.invalidate(Staleness::Outdated);
        }
    }

    fn act(&mut self, action: Action, editor: &mut Editor) {
        match action {
            Action::Select(node) => editor.message_sender.do_command(selection::select(node)),
            Action::StopPreview => self.stop_preview(editor),
            Action::SavePreset => selection::node(editor)
                .into_iter()
                .for_each(|(_, node)| presets::save_and_show(node, editor)),
            Action::ResetTuning => presets::reset_tuning(editor)
                .into_iter()
                .for_each(|step| editor.message_sender.send(Message::DoCommand(step))),
            Action::StartPreview | Action::Fire | Action::Kick | Action::Rumble => {
                self.preview.get_or_insert_with(|| Preview::open(editor));
                self.preview_scene.trigger(action, editor);
                self.invalidate(Staleness::Panels);
            }
        }
    }
}

impl EditorPlugin for CameraRigPlugin {
    fn on_start(&mut self, editor: &mut Editor) {
        (self.menu, self.handles) = (CreateMenu::new(editor), Handles::new(editor));
        if let Some(inspector) = editor.plugins.try_get::<InspectorPlugin>() {
            let ui = editor.engine.user_interfaces.first_mut();
            self.form = Form::new(inspector.head.to_base(), ui);
            self.panel = Panel::new(inspector.footer, ui);
        }
    }

    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        use Message::*;
        self.drag_undo.handle_message(message);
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
        self.stop_preview(editor);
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
        self.menu.handle_message(message, editor);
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
            self.preview_scene.follow(gesture, editor);
        }
    }

    /// The editor clears the scene's lines after `on_update`, so the gizmos are drawn here.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.watch(editor);
        match std::mem::take(&mut self.staleness) {
            Staleness::Fresh => {}
            staleness => selection::without_targets(editor, |it| self.refresh(staleness, it)),
        }
        let ui = editor.engine.user_interfaces.first();
        let drags_number = self.watched.tuning.is_some() && dragging::commit_dragged_number(ui);
        self.drag_undo.settle(self.handles.update(editor) || drags_number, editor);
        presets::unlock_for_live_tuning(editor, self.panel.root.to_base());
        if let Some(preview) = &mut self.preview {
            preview.show(self.options, self.preview_scene.script_node(), editor);
            self.preview_scene.play(preview.target.clone(), self.watched.screen, editor);
        } else if let Some(scene) = selection::game_scene(editor).map(|game| game.scene) {
            editor.engine.scenes[scene]
                .drawing_context
                .lines
                .extend_from_slice(&self.preview_scene.gizmos);
        }
    }
}
