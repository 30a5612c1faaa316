//! What a player sees, in the real headless engine with real physics.

#[allow(dead_code, reason = "the benchmark uses the rest")]
#[path = "../course/mod.rs"]
mod course;
#[path = "../recipes/mod.rs"]
mod recipe;
#[path = "../stage/mod.rs"]
mod stage;

mod extras;
mod files;
mod gun;
mod input;
mod inspect;
mod orbit;
mod project;
mod runtime;
mod shake;
mod view;

/// Asserts that two numbers are within a tolerance of each other.
macro_rules! near {
    ($value:expr, $expected:expr, $tolerance:expr $(, $($context:tt)+)?) => {{
        let (value, expected): (f32, f32) = ($value, $expected);
        let context = String::new() $(+ &format!($($context)+))?;
        assert!((value - expected).abs() <= $tolerance, "{} is {value}, not {expected} {context}", stringify!($value));
    }};
}
use near;

fn largest(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().max_by(f32::total_cmp).expect("there is nothing to compare")
}

fn smallest(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().min_by(f32::total_cmp).expect("there is nothing to compare")
}

fn changes(values: &[f32]) -> impl Iterator<Item = f32> + '_ {
    values.windows(2).map(|pair| pair[1] - pair[0])
}

/// The largest change of step along a path, which a jump makes large.
fn jerk(points: &[stage::Vec3]) -> f32 {
    largest(points.windows(3).map(|it| (it[2] - it[1] * 2.0 + it[0]).norm()))
}

/// `SEEDS` in the environment makes a longer search.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(usual, |seeds| seeds.parse().expect("SEEDS must be a number"))
}
