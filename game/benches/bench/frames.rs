//! What interpolation does for a fast display, on made-up frame times, and what a frame costs.

use crate::course::legs;
use crate::plots;
use crate::stage::display::{moves, Display, DrawnView, Evenness};
use crate::stage::{level::Colliders, v, Node, Stage, Vec3};
use fyrox::event::Event;
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType};
use fyrox_camera_rig::SmoothFrames;
use std::{error::Error, path::Path, time::Instant};

const RATES: [f64; 3] = [75.0, 144.0, 240.0];
/// Counts a second, for 90° a second.
const TURN: [f64; 2] = [900.0, 0.0];

#[derive(Clone, Copy)]
enum Mode {
    Plain,
    Smooth,
    /// Each frame waits for the display, as on Wayland and the web.
    SmoothAndHeld,
}

const MODES: [(Mode, &str); 3] =
    [(Mode::Plain, "Without"), (Mode::Smooth, "With"), (Mode::SmoothAndHeld, "With, frames held")];

fn display(stage: Stage, hz: f64, mode: Mode) -> Display {
    match mode {
        Mode::Plain => stage.unsmoothed().on_display(hz),
        Mode::Smooth => stage.on_display(hz),
        Mode::SmoothAndHeld => stage.on_display(hz).holding_frames(),
    }
}

/// Each frame's motion, in a steady walk and in a steady turn.
fn steps(hz: f64, mode: Mode) -> [Vec<f32>; 2] {
    [(4.0, [0.0; 2]), (0.0, TURN)].map(|(speed, mouse)| {
        let mut display = display(Stage::third_person(), hz, mode);
        let walk = |stage: &mut Stage, time: f32| stage.walk_to(v(speed * time, 0.0, 0.0));
        display.play(3.0, mouse, walk);
        moves(display.play(2.0, mouse, walk).iter().map(|drawn| drawn.eye))
    })
}

/// The most frames that a count waits to be shown, after the one that it arrives in.
fn age(hz: f64, mode: Mode) -> usize {
    let mut display = display(Stage::first_person(), hz, mode);
    display.wait(0.5);
    // Each count is a tenth of a degree, so the yaw tells how many are shown.
    let behind =
        |(index, drawn): (usize, &DrawnView)| index + 1 - (drawn.yaw() * 10.0).round() as usize;
    display.play(2.0, [-hz, 0.0], |_, _| {}).iter().enumerate().map(behind).max().unwrap_or(0)
}

/// Roams a room with the mouse. `each` gets every frame.
fn roam(display: &mut Display, leg: &legs::Leg, mut each: impl FnMut(&mut Display)) {
    let per_frame = 60.0 / display.hz as f32;
    let angles = |frame: usize| {
        let step = leg.steps.get((frame as f32 * per_frame) as usize)?;
        Some([-step.yaw, step.pitch].map(|degrees| f64::from(degrees) * 10.0))
    };
    let mut steps = leg.steps.iter();
    for (last, now) in (0..).map_while(|frame| angles(frame).zip(angles(frame + 1))) {
        display.wake(|stage, _| steps.next().into_iter().for_each(|it| stage.walk_to(it.feet)));
        display.mouse(now[0] - last[0], now[1] - last[1]);
        each(display);
    }
}

fn clipped(hz: f64, mode: Mode) -> usize {
    let mut count = 0;
    for leg in (100..120).map(|seed| legs::random_room(seed, 25.0)) {
        let stage = Stage::third_person().with_level(&leg, Colliders::Meshes);
        roam(&mut display(stage, hz, mode), &leg, |display| {
            let DrawnView { eye, view, fov } = display.draw();
            count += usize::from(display.ticks > 0 && !leg.geometry.is_clear(eye, view, fov, 0.1));
        });
    }
    count
}

/// Microseconds to draw a frame and put it back, each frame at its best of several rounds.
fn cost(bones: usize) -> f64 {
    let leg = legs::random_room(1, 8.0);
    let round = |_| {
        let mut stage = Stage::third_person().with_level(&leg, Colliders::Meshes);
        let model = stage.pivot(stage.player, Vec3::zeros());
        let bones: Vec<Node> = (0..bones).map(|_| stage.pivot(model, Vec3::zeros())).collect();
        while stage.graph().node_count() < 10_000 {
            stage.pivot(Node::NONE, Vec3::zeros());
        }
        let mut seconds = Vec::new();
        roam(&mut display(stage, 144.0, Mode::Smooth), &leg, |display| {
            let start = Instant::now();
            display.redraw();
            display.send_event(Event::AboutToWait);
            seconds.push(start.elapsed().as_secs_f64());
            let swing = Vec3::x() * (display.ticks as f32 * 0.1).sin();
            bones.iter().for_each(|bone| display.stage.put(*bone, swing));
        });
        seconds
    };
    let best = (0..5).map(round).reduce(|a, b| a.iter().zip(b).map(|(a, b)| a.min(b)).collect());
    best.map_or(0.0, |best| best.iter().sum::<f64>() / best.len() as f64 * 1e6)
}

/// Median microseconds for a tick without interpolation, a tick with it, and a frame, among 50,000 nodes.
/// Some are bodies that drift and spin, each with a collider and a model. It is switched on and off by
/// turns, so that a busy machine slows both alike.
fn crowd_cost(bodies: usize) -> [f64; 3] {
    let mut stage = Stage::third_person();
    for index in 0..bodies {
        let place = v((index % 40) as f32 * 2.0, 0.0, 20.0 + (index / 40) as f32 * 2.0);
        let body = stage.body(RigidBodyType::Dynamic, place, ColliderShape::ball(0.3), false);
        let drifting = stage.graph_mut()[body].as_rigid_body_mut();
        drifting.set_gravity_scale(0.0);
        drifting.set_lin_vel(v(1.0, 0.0, 0.0));
        drifting.set_ang_vel(v(0.0, 1.0, 0.0));
        stage.pivot(body, Vec3::y());
    }
    for _ in stage.graph().node_count()..50_000 {
        stage.pivot(Node::NONE, Vec3::zeros());
    }
    let switch = stage.scripted(Node::NONE, Vec3::zeros(), SmoothFrames::default());
    let mut display = stage.on_display(144.0);
    let (mut ticks, mut frames) = ([Vec::new(), Vec::new()], Vec::new());
    for is_on in [false, true].into_iter().cycle().take(120) {
        *display.stage.script::<SmoothFrames>(switch).tuning.enabled = is_on;
        display.wait(0.05);
        for _ in 0..12 {
            let (start, ticks_before) = (Instant::now(), display.ticks);
            display.wake(|_, _| {});
            if display.ticks > ticks_before {
                ticks[usize::from(is_on)].push(start.elapsed().as_secs_f64() * 1e6);
            }
            let start = Instant::now();
            display.redraw();
            display.send_event(Event::LoopExiting);
            if is_on {
                frames.push(start.elapsed().as_secs_f64() * 1e6);
            }
        }
    }
    let [without, with] = ticks;
    [without, with, frames].map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

pub fn report_crowd() {
    println!("\n| Moving bodies among 50,000 nodes | Tick without | Tick with | Each frame |");
    println!("|---|---|---|---|");
    for bodies in [0, 100, 1000] {
        let [without, with, frame] = crowd_cost(bodies);
        println!("| {bodies} | {without:.0} µs | {with:.0} µs | {frame:.0} µs |");
    }
}

pub fn report(plot: &Path) -> Result<(), Box<dyn Error>> {
    println!("\n| Display | Interpolation | Still frames | Largest error | Mouse age | Clipped |");
    println!("|---|---|---|---|---|---|");
    for (hz, (mode, name)) in RATES.into_iter().flat_map(|hz| MODES.map(|mode| (hz, mode))) {
        let [walk, turn] = steps(hz, mode).map(|steps| Evenness::of(&steps));
        println!(
            "| {hz} Hz | {name} | {:.0}% | {:.2}% | {:.1} ms | {} |",
            walk.still.max(turn.still) * 100.0,
            walk.error.max(turn.error) * 100.0,
            age(hz, mode) as f64 / hz * 1e3,
            clipped(hz, mode),
        );
    }
    println!(
        "\nA frame among 10,000 nodes takes {:.1} µs, and {:.1} µs with 60 moving bones.",
        cost(0),
        cost(60)
    );
    plots::frames(
        plot,
        RATES.map(|hz| (hz, [Mode::Plain, Mode::Smooth].map(|mode| steps(hz, mode)))),
    )
}
