//! Our scripts' fields, at the top of the inspector. The engine's own list can't order, fold or dim.

pub(crate) mod idle;
pub(crate) mod outline;
mod row;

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
use outline::Line;
use row::{Kit, Row, Status};
use std::collections::HashSet;

/// A script as it is shown.
struct Sheet {
    /// Its path in the node.
    prefix: String,
    script: Script,
    lines: Vec<Line>,
}

impl Sheet {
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
    sheets: Vec<Sheet>,
    kit: Option<Kit>,
    /// Each with its sheet and its path in that script.
    rows: Vec<(usize, String, Row)>,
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
        let sheet = |(prefix, script): (String, &Script)| {
            let script = outline::in_force(script);
            Sheet {
                lines: outline::lines(&script, &|fold| self.open.contains(fold)),
                prefix,
                script,
            }
        };
        let sheets: Vec<Sheet> = scripts.into_iter().map(sheet).collect();
        let kit = Kit::new(editor, selected.is_some_and(|(_, node)| node.has_inheritance_parent()));
        let node = selected.map(|(handle, _)| handle).unwrap_or_default();
        let is_same = node == self.node
            && sheets
                .iter()
                .map(|it| (&it.prefix, &it.lines))
                .eq(self.sheets.iter().map(|it| (&it.prefix, &it.lines)));
        (self.node, self.sheets) = (node, sheets);
        let ui = editor.engine.user_interfaces.first_mut();
        if is_same {
            for (sheet, path, row) in &self.rows {
                fields::with(&self.sheets[*sheet].script, path, |field| row.sync(field, &kit, ui));
            }
        } else {
            self.build(&kit, ui);
        }
        self.kit = Some(kit);
        self.mark(editor, found);
    }

    fn build(&mut self, kit: &Kit, ui: &mut UserInterface) {
        (self.rows, self.folds) = Default::default();
        let (ctx, mut children) = (&mut ui.build_ctx(), Vec::new());
        for (index, Sheet { prefix, script, lines }) in self.sheets.iter().enumerate() {
            // Closed folds share a line, so that all of them are in view.
            for run in lines.chunk_by(|a, b| {
                [a, b].iter().all(|it| matches!(it, Line::Fold { is_open: false, .. }))
            }) {
                let mut cells = Vec::new();
                for line in run {
                    match line {
                        Line::Title(title) => {
                            let title = widgets::label(title, widgets::CHOSEN, 4.0);
                            children.push(title.with_font_size(16.0.into()).build(ctx).to_base());
                        }
                        Line::Fold { name, tip, is_open } => {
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
                        Line::Field { path, label, has_curves } => {
                            let look = (format!("{prefix}{path}"), label.as_str(), *has_curves);
                            let row = fields::with(script, path, |field| {
                                Row::build(look, field, kit, ctx)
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
            .map(|(sheet, path, _)| idle::reason(&self.sheets[*sheet].script, path))
            .peekable();
        for (sheet, path, row) in &self.rows {
            let (script, reason) = (&self.sheets[*sheet].script, reasons.next().flatten());
            let has_preset = tooling::has_preset(script);
            let is_locked = has_preset && path.starts_with("tuning.");
            let is_idle = reason.is_some();
            let note = if path == "preset" && has_preset {
                Some("The settings below are this preset's. Edit it, or clear it.".to_owned())
            } else if outline::is_empty_link(script, path) {
                found(editor, path)
            } else {
                // A run of fields gives its reason once.
                reason.filter(|reason| reasons.peek().and_then(Option::as_ref) != Some(reason))
            };
            row.mark(Status { note, is_idle, is_locked }, editor.engine.user_interfaces.first());
        }
    }

    /// Whether the form must be shown anew.
    pub fn hear(&mut self, message: &UiMessage, editor: &mut Editor) -> bool {
        let Some(kit) = &self.kit else { return false };
        let heard = |(sheet, _, row): &(usize, String, Row)| {
            row.hear(message, kit).filter(|change| !self.sheets[*sheet].shows(change))
        };
        if let Some(change) = self.rows.iter().find_map(heard) {
            let entry = editor.scenes.current_scene_entry_mut();
            entry.selection.on_property_changed(
                &mut *entry.controller,
                &change,
                &mut editor.engine,
                &editor.message_sender,
            );
        }
        let Some(fold) = self.folds.hear(message) else { return false };
        if !self.open.remove(&fold) {
            self.open.insert(fold);
        }
        true
    }
}
