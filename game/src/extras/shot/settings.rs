//! The settings of a [`FixedShot`](crate::FixedShot).

use crate::extras::framing::{settings::ComposeSettings, settings::GroupSettings};
use crate::extras::rail::RideSettings;
use crate::prelude::*;
use crate::view::blend::settings::BlendSettings;
use crate::view::settings::{RenderSettings, ShotCollisionSettings};

settings! {
    /// The point on each target that the shot aims at.
    ShotAimSettings {
        /// Aims at Height on each target, in place of the middle of its collider.
        own_height: bool = false;
        /// The height to aim at, from 0 at the feet to 1 at the top of a target's collider, or
        /// else of its meshes. 0.9 is the head. A dialogue's shots always use it.
        height: f32 = 0.9, [-10.0, 10.0, 0.05, "fraction"];
    }

    /// Automatic zoom, which keeps the targets on the screen or at a constant size.
    AutoZoomSettings {
        /// Zooms in and out, so that the targets keep a constant size on the screen, set by the
        /// group's Fill.
        hold_size: bool = false;
        /// The narrowest field of view that automatic zoom uses, in degrees.
        min_fov: f32 = 5.0, [1.0, 170.0, 1.0, "°"];
        /// The widest field of view that automatic zoom uses to fit the targets, in degrees.
        max_fov: f32 = 90.0, [1.0, 170.0, 1.0, "°"];
        /// With an orthographic camera: the smallest size that automatic zoom uses, in metres.
        min_size: f32 = 0.25, [0.01, 100000.0, 0.1, "m"];
        /// With an orthographic camera: the largest size that automatic zoom uses, in metres.
        max_size: f32 = 100.0, [0.01, 100000.0, 0.1, "m"];
        /// Zoom damping: the half-life of a change of zoom, in seconds.
        half_life: f32 = 0.25, [0.0, 10.0, 0.01, "s"];
    }

    /// All the settings of a [`FixedShot`](crate::FixedShot).
    FixedShotTuning {
        /// Overrides the camera's field of view with Fov.
        own_fov: bool = false;
        /// The vertical field of view, in degrees, if Own Fov is on.
        fov: f32 = 60.0, [1.0, 170.0, 1.0, "°"];
        /// Overrides an orthographic camera's size with Size.
        own_size: bool = false;
        /// Half the height of the orthographic view, in metres, if Own Size is on.
        size: f32 = 5.0, [0.01, 100000.0, 0.1, "m"];
        /// Narrows the field of view so that it is at most this many degrees across, on a wide
        /// screen or pane. Automatic zoom and other effects apply on top. 180 is no limit.
        max_horizontal_fov: f32 = 125.0, [1.0, 180.0, 1.0, "°"];
        /// Aim damping: the half-life of the turn towards the target, in seconds. Not used if
        /// Composes is on.
        half_life: f32 = 0.12, [0.0, 10.0, 0.01, "s"];
        /// Aims by the dead zone and the soft zone under Compose, in place of centring the target.
        composes: bool = false;
    } +
    /// The point on each target that the shot aims at.
    aim: ShotAimSettings; +
    /// Dialogue: places the shot by two speakers, wherever they stand.
    dialogue: DialogueSettings; +
    /// The rig's own exposure, and near and far planes.
    render: RenderSettings; +
    /// Where on the screen the subject is kept: its position, dead zone, soft zone and damping.
    compose: ComposeSettings; +
    /// Framing several targets as a group.
    group: GroupSettings; +
    /// Automatic zoom, which keeps the targets on the screen or at a constant size.
    zoom: AutoZoomSettings; +
    /// The dolly: how the shot moves along its rail's spline.
    ride: RideSettings; +
    /// Collision: keeps the camera out of solids and above terrain, and its subject in sight.
    collision: ShotCollisionSettings; +
    /// The blend that a director uses when it switches to this rig.
    blend: BlendSettings;
}

choice! {
    /// Where a shot stands, relative to its target and their partner.
    Staging "ca3e7a00-0126-4c6e-9d1b-5f0a1c2e3b26" {
        /// Where its node is, or on its rail.
        #[default]
        Off,
        /// Behind the partner's shoulder, looking at the target.
        OverPartner,
        /// The reverse shot: behind the target's shoulder, looking at the partner.
        OverTarget,
        /// Beside them, with both in the frame.
        TwoShot,
    }
}

choice! {
    /// A side of the line between two speakers, as the partner sees it when they face the target.
    LineSide "ca3e7a00-0127-4c6e-9d1b-5f0a1c2e3b27" {
        /// On their right.
        #[default]
        Right,
        /// On their left.
        Left,
    }
}

settings! {
    /// Dialogue: places the shot by two speakers, wherever they stand.
    DialogueSettings {
        /// Where the shot stands, relative to its target and their partner.
        staging: Staging = Staging::Off;
        /// The side of the line between them that it stays on. Give all of a dialogue's shots the
        /// same, and they keep the 180-degree rule.
        side: LineSide = LineSide::Right;
        /// Metres behind the shoulder. A two-shot stands at least this far from the line. These metres
        /// are scaled for speakers who are far smaller or larger than people.
        distance: f32 = 1.4, [0.0, 1000.0, 0.1, "m"];
        /// Over a shoulder: metres from the line.
        aside: f32 = 0.8, [0.0, 1000.0, 0.05, "m"];
        /// Metres above their heads. Negative is below.
        rise: f32 = 0.1, [-1000.0, 1000.0, 0.05, "m"];
    }
}
