//! Several players in one window.

use crate::rig::frame::{Frame, Stage};
use crate::rig::part::{Part, Presence};
use crate::rig::{script::script, split::Division};
use crate::settings::{choice, prelude::*, settings};

choice! {
    /// How two players share the window. Of three, the first has half. Four have a quarter each.
    SplitLayout "ca3e7a00-0109-4c6e-9d1b-5f0a1c2e3b09" {
        /// The first player is on the left.
        #[default]
        SideBySide,
        /// The first player is on top.
        Stacked,
    }
}

settings! {
    /// All the settings of a [`SplitScreen`].
    SplitScreenTuning {
        /// How two players share the window. Of three, the first has half. Four have a quarter each.
        layout: SplitLayout = SplitLayout::SideBySide;
    }
}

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
    /// All the settings.
    pub tuning: SplitScreenTuning,
    #[reflect(hidden)]
    #[visit(skip)]
    state: State,
}

#[derive(Clone, Debug, Default)]
struct State {
    presence: Presence,
}

script!(SplitScreen);

impl Part for SplitScreen {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Choose]
    }

    fn moves_its_node(&self) -> bool {
        false
    }

    fn run(&mut self, _: Stage, frame: &mut Frame) {
        frame.commons.split.division.get_or_insert(match *self.tuning.layout {
            SplitLayout::SideBySide => Division::Columns,
            SplitLayout::Stacked => Division::Rows,
        });
    }
}
