//! Where a frame falls between two ticks.
//!
//! The executor knows, but tells only plugins. So its sum is kept again here: time passes, and each
//! tick takes its share. What is left must be less than a tick, which pulls the two sums together.

use fyrox::core::instant::Instant;

/// In ticks for each frame: where frames start to count as fast, and where they stop. A display at
/// the tick rate counts, as its frames get 0, 1 or 2 ticks each.
const FAST: (f32, f32) = (1.02, 1.1);
/// A single long frame moves the pace little.
const PACE_WEIGHT: f32 = 0.05;
const SLOWEST_PACE: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    origin: Option<Instant>,
    woken: Option<f64>,
    /// Seconds for each tick.
    pub step: f32,
    /// Seconds that no tick has taken yet.
    left: f32,
    since_frame: f32,
    pace: Option<f32>,
    is_fast: bool,
}

impl Clock {
    /// Real seconds since it was first asked.
    pub fn read(&mut self) -> f64 {
        self.origin.get_or_insert_with(Instant::now).elapsed().as_secs_f64()
    }

    /// The executor's loop comes round, and is about to run the ticks that are due.
    pub fn wake(&mut self, seconds: f64, step: f32) {
        let passed = self.woken.replace(seconds).map_or(0.0, |last| (seconds - last) as f32);
        (self.left, self.step) = (self.since_tick() + passed, step);
        self.since_frame += passed;
    }

    pub fn tick(&mut self, dt: f32) {
        self.left -= dt;
    }

    /// A frame is drawn. Gives the seconds since the last one.
    pub fn frame(&mut self) -> f32 {
        let seconds = std::mem::take(&mut self.since_frame);
        if seconds > 0.0 {
            let now = (seconds / self.step).min(SLOWEST_PACE);
            let pace = self.pace.map_or(now, |pace| pace + (now - pace) * PACE_WEIGHT);
            self.is_fast = pace < if self.is_fast { FAST.1 } else { FAST.0 };
            self.pace = Some(pace);
        }
        seconds
    }

    /// Whether frames are drawn, and keep up with the ticks.
    pub fn is_fast(&self) -> bool {
        self.is_fast
    }

    pub fn since_tick(&self) -> f32 {
        self.left.min(self.step).max(0.0)
    }
}
