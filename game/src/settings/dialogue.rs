//! Shots of two speakers.

use super::{choice, prelude::*, settings};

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
        /// Metres behind the shoulder. A two-shot stands at least this far from the line.
        distance: f32 = 1.4, [0.0, 1000.0, 0.1];
        /// Over a shoulder: metres from the line.
        aside: f32 = 0.8, [0.0, 1000.0, 0.05];
        /// Metres above their heads. Negative is below.
        rise: f32 = 0.1, [-1000.0, 1000.0, 0.05];
    }
}
