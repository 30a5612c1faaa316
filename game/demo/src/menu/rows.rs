//! The menu's widgets.

use super::MenuItem;
use fyrox::core::{algebra::Vector2, color::Color, pool::Handle};
use fyrox::gui::button::{Button, ButtonBuilder, ButtonMessage};
use fyrox::gui::text::{Text, TextBuilder, TextMessage};
use fyrox::gui::{border::BorderBuilder, brush::Brush, message::UiMessage};
use fyrox::gui::{stack_panel::StackPanelBuilder, widget::WidgetBuilder};
use fyrox::gui::{BuildContext, HorizontalAlignment, Orientation, Thickness};
use fyrox::gui::{UiNode, UserInterface, VerticalAlignment};

/// Logical pixels.
pub const LIST_SIZE: Vector2<f32> = Vector2::new(300.0, 350.0);
pub const TABLE_SIZE: Vector2<f32> = Vector2::new(740.0, 565.0);
const LIST_ROW: Vector2<f32> = Vector2::new(290.0, 40.0);
const ROW_HEIGHT: f32 = 28.0;
const NAME_WIDTH: f32 = 180.0;
const VALUE_WIDTH: f32 = 156.0;
const STEP_WIDTH: f32 = 38.0;

/// The buttons, and the texts that change.
#[derive(Debug, Default)]
pub struct MenuRows {
    buttons: Vec<(Handle<Button>, MenuItem)>,
    texts: Vec<(Handle<Text>, MenuItem)>,
}

fn text(
    words: &str,
    widget: WidgetBuilder,
    align: HorizontalAlignment,
    ctx: &mut BuildContext,
) -> Handle<Text> {
    TextBuilder::new(widget.with_foreground(Brush::Solid(Color::WHITE).into()))
        .with_text(words)
        .with_font_size(17.0.into())
        .with_horizontal_text_alignment(align)
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(ctx)
}

fn sized(width: f32, height: f32, margin: f32) -> WidgetBuilder {
    WidgetBuilder::new()
        .with_width(width)
        .with_height(height)
        .with_margin(Thickness::uniform(margin))
}

fn centred() -> WidgetBuilder {
    let widget = WidgetBuilder::new().with_horizontal_alignment(HorizontalAlignment::Center);
    widget.with_vertical_alignment(VerticalAlignment::Center)
}

fn stack(
    children: &[Handle<UiNode>],
    orientation: Orientation,
    ctx: &mut BuildContext,
) -> Handle<UiNode> {
    let widget = centred().with_children(children.iter().copied());
    StackPanelBuilder::new(widget).with_orientation(orientation).build(ctx).to_base()
}

fn named(name: &str, cells: &[Handle<UiNode>], ctx: &mut BuildContext) -> Handle<UiNode> {
    let widget = WidgetBuilder::new().with_width(NAME_WIDTH).with_margin(Thickness::left(12.0));
    let name = text(name, widget, HorizontalAlignment::Left, ctx).to_base();
    stack(&[&[name], cells].concat(), Orientation::Horizontal, ctx)
}

impl MenuRows {
    /// With no `sign`, it shows its item's words.
    fn button(
        &mut self,
        item: MenuItem,
        sign: &str,
        widget: WidgetBuilder,
        ctx: &mut BuildContext,
    ) -> Handle<UiNode> {
        let label = text(sign, WidgetBuilder::new(), HorizontalAlignment::Center, ctx);
        let button = ButtonBuilder::new(widget).with_content(label).build(ctx);
        self.texts.extend(sign.is_empty().then_some((label, item)));
        self.buttons.push((button, item));
        button.to_base()
    }

    pub fn list(&mut self, items: &[MenuItem], ctx: &mut BuildContext) -> Handle<UiNode> {
        let row = |item: &MenuItem| self.button(*item, "", sized(LIST_ROW.x, LIST_ROW.y, 5.0), ctx);
        stack(&items.iter().map(row).collect::<Vec<_>>(), Orientation::Vertical, ctx)
    }

    pub fn labelled(
        &mut self,
        name: &str,
        item: MenuItem,
        ctx: &mut BuildContext,
    ) -> Handle<UiNode> {
        named(name, &[self.button(item, "", sized(VALUE_WIDTH, ROW_HEIGHT, 2.0), ctx)], ctx)
    }

    pub fn stepper(&mut self, name: &str, option: usize, ctx: &mut BuildContext) -> Handle<UiNode> {
        let [less, more] = [("<", -1.0), (">", 1.0)].map(|(sign, direction)| {
            self.button(
                MenuItem::Step(option, direction),
                sign,
                sized(STEP_WIDTH, ROW_HEIGHT, 2.0),
                ctx,
            )
        });
        let value = sized(VALUE_WIDTH - 2.0 * STEP_WIDTH - 4.0, ROW_HEIGHT, 0.0);
        let value = text("", value, HorizontalAlignment::Center, ctx);
        self.texts.push((value, MenuItem::Step(option, 0.0)));
        named(name, &[less, value.to_base(), more], ctx)
    }

    /// Two columns of rows, above a hint and some buttons.
    pub fn table(
        &mut self,
        rows: Vec<Handle<UiNode>>,
        hint: &str,
        footer: &[MenuItem],
        ctx: &mut BuildContext,
    ) -> Handle<UiNode> {
        let columns =
            rows.chunks(rows.len().div_ceil(2)).map(|it| stack(it, Orientation::Vertical, ctx));
        let columns: Vec<Handle<UiNode>> = columns.collect();
        columns.iter().for_each(|it| _ = ctx[*it].set_vertical_alignment(VerticalAlignment::Top));
        let columns = stack(&columns, Orientation::Horizontal, ctx);
        let hint = text(
            hint,
            WidgetBuilder::new().with_height(ROW_HEIGHT),
            HorizontalAlignment::Center,
            ctx,
        );
        let button =
            |item: &MenuItem| self.button(*item, "", sized(VALUE_WIDTH, LIST_ROW.y, 5.0), ctx);
        let footer =
            stack(&footer.iter().map(button).collect::<Vec<_>>(), Orientation::Horizontal, ctx);
        let page = stack(&[columns, hint.to_base(), footer], Orientation::Vertical, ctx);
        ctx[page].set_margin(Thickness::uniform(10.0));
        let backing =
            centred().with_background(Brush::Solid(Color::from_rgba(15, 20, 30, 225)).into());
        BorderBuilder::new(backing.with_child(page)).build(ctx).to_base()
    }

    pub fn clicked(&self, message: &UiMessage) -> Option<MenuItem> {
        let found = self.buttons.iter().find(|(button, _)| message.destination() == *button);
        found
            .filter(|_| matches!(message.data(), Some(ButtonMessage::Click)))
            .map(|(_, item)| *item)
    }

    pub fn show(&self, ui: &UserInterface, words: impl Fn(MenuItem) -> String) {
        self.texts.iter().for_each(|(text, item)| ui.send(*text, TextMessage::Text(words(*item))));
    }
}
