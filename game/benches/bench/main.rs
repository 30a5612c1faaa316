//! Scores the orbit against two baselines, plots each leg of the course, and times a tick.

mod cost;
#[path = "../../tests/course/mod.rs"]
mod course;
mod crowd;
mod frames;
mod idle;
mod levels;
mod limits;
mod plots;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/stage/mod.rs"]
mod stage;

use course::{Contender, Score};
use stage::level::Colliders;
use std::error::Error;
use std::path::Path;

const PARTS: [&str; 8] = ["course", "guns", "limits", "frames", "movers", "cost", "crowd", "idle"];
const CONTENDERS: [(Contender, &str); 3] = [
    (Contender::RayThenLerp, "One ray, then lerp"),
    (Contender::SphereArm, "Plain sphere arm"),
    (Contender::Ours, "OrbitCamera"),
];

fn print_table(title: &str, rows: impl IntoIterator<Item = (String, Score)>) {
    println!(
        "\n| {title} | Frames | Clipped | Pops | Roughness | Longest hidden | Mean distance |"
    );
    println!("|---|---|---|---|---|---|---|");
    for (name, score) in rows {
        let Score { frames, clipped, pops, longest_hidden, .. } = score;
        let roughness = score.roughness();
        println!("| {name} | {frames} | {clipped} | {pops} | {roughness:.0} | {longest_hidden:.2} s | {:.2} m |", score.mean_distance());
    }
}

fn named(scores: [Score; 3]) -> impl Iterator<Item = (String, Score)> {
    CONTENDERS.into_iter().map(|(_, name)| name.to_owned()).zip(scores)
}

fn score(plot: &Path) -> Result<(), Box<dyn Error>> {
    let (mut totals, mut rows, mut traces) = ([Score::default(); 3], Vec::new(), Vec::new());
    for (leg, colliders) in course::all() {
        let runs = CONTENDERS.map(|(contender, _)| course::run(&leg, colliders, contender));
        totals.iter_mut().zip(&runs).for_each(|(total, run)| total.add(run));
        if colliders == Colliders::Boxes {
            let [_, plain, ours] = runs;
            let mut score = Score::default();
            score.add(&ours);
            rows.push((leg.name.to_owned(), score));
            traces.push((leg.name, plain, ours));
        }
    }
    print_table("OrbitCamera, on boxes", rows);
    print_table("The whole course", named(totals));

    let mut rooms = [Score::default(); 3];
    for leg in (100..140).map(|seed| course::legs::random_room(seed, 25.0)) {
        rooms.iter_mut().zip(CONTENDERS).for_each(|(total, (contender, _))| {
            total.add(&course::run(&leg, Colliders::Boxes, contender))
        });
    }
    print_table("40 more random rooms", named(rooms));
    plots::course(plot, &traces)
}

/// Runs the parts named on the command line, or all but `levels`, which downloads its maps.
fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let named: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match named.split_first() {
        Some((part, options)) if part == "levels" => return levels::report(folder, options),
        Some((part, files)) if part == "play" => {
            levels::play::print(files.try_into()?);
            return Ok(());
        }
        _ => {}
    }
    if let Some(unknown) = named.iter().find(|word| !PARTS.contains(&word.as_str())) {
        return Err(format!(
            "there is no part named {unknown}; the parts are {} and levels",
            PARTS.join(", ")
        )
        .into());
    }
    for part in
        PARTS.into_iter().filter(|part| named.is_empty() || named.iter().any(|word| word == part))
    {
        match part {
            "course" => score(&folder.join("course.svg"))?,
            "guns" => plots::guns(&folder.join("guns.svg"))?,
            "frames" => frames::report(&folder.join("frames.svg"))?,
            "movers" => frames::report_crowd(),
            "limits" => limits::report(),
            "cost" => cost::report(),
            "idle" => idle::report(),
            _ => crowd::report(),
        }
    }
    println!("\nThe plots are in {}", folder.display());
    Ok(())
}
