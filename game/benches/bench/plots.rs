//! Distance against time for each leg, and the response of each shipped gun.

use crate::course::CourseFrame;
use crate::stage::{angle_between, Quat, Stage, Vec3, DT, GUN_REST};
use fyrox_camera_rig::{Preset, PresetTuning};
use plotters::coord::Shift;
use plotters::prelude::*;
use std::error::Error;
use std::path::Path;

type Outcome = Result<(), Box<dyn Error>>;

const OURS: RGBColor = RGBColor(0, 90, 200);
const OTHER: RGBColor = RGBColor(235, 140, 50);

fn panel(
    area: &DrawingArea<SVGBackend, Shift>,
    title: &str,
    top: f32,
    lines: [Vec<f32>; 2],
) -> Outcome {
    let bottom = lines.iter().flatten().copied().fold(0.0, f32::min);
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 17))
        .margin(6)
        .x_label_area_size(18)
        .y_label_area_size(30)
        .build_cartesian_2d(0.0..lines[0].len() as f32 * DT, bottom..top)?;
    chart.configure_mesh().max_light_lines(0).y_labels(4).draw()?;
    for (line, style) in lines.iter().zip([OTHER.stroke_width(1), OURS.stroke_width(2)]) {
        chart.draw_series(LineSeries::new(
            line.iter().enumerate().map(|(tick, value)| (tick as f32 * DT, *value)),
            style,
        ))?;
    }
    Ok(())
}

fn sheet<'a>(
    path: &'a Path,
    title: &str,
    size: (u32, u32),
) -> Result<DrawingArea<SVGBackend<'a>, Shift>, Box<dyn Error>> {
    let sheet = SVGBackend::new(path, size).into_drawing_area();
    sheet.fill(&WHITE)?;
    Ok(sheet.titled(title, ("sans-serif", 22))?)
}

pub fn course(path: &Path, traces: &[(&str, Vec<CourseFrame>, Vec<CourseFrame>)]) -> Outcome {
    let title =
        "Metres from camera to head, against seconds. Blue: OrbitCamera. Orange: plain sphere arm.";
    let sheet = sheet(path, title, (1400, 1400))?;
    for (area, (name, plain, ours)) in
        sheet.split_evenly((traces.len().div_ceil(2), 2)).iter().zip(traces)
    {
        panel(
            area,
            name,
            6.5,
            [plain, ours].map(|run| run.iter().map(|frame| frame.distance).collect()),
        )?;
    }
    Ok(sheet.present()?)
}

pub fn guns(path: &Path) -> Outcome {
    let sheet = sheet(path, "Each gun at the demo's rate of fire, against seconds", (1400, 800))?;
    let areas = sheet.split_evenly((4, 2));
    let guns = [("pistol", 13, 3), ("rifle", 6, 10), ("shotgun", 48, 1), ("sniper", 72, 1)];
    for (row, (name, interval, shots)) in areas.chunks(2).zip(guns) {
        let file =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../data/presets/{name}.camrig"));
        let PresetTuning::Gun(tuning) = Preset::load(file)?.tuning else {
            return Err(format!("{name} is no gun").into());
        };
        let mut stage = Stage::first_person();
        stage.gun().tuning = tuning;
        let fire = |stage: &mut Stage, time: f32| {
            if (0..shots).any(|shot| 3 + shot * interval == (time / DT).round() as u32) {
                stage.gun().fire();
            }
        };
        let frames = stage.record(1.8, fire, |stage| {
            let ((position, rotation), (_, shake)) =
                (stage.local(stage.gun), stage.local(stage.shake));
            let turned = |rotation| angle_between(rotation, Quat::identity());
            [
                // Up and back are positive, so that a swing past the rest shows.
                (GUN_REST.z - position.z) * 100.0,
                (rotation * Vec3::z()).y.asin().to_degrees(),
                turned(shake),
                -stage.look().pitch(),
            ]
        });
        let line = |index: usize| frames.iter().map(|frame| frame[index]).collect();
        panel(
            &row[0],
            &format!("{name}: the gun's rise in degrees (blue) and push in cm (orange)"),
            16.0,
            [line(0), line(1)],
        )?;
        panel(
            &row[1],
            &format!("{name}: the aim's climb (blue) and the shake (orange), in degrees"),
            8.0,
            [line(2), line(3)],
        )?;
    }
    Ok(sheet.present()?)
}

/// For each display rate: without and with `SmoothFrames`, the metres of each frame in a walk and
/// in a turn.
pub fn frames(path: &Path, rates: [(f64, [[Vec<f32>; 2]; 2]); 3]) -> Outcome {
    /// Seconds.
    const SHOWN: f32 = 0.2;
    let title = "The camera's speed in each frame. Blue: with SmoothFrames. Orange: without.";
    let sheet = sheet(path, title, (1200, 750))?;
    for (row, (hz, runs)) in sheet.split_evenly((3, 2)).chunks(2).zip(rates) {
        for (motion, name) in ["a steady walk", "a steady turn"].into_iter().enumerate() {
            let hz = hz as f32;
            let speeds = runs.each_ref().map(|run| run[motion].iter().map(move |step| step * hz));
            let top = speeds[0].clone().fold(0.0, f32::max) * 1.1;
            let mut chart = ChartBuilder::on(&row[motion])
                .caption(format!("{hz} Hz, {name}"), ("sans-serif", 17))
                .margin(8)
                .x_label_area_size(34)
                .y_label_area_size(44)
                .build_cartesian_2d(0.0..SHOWN * 1e3, 0.0..top)?;
            let mut mesh = chart.configure_mesh();
            mesh.max_light_lines(0).y_labels(4).x_desc("ms").y_desc("m/s").draw()?;
            for (run, style) in
                speeds.into_iter().zip([OTHER.stroke_width(1), OURS.stroke_width(3)])
            {
                let frames = run.take((SHOWN * hz) as usize).enumerate();
                let corners = frames.flat_map(|(frame, speed)| {
                    [frame, frame + 1].map(|edge| (edge as f32 / hz * 1e3, speed))
                });
                chart.draw_series(LineSeries::new(corners, style))?;
            }
        }
    }
    Ok(sheet.present()?)
}
