//! Where a frame falls between two ticks.
//!
//! The executor knows, but tells only plugins. So its time accumulator is rebuilt here: real time
//! adds to it, and each tick subtracts its step. Clamping it to one tick keeps the two in step.

use fyrox::core::instant::Instant;

/// Ticks for each frame below which interpolation starts, and above which it stops. A display at
/// the tick rate needs it too, as its frames get 0, 1 or 2 ticks each.
const FAST: (f32, f32) = (1.02, 1.1);
/// The weight of one frame in the running average, so that a single hitch changes little.
const INTERVAL_WEIGHT: f32 = 0.05;
const LONGEST_INTERVAL: f32 = 2.0;
/// A frame that has waited for the display may be later than a tick that is yet to run. Motion is
/// then extrapolated, up to this many steps from the last tick.
const LATEST_FRAME: f32 = 2.0;

/// In seconds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FrameTime {
    pub since_frame: f32,
    pub since_tick: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FrameClock {
    origin: Option<Instant>,
    woken: Option<f64>,
    /// Seconds for each tick.
    pub step: f32,
    /// Seconds that no tick has taken yet.
    left: f32,
    last_frame: Option<f64>,
    mean_interval: Option<f32>,
    is_fast: bool,
}

impl FrameClock {
    /// Real seconds since it was first asked.
    pub fn read(&mut self) -> f64 {
        self.origin.get_or_insert_with(Instant::now).elapsed().as_secs_f64()
    }

    /// Called each time round the executor's loop, before the ticks that are due.
    pub fn wake(&mut self, seconds: f64, step: f32) {
        let passed = self.woken.replace(seconds).map_or(0.0, |last| (seconds - last) as f32);
        self.left = self.since_tick() + passed;
        self.step = step;
    }

    pub fn tick(&mut self, dt: f32) {
        self.left -= dt;
    }

    /// A frame is drawn. `time` is given if it has waited for the display. If it hasn't, it is drawn
    /// for the time of the last wake, so that how long the ticks took doesn't show.
    pub fn begin_frame(&mut self, time: Option<f64>) -> FrameTime {
        let Some(woken) = self.woken else { return FrameTime::default() };
        let time = time.unwrap_or(woken);
        let seconds = self.last_frame.replace(time).map_or(0.0, |last| (time - last) as f32);
        if seconds > 0.0 {
            let now = (seconds / self.step).min(LONGEST_INTERVAL);
            let mean_interval = self.mean_interval.map_or(now, |mean_interval| {
                mean_interval + (now - mean_interval) * INTERVAL_WEIGHT
            });
            self.is_fast = mean_interval < if self.is_fast { FAST.1 } else { FAST.0 };
            self.mean_interval = Some(mean_interval);
        }
        let since_tick = (self.since_tick() + (time - woken) as f32).min(LATEST_FRAME * self.step);
        FrameTime { since_frame: seconds, since_tick }
    }

    /// Whether frames are drawn, and keep up with the ticks.
    pub fn is_fast(&self) -> bool {
        self.is_fast
    }

    fn since_tick(&self) -> f32 {
        self.left.min(self.step).max(0.0)
    }
}
