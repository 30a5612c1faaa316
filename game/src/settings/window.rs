//! The settings of the scripts that change only how frames are drawn.

use super::{choice, prelude::*, settings};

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
        /// Turns interpolation on. Off, each frame shows the last tick as it is.
        enabled: bool = true;
        /// A node whose velocity changes by this many metres a second in one tick has teleported,
        /// and is not interpolated.
        snap_speed: f32 = 30.0, [0.01, 100000.0, 1.0];
    }
}

choice! {
    /// What becomes of scenery that hides the subject.
    FadeMode "ca3e7a00-0123-4c6e-9d1b-5f0a1c2e3b23" {
        /// Each mesh that is in the way fades as a whole.
        #[default]
        WholeMesh,
        /// A soft hole opens round the subject, in whatever is nearer than it and above its feet.
        CutOut,
    }
}

settings! {
    /// All the settings of a [`CameraFade`](crate::CameraFade).
    FadeTuning {
        /// On the player: the camera's distance from the head, in metres, at which the model starts
        /// to fade.
        fade_distance: f32 = 1.3, [0.0, 100.0, 0.05];
        /// On the player: the camera's distance from the head, in metres, at which only the model's
        /// shadow is left.
        hide_distance: f32 = 0.6, [0.0, 100.0, 0.05];
        /// On scenery: the opacity of a mesh while it occludes the player.
        opacity: f32 = 0.4, [0.0, 1.0, 0.05];
        /// On scenery: seconds for a mesh to fade out or back in.
        duration: f32 = 0.25, [0.0, 10.0, 0.05];
        /// On scenery: whether a mesh that is in the way fades as a whole, or gets a hole.
        mode: FadeMode = FadeMode::WholeMesh;
        /// By WholeMesh: a mesh within this many metres ahead of the camera fades too, unless it
        /// blocks the camera.
        eye_distance: f32 = 1.0, [0.0, 100.0, 0.1];
        /// By CutOut: the hole's radius, in metres at the subject.
        hole_radius: f32 = 2.0, [0.01, 1000.0, 0.1];
        /// By CutOut: the fraction of that radius over which the hole's edge fades.
        hole_softness: f32 = 0.35, [0.0, 1.0, 0.05];
    }
}
