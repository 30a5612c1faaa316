//! Ties the menu, the panel and the rehearsal to the editor's events.

use crate::create::CreateMenu;
use crate::panel::{Action, Contents, Panel};
use crate::viewport::{self, Gesture, Viewport};
use crate::{dragging, presets, rehearsal, selection};
use fyrox::core::pool::Handle;
use fyrox::engine::ApplicationLoopController;
use fyrox::gui::message::UiMessage;
use fyrox::scene::{debug::SceneDrawingContext, node::Node, Scene};
use fyrox_camera_rig::{tooling, CameraShake, GunKickback, OrbitCamera};
use fyroxed_base::scene::GameScene;
use fyroxed_base::{
    plugin::EditorPlugin, plugins::inspector::InspectorPlugin, Editor, Message, FIXED_TIMESTEP,
};

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Staleness {
    #[default]
    Fresh,
    Edited,
    Outdated,
}

#[derive(Default)]
pub struct CameraRigPlugin {
    menu: CreateMenu,
    panel: Panel,
    /// The selected node, if it holds one of our scripts.
    subject: Handle<Node>,
    rehearsal: Handle<Scene>,
    staleness: Staleness,
    viewport: Option<Viewport>,
    /// The preview's turning so far, which an edit must not undo.
    turned: (f32, f32),
    gizmos: SceneDrawingContext,
}

impl CameraRigPlugin {
    fn spoil(&mut self, staleness: Staleness) {
        if staleness > self.staleness {
            self.staleness = staleness;
        }
    }

    fn rehearse(&mut self, editor: &mut Editor) {
        let subject = selection::node(editor)
            .filter(|(_, node)| tooling::has_script(node))
            .map(|(handle, _)| handle)
            .unwrap_or_default();
        let is_edit =
            std::mem::take(&mut self.staleness) == Staleness::Edited && self.subject == subject;
        self.subject = subject;
        let screen = Some(viewport::size(editor));
        let game = editor
            .scenes
            .current_scene_entry_ref()
            .controller
            .downcast_ref::<GameScene>()
            .filter(|_| subject.is_some());
        let scenes = &mut editor.engine.scenes;
        let old =
            scenes.is_valid_handle(self.rehearsal).then(|| scenes.take_reserve(self.rehearsal));
        self.rehearsal = match (game.map(|game| &scenes[game.scene].graph), old) {
            (Some(original), Some((ticket, mut copy)))
                if is_edit && rehearsal::has_same_shape(&copy.graph, original, subject) =>
            {
                rehearsal::retake(&mut copy.graph, original);
                scenes.put_back(ticket, copy)
            }
            (_, old) => {
                old.into_iter().for_each(|(ticket, _)| scenes.forget_ticket(ticket));
                let copy = game.map(|game| game.make_purified_scene(&mut editor.engine));
                copy.map_or(Handle::NONE, |copy| editor.engine.scenes.add(copy))
            }
        };
        let Ok(copy) = editor.engine.scenes.try_get_mut(self.rehearsal) else {
            return self.stop_preview(editor);
        };
        rehearsal::begin(copy, subject, screen);
        tooling::add_look(&mut copy.graph, subject, self.turned.0, self.turned.1);
    }

    fn stop_preview(&mut self, editor: &mut Editor) {
        if let Some(viewport) = self.viewport.take() {
            viewport.close(editor.engine.user_interfaces.first());
            self.turned = (0.0, 0.0);
            self.spoil(Staleness::Outdated);
        }
    }

    fn act(&mut self, action: Action, editor: &mut Editor) {
        match action {
            Action::Select(node) => {
                return editor.message_sender.do_command(selection::select(node))
            }
            Action::StopPreview => return self.stop_preview(editor),
            Action::SavePreset => {
                return selection::node(editor)
                    .into_iter()
                    .for_each(|(_, node)| presets::save_and_show(node, editor))
            }
            _ if self.viewport.is_none() => self.viewport = Some(Viewport::open(editor)),
            _ => {}
        }
        let Ok(Scene { graph, .. }) = editor.engine.scenes.try_get_mut(self.rehearsal) else {
            return;
        };
        match action {
            Action::Fire => rehearsal::nearest(graph, self.subject).map(GunKickback::fire),
            Action::Kick => rehearsal::nearest(graph, self.subject).map(CameraShake::kick),
            Action::Rumble => rehearsal::nearest(graph, self.subject)
                .map(|shake: &mut CameraShake| shake.add_trauma(1.0)),
            _ => None,
        };
    }

    fn contents(&self, editor: &mut Editor) -> Contents {
        let tuning = selection::node(editor).and_then(|(_, node)| tooling::active_tuning(node));
        let mut buttons = Vec::new();
        if let Ok(Scene { graph, .. }) = editor.engine.scenes.try_get_mut(self.rehearsal) {
            if tooling::camera_of(graph, self.subject).is_some() {
                buttons.push(if self.viewport.is_some() {
                    (Action::StopPreview, "Stop preview")
                } else {
                    (Action::StartPreview, "Preview")
                });
                buttons.extend(
                    rehearsal::nearest::<GunKickback>(graph, self.subject)
                        .map(|_| (Action::Fire, "Fire")),
                );
                if rehearsal::nearest::<CameraShake>(graph, self.subject).is_some() {
                    buttons.extend([(Action::Kick, "Kick"), (Action::Rumble, "Rumble")]);
                }
            }
        }
        buttons.extend(tuning.as_ref().map(|_| (Action::SavePreset, "Save as preset")));
        let problems = selection::graph(editor).map(tooling::problems).unwrap_or_default();
        Contents { problems, buttons, plotted: tuning.or_else(|| presets::selected(editor)) }
    }
}

impl EditorPlugin for CameraRigPlugin {
    fn on_start(&mut self, editor: &mut Editor) {
        self.menu = CreateMenu::new(editor);
        if let Some(inspector) = editor.plugins.try_get::<InspectorPlugin>() {
            self.panel = Panel::new(inspector.footer, editor.engine.user_interfaces.first_mut());
        }
    }

    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        use Message::*;
        match message {
            DoCommand(_) | ForceSync => self.spoil(Staleness::Edited),
            UndoCurrentSceneCommand | RedoCurrentSceneCommand | SelectionChanged { .. } => {
                self.spoil(Staleness::Outdated)
            }
            _ => {}
        }
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        self.stop_preview(editor);
        self.spoil(Staleness::Outdated);
    }

    fn on_mode_changed(&mut self, editor: &mut Editor) {
        self.stop_preview(editor);
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.viewport.is_some()
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.menu.hear(message, editor);
        if let Some(action) = self.panel.hear(message) {
            self.act(action, editor);
        }
        let gesture = self
            .viewport
            .as_mut()
            .and_then(|viewport| viewport.hear(message, editor.engine.user_interfaces.first_mut()));
        match gesture.zip(editor.engine.scenes.try_get_mut(self.rehearsal).ok()) {
            Some((Gesture::Turn(turn), copy)) => {
                self.turned = (self.turned.0 + turn.x, self.turned.1 + turn.y);
                tooling::add_look(&mut copy.graph, self.subject, turn.x, turn.y);
            }
            Some((Gesture::Zoom(notches), copy)) => {
                rehearsal::nearest(&mut copy.graph, self.subject)
                    .into_iter()
                    .for_each(|orbit: &mut OrbitCamera| orbit.zoom(notches));
            }
            None => {}
        }
    }

    /// The editor clears the scene's lines after `on_update`, so the gizmos are drawn here.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if self.staleness != Staleness::Fresh {
            self.rehearse(editor);
        }
        let contents = self.contents(editor);
        if self.subject.is_some() || contents.plotted.is_some() {
            dragging::commit_dragged_number(editor.engine.user_interfaces.first());
        }
        self.panel.show(contents, editor.engine.user_interfaces.first_mut());
        presets::unlock_for_live_tuning(editor, self.panel.root.to_base());

        let (size, scene) =
            (viewport::size(editor), selection::game_scene(editor).map(|game| game.scene));
        let engine = &mut editor.engine;
        let (Some(scene), Ok(copy)) = (scene, engine.scenes.try_get_mut(self.rehearsal)) else {
            return;
        };
        *copy.enabled = self.viewport.is_some();
        tooling::tick(&mut copy.graph, FIXED_TIMESTEP, Some(size));
        match &mut self.viewport {
            Some(viewport) => {
                viewport.show(copy, self.subject, size, engine.user_interfaces.first())
            }
            // The engine doesn't update a scene that it doesn't draw, and its queue of moves must not grow.
            None => copy.graph.update(size, 0.0, Default::default()),
        }
        tooling::sketch(&copy.graph, self.subject, Some(size), &mut self.gizmos);
        engine.scenes[scene].drawing_context.lines.append(&mut self.gizmos.lines);
    }
}
