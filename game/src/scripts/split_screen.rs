//! Several players in one window.

use crate::files::preset::PresetResource;
use crate::rig::frame::{Frame, Stage};
use crate::rig::part::{Part, Presence};
use crate::rig::slot::Slot;
use crate::rig::{script::script, split::Division};
use crate::settings::prelude::*;
use crate::settings::window::{SplitLayout, SplitScreenTuning};

/// Shares the window among the rigs and directors that show, in the order of their `player`.
///
/// Put one on any node. Players may join and leave, and one alone has the whole window.
///
/// ```
/// # use fyrox::scene::{base::BaseBuilder, graph::Graph, pivot::PivotBuilder};
/// # use fyrox_camera_rig::SplitScreen;
/// # fn split(graph: &mut Graph) {
/// PivotBuilder::new(BaseBuilder::new().with_script(SplitScreen::default())).build(graph);
/// # }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-0008-4c6e-9d1b-5f0a1c2e3a08")]
#[visit(optional)]
pub struct SplitScreen {
    /// A preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
    pub tuning: SplitScreenTuning,
    #[reflect(hidden)]
    #[visit(skip)]
    state: State,
}

#[derive(Clone, Debug, Default)]
struct State {
    slot: Slot<SplitScreenTuning>,
    presence: Presence,
}

script!(SplitScreen(SplitScreenTuning));

impl Part for SplitScreen {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Choose]
    }

    fn moves_its_node(&self) -> bool {
        false
    }

    fn run(&mut self, _: Stage, frame: &mut Frame) {
        frame.commons.split.division.get_or_insert(match *self.tuned().layout {
            SplitLayout::SideBySide => Division::Columns,
            SplitLayout::Stacked => Division::Rows,
        });
    }
}
