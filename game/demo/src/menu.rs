//! The pause menu, with the player's preferences in it.

use crate::{help, SCENES};
use fyrox::core::{color::Color, pool::Handle};
use fyrox::gui::button::{Button, ButtonBuilder, ButtonMessage};
use fyrox::gui::text::{Text, TextBuilder, TextMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{border::BorderBuilder, brush::Brush, screen::ScreenBuilder};
use fyrox::gui::{message::UiMessage, stack_panel::StackPanelBuilder};
use fyrox::gui::{HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment};
use fyrox::scene::graph::Graph;
use fyrox_camera_rig::{Preferences, SceneCameras};

/// Logical pixels.
pub const HEIGHT: f32 = ROWS as f32 * (ROW_HEIGHT + 2.0 * MARGIN);
const ROW_HEIGHT: f32 = 40.0;
const MARGIN: f32 = 5.0;
const ROWS: usize = 7;
const SPEEDS: [f32; 4] = [1.0, 1.5, 2.0, 0.5];
const COMFORT: [(&str, f32); 3] = [("full", 1.0), ("reduced", 0.4), ("none", 0.0)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuItem {
    Pause,
    LookSpeed,
    Invert,
    Motion,
    Players,
    Smoothing,
    Help,
    Overlay,
    /// By its place in [`SCENES`].
    Scene(usize),
}

fn comfort(preferences: &Preferences) -> usize {
    COMFORT.iter().position(|(_, fraction)| *fraction == preferences.shake).unwrap_or(0)
}

pub fn motion(preferences: &Preferences) -> &'static str {
    COMFORT[comfort(preferences)].0
}

/// Takes a preference to its next value, for every player.
pub fn step(item: MenuItem, graph: &mut Graph) {
    let mut preferences = SceneCameras::of(graph).preferences(0);
    match item {
        MenuItem::LookSpeed => {
            let now = SPEEDS.iter().position(|speed| *speed == preferences.sensitivity);
            preferences.sensitivity = SPEEDS[(now.unwrap_or(0) + 1) % SPEEDS.len()];
        }
        MenuItem::Invert => preferences.invert_y ^= true,
        _ => {
            let (_, fraction) = COMFORT[(comfort(&preferences) + 1) % COMFORT.len()];
            [preferences.shake, preferences.bob, preferences.fov_effects] = [fraction; 3];
        }
    }
    preferences.apply(graph);
}

#[derive(Debug)]
pub struct Menu {
    pub screen: Handle<UiNode>,
    rows: [(MenuItem, Handle<Button>, Handle<Text>); ROWS],
}

impl Menu {
    pub fn new(ui: &mut UserInterface) -> Self {
        let ctx = &mut ui.build_ctx();
        let rows = [
            MenuItem::Pause,
            MenuItem::LookSpeed,
            MenuItem::Invert,
            MenuItem::Motion,
            MenuItem::Scene(0),
            MenuItem::Scene(1),
            MenuItem::Scene(2),
        ]
        .map(|item| {
            let label = TextBuilder::new(WidgetBuilder::new())
                .with_font_size(18.0.into())
                .with_horizontal_text_alignment(HorizontalAlignment::Center)
                .with_vertical_text_alignment(VerticalAlignment::Center)
                .build(ctx);
            let widget = WidgetBuilder::new()
                .with_height(ROW_HEIGHT)
                .with_margin(Thickness::uniform(MARGIN));
            (item, ButtonBuilder::new(widget).with_content(label).build(ctx), label)
        });
        let list = WidgetBuilder::new()
            .with_width(300.0)
            .with_horizontal_alignment(HorizontalAlignment::Center)
            .with_vertical_alignment(VerticalAlignment::Center)
            .with_children(rows.map(|(_, button, _)| button.to_base()));
        let list = StackPanelBuilder::new(list).build(ctx);
        let veil = Brush::Solid(Color::from_rgba(10, 14, 22, 140));
        let veil = WidgetBuilder::new().with_background(veil.into()).with_child(list);
        let veil = BorderBuilder::new(veil).build(ctx);
        let screen = WidgetBuilder::new().with_visibility(false).with_child(veil);
        Self { screen: ScreenBuilder::new(screen).build(ctx).to_base(), rows }
    }

    pub fn clicked(&self, message: &UiMessage) -> Option<MenuItem> {
        let row = self.rows.iter().find(|(_, button, _)| message.destination() == *button);
        row.filter(|_| matches!(message.data(), Some(ButtonMessage::Click))).map(|row| row.0)
    }

    pub fn show(&self, ui: &UserInterface, is_open: bool, preferences: &Preferences) {
        ui.send(self.screen, WidgetMessage::Visibility(is_open));
        for (item, _, label) in self.rows {
            let words = match item {
                MenuItem::Pause => "Resume".to_owned(),
                MenuItem::LookSpeed => format!("Look speed: {}", preferences.sensitivity),
                MenuItem::Invert => {
                    format!("Invert up and down: {}", help::on(preferences.invert_y))
                }
                MenuItem::Scene(index) => format!("Go to {}", SCENES[index].0),
                _ => format!("Camera motion: {}", motion(preferences)),
            };
            ui.send(label, TextMessage::Text(words));
        }
    }
}
