//! Makes a drag take effect as it goes, and be one step to undo.

use fyrox::graph::SceneGraph;
use fyrox::gui::numeric::{DragContext, NumericUpDown, NumericUpDownMessage};
use fyrox::gui::UserInterface;
use fyroxed_base::{Editor, Message};

/// Whether a number is being dragged. The inspector only shows its value until the button is let
/// go, so gizmos and plots would stand still.
pub fn commit_dragged_number(ui: &UserInterface) -> bool {
    let Some((handle, number)) = ui.find_component_up::<NumericUpDown<f32>>(ui.captured_node())
    else {
        return false;
    };
    let is_dragged = matches!(number.drag_context, Some(DragContext::Dragging { .. }));
    let shown = ui[*number.field].text().parse::<f32>().ok();
    if let Some(shown) = shown.filter(|shown| is_dragged && *shown != *number.value) {
        ui.send(handle, NumericUpDownMessage::Value(shown));
    }
    is_dragged
}

/// Keeps only the first command of a drag. It holds the value from before, and as it is undone by
/// a swap, it also redoes the last.
#[derive(Default)]
pub struct DragUndo {
    pub is_dragging: bool,
    commands: usize,
}

impl DragUndo {
    pub fn handle_message(&mut self, message: &Message) {
        match message {
            Message::DoCommand(_) => self.commands += usize::from(self.is_dragging),
            Message::UndoCurrentSceneCommand | Message::RedoCurrentSceneCommand => {
                self.commands = 0
            }
            _ => {}
        }
    }

    /// Call it after each frame's commands.
    pub fn settle(&mut self, is_dragging: bool, editor: &mut Editor) {
        let stack = &mut editor.scenes.current_scene_entry_mut().command_stack;
        while self.commands > 1 {
            self.commands -= 1;
            stack.commands.pop();
            stack.top = stack.commands.len().checked_sub(1);
        }
        self.is_dragging = is_dragging;
        if !is_dragging && std::mem::take(&mut self.commands) > 0 {
            // The editor's list of commands still has the last one dropped.
            editor.message_sender.send(Message::ForceSync);
        }
    }
}
