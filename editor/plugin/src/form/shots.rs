//! A cutscene's shots, a line for each.

use super::outline::FormLine;
use crate::widgets::{self, Buttons};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::gui::utils::{make_arrow, make_cross, ArrowDirection};
use fyrox::gui::{grid::Column, BuildContext, UiNode};
use fyrox::scene::graph::Graph;
use fyrox_camera_rig::tuning::{Easing, SequenceShot};

/// Pixels.
const NUMBER_WIDTH: f32 = 68.0;
const BUTTON_WIDTH: f32 = 24.0;
const ICON: f32 = 8.0;
/// What an unfolded shot shows.
const FIELDS: [(&str, &str); 9] = [
    ("rig", "Rig"),
    ("easing", "Easing"),
    ("curve", "Curve"),
    ("waits", "Waits"),
    ("letterbox", "Letterbox"),
    ("aspect_ratio", "Aspect Ratio"),
    ("fade_in", "Fade In"),
    ("fade_out", "Fade Out"),
    ("fade_color", "Fade Color"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct ShotLine {
    pub index: usize,
    /// `Err` says why it has no name.
    name: Result<String, &'static str>,
    is_open: bool,
}

#[derive(Clone, Copy)]
pub enum ShotEdit {
    /// Shows or hides the rest of its fields.
    Unfold(usize),
    /// Swaps a shot with the next.
    MoveDown(usize),
    Remove(usize),
    Append,
}

/// The name under which the form remembers that a shot is unfolded.
pub fn fold_name(index: usize) -> String {
    format!("Shot {}", index + 1)
}

pub fn lines(
    shots: &[SequenceShot],
    graph: &Graph,
    is_open: &dyn Fn(&str) -> bool,
) -> Vec<FormLine> {
    let mut lines = vec![FormLine::ShotsHeading];
    for (index, shot) in shots.iter().enumerate() {
        let why_not = if shot.rig.is_none() { "no rig" } else { "deleted" };
        let name = graph.try_get_node(shot.rig).map(|rig| rig.name_owned()).map_err(|_| why_not);
        let is_open = is_open(&fold_name(index)) || shot.rig.is_none();
        lines.push(FormLine::Shot(ShotLine { index, name, is_open }));
        let is_shown = |field: &str| is_open && (field != "curve" || shot.easing == Easing::Curve);
        lines.extend(FIELDS.iter().filter(|(field, _)| is_shown(field)).map(|(field, label)| {
            FormLine::Field {
                path: format!("shots[{index}].{field}"),
                label: format!("{label}, shot {}", index + 1),
                has_curves: true,
            }
        }));
    }
    lines
}

fn row(
    title: Handle<UiNode>,
    numbers: [Handle<UiNode>; 2],
    buttons: Vec<Handle<UiNode>>,
    ctx: &mut BuildContext,
) -> Handle<UiNode> {
    let button_width = 3.0 * BUTTON_WIDTH / buttons.len() as f32;
    let mut cells = vec![(title, Column::stretch())];
    cells.extend(numbers.map(|it| (it, Column::strict(NUMBER_WIDTH))));
    cells.extend(buttons.into_iter().map(|it| (it, Column::strict(button_width))));
    widgets::row(cells, ctx)
}

pub fn heading(buttons: &mut Buttons<ShotEdit>, ctx: &mut BuildContext) -> Handle<UiNode> {
    let [title, blend, hold] = ["Shots", "Blend, s", "Hold, s"]
        .map(|words| widgets::label(words, widgets::FAINT, 4.0).build(ctx).to_base());
    let append =
        buttons.add(ShotEdit::Append, widgets::label("+ Existing", widgets::PLAIN, 2.0), ctx);
    let append =
        widgets::with_tip(append, "Adds a line, for a rig that is in the scene already.", ctx);
    row(title, [blend, hold], vec![append], ctx)
}

impl ShotLine {
    /// `numbers` are the editors of its blend and its hold.
    pub fn build(
        &self,
        numbers: [Handle<UiNode>; 2],
        buttons: &mut Buttons<ShotEdit>,
        ctx: &mut BuildContext,
    ) -> Handle<UiNode> {
        let (index, number) = (self.index, self.index + 1);
        let (title, color) = match &self.name {
            Ok(name) if self.is_open => (format!("{number}. {name}"), widgets::CHOSEN),
            Ok(name) => (format!("{number}. {name}"), widgets::PLAIN),
            Err(why) => (format!("{number}. ({why})"), widgets::WARNING),
        };
        let title = buttons.add(ShotEdit::Unfold(index), widgets::label(&title, color, 2.0), ctx);
        let title = widgets::with_tip(
            title,
            "Shows or hides this shot's rig, easing, wait, bars and fades.",
            ctx,
        );
        let (up, down) = (
            make_arrow(ctx, ArrowDirection::Top, ICON),
            make_arrow(ctx, ArrowDirection::Bottom, ICON),
        );
        let edits = [
            // The first shot has none before it, which no list has an index for.
            (
                ShotEdit::MoveDown(index.wrapping_sub(1)),
                up.to_base(),
                format!("Move shot {number} up"),
            ),
            (ShotEdit::MoveDown(index), down.to_base(), format!("Move shot {number} down")),
            (
                ShotEdit::Remove(index),
                make_cross(ctx, ICON, 2.0).to_base(),
                format!("Take out shot {number}"),
            ),
        ];
        let edits = edits.map(|(edit, icon, tip)| {
            let button = buttons.add_showing(edit, icon, ctx);
            ctx[button].set_name(&tip);
            widgets::with_tip(button, &tip, ctx)
        });
        row(title, numbers, edits.to_vec(), ctx)
    }
}

impl ShotEdit {
    /// Changes the list, and returns the step's name. There is none if nothing changes.
    pub fn apply(self, shots: &mut Vec<SequenceShot>) -> Option<String> {
        match self {
            Self::MoveDown(index) if index < shots.len().saturating_sub(1) => {
                shots.swap(index, index + 1);
                Some(format!("Swap shots {} and {}", index + 1, index + 2))
            }
            Self::Remove(index) if index < shots.len() => {
                shots.remove(index);
                Some(format!("Take out shot {}", index + 1))
            }
            Self::Append => {
                shots.push(SequenceShot::default());
                Some("Add a shot".to_owned())
            }
            _ => None,
        }
    }
}
