//! The strip under the inspector, which stays in view as that scrolls: notes, problems,
//! buttons and plots.

use crate::actions::Action;
use crate::plots::{chart, Plot};
use crate::widgets::{self, Buttons};
use fyrox::core::pool::Handle;
use fyrox::gui::stack_panel::{StackPanel, StackPanelBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{formatted_text::WrapMode, message::UiMessage, UiNode, UserInterface};
use fyrox::scene::node::Node;

/// More would crowd out the inspector. The rest move up as these are fixed.
const MOST_PROBLEMS: usize = 4;

#[derive(Default, PartialEq)]
pub struct Contents {
    pub notes: Vec<String>,
    pub problems: Vec<(Handle<Node>, String)>,
    pub buttons: Vec<Action>,
    pub plots: Vec<Plot>,
}

#[derive(Default)]
pub struct Panel {
    pub root: Handle<StackPanel>,
    contents: Contents,
    actions: Buttons<Action>,
    tabs: Buttons<usize>,
    tab: usize,
    is_plot_hidden: bool,
}

impl Panel {
    pub fn new(parent: Handle<UiNode>, ui: &mut UserInterface) -> Self {
        let root = StackPanelBuilder::new(WidgetBuilder::new()).build(&mut ui.build_ctx());
        ui.send(root, WidgetMessage::LinkWith(parent));
        Self { root, ..Self::default() }
    }

    pub fn show(&mut self, contents: Contents, ui: &mut UserInterface) {
        if contents != self.contents {
            self.contents = contents;
            self.build(ui);
        }
    }

    fn build(&mut self, ui: &mut UserInterface) {
        (self.actions, self.tabs) = Default::default();
        let (Contents { notes, problems, buttons, plots }, ctx) =
            (&self.contents, &mut ui.build_ctx());
        let mut rows = Vec::new();
        if !notes.is_empty() {
            let words =
                widgets::label(&notes.join(" "), widgets::CHOSEN, 4.0).with_wrap(WrapMode::Word);
            rows.push(words.build(ctx).to_base());
        }
        for (node, words) in problems.iter().take(MOST_PROBLEMS) {
            let words = widgets::label(words, widgets::WARNING, 4.0).with_wrap(WrapMode::Word);
            rows.push(self.actions.add(Action::Select(*node), words, ctx));
        }
        let button = |action: &Action| {
            let (title, tip) = action.words();
            let button = self.actions.add(*action, widgets::label(title, widgets::PLAIN, 4.0), ctx);
            widgets::with_tip(button, tip, ctx)
        };
        rows.push(widgets::strip(buttons.iter().map(button).collect(), ctx));
        let tab =
            Some(self.tab.min(plots.len().saturating_sub(1))).filter(|_| !self.is_plot_hidden);
        let mut tabs = Vec::new();
        for (index, plot) in plots.iter().enumerate() {
            let color = if tab == Some(index) { widgets::CHOSEN } else { widgets::FAINT };
            tabs.push(self.tabs.add(
                index,
                widgets::label(&format!("{} plot", plot.name), color, 2.0),
                ctx,
            ));
        }
        rows.push(widgets::strip(tabs, ctx));
        rows.extend(tab.and_then(|tab| plots.get(tab)).map(|plot| chart::build(plot, ctx)));
        ui.send(self.root, WidgetMessage::ReplaceChildren(rows));
    }

    pub fn handle_message(
        &mut self,
        message: &UiMessage,
        ui: &mut UserInterface,
    ) -> Option<Action> {
        if let Some(tab) = self.tabs.handle_message(message) {
            self.is_plot_hidden =
                std::mem::replace(&mut self.tab, tab) == tab && !self.is_plot_hidden;
            self.build(ui);
        }
        self.actions.handle_message(message)
    }
}
