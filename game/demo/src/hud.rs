//! The controls, the crosshair and a line of status.

use fyrox::core::{color::Color, pool::Handle};
use fyrox::gui::grid::{Column, GridBuilder, Row};
use fyrox::gui::text::{Text, TextBuilder, TextMessage};
use fyrox::gui::{
    border::BorderBuilder,
    brush::Brush,
    screen::ScreenBuilder,
    widget::{WidgetBuilder, WidgetMessage},
};
use fyrox::gui::{HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment};
use fyrox::scene::camera::Camera;

const CONTROLS: &str = "\
WASD  walk     Shift  sprint     Space  jump     Ctrl  keep low
Mouse  look     Wheel  zoom     Esc  free the cursor
Left button  fire     Right button  aim     1-4  weapon
V  first or third person     Q  shoulder     F  lock on
Tab, or a flick  next enemy     J  take a hit
N  look back     E  recentre now     F8  photo mode
T  recentre     H  hand-held     G  debug lines
Z, X  lean in first person     C  comfort     R  respawn
P  pause     M  second player, on the arrow keys
B  smooth frames";

#[derive(Debug)]
pub struct Hud {
    crosshair: Handle<UiNode>,
    status: Handle<Text>,
    shown: String,
    frame: String,
    /// With `DEMO_TRACE` set, each new status and frame is printed too, for the executor's tests.
    traces: bool,
}

impl Hud {
    pub fn new(ui: &mut UserInterface) -> Self {
        let ctx = &mut ui.build_ctx();
        let mut panel = |words: &str, edge: VerticalAlignment, (width, height)| {
            let label = WidgetBuilder::new()
                .with_margin(Thickness::uniform(8.0))
                .with_foreground(Brush::Solid(Color::WHITE).into());
            let text =
                TextBuilder::new(label).with_text(words).with_font_size(15.0.into()).build(ctx);
            let backing = WidgetBuilder::new()
                .with_margin(Thickness::uniform(10.0))
                .with_width(width)
                .with_height(height)
                .with_horizontal_alignment(HorizontalAlignment::Left)
                .with_vertical_alignment(edge)
                .with_background(Brush::Solid(Color::from_rgba(15, 20, 30, 170)).into())
                .with_child(text);
            (
                BorderBuilder::new(backing)
                    .with_stroke_thickness(Thickness::zero().into())
                    .build(ctx),
                text,
            )
        };
        let (controls, _) = panel(CONTROLS, VerticalAlignment::Top, (400.0, 174.0));
        let (status_panel, status) = panel("", VerticalAlignment::Bottom, (810.0, 33.0));
        let dot = WidgetBuilder::new()
            .with_width(6.0)
            .with_height(6.0)
            .with_horizontal_alignment(HorizontalAlignment::Center)
            .with_vertical_alignment(VerticalAlignment::Center)
            .with_background(Brush::Solid(Color::WHITE).into())
            .with_foreground(Brush::Solid(Color::BLACK).into());
        let crosshair = BorderBuilder::new(dot).build(ctx);
        let layers = WidgetBuilder::new()
            .with_child(controls)
            .with_child(status_panel)
            .with_child(crosshair);
        let grid = GridBuilder::new(layers)
            .add_row(Row::stretch())
            .add_column(Column::stretch())
            .build(ctx);
        // A click on it must still take the cursor back.
        ScreenBuilder::new(WidgetBuilder::new().with_hit_test_visibility(false).with_child(grid))
            .build(ctx);
        Self {
            crosshair: crosshair.to_base(),
            status,
            shown: String::new(),
            frame: String::new(),
            traces: std::env::var_os("DEMO_TRACE").is_some(),
        }
    }

    /// `time` is that of the last tick.
    pub fn trace_frame(&mut self, camera: &Camera, time: f32) {
        if self.traces {
            let back = camera.view_matrix().row(2).into_owned();
            let frame = format!("at {time} drawn {:.2}", (-back.x).atan2(-back.z).to_degrees());
            if frame != std::mem::replace(&mut self.frame, frame.clone()) {
                println!("frame: {frame}");
            }
        }
    }

    pub fn show(&mut self, status: &str, players: usize, ui: &UserInterface) {
        let right = ui.screen_size().x * (1.0 - 1.0 / players as f32);
        ui.send(self.crosshair, WidgetMessage::Margin(Thickness::right(right)));
        if status != self.shown {
            self.shown = status.to_owned();
            ui.send(self.status, TextMessage::Text(status.to_owned()));
            if self.traces {
                println!("status: {status}");
            }
        }
    }
}
