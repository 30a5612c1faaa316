//! Several players in one window.

use crate::{prelude::*, view::window_layout::SplitDirection};

/// Split screen: divides the window among the rigs and directors that are shown, in the order of
/// their `player`. Put one on any node. Players may join and leave, and one alone has the whole
/// window.
///
/// The engine squeezes the image of a camera whose viewport is less than whole. So each camera
/// draws into a texture, which is shown at the back of the game's first UI. You may replace that UI
/// at any time. What no view covers is black.
///
/// The engine has one sound listener. Only a player's nearest camera gets a part of the window, so
/// a second one for a weapon overlay doesn't. What is in an orbit's `hidden_when_close` and is no
/// mesh stays in view.
///
/// ```
/// # use fyrox::scene::{base::BaseBuilder, graph::Graph, pivot::PivotBuilder};
/// # use fyrox_camera_rig::SplitScreen;
/// # fn split(graph: &mut Graph) {
/// PivotBuilder::new(BaseBuilder::new().with_script(SplitScreen::default())).build(graph);
/// # }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-0008-4c6e-9d1b-5f0a1c2e3a08")]
#[visit(optional)]
pub struct SplitScreen {
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: SplitScreenTuning,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) common: CommonState<SplitScreenTuning>,
}

script!(SplitScreen(SplitScreenTuning), stages: [SelectRigs]);

impl CameraScript for SplitScreen {
    fn run(&mut self, _: TickStage, tick: &mut TickContext) {
        tick.shared.split.direction.get_or_insert(match *tuned!(self).layout {
            SplitLayout::SideBySide => SplitDirection::Columns,
            SplitLayout::Stacked => SplitDirection::Rows,
        });
    }
}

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
    /// All the settings of a [`SplitScreen`](crate::SplitScreen).
    SplitScreenTuning {
        /// How two players share the window. Of three, the first has half. Four have a quarter each.
        layout: SplitLayout = SplitLayout::SideBySide;
    }
}
