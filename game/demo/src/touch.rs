//! A stick and buttons on the screen, which appear at the first touch.
//!
//! They are widgets that can be hit, so the cameras leave the fingers that land on them alone.

use crate::controls::{Control, Controls};
use fyrox::core::{algebra::Vector2, color::Color, pool::Handle};
use fyrox::event::{MouseButton, Touch, TouchPhase};
use fyrox::gui::grid::{Column, GridBuilder, Row};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{border::BorderBuilder, brush::Brush, screen::ScreenBuilder, text::TextBuilder};
use fyrox::gui::{BuildContext, HorizontalAlignment, Thickness, UiNode};
use fyrox::gui::{UserInterface, VerticalAlignment};
use fyrox::keyboard::KeyCode;
use std::collections::HashMap;

/// Logical pixels.
const STICK_SIZE: f32 = 130.0;
const BUTTON_SIZE: f32 = 60.0;
const GAP: f32 = 12.0;
const FIRE: Control = Control::Button(MouseButton::Left);
const VIEW: Control = Control::Key(KeyCode::KeyV);
/// Each stands for a key, and has a column and a row, counted from the bottom right.
const BUTTONS: [(&str, Control, [f32; 2]); 4] = [
    ("Fire", FIRE, [0.0, 0.0]),
    ("Jump", Control::Key(KeyCode::Space), [1.0, 0.0]),
    ("View", VIEW, [0.0, 1.0]),
    ("Menu", Control::Key(KeyCode::KeyP), [0.0, 2.0]),
];

/// What a finger did to the controls.
#[derive(Clone, Copy, Debug)]
pub enum TouchInput {
    /// Right and forward.
    Stick(Vector2<f32>),
    Button(Control, bool),
}

impl TouchInput {
    pub fn apply(self, controls: &mut Controls) {
        match self {
            Self::Stick(tilt) => controls.stick = tilt,
            Self::Button(control, is_down) => controls.set(control, is_down),
        }
    }
}

#[derive(Debug)]
pub struct TouchControls {
    pub screen: Handle<UiNode>,
    /// The stick, which has no control, and then the buttons.
    widgets: Vec<(Handle<UiNode>, Option<Control>)>,
    /// The widget that each finger landed on.
    fingers: HashMap<u64, usize>,
}

fn tile(label: &str, size: f32, place: WidgetBuilder, ctx: &mut BuildContext) -> Handle<UiNode> {
    let label =
        TextBuilder::new(WidgetBuilder::new().with_foreground(Brush::Solid(Color::WHITE).into()))
            .with_text(label)
            .with_font_size(16.0.into())
            .with_horizontal_text_alignment(HorizontalAlignment::Center)
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .build(ctx);
    let widget = place
        .with_width(size)
        .with_height(size)
        .with_vertical_alignment(VerticalAlignment::Bottom)
        .with_background(Brush::Solid(Color::from_rgba(15, 20, 30, 150)).into())
        .with_child(label);
    BorderBuilder::new(widget)
        .with_stroke_thickness(Thickness::zero().into())
        .with_corner_radius(GAP.into())
        .with_pad_by_corner_radius(false)
        .build(ctx)
        .to_base()
}

impl TouchControls {
    pub fn new(ui: &mut UserInterface) -> Self {
        let ctx = &mut ui.build_ctx();
        let left = WidgetBuilder::new()
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_margin(Thickness::uniform(2.0 * GAP));
        let mut widgets = vec![(tile("Walk", STICK_SIZE, left, ctx), None)];
        for (label, control, cell) in BUTTONS {
            let [right, bottom] = cell.map(|index| 2.0 * GAP + index * (BUTTON_SIZE + GAP));
            let place = WidgetBuilder::new()
                .with_horizontal_alignment(HorizontalAlignment::Right)
                .with_margin(Thickness { right, bottom, ..Thickness::zero() });
            widgets.push((tile(label, BUTTON_SIZE, place, ctx), Some(control)));
        }
        let grid = WidgetBuilder::new().with_children(widgets.iter().map(|(widget, _)| *widget));
        let grid = GridBuilder::new(grid).add_row(Row::stretch()).add_column(Column::stretch());
        let screen = WidgetBuilder::new().with_visibility(false).with_child(grid.build(ctx));
        Self {
            screen: ScreenBuilder::new(screen).build(ctx).to_base(),
            widgets,
            fingers: HashMap::new(),
        }
    }

    pub fn show(&self, ui: &UserInterface, is_shown: bool, has_gun_and_views: bool) {
        ui.send(self.screen, WidgetMessage::Visibility(is_shown));
        for (widget, control) in &self.widgets {
            if matches!(*control, Some(FIRE | VIEW)) {
                ui.send(*widget, WidgetMessage::Visibility(has_gun_and_views));
            }
        }
    }

    /// It goes by the window's events, as the UI follows only one finger at a time.
    pub fn handle_touch(&mut self, touch: &Touch, ui: &UserInterface) -> Option<TouchInput> {
        let at = Vector2::new(touch.location.x as f32, touch.location.y as f32);
        if touch.phase == TouchPhase::Started {
            let hit = ui.hit_test_unrestricted(at);
            let is_hit =
                |widget: Handle<UiNode>| widget == hit || ui[widget].has_descendant(hit, ui);
            self.fingers.insert(touch.id, self.widgets.iter().position(|(it, _)| is_hit(*it))?);
        }
        let (widget, control) = self.widgets[*self.fingers.get(&touch.id)?];
        let is_down = matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved);
        if !is_down {
            self.fingers.remove(&touch.id);
        }
        let bounds = ui[widget].screen_bounds();
        let tilt = (at - bounds.center()).component_div(&(bounds.size / 2.0)).cap_magnitude(1.0);
        Some(match control {
            Some(control) => TouchInput::Button(control, is_down),
            None if is_down => TouchInput::Stick(Vector2::new(tilt.x, -tilt.y)),
            None => TouchInput::Stick(Vector2::zeros()),
        })
    }
}
