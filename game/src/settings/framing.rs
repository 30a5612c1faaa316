//! The settings of a [`FramingCamera`](crate::FramingCamera), and those that a shot shares with it.

use super::shown::{self, Editors, Shown};
use super::{blend::BlendSettings, lens::LensSettings};
use crate::motion::{picture::Zones, Vec2};
use crate::settings::{prelude::*, settings, tuning};
use fyrox::core::{algebra::Vector3, pool::Handle};
use fyrox::scene::node::Node;

settings! {
    /// Where in the picture a subject is kept.
    ComposeSettings {
        /// The subject's place, from 0 at the left to 1 at the right.
        screen_x: f32 = 0.5, [0.0, 1.0, 0.01];
        /// The subject's place, from 0 at the bottom to 1 at the top.
        screen_y: f32 = 0.5, [0.0, 1.0, 0.01];
        /// The share of the picture's width in which the subject moves and the camera doesn't.
        dead_width: f32 = 0.1, [0.0, 1.0, 0.01];
        /// The same, of its height.
        dead_height: f32 = 0.1, [0.0, 1.0, 0.01];
        /// The share of the picture's width that the subject never leaves.
        soft_width: f32 = 0.8, [0.0, 1.0, 0.01];
        /// The same, of its height.
        soft_height: f32 = 0.8, [0.0, 1.0, 0.01];
        /// Seconds to bring the subject half of the way back to the dead zone, sideways.
        half_life_x: f32 = 0.15, [0.0, 10.0, 0.01];
        /// The same, up and down.
        half_life_y: f32 = 0.2, [0.0, 10.0, 0.01];
    }

    /// How several targets are held.
    GroupSettings {
        /// How much the main target counts against the others.
        weight: f32 = 1.0, [0.0, 1000.0, 0.1];
        /// Metres around the main target that are held in the picture.
        radius: f32 = 1.0, [0.0, 10000.0, 0.1];
        /// The share of the picture that the targets may fill.
        fill: f32 = 0.7, [0.05, 1.0, 0.05];
        /// Seconds for a target to join or leave.
        fade_time: f32 = 1.0, [0.0, 60.0, 0.1];
    }

    /// How much a framing camera takes in.
    RangeSettings {
        /// Metres from the subject to the camera. An orthographic picture goes by its size instead.
        distance: f32 = 10.0, [0.01, 100000.0, 0.5];
        /// The closest zoom, as a share of that distance or size.
        closest: f32 = 0.5, [0.01, 1.0, 0.05];
        /// The furthest zoom, for the wheel and for a group, as a multiple of it.
        furthest: f32 = 3.0, [1.0, 100.0, 0.1];
        /// The share that each notch of the wheel zooms by. At 0 there is no zoom by notches.
        step: f32 = 0.1, [0.0, 1.0, 0.01];
        /// Seconds to make half of a zoom.
        half_life: f32 = 0.15, [0.0, 10.0, 0.01];
    }

    /// What a framing camera follows.
    TrackSettings {
        /// Metres from the middle of the target's collider, along the world's axes.
        offset: Vector3<f32> = Vector3::zeros(), [-10000.0, 10000.0, 0.1];
        /// For platformers: rises when the target lands, and not when it jumps.
        landings: bool = false;
        /// Seconds to make up half of the target's move to or from the camera: from above, its height.
        depth_half_life: f32 = 0.25, [0.0, 10.0, 0.01];
        /// A target that moves this many metres in one tick snaps the camera.
        snap_distance: f32 = 10.0, [0.01, 100000.0, 0.5];
        /// Seconds to make half of the glide to other bounds, another target or a landing.
        glide_half_life: f32 = 0.2, [0.0, 10.0, 0.01];
        /// Lets a tilted or turned picture cross its bounds, where it would otherwise lose its subject.
        bounds_give_way: bool = true;
    }

    /// Showing more of where the target is going.
    LeadSettings {
        /// Metres to look ahead of its motion, sideways.
        ahead_x: f32 = 0.0, [0.0, 10000.0, 0.1];
        /// Metres to look ahead of its motion, up and down the picture.
        ahead_y: f32 = 0.0, [0.0, 10000.0, 0.1];
        /// Metres that the target travels for the lead to make half of a change.
        build_up: f32 = 3.0, [0.01, 10000.0, 0.1];
        /// Metres that it can go back before the lead starts to change sides.
        slack: f32 = 1.5, [0.0, 10000.0, 0.1];
        /// The share of the way to the cursor that the camera leans by.
        cursor: f32 = 0.0, [0.0, 1.0, 0.05];
    }

    /// Turning about the vertical, in steps.
    TurnSettings {
        /// Degrees for each step.
        step: f32 = 45.0, [0.0, 180.0, 5.0];
        /// Seconds to make half of a turn.
        half_life: f32 = 0.1, [0.0, 10.0, 0.01];
        /// Has Q and E turn it.
        keys: bool = false;
    }

    /// Whole pixels, for an orthographic camera.
    PixelSettings {
        /// Keeps the camera on whole pixels of the screen.
        snap: bool = false;
        /// The art's pixels in a metre. Above 0, the size is rounded so that each covers whole pixels.
        per_metre: f32 = 0.0, [0.0, 10000.0, 1.0];
    }
}

tuning! {
    /// All the settings of a [`FramingCamera`](crate::FramingCamera).
    FramingTuning {
        /// How much it takes in.
        zoom: RangeSettings,
        /// Where in the picture the subject is kept.
        compose: ComposeSettings,
        /// Its own field of view or size.
        lens: LensSettings,
        /// What it follows.
        follow: TrackSettings,
        /// Showing more of where the target is going.
        lead: LeadSettings,
        /// How several targets are held.
        group: GroupSettings,
        /// Turning in steps.
        turn: TurnSettings,
        /// Whole pixels, for 2D.
        pixels: PixelSettings,
        /// How a director blends to it.
        blend: BlendSettings,
    }
}

impl ComposeSettings {
    pub(crate) fn zones(&self) -> Zones {
        Zones::new(
            Vec2::new(self.screen_x(), self.screen_y()).map(|share| share * 2.0 - 1.0),
            Vec2::new(self.dead_width(), self.dead_height()),
            Vec2::new(self.soft_width(), self.soft_height()),
        )
    }

    pub(crate) fn half_lives(&self) -> Vec2 {
        Vec2::new(self.half_life_x(), self.half_life_y())
    }
}

/// One more node for a [`FramingCamera`](crate::FramingCamera) or a
/// [`FixedShot`](crate::FixedShot) to keep in its picture.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-010e-4c6e-9d1b-5f0a1c2e3b0e")]
#[visit(optional)]
#[non_exhaustive]
pub struct FramedTarget {
    /// It is left out while it is disabled or gone.
    pub node: Handle<Node>,
    /// The heaviest targets are held whole. A lighter one only draws the picture its way.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub weight: f32,
    /// Metres around it that are held in the picture.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 0.1)]
    pub radius: f32,
}

impl FramedTarget {
    /// With a weight of 1 and a radius of 1 m.
    pub fn new(node: Handle<Node>) -> Self {
        Self { node, weight: 1.0, radius: 1.0 }
    }
}

impl Default for FramedTarget {
    fn default() -> Self {
        Self::new(Handle::NONE)
    }
}

impl Shown for Vec<FramedTarget> {
    fn show(editors: &Editors) {
        shown::list::<FramedTarget>(editors);
    }
}
