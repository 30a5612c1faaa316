//! Our scripts' fields, at the top of the inspector. The engine's own list can't order, fold or dim.

mod defaults;
pub(crate) mod outline;
mod presets;
mod row;
mod shots;
pub(crate) mod unused;

use crate::widgets::{self, Buttons};
use crate::{fields, selection, steps};
use defaults::ChangedSetting;
use fyrox::core::{pool::Handle, reflect::prelude::*};
use fyrox::gui::inspector::{FieldAction, PropertyChanged};
use fyrox::gui::stack_panel::{StackPanel, StackPanelBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{brush::Brush, message::UiMessage, text::Text, text::TextMessage};
use fyrox::gui::{BuildContext, UiNode, UserInterface};
use fyrox::{scene::node::Node, script::Script};
use fyrox_camera_rig::{tooling, tuning::SequenceShot};
use fyroxed_base::{message::MessageSender, Editor, Message};
use outline::FormLine;
use presets::PresetEdit;
use row::{EditorResources, FormRow, RowStatus};
use shots::ShotEdit;
use std::collections::HashSet;

/// A script as it is shown.
struct ScriptSection {
    /// Its path in the node.
    prefix: String,
    script: Script,
    lines: Vec<FormLine>,
    changed: Vec<ChangedSetting>,
}

impl ScriptSection {
    /// The engine's editors echo a value that they are given as if it were an edit. That would
    /// spoil a redo, and write a preset's values into the script.
    fn shows(&self, change: &PropertyChanged) -> bool {
        let (FieldAction::ObjectAction(new), Some(path)) =
            (&change.action, change.name.strip_prefix(&self.prefix))
        else {
            return false;
        };
        let mut is_same = tooling::is_set_by_preset(&self.script, path);
        self.script.resolve_path(path, &mut |field| {
            let mut compare =
                |old: &dyn Reflect| is_same |= format!("{old:?}") == format!("{:?}", new.value);
            field.into_iter().for_each(|field| field.as_reflect(&mut compare));
        });
        is_same
    }
}

/// What only the scene knows of the selected script.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// Names what stands in for an empty link.
    pub found: &'a dyn Fn(&Editor, &str) -> Option<String>,
    pub is_on_player: bool,
}

#[derive(Default)]
pub struct Form {
    root: Handle<StackPanel>,
    node: Handle<Node>,
    sections: Vec<ScriptSection>,
    resources: Option<EditorResources>,
    /// Each row, with the index of its section and its path in that script.
    rows: Vec<(usize, String, FormRow)>,
    folds: Buttons<String>,
    /// The title of each closed fold, with the index of its section and its name.
    fold_titles: Vec<(usize, String, Handle<Text>)>,
    shot_edits: Buttons<ShotEdit>,
    preset_edits: Buttons<(usize, PresetEdit)>,
    /// A fold stays open from one node to the next, so that rigs can be compared.
    open: HashSet<String>,
}

impl Form {
    pub fn new(parent: Handle<UiNode>, ui: &mut UserInterface) -> Self {
        let root = StackPanelBuilder::new(WidgetBuilder::new()).build(&mut ui.build_ctx());
        ui.send(root, WidgetMessage::LinkWith(parent));
        Self { root, ..Self::default() }
    }

    /// Shows the selected node.
    pub fn show(&mut self, editor: &mut Editor, surroundings: Surroundings) {
        let selected = selection::node(editor);
        let scripts = selected.map(|(_, node)| fields::scripts(node)).unwrap_or_default();
        let section = |(prefix, script): (String, &Script)| {
            let script = crate::presets::with_active_tuning(script);
            let is_open = &|fold: &str| self.open.contains(fold);
            let shots =
                fields::get::<Vec<SequenceShot>>(&script, "shots").zip(selection::graph(editor));
            let expand = |line: FormLine| match (&line, &shots) {
                (FormLine::Field { path, .. }, Some((shots, graph))) if path == "shots" => {
                    shots::lines(shots, graph, is_open)
                }
                _ => vec![line],
            };
            let lines = outline::lines(&script, is_open).into_iter().flat_map(expand).collect();
            let changed = defaults::changed_settings(&script, editor);
            ScriptSection { lines, prefix, script, changed }
        };
        let sections: Vec<ScriptSection> = scripts.into_iter().map(section).collect();
        let resources = EditorResources::new(
            editor,
            selected.is_some_and(|(_, node)| node.has_inheritance_parent()),
        );
        let node = selected.map(|(handle, _)| handle).unwrap_or_default();
        let is_same = node == self.node
            && sections
                .iter()
                .map(|it| (&it.prefix, &it.lines))
                .eq(self.sections.iter().map(|it| (&it.prefix, &it.lines)));
        (self.node, self.sections) = (node, sections);
        let ui = editor.engine.user_interfaces.first_mut();
        if is_same {
            for (section, path, row) in &self.rows {
                fields::with(&self.sections[*section].script, path, |field| {
                    row.sync(field, &resources, ui)
                });
            }
        } else {
            self.build(&resources, ui);
        }
        self.resources = Some(resources);
        self.mark(editor, surroundings);
    }

    fn build(&mut self, resources: &EditorResources, ui: &mut UserInterface) {
        (self.rows, self.folds, self.shot_edits, self.preset_edits) = Default::default();
        self.fold_titles.clear();
        let (ctx, mut children) = (&mut ui.build_ctx(), Vec::new());
        let is_closed = |line: &FormLine| matches!(line, FormLine::Fold { is_open: false, .. });
        for section in 0..self.sections.len() {
            // Closed folds share a line, so that all of them are in view.
            for run in
                self.sections[section].lines.clone().chunk_by(|a, b| is_closed(a) && is_closed(b))
            {
                let built = run
                    .iter()
                    .flat_map(|line| self.build_line(section, line, resources, ctx))
                    .collect();
                match run[0] {
                    FormLine::Fold { .. } => children.push(widgets::strip(built, ctx)),
                    _ => children.extend(built),
                }
            }
        }
        ui.send(self.root, WidgetMessage::ReplaceChildren(children));
    }

    fn build_line(
        &mut self,
        section: usize,
        line: &FormLine,
        resources: &EditorResources,
        ctx: &mut BuildContext,
    ) -> Vec<Handle<UiNode>> {
        // Returns the row's frame and its note.
        let mut add_row =
            |path: &str, label: &str, has_curves, is_labelled, ctx: &mut BuildContext| {
                let ScriptSection { prefix, script, .. } = &self.sections[section];
                let look = (format!("{prefix}{path}"), label, has_curves);
                let row = fields::with(script, path, |it| {
                    FormRow::build(look, is_labelled, it, resources, ctx)
                })??;
                let widgets = [row.frame, row.note.to_base()];
                self.rows.push((section, path.to_owned(), row));
                Some(widgets)
            };
        match line {
            FormLine::Title(title) => {
                let title = widgets::label(title, widgets::CHOSEN, 4.0);
                vec![title.with_font_size(16.0.into()).build(ctx).to_base()]
            }
            FormLine::Fold { name, tip, is_open } => {
                let (sign, color) =
                    if *is_open { ("-", widgets::CHOSEN) } else { ("+", widgets::PLAIN) };
                let title = widgets::label(&format!("{sign} {name}"), color, 3.0).build(ctx);
                self.fold_titles.extend((!is_open).then(|| (section, name.clone(), title)));
                let button = self.folds.add_showing(name.clone(), title.to_base(), ctx);
                vec![widgets::with_tip(button, tip, ctx)]
            }
            FormLine::Field { path, label, has_curves } => {
                add_row(path, label, *has_curves, true, ctx).into_iter().flatten().collect()
            }
            FormLine::Presets(offers) => {
                vec![presets::build(offers, section, &mut self.preset_edits, ctx)]
            }
            FormLine::ShotsHeading => vec![shots::heading(&mut self.shot_edits, ctx)],
            FormLine::Shot(shot) => {
                let rows = [("blend", "Blend"), ("hold", "Hold")].map(|(field, label)| {
                    let label = format!("{label} of shot {}", shot.index + 1);
                    add_row(&format!("shots[{}].{field}", shot.index), &label, false, false, ctx)
                });
                let [Some([blend, blend_note]), Some([hold, hold_note])] = rows else {
                    return Vec::new();
                };
                vec![shot.build([blend, hold], &mut self.shot_edits, ctx), blend_note, hold_note]
            }
        }
    }

    fn mark(&self, editor: &Editor, Surroundings { found, is_on_player }: Surroundings) {
        let ui = editor.engine.user_interfaces.first();
        for (section, fold, title) in &self.fold_titles {
            let has_changes = self.sections[*section].changed.iter().any(|it| it.fold == *fold);
            let color = if has_changes { widgets::CHANGED } else { widgets::PLAIN };
            ui.send(*title, WidgetMessage::Foreground(Brush::Solid(color).into()));
        }
        let mut reasons = self
            .rows
            .iter()
            .map(|(section, path, _)| {
                let script = &self.sections[*section].script;
                unused::reason_by_place(script, path, is_on_player)
                    .or_else(|| unused::reason(script, path))
            })
            .peekable();
        for (section, path, row) in &self.rows {
            let (script, reason) = (&self.sections[*section].script, reasons.next().flatten());
            let has_preset = tooling::has_preset(script);
            let is_locked = tooling::is_set_by_preset(script, path);
            let is_unused = reason.is_some();
            let note = if path == "preset" && has_preset {
                Some(
                    "The settings below are this preset's. Edit that, clear it, or copy them."
                        .to_owned(),
                )
            } else if outline::is_empty_link(script, path) {
                found(editor, path)
            } else {
                // A run of fields gives its reason once.
                reason.filter(|reason| reasons.peek().and_then(Option::as_ref) != Some(reason))
            };
            let changed = self.sections[*section].changed.iter().find(|it| it.path == *path);
            let default = changed.filter(|_| !is_unused).map(|it| it.note.clone());
            let is_changed = default.is_some();
            row.mark(RowStatus { note: default.or(note), is_changed, is_unused, is_locked }, ui);
        }
    }

    /// Whether the form must be shown anew.
    pub fn handle_message(&mut self, message: &UiMessage, editor: &mut Editor) -> bool {
        self.calm_empty_link(message, editor.engine.user_interfaces.first());
        self.edit_field(message, editor);
        if let Some((section, edit)) = self.preset_edits.handle_message(message) {
            self.edit_preset(section, edit, editor);
        }
        let fold = match self.shot_edits.handle_message(message) {
            Some(ShotEdit::Unfold(index)) => Some(shots::fold_name(index)),
            Some(edit) => return self.edit_shots(edit, editor).is_some(),
            None => self.folds.handle_message(message),
        };
        let Some(fold) = fold else { return false };
        if !self.open.remove(&fold) {
            self.open.insert(fold);
        }
        true
    }

    /// The engine writes an empty link in the colour of a warning. Most of ours are optional, and
    /// the list of problems tells of the rest.
    fn calm_empty_link(&self, message: &UiMessage, ui: &UserInterface) {
        let text = message.destination();
        let is_empty_link =
            matches!(message.data(), Some(TextMessage::Text(it)) if it.starts_with("Unassigned ("));
        if is_empty_link && ui.has_descendant_or_equal(text, self.root.to_base::<UiNode>()) {
            ui.send(text, TextMessage::Text("Empty".to_owned()));
            ui.send(text, WidgetMessage::Foreground(Brush::Solid(widgets::FAINT).into()));
        }
    }

    fn edit_field(&self, message: &UiMessage, editor: &mut Editor) -> Option<()> {
        let resources = self.resources.as_ref()?;
        let (label, change) = self.rows.iter().find_map(|(section, _, row)| {
            let change = row.handle_message(message, resources)?;
            (!self.sections[*section].shows(&change)).then_some((&row.label, change))
        })?;
        let name = format!("Change {label} of {}", selection::node(editor)?.1.name());
        // The engine would name its command after the field's whole path, so it goes through us.
        let (sender, messages) = std::sync::mpsc::channel();
        let entry = editor.scenes.current_scene_entry_mut();
        entry.selection.on_property_changed(
            &mut *entry.controller,
            &change,
            &mut editor.engine,
            &MessageSender(sender),
        );
        for message in messages.try_iter() {
            match message {
                Message::DoCommand(command) => steps::perform(name.clone(), vec![command], editor),
                other => editor.message_sender.send(other),
            }
        }
        Some(())
    }

    fn edit_preset(&self, section: usize, edit: PresetEdit, editor: &Editor) -> Option<()> {
        let (handle, node) = selection::node(editor)?;
        let (prefix, script) = fields::scripts(node).into_iter().nth(section)?;
        let (name, commands) = edit.step(handle, &prefix, script)?;
        steps::perform(name, commands, editor);
        Some(())
    }

    fn edit_shots(&self, edit: ShotEdit, editor: &Editor) -> Option<()> {
        let (prefix, mut shots) = self.sections.iter().find_map(|section| {
            Some((&section.prefix, fields::get::<Vec<SequenceShot>>(&section.script, "shots")?))
        })?;
        let name = edit.apply(&mut shots)?;
        steps::perform(name, vec![fields::set(self.node, format!("{prefix}shots"), shots)], editor);
        Some(())
    }
}
