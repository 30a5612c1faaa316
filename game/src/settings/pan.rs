//! Panning: moving the view with no target to follow.

use super::{choice, prelude::*, settings};
use fyrox::scene::collider::BitMask;

choice! {
    /// The mouse button that drags the view.
    PanButton "ca3e7a00-0124-4c6e-9d1b-5f0a1c2e3b24" {
        /// The middle button.
        #[default]
        Middle,
        /// The right button.
        Right,
        /// The left button.
        Left,
        /// None.
        Off,
    }
}

choice! {
    /// The keys that pan the view.
    PanKeys "ca3e7a00-0125-4c6e-9d1b-5f0a1c2e3b25" {
        /// The arrows, and W, A, S and D.
        #[default]
        Both,
        /// The arrows.
        Arrows,
        /// W, A, S and D.
        Wasd,
        /// None.
        Off,
    }
}

settings! {
    /// Panning, for strategy games and maps: the player moves the view, which then needs no target.
    PanSettings {
        /// Lets the player pan. The camera then needs no target, and leaves the one that it follows
        /// when they do.
        enabled: bool = false;
        /// The keys that pan.
        keys: PanKeys = PanKeys::Both;
        /// The mouse button that drags the ground.
        drag: PanButton = PanButton::Middle;
        /// Lets one finger drag the ground. Two always do.
        one_finger: bool = true;
        /// Lets the left stick pan and the D-pad zoom, if the `gamepad` feature is on.
        gamepad: bool = true;
        /// Edge scrolling: how near to an edge the cursor pans, as a fraction of the screen's height.
        /// 0 turns it off.
        edge: f32 = 0.0, [0.0, 0.5, 0.01];
        /// The speed of the keys, the stick and the edges, in heights of the screen a second.
        speed: f32 = 1.0, [0.0, 100.0, 0.1];
        /// The half-life in seconds with which that speed builds up and dies away.
        half_life: f32 = 0.06, [0.0, 10.0, 0.01];
        /// Inertia: the half-life in seconds of the glide after a drag is let go. 0 stops at once.
        inertia: f32 = 0.0, [0.0, 10.0, 0.05];
        /// Keeps the camera's distance from the ground under the middle of the view, over hills.
        ride_ground: bool = true;
        /// The half-life in seconds with which the camera follows the ground's height.
        ground_half_life: f32 = 0.2, [0.0, 10.0, 0.01];
        /// The ground is every collider of a static body that is a member of one of these groups.
        ground_groups: BitMask = BitMask::all();
    }

    /// Panning, for model viewers: the player moves the point that the camera orbits.
    OrbitPanSettings {
        /// Lets a mouse button or two fingers drag the view. The orbit then needs no target.
        enabled: bool = false;
        /// The mouse button that pans. It must not be the one that turns the view.
        drag: PanButton = PanButton::Middle;
    }

    /// A turntable: the view turns slowly while the player leaves it alone.
    IdleSettings {
        /// Degrees a second that the view turns by. Positive is left, and 0 turns it off.
        speed: f32 = 0.0, [-360.0, 360.0, 1.0];
        /// Seconds without input before it starts.
        delay: f32 = 3.0, [0.0, 3600.0, 0.5];
    }
}
