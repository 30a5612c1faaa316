//! The pause menu, with the player's preferences in it.

mod options;
mod rebinding;
mod rows;
pub mod storage;

use self::{options::OPTIONS, rebinding::Rebinding, rows::MenuRows};
use crate::{prelude::*, SCENES};
use fyrox::core::color::Color;
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{border::BorderBuilder, brush::Brush, screen::ScreenBuilder};
use fyrox::gui::{message::UiMessage, UiNode, UserInterface};
use fyrox_camera_rig::keys::CameraAction;

const COMFORT: [(&str, f32); 3] = [("full", 1.0), ("reduced", 0.4), ("none", 0.0)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuPage {
    Main,
    Options,
    Keys,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuItem {
    Pause,
    Page(MenuPage),
    Motion,
    /// An option by its place in [`OPTIONS`], and the way to step it.
    Step(usize, f32),
    Rebind(CameraAction),
    Calmest,
    Reset,
    Players,
    Smoothing,
    Help,
    Overlay,
    /// By its place in [`SCENES`].
    Scene(usize),
}

fn comfort(preferences: &Preferences) -> Option<usize> {
    COMFORT.iter().position(|(_, fraction)| *fraction == preferences.shake)
}

pub fn motion(preferences: &Preferences) -> &'static str {
    comfort(preferences).map_or("custom", |index| COMFORT[index].0)
}

#[derive(Debug)]
pub struct Menu {
    pub screen: Handle<UiNode>,
    /// One for each [`MenuPage`].
    pages: [Handle<UiNode>; 3],
    page: MenuPage,
    rows: MenuRows,
    rebinding: Option<Rebinding>,
}

impl Menu {
    pub fn new(ui: &mut UserInterface) -> Self {
        use {MenuItem::*, MenuPage::*};
        let (ctx, mut rows) = (&mut ui.build_ctx(), MenuRows::default());
        let main = [Pause, Page(Options), Page(Keys), Motion, Scene(0), Scene(1), Scene(2)];
        let main = rows.list(&main, ctx);
        let options =
            OPTIONS.iter().enumerate().map(|(index, (name, _))| rows.stepper(name, index, ctx));
        let options = options.collect();
        let options = rows.table(options, "", &[Page(Main), Calmest, Reset], ctx);
        let keys = CameraAction::ALL
            .iter()
            .map(|it| rows.labelled(&rebinding::name(*it), Rebind(*it), ctx));
        let keys = keys.collect();
        let hint =
            "Click one, and press a key or a button. Delete unbinds it, and Backspace resets it.";
        let pages = [main, options, rows.table(keys, hint, &[Page(Main)], ctx)];

        let veil = Brush::Solid(Color::from_rgba(10, 14, 22, 140));
        let veil = WidgetBuilder::new().with_background(veil.into()).with_children(pages);
        let screen = WidgetBuilder::new()
            .with_visibility(false)
            .with_child(BorderBuilder::new(veil).build(ctx));
        let screen = ScreenBuilder::new(screen).build(ctx).to_base();
        Self { screen, pages, page: Main, rows, rebinding: None }
    }

    /// The logical pixels that the open page needs.
    pub fn size(&self) -> Vector2<f32> {
        if self.page == MenuPage::Main {
            rows::LIST_SIZE
        } else {
            rows::TABLE_SIZE
        }
    }

    pub fn clicked(&self, message: &UiMessage) -> Option<MenuItem> {
        self.rows.clicked(message)
    }

    /// Returns whether the keys of this tick are for a binding.
    pub fn listen(&mut self, graph: &mut Graph) -> bool {
        let was_listening = self.rebinding.is_some();
        self.rebinding.take_if(|rebinding| rebinding.listen(graph));
        was_listening
    }

    /// Turns a page, or changes a preference for every player.
    pub fn choose(&mut self, item: MenuItem, graph: &mut Graph) {
        let mut preferences = SceneCameras::of(graph).preferences(0);
        match item {
            MenuItem::Page(page) => (self.page, self.rebinding) = (page, None),
            MenuItem::Rebind(action) => self.rebinding = Some(Rebinding::of(action)),
            MenuItem::Step(index, direction) => OPTIONS[index].1.step(&mut preferences, direction),
            MenuItem::Calmest => preferences = preferences.calmest(),
            MenuItem::Reset => preferences = Preferences::default(),
            _ => {
                let (_, fraction) =
                    COMFORT[comfort(&preferences).map_or(0, |it| (it + 1) % COMFORT.len())];
                [preferences.shake, preferences.bob, preferences.fov_effects] = [fraction; 3];
            }
        }
        preferences.apply(graph);
    }

    pub fn show(&mut self, ui: &UserInterface, is_open: bool, preferences: &Preferences) {
        ui.send(self.screen, WidgetMessage::Visibility(is_open));
        if !is_open {
            return (self.page, self.rebinding) = (MenuPage::Main, None);
        }
        for (index, page) in self.pages.into_iter().enumerate() {
            ui.send(page, WidgetMessage::Visibility(index == self.page as usize));
        }
        self.rows.show(ui, |item| self.words(item, preferences));
    }

    fn words(&self, item: MenuItem, preferences: &Preferences) -> String {
        match item {
            MenuItem::Pause => "Resume".to_owned(),
            MenuItem::Page(MenuPage::Main) => "Back".to_owned(),
            MenuItem::Page(MenuPage::Options) => "Camera options".to_owned(),
            MenuItem::Page(MenuPage::Keys) => "Camera keys".to_owned(),
            MenuItem::Calmest => "Calmest".to_owned(),
            MenuItem::Reset => "Reset all".to_owned(),
            MenuItem::Step(index, _) => OPTIONS[index].1.words(*preferences),
            MenuItem::Rebind(action) if self.rebinding.is_some_and(|it| it.action == action) => {
                "Press one...".to_owned()
            }
            MenuItem::Rebind(action) => rebinding::buttons(action, preferences),
            MenuItem::Scene(index) => format!("Go to {}", SCENES[index].0),
            _ => format!("Camera motion: {}", motion(preferences)),
        }
    }
}
