//! Handles pointers that report absolute positions in the event for relative motion: remote
//! desktops, virtual machines and pens.

use crate::prelude::*;

/// A position is far from zero on both axes, which a mouse's move seldom is.
const LEAST_AXIS: f32 = 100.0;
const LEAST_LENGTH: f32 = 500.0;
/// The second of two positions is within this fraction of its length from the first.
const NEARBY: f32 = 0.1;
/// Seconds to wait for a second report, to tell whether a large one was a position or a move.
const GRACE_TIME: f32 = 0.1;
/// No screen has this many pixels, so beyond it the range is taken as 0 to 65,535.
const LARGEST_SCREEN: f32 = 8192.0;
const PIXELS_PER_UNIT: f32 = 1920.0 / 65535.0;
/// Pixels. A longer leap is a pen that was lifted, or a pointer that came back in.
const LONGEST_STROKE: f32 = 400.0;
/// A report this close to zero is a move again.
const CORNER: f32 = 20.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum PointerKind {
    #[default]
    Relative,
    InDoubt {
        held: Vec2,
        seconds: f32,
    },
    Absolute {
        last: Vec2,
        scale: f32,
    },
}

impl PointerKind {
    /// The counts that a report stands for.
    pub fn counts(&mut self, report: Vec2) -> Vec2 {
        match *self {
            Self::Absolute { last, scale } if report.min() >= 0.0 && report.norm() > CORNER => {
                let scale = if report.max() > LARGEST_SCREEN { PIXELS_PER_UNIT } else { scale };
                *self = Self::Absolute { last: report, scale };
                let stroke = (report - last) * scale;
                if stroke.norm() < LONGEST_STROKE {
                    stroke
                } else {
                    Vec2::zeros()
                }
            }
            Self::InDoubt { held, .. }
                if report != held && (report - held).norm() < NEARBY * held.norm() =>
            {
                *self = Self::Absolute { last: held, scale: 1.0 };
                self.counts(report)
            }
            _ => {
                let released = self.release();
                if report.min() >= LEAST_AXIS && report.norm() >= LEAST_LENGTH {
                    *self = Self::InDoubt { held: report, seconds: 0.0 };
                    return released;
                }
                released + report
            }
        }
    }

    /// The counts that turned out to be a move, as no other report came.
    pub fn wait(&mut self, dt: f32) -> Vec2 {
        let Self::InDoubt { held, seconds } = self else { return Vec2::zeros() };
        *seconds += dt;
        if *seconds > GRACE_TIME && held.max() < LARGEST_SCREEN {
            self.release()
        } else {
            Vec2::zeros()
        }
    }

    fn release(&mut self) -> Vec2 {
        match std::mem::take(self) {
            Self::InDoubt { held, .. } if held.max() < LARGEST_SCREEN => held,
            _ => Vec2::zeros(),
        }
    }
}
