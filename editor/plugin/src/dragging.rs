//! Makes a dragged number take effect as it goes.

use fyrox::graph::SceneGraph;
use fyrox::gui::numeric::{DragContext, NumericUpDown, NumericUpDownMessage};
use fyrox::gui::UserInterface;

/// The inspector only shows a dragged number until the button is let go, so gizmos and plots would
/// stand still.
pub fn commit_dragged_number(ui: &UserInterface) {
    let Some((handle, number)) = ui.find_component_up::<NumericUpDown<f32>>(ui.captured_node())
    else {
        return;
    };
    if let (Some(DragContext::Dragging { .. }), Ok(shown)) =
        (&number.drag_context, ui[*number.field].text().parse::<f32>())
    {
        if shown != *number.value {
            ui.send(handle, NumericUpDownMessage::Value(shown));
        }
    }
}
