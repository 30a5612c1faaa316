//! The settings of the scripts that change only how frames are drawn.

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
    /// All the settings of a [`SplitScreen`](crate::SplitScreen).
    SplitScreenTuning {
        /// How two players share the window. Of three, the first has half. Four have a quarter each.
        layout: SplitLayout = SplitLayout::SideBySide;
    }
}

settings! {
    /// All the settings of a [`SmoothFrames`](crate::SmoothFrames).
    SmoothFramesTuning {
        /// Off, each frame shows the last tick as it is.
        enabled: bool = true;
        /// Metres a second. A node whose speed changes by more in one tick was put there, and is drawn there at once.
        snap_speed: f32 = 30.0, [0.01, 100000.0, 1.0];
    }
}

settings! {
    /// All the settings of a [`CameraFade`](crate::CameraFade).
    FadeTuning {
        /// On the player: metres from the camera to the head at which it starts to dissolve.
        fade_distance: f32 = 1.3, [0.0, 100.0, 0.05];
        /// On the player: metres at which only its shadow is left.
        hide_distance: f32 = 0.6, [0.0, 100.0, 0.05];
        /// On scenery: the share that is left of a mesh that hides the player.
        opacity: f32 = 0.4, [0.0, 1.0, 0.05];
        /// On scenery: seconds to fade out or in.
        duration: f32 = 0.25, [0.0, 10.0, 0.05];
    }
}
