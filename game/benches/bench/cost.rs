//! What an orbit's tick costs, in bare sphere sweeps.
//!
//! A stopwatch script runs inside the engine's tick, from before the orbit's `on_update` until
//! after its last message, so the engine's dispatch counts as ours. The time that the stopwatch
//! reads with no orbit is taken off.

use crate::course::baselines::sweep;
use crate::course::legs::{self, Leg};
use crate::stage::{camera, level::Colliders, v, Node, Stage, Vec3, DT};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::plugin::error::GameResult;
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox::script::*;
use fyrox_camera_rig::OrbitCamera;
use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 7;
/// More than an orbit takes.
const LAPS: u32 = 9;

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5a1d0c3e-7b52-4f0e-8a44-0d6f3c9e1002")]
struct Stopwatch {
    #[reflect(hidden)]
    #[visit(skip)]
    start: Option<Instant>,
    laps: u32,
    seconds: f64,
}

#[derive(Debug, ScriptMessagePayload)]
struct Lap;

impl ScriptTrait for Stopwatch {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Lap>(ctx.handle);
        ctx.message_sender.send_to_target(ctx.handle, Lap);
        (self.laps, self.start) = (0, Some(Instant::now()));
        Ok(())
    }

    fn on_message(
        &mut self,
        _: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        self.laps += 1;
        match self.start {
            Some(start) if self.laps == LAPS => self.seconds = start.elapsed().as_secs_f64(),
            _ => ctx.message_sender.send_to_target(ctx.handle, Lap),
        }
        Ok(())
    }
}

/// The mean over the ticks of a leg, each tick at its best of several rounds, in microseconds.
fn best_mean(mut round: impl FnMut() -> Vec<f64>) -> f64 {
    let best = (0..ROUNDS)
        .map(|_| round())
        .reduce(|a, b| a.iter().zip(b).map(|(a, b)| a.min(b)).collect());
    best.map_or(0.0, |best| best.iter().sum::<f64>() / best.len() as f64 * 1e6)
}

fn ticks(leg: &Leg, colliders: Colliders, count: usize) -> f64 {
    let mut stage = Stage::empty().with_level(leg, colliders);
    stage.player = stage.person(RigidBodyType::KinematicPositionBased, Vec3::zeros());
    let stopwatch = stage.scripted(Node::NONE, Vec3::zeros(), Stopwatch::default());
    let rig = |_| {
        let rig = stage.scripted(Node::NONE, Vec3::zeros(), OrbitCamera::following(stage.player));
        stage.attach(rig, camera());
        rig
    };
    let rigs: Vec<Node> = (0..count).map(rig).collect();
    best_mean(|| {
        rigs.iter().for_each(|rig| stage.script::<OrbitCamera>(*rig).snap());
        let tick = |step: &legs::Step| {
            stage.walk_to(step.feet);
            for (index, rig) in rigs.iter().enumerate() {
                stage
                    .script::<OrbitCamera>(*rig)
                    .set_angles(step.yaw + index as f32 * 3.6, step.pitch);
            }
            stage.tick(DT);
            stage.script::<Stopwatch>(stopwatch).seconds
        };
        leg.steps.iter().map(tick).collect()
    })
}

fn orbits(leg: &Leg, colliders: Colliders, count: usize) -> f64 {
    ticks(leg, colliders, count) - ticks(leg, colliders, 0)
}

/// The same booms, swept back to back. That keeps the caches warmer than a tick finds them.
fn bare_sweep(leg: &Leg, colliders: Colliders) -> f64 {
    let mut stage = Stage::third_person().with_level(leg, colliders);
    *stage.orbit().tuning.collision.enabled = false;
    let boom = |step| {
        stage.take(step);
        stage.tick(DT);
        let head = step.feet + v(0.0, 1.575, 0.0);
        (head, head - stage.forward() * 5.0)
    };
    let booms: Vec<_> = leg.steps.iter().map(boom).collect();
    best_mean(|| {
        let start = Instant::now();
        for (from, to) in &booms {
            black_box(sweep(stage.graph(), stage.player, *from, *to, 0.2));
        }
        vec![start.elapsed().as_secs_f64() / booms.len() as f64]
    })
}

/// The same room, in a larger level of the same density.
fn grown(colliders: usize) -> Leg {
    let mut leg = legs::random_room(1, 8.0);
    let blocks = &mut leg.geometry.blocks;
    let size = 44.0 * (colliders as f32 / 110.0).sqrt();
    let more = legs::clutter(&mut fastrand::Rng::with_seed(9), 2 * colliders, size);
    blocks.extend(
        more.into_iter()
            .filter(|block| block.centre.xz().amax() > 24.0)
            .take(colliders - blocks.len()),
    );
    leg
}

pub fn report() {
    println!("\n| Cost | Measured | Against | Ratio |\n|---|---|---|---|");
    let row = |name: &str, cost: f64, base: f64| {
        println!("| {name} | {cost:.2} µs | {base:.2} µs | {:.1} |", cost / base)
    };
    let room = legs::random_room(1, 25.0);
    for (name, colliders) in [("boxes", Colliders::Boxes), ("meshes", Colliders::Meshes)] {
        row(
            &format!("A tick in clutter, against one sweep: {name}"),
            orbits(&room, colliders, 1),
            bare_sweep(&room, colliders),
        );
    }
    let [small, large] = [1000, 10_000].map(|count| orbits(&grown(count), Colliders::Boxes, 1));
    row("10,000 colliders, against 1,000", large, small);
    row(
        "100 rigs, against one",
        orbits(&room, Colliders::Boxes, 100),
        orbits(&room, Colliders::Boxes, 1),
    );
}
