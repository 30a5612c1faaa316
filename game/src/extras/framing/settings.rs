//! The settings of a [`FramingCamera`](crate::FramingCamera), and those that a shot shares with it.

use crate::view::blend::settings::BlendSettings;
use crate::view::settings::{LensSettings, RenderSettings, RigCollisionSettings};
use crate::{input::pointer::PanButton, math::frustum::ScreenZones, prelude::*};
use fyrox::scene::collider::BitMask;

choice! {
    /// What a node in a framing camera's bounds stands for.
    BoundsShape "ca3e7a00-0122-4c6e-9d1b-5f0a1c2e3b22" {
        /// The box around it.
        #[default]
        Box,
        /// The outline of its tiles, triangles and colliders, and of those below it.
        Outline,
    }
}

settings! {
    /// Where on the screen the subject is kept: its position, dead zone, soft zone and damping.
    ComposeSettings {
        /// The subject's position on the screen, from 0 at the left to 1 at the right.
        screen_x: f32 = 0.5, [0.0, 1.0, 0.01, "fraction"];
        /// The subject's position on the screen, from 0 at the bottom to 1 at the top.
        screen_y: f32 = 0.5, [0.0, 1.0, 0.01, "fraction"];
        /// The dead zone's width, as a fraction of the screen. Inside it, the subject moves and the
        /// camera doesn't.
        dead_width: f32 = 0.1, [0.0, 1.0, 0.01, "fraction"];
        /// The dead zone's height, as a fraction of the screen. Inside it, the subject moves and
        /// the camera doesn't.
        dead_height: f32 = 0.1, [0.0, 1.0, 0.01, "fraction"];
        /// The soft zone's width, as a fraction of the screen. The subject never leaves it.
        soft_width: f32 = 0.8, [0.0, 1.0, 0.01, "fraction"];
        /// The soft zone's height, as a fraction of the screen. The subject never leaves it.
        soft_height: f32 = 0.8, [0.0, 1.0, 0.01, "fraction"];
        /// Horizontal damping: the half-life in seconds with which the subject returns to the dead
        /// zone.
        half_life_x: f32 = 0.15, [0.0, 10.0, 0.01, "s"];
        /// Vertical damping: the half-life in seconds with which the subject returns to the dead
        /// zone.
        half_life_y: f32 = 0.2, [0.0, 10.0, 0.01, "s"];
    }

    /// Framing several targets as a group.
    GroupSettings {
        /// The main target's weight in the group, against the weights of the others.
        weight: f32 = 1.0, [0.0, 1000.0, 0.1, "×"];
        /// The main target's radius: metres around it that are kept on the screen.
        radius: f32 = 1.0, [0.0, 10000.0, 0.1, "m"];
        /// The fraction of the screen that the group may fill before the camera zooms out.
        fill: f32 = 0.7, [0.05, 1.0, 0.05, "fraction"];
        /// Seconds for a target to fade into or out of the group.
        fade_time: f32 = 1.0, [0.0, 60.0, 0.1, "s"];
    }

    /// The camera's distance and zoom range.
    RangeSettings {
        /// Metres from the subject to the camera. An orthographic camera's zoom depends on its size
        /// instead.
        distance: f32 = 10.0, [0.01, 100000.0, 0.5, "m"];
        /// The closest zoom, as a fraction of the distance or the orthographic size.
        closest: f32 = 0.5, [0.01, 1.0, 0.05, "×"];
        /// The furthest zoom, for the wheel and for a group, as a multiple of the distance or the
        /// orthographic size.
        furthest: f32 = 3.0, [1.0, 100.0, 0.1, "×"];
        /// The fraction that each notch of the wheel zooms by. 0 turns the wheel off. With Pixels Per
        /// Metre, a notch goes to the next whole number of screen pixels instead.
        step: f32 = 0.1, [0.0, 1.0, 0.01, "fraction"];
        /// Zoom damping: the half-life of a change of zoom, in seconds.
        half_life: f32 = 0.15, [0.0, 10.0, 0.01, "s"];
        /// While the camera is panned, the wheel zooms at the cursor, and not at the middle.
        at_cursor: bool = true;
        /// Degrees of pitch that are added at the closest zoom. Negative looks more level.
        tilt_closest: f32 = 0.0, [-80.0, 80.0, 1.0, "°"];
        /// Degrees of pitch that are added at the furthest zoom. Positive looks further down.
        tilt_furthest: f32 = 0.0, [-80.0, 80.0, 1.0, "°"];
    }

    /// Following the target: its offset, platform snapping, teleports and bounds.
    TrackSettings {
        /// Moves the point that is followed from the centre of the target's collider, in metres
        /// along the world's axes.
        offset: Vector3<f32> = Vector3::zeros(), [-10000.0, 10000.0, 0.1, "m"];
        /// Platform snapping: the camera rises when the target lands, and not while it jumps.
        landings: bool = false;
        /// Depth damping: the half-life in seconds for the target's moves towards or away from the
        /// camera. From above, that is its height.
        depth_half_life: f32 = 0.25, [0.0, 10.0, 0.01, "s"];
        /// A target that moves this many metres in one tick has teleported, and the camera cuts to
        /// it. A steady speed doesn't count.
        snap_distance: f32 = 10.0, [0.01, 100000.0, 0.5, "m"];
        /// The half-life in seconds of the glide to other bounds, another target or a new platform.
        glide_half_life: f32 = 0.2, [0.0, 10.0, 0.01, "s"];
        /// Lets a tilted or turned view cross its bounds, where the subject would otherwise leave
        /// the screen.
        bounds_give_way: bool = true;
        /// Whether a node in Bounds stands for the box around it, or for its real outline.
        bounds_shape: BoundsShape = BoundsShape::Box;
    }

    /// Look-ahead: shows more of where the target is going, or of where the cursor points.
    LeadSettings {
        /// Horizontal look-ahead: metres that the camera leads the target's motion by.
        ahead_x: f32 = 0.0, [0.0, 10000.0, 0.1, "m"];
        /// Vertical look-ahead: metres that the camera leads the target's motion by, up and down
        /// the screen.
        ahead_y: f32 = 0.0, [0.0, 10000.0, 0.1, "m"];
        /// Metres that the target must travel for half of the look-ahead to build up.
        build_up: f32 = 3.0, [0.01, 10000.0, 0.1, "m"];
        /// Metres that the target can turn back before the look-ahead starts to change sides.
        slack: f32 = 1.5, [0.0, 10000.0, 0.1, "m"];
        /// How far the camera leans towards the cursor, as a fraction of the distance to it.
        cursor: f32 = 0.0, [0.0, 1.0, 0.05, "fraction"];
    }
    - exact_peek;

    /// Rotating the view about the vertical axis, in steps or by a drag.
    TurnSettings {
        /// Degrees that each step rotates the view by.
        step: f32 = 45.0, [0.0, 180.0, 5.0, "°"];
        /// Rotation damping: the half-life of a step, in seconds.
        half_life: f32 = 0.1, [0.0, 10.0, 0.01, "s"];
        /// Lets the Q and E keys rotate the view.
        keys: bool = false;
        /// The mouse button whose drag rotates the view freely.
        drag: PanButton = PanButton::Off;
    }

    /// Pixel-perfect settings, for an orthographic camera.
    PixelSettings {
        /// Snaps the camera to whole pixels of the screen, so that sprites don't shimmer.
        snap: bool = false;
        /// The art's pixels per metre. Above 0, the orthographic size is rounded so that each
        /// covers whole screen pixels.
        per_metre: f32 = 0.0, [0.0, 10000.0, 1.0, "px/m"];
    }
}

tuning_groups! {
    /// All the settings of a [`FramingCamera`](crate::FramingCamera).
    FramingTuning {
        /// The camera's distance and zoom range.
        zoom: RangeSettings,
        /// Where on the screen the subject is kept: its position, dead zone, soft zone and damping.
        compose: ComposeSettings,
        /// The rig's own field of view or orthographic size.
        lens: LensSettings,
        /// The rig's own exposure, and near and far planes.
        render: RenderSettings,
        /// Panning, for strategy games and maps: the player moves the view, which then needs no target.
        pan: PanSettings,
        /// Following the target: its offset, platform snapping, teleports and bounds.
        follow: TrackSettings,
        /// Look-ahead: shows more of where the target is going, or of where the cursor points.
        lead: LeadSettings,
        /// Framing several targets as a group.
        group: GroupSettings,
        /// Rotating the view about the vertical axis, in steps or by a drag.
        turn: TurnSettings,
        /// Pixel-perfect settings, for an orthographic camera.
        pixels: PixelSettings,
        /// Collision: keeps the camera out of solids and above terrain, and its subject in sight.
        collision: RigCollisionSettings,
        /// The blend that a director uses when it switches to this rig.
        blend: BlendSettings,
    }
}

impl GroupSettings {
    /// The fraction of the screen's half size that targets may fill, around an off-centre `anchor`.
    pub(crate) fn room_around(&self, anchor: Vec2) -> Vec2 {
        anchor.map(|offset| (1.0 - offset.abs()) * self.fill())
    }
}

impl ComposeSettings {
    pub(crate) fn screen_zones(&self) -> ScreenZones {
        ScreenZones::new(
            Vec2::new(self.screen_x(), self.screen_y()).map(|fraction| fraction * 2.0 - 1.0),
            Vec2::new(self.dead_width(), self.dead_height()),
            Vec2::new(self.soft_width(), self.soft_height()),
        )
    }

    pub(crate) fn half_lives(&self) -> Vec2 {
        Vec2::new(self.half_life_x(), self.half_life_y())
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
        edge: f32 = 0.0, [0.0, 0.5, 0.01, "fraction"];
        /// The speed of the keys, the stick and the edges, in heights of the screen a second.
        speed: f32 = 1.0, [0.0, 100.0, 0.1, "screens/s"];
        /// The half-life in seconds with which that speed builds up and dies away.
        half_life: f32 = 0.06, [0.0, 10.0, 0.01, "s"];
        /// Inertia: the half-life in seconds of the glide after a drag is let go. 0 stops at once.
        inertia: f32 = 0.0, [0.0, 10.0, 0.05, "s"];
        /// Keeps the camera's distance from the ground under the middle of the view, over hills.
        ride_ground: bool = true;
        /// The half-life in seconds with which the camera follows the ground's height.
        ground_half_life: f32 = 0.2, [0.0, 10.0, 0.01, "s"];
        /// The ground is every collider of a static body that is a member of one of these groups.
        ground_groups: BitMask = BitMask::all();
    }
}
