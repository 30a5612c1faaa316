//! The strip under the inspector, which stays in view as that scrolls: problems, buttons and plots.

use crate::plots;
use fyrox::core::{color::Color, pool::Handle};
use fyrox::gui::button::{Button, ButtonBuilder, ButtonMessage};
use fyrox::gui::stack_panel::{StackPanel, StackPanelBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{brush::Brush, formatted_text::WrapMode, message::UiMessage, text::TextBuilder};
use fyrox::gui::{
    wrap_panel::WrapPanelBuilder, BuildContext, Orientation, Thickness, UiNode, UserInterface,
};
use fyrox::scene::node::Node;
use fyrox_camera_rig::PresetTuning;

/// More would crowd out the inspector. The rest move up as these are fixed.
const MOST_PROBLEMS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Select(Handle<Node>),
    StartPreview,
    StopPreview,
    Fire,
    Kick,
    Rumble,
    SavePreset,
}

#[derive(Default, PartialEq)]
pub struct Contents {
    pub problems: Vec<(Handle<Node>, String)>,
    pub buttons: Vec<(Action, &'static str)>,
    pub plotted: Option<PresetTuning>,
}

#[derive(Default)]
pub struct Panel {
    pub root: Handle<StackPanel>,
    contents: Contents,
    actions: Vec<(Handle<Button>, Action)>,
}

impl Panel {
    pub fn new(parent: Handle<UiNode>, ui: &mut UserInterface) -> Self {
        let root = StackPanelBuilder::new(WidgetBuilder::new()).build(&mut ui.build_ctx());
        ui.send(root, WidgetMessage::LinkWith(parent));
        Self { root, ..Self::default() }
    }

    pub fn show(&mut self, contents: Contents, ui: &mut UserInterface) {
        if contents == self.contents {
            return;
        }
        self.actions.clear();
        let ctx = &mut ui.build_ctx();
        let mut rows: Vec<_> = contents
            .problems
            .iter()
            .take(MOST_PROBLEMS)
            .map(|(node, words)| self.button(Action::Select(*node), words, ctx))
            .collect();
        let buttons: Vec<_> = contents
            .buttons
            .iter()
            .map(|(action, title)| self.button(*action, title, ctx))
            .collect();
        let plots = contents.plotted.iter().flat_map(|tuning| plots::build(tuning, ctx)).collect();
        for cells in [buttons, plots] {
            let strip = WrapPanelBuilder::new(WidgetBuilder::new().with_children(cells));
            rows.push(strip.with_orientation(Orientation::Horizontal).build(ctx).to_base());
        }
        ui.send(self.root, WidgetMessage::ReplaceChildren(rows));
        self.contents = contents;
    }

    fn button(&mut self, action: Action, title: &str, ctx: &mut BuildContext) -> Handle<UiNode> {
        let (color, wrap) = match action {
            Action::Select(_) => (Color::opaque(255, 200, 80), WrapMode::Word),
            _ => (Color::WHITE, WrapMode::NoWrap),
        };
        let label = WidgetBuilder::new()
            .with_margin(Thickness::uniform(4.0))
            .with_foreground(Brush::Solid(color).into());
        let label = TextBuilder::new(label).with_text(title).with_wrap(wrap).build(ctx);
        let button = ButtonBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(2.0)))
            .with_content(label)
            .build(ctx);
        self.actions.push((button, action));
        button.to_base()
    }

    pub fn hear(&self, message: &UiMessage) -> Option<Action> {
        let Some(ButtonMessage::Click) = message.data() else { return None };
        self.actions
            .iter()
            .find(|(button, _)| message.destination() == *button)
            .map(|(_, action)| *action)
    }
}
