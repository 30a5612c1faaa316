//! The table of keys, the crosshair, subtitles and a line of status.

use crate::help::HelpRow;
use fyrox::core::{color::Color, pool::Handle};
use fyrox::gui::grid::{self, Column, GridBuilder};
use fyrox::gui::text::{Text, TextBuilder, TextMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{border::BorderBuilder, brush::Brush, screen::ScreenBuilder};
use fyrox::gui::{
    BuildContext, HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
};

/// The logical pixels that the longest table of keys and the status need.
pub const HEIGHT: f32 = 520.0;
/// Of the keys, what they do, and how that stands.
const COLORS: [Color; 3] =
    [Color::opaque(255, 215, 120), Color::WHITE, Color::opaque(130, 225, 255)];

/// What is to be shown. What is empty is hidden.
#[derive(Default)]
pub struct HudContent {
    pub rows: Vec<HelpRow>,
    pub status: String,
    pub subtitle: String,
    /// The first player's.
    pub has_crosshair: bool,
    pub is_split: bool,
}

#[derive(Debug)]
pub struct Hud {
    pub screen: Handle<UiNode>,
    pub grid: Handle<UiNode>,
    crosshair: Handle<UiNode>,
    divider: Handle<UiNode>,
    /// Of the keys, the status and the subtitle.
    panels: [Handle<UiNode>; 3],
    columns: [Handle<Text>; 3],
    status: Handle<Text>,
    subtitle: Handle<Text>,
}

fn text(color: Color, ctx: &mut BuildContext) -> Handle<Text> {
    let widget = WidgetBuilder::new()
        .with_margin(Thickness::uniform(8.0))
        .with_foreground(Brush::Solid(color).into());
    TextBuilder::new(widget).with_font_size(16.0.into()).build(ctx)
}

fn panel(
    texts: &[Handle<Text>],
    (side, edge): (HorizontalAlignment, VerticalAlignment),
    ctx: &mut BuildContext,
) -> Handle<UiNode> {
    let cells = texts.iter().enumerate().map(|(column, it)| ctx[*it].set_column(column).handle());
    let row = GridBuilder::new(WidgetBuilder::new().with_children(cells))
        .add_row(grid::Row::auto())
        .add_columns(vec![Column::auto(); texts.len()]);
    let backing = WidgetBuilder::new()
        .with_margin(Thickness::uniform(10.0))
        .with_visibility(false)
        .with_horizontal_alignment(side)
        .with_vertical_alignment(edge)
        .with_background(Brush::Solid(Color::from_rgba(15, 20, 30, 200)).into())
        .with_child(row.build(ctx));
    BorderBuilder::new(backing).with_stroke_thickness(Thickness::zero().into()).build(ctx).to_base()
}

impl Hud {
    pub fn new(ui: &mut UserInterface) -> Self {
        let ctx = &mut ui.build_ctx();
        let (columns, status) = (COLORS.map(|color| text(color, ctx)), text(Color::WHITE, ctx));
        let dot = WidgetBuilder::new()
            .with_width(6.0)
            .with_height(6.0)
            .with_horizontal_alignment(HorizontalAlignment::Center)
            .with_vertical_alignment(VerticalAlignment::Center)
            .with_background(Brush::Solid(Color::WHITE).into())
            .with_foreground(Brush::Solid(Color::BLACK).into());
        let crosshair = BorderBuilder::new(dot).build(ctx).to_base();
        let line = WidgetBuilder::new()
            .with_width(4.0)
            .with_horizontal_alignment(HorizontalAlignment::Center)
            .with_background(Brush::Solid(Color::BLACK).into());
        let divider = BorderBuilder::new(line).with_stroke_thickness(Thickness::zero().into());
        let (divider, subtitle) = (divider.build(ctx).to_base(), text(Color::WHITE, ctx));
        let panels = [
            panel(&columns, (HorizontalAlignment::Left, VerticalAlignment::Top), ctx),
            panel(&[status], (HorizontalAlignment::Left, VerticalAlignment::Bottom), ctx),
            panel(&[subtitle], (HorizontalAlignment::Center, VerticalAlignment::Bottom), ctx),
        ];
        let grid = GridBuilder::new(
            WidgetBuilder::new().with_children([divider, crosshair]).with_children(panels),
        );
        let grid =
            grid.add_row(grid::Row::stretch()).add_column(Column::stretch()).build(ctx).to_base();
        // A click on it must still take the cursor back.
        let screen = WidgetBuilder::new().with_hit_test_visibility(false).with_child(grid);
        let screen = ScreenBuilder::new(screen).build(ctx).to_base();
        Self { screen, grid, crosshair, divider, panels, columns, status, subtitle }
    }

    pub fn show(&self, content: HudContent, ui: &UserInterface) {
        let HudContent { rows, status, subtitle, has_crosshair, is_split } = content;
        let has_words = [!rows.is_empty(), !status.is_empty(), !subtitle.is_empty()];
        let others = [(self.crosshair, has_crosshair), (self.divider, is_split)];
        for (widget, is_shown) in self.panels.into_iter().zip(has_words).chain(others) {
            ui.send(widget, WidgetMessage::Visibility(is_shown));
        }
        for (index, column) in self.columns.into_iter().enumerate() {
            let cells: Vec<&str> = rows.iter().map(|row| row[index]).collect();
            ui.send(column, TextMessage::Text(cells.join("\n")));
        }
        ui.send(self.status, TextMessage::Text(status));
        ui.send(self.subtitle, TextMessage::Text(subtitle));
        let right = ui[self.screen].actual_local_size().x * f32::from(is_split) / 2.0;
        ui.send(self.crosshair, WidgetMessage::Margin(Thickness::right(right)));
    }
}
