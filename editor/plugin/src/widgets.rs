//! The few widgets that the panels are made of.

use fyrox::core::{algebra::Vector2, color::Color, pool::Handle};
use fyrox::gui::button::{Button, ButtonBuilder, ButtonMessage};
use fyrox::gui::grid::{Column, GridBuilder, Row};
use fyrox::gui::text::{Text, TextBuilder};
use fyrox::gui::vector_image::{Primitive, VectorImageBuilder};
use fyrox::gui::{border::BorderBuilder, stack_panel::StackPanelBuilder};
use fyrox::gui::{brush::Brush, message::UiMessage, widget::WidgetBuilder};
use fyrox::gui::{wrap_panel::WrapPanelBuilder, BuildContext, Orientation, Thickness, UiNode};

pub const PLAIN: Color = Color::opaque(225, 225, 225);
pub const FAINT: Color = Color::opaque(160, 165, 175);
pub const WARNING: Color = Color::opaque(255, 200, 80);
pub const CHOSEN: Color = Color::opaque(110, 200, 255);
/// What differs from its default.
pub const CHANGED: Color = Color::opaque(150, 230, 150);
/// Behind words that lie over a picture.
const BACKING: Color = Color::from_rgba(12, 14, 20, 215);

pub fn coloured(color: Color) -> WidgetBuilder {
    WidgetBuilder::new().with_foreground(Brush::Solid(color).into())
}

pub fn filled(color: Color) -> WidgetBuilder {
    coloured(Color::TRANSPARENT).with_background(Brush::Solid(color).into())
}

pub fn label(words: &str, color: Color, margin: f32) -> TextBuilder {
    TextBuilder::new(coloured(color).with_margin(Thickness::uniform(margin))).with_text(words)
}

/// Words on a dark backing, to lie over a picture.
pub fn caption(
    place: WidgetBuilder,
    words: Handle<Text>,
    ctx: &mut BuildContext,
) -> Handle<UiNode> {
    // A text fills any limited height. A stack sets no limit, so there it is as high as its lines.
    let stack = StackPanelBuilder::new(WidgetBuilder::new().with_child(words)).build(ctx);
    let backing = place.with_background(Brush::Solid(BACKING).into()).with_child(stack);
    BorderBuilder::new(backing).with_stroke_thickness(Thickness::zero().into()).build(ctx).to_base()
}

pub fn with_tip(widget: Handle<UiNode>, tip: &str, ctx: &mut BuildContext) -> Handle<UiNode> {
    let tip = fyrox::gui::utils::make_simple_tooltip(ctx, tip.trim());
    ctx[widget].set_tooltip(Some(tip));
    widget
}

/// Cells side by side, each in a column of its own.
pub fn row(cells: Vec<(Handle<UiNode>, Column)>, ctx: &mut BuildContext) -> Handle<UiNode> {
    let (cells, columns): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
    cells.iter().enumerate().for_each(|(column, cell)| _ = ctx[*cell].set_column(column));
    let row = GridBuilder::new(WidgetBuilder::new().with_children(cells));
    row.add_row(Row::auto()).add_columns(columns).build(ctx).to_base()
}

pub fn strip(cells: Vec<Handle<UiNode>>, ctx: &mut BuildContext) -> Handle<UiNode> {
    let strip = WrapPanelBuilder::new(WidgetBuilder::new().with_children(cells));
    strip.with_orientation(Orientation::Horizontal).build(ctx).to_base()
}

pub fn polyline(points: &[Vector2<f32>], thickness: f32) -> Vec<Primitive> {
    let steps = points.windows(2).filter(|pair| pair[0] != pair[1]);
    steps.map(|pair| Primitive::Line { begin: pair[0], end: pair[1], thickness }).collect()
}

/// Lines of one colour, which the mouse passes through.
pub fn drawing(
    primitives: Vec<Primitive>,
    color: Color,
    size: Vector2<f32>,
    ctx: &mut BuildContext,
) -> Handle<UiNode> {
    let section =
        coloured(color).with_width(size.x).with_height(size.y).with_hit_test_visibility(false);
    VectorImageBuilder::new(section).with_primitives(primitives).build(ctx).to_base()
}

/// Buttons, each with what it does.
pub struct Buttons<T>(Vec<(Handle<Button>, T)>);

impl<T> Default for Buttons<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Buttons<T> {
    pub fn add(&mut self, action: T, title: TextBuilder, ctx: &mut BuildContext) -> Handle<UiNode> {
        let title = title.build(ctx).to_base();
        self.add_showing(action, title, ctx)
    }

    pub fn add_showing(
        &mut self,
        action: T,
        content: Handle<UiNode>,
        ctx: &mut BuildContext,
    ) -> Handle<UiNode> {
        let button = ButtonBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(2.0)));
        let button = button.with_content(content).build(ctx);
        self.0.push((button, action));
        button.to_base()
    }

    pub fn handle_message(&self, message: &UiMessage) -> Option<T> {
        let Some(ButtonMessage::Click) = message.data() else { return None };
        let clicked = self.0.iter().find(|(button, _)| message.destination() == *button);
        clicked.map(|(_, action)| action.clone())
    }
}
