//! Our scripts' fields, at the top of the inspector. The engine's own list can't order, fold or dim.

pub(crate) mod outline;
mod row;
pub(crate) mod unused;

use crate::widgets::{self, Buttons};
use crate::{fields, selection};
use fyrox::core::{pool::Handle, reflect::prelude::*};
use fyrox::gui::inspector::{FieldAction, PropertyChanged};
use fyrox::gui::stack_panel::{StackPanel, StackPanelBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{message::UiMessage, utils::make_simple_tooltip, UiNode, UserInterface};
use fyrox::{scene::node::Node, script::Script};
use fyrox_camera_rig::tooling;
use fyroxed_base::Editor;
use outline::FormLine;
use row::{EditorResources, FormRow, RowStatus};
use std::collections::HashSet;

/// A script as it is shown.
struct ScriptSection {
    /// Its path in the node.
    prefix: String,
    script: Script,
    lines: Vec<FormLine>,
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
        let mut is_same = tooling::has_preset(&self.script) && path.starts_with("tuning.");
        self.script.resolve_path(path, &mut |field| {
            let mut compare =
                |old: &dyn Reflect| is_same |= format!("{old:?}") == format!("{:?}", new.value);
            field.into_iter().for_each(|field| field.as_reflect(&mut compare));
        });
        is_same
    }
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
    /// A fold stays open from one node to the next, so that rigs can be compared.
    open: HashSet<String>,
}

impl Form {
    pub fn new(parent: Handle<UiNode>, ui: &mut UserInterface) -> Self {
        let root = StackPanelBuilder::new(WidgetBuilder::new()).build(&mut ui.build_ctx());
        ui.send(root, WidgetMessage::LinkWith(parent));
        Self { root, ..Self::default() }
    }

    /// Shows the selected node. `found` names what stands in for an empty link.
    pub fn show(&mut self, editor: &mut Editor, found: &dyn Fn(&Editor, &str) -> Option<String>) {
        let selected = selection::node(editor);
        let scripts = selected.map(|(_, node)| fields::scripts(node)).unwrap_or_default();
        let section = |(prefix, script): (String, &Script)| {
            let script = outline::with_active_tuning(script);
            ScriptSection {
                lines: outline::lines(&script, &|fold| self.open.contains(fold)),
                prefix,
                script,
            }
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
        self.mark(editor, found);
    }

    fn build(&mut self, resources: &EditorResources, ui: &mut UserInterface) {
        (self.rows, self.folds) = Default::default();
        let (ctx, mut children) = (&mut ui.build_ctx(), Vec::new());
        for (index, ScriptSection { prefix, script, lines }) in self.sections.iter().enumerate() {
            // Closed folds share a line, so that all of them are in view.
            for run in lines.chunk_by(|a, b| {
                [a, b].iter().all(|it| matches!(it, FormLine::Fold { is_open: false, .. }))
            }) {
                let mut cells = Vec::new();
                for line in run {
                    match line {
                        FormLine::Title(title) => {
                            let title = widgets::label(title, widgets::CHOSEN, 4.0);
                            children.push(title.with_font_size(16.0.into()).build(ctx).to_base());
                        }
                        FormLine::Fold { name, tip, is_open } => {
                            let (sign, color) = if *is_open {
                                ("-", widgets::CHOSEN)
                            } else {
                                ("+", widgets::PLAIN)
                            };
                            let title = widgets::label(&format!("{sign} {name}"), color, 3.0);
                            let (fold, tip) = (
                                self.folds.add(name.clone(), title, ctx),
                                make_simple_tooltip(ctx, tip.trim()),
                            );
                            ctx[fold].set_tooltip(Some(tip));
                            cells.push(fold);
                        }
                        FormLine::Field { path, label, has_curves } => {
                            let look = (format!("{prefix}{path}"), label.as_str(), *has_curves);
                            let row = fields::with(script, path, |field| {
                                FormRow::build(look, field, resources, ctx)
                            });
                            if let Some(row) = row.flatten() {
                                children.extend([row.frame, row.note.to_base()]);
                                self.rows.push((index, path.clone(), row));
                            }
                        }
                    }
                }
                children.extend((!cells.is_empty()).then(|| widgets::strip(cells, ctx)));
            }
        }
        ui.send(self.root, WidgetMessage::ReplaceChildren(children));
    }

    fn mark(&self, editor: &Editor, found: &dyn Fn(&Editor, &str) -> Option<String>) {
        let mut reasons = self
            .rows
            .iter()
            .map(|(section, path, _)| unused::reason(&self.sections[*section].script, path))
            .peekable();
        for (section, path, row) in &self.rows {
            let (script, reason) = (&self.sections[*section].script, reasons.next().flatten());
            let has_preset = tooling::has_preset(script);
            let is_locked = has_preset && path.starts_with("tuning.");
            let is_unused = reason.is_some();
            let note = if path == "preset" && has_preset {
                Some("The settings below are this preset's. Edit it, or clear it.".to_owned())
            } else if outline::is_empty_link(script, path) {
                found(editor, path)
            } else {
                // A run of fields gives its reason once.
                reason.filter(|reason| reasons.peek().and_then(Option::as_ref) != Some(reason))
            };
            row.mark(
                RowStatus { note, is_unused, is_locked },
                editor.engine.user_interfaces.first(),
            );
        }
    }

    /// Whether the form must be shown anew.
    pub fn handle_message(&mut self, message: &UiMessage, editor: &mut Editor) -> bool {
        let Some(resources) = &self.resources else { return false };
        let change_in = |(section, _, row): &(usize, String, FormRow)| {
            row.handle_message(message, resources)
                .filter(|change| !self.sections[*section].shows(change))
        };
        if let Some(change) = self.rows.iter().find_map(change_in) {
            let entry = editor.scenes.current_scene_entry_mut();
            entry.selection.on_property_changed(
                &mut *entry.controller,
                &change,
                &mut editor.engine,
                &editor.message_sender,
            );
        }
        let Some(fold) = self.folds.handle_message(message) else { return false };
        if !self.open.remove(&fold) {
            self.open.insert(fold);
        }
        true
    }
}
