//! What a player sees, in the real headless engine with real physics.

#[allow(dead_code, reason = "the benchmark uses the rest")]
#[path = "../course/mod.rs"]
mod course;
#[path = "../recipes/mod.rs"]
mod recipe;
#[path = "../stage/mod.rs"]
mod stage;

mod aiming;
mod animation_states;
mod arm_at_rest;
mod bad_values;
mod blends;
mod blocking;
mod broken_files;
mod combinations;
mod composing;
mod defaults;
mod dialogue;
mod directions;
mod director;
mod engine;
mod explaining;
mod extending;
mod eye_bounds;
mod fading;
mod falls;
mod feel;
mod fixtures;
mod framing;
mod framing_bounds;
mod free_camera;
mod games_values;
mod guest;
mod gun;
mod gun_feel;
mod hot_reloading;
mod ignore_set;
mod impulses;
mod input;
mod key_bindings;
mod layers;
mod lenses;
mod levels;
mod lifecycle;
mod lock_on;
mod manual;
mod messages;
mod model_viewer;
mod moving_things;
mod occluders;
mod occlusion;
mod orbit;
mod origin;
mod outlines;
mod overlay;
mod overrides;
mod pause;
mod player_views;
mod preferences;
mod presets;
mod rails;
mod rates;
mod recipes;
mod recoil;
mod render_values;
mod rig_collision;
mod rumble;
mod saved_data;
mod screen_effects;
mod sequences;
mod shake;
mod shapes;
mod sliding;
mod smooth_frames;
mod split_screen;
mod sticks;
mod strategy;
mod third_person;
mod two_d;
mod unseen_frames;
mod vehicles;
mod view_model;
mod volumes;
mod walking;
mod whole_course;
mod wiring;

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
