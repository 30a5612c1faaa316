//! The obstacle course and its scoring, shared by the tests and the benchmark.

pub mod baselines;
pub mod legs;

use self::legs::{Leg, Step};
use crate::stage::{level::Colliders, v, Stage, Vec3, DT};

const HEAD: Vec3 = v(0.0, 1.575, 0.0);
const CHEST: Vec3 = v(0.0, 1.2, 0.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contender {
    Ours,
    SphereArm,
    RayThenLerp,
}

#[derive(Clone, Copy, Debug)]
pub struct CourseFrame {
    /// From the camera to the head.
    pub distance: f32,
    pub is_clear: bool,
    pub is_hidden: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub frames: usize,
    pub clipped: usize,
    pub pops: usize,
    pub longest_hidden: f32,
    total_distance: f32,
    squared_accelerations: f32,
}

impl Score {
    pub fn add(&mut self, run: &[CourseFrame]) {
        let steps: Vec<f32> = run.windows(2).map(|it| it[1].distance - it[0].distance).collect();
        let accelerations = steps.windows(2).map(|it| (it[1] - it[0]) / (DT * DT));
        let hidden =
            run.split(|frame| !frame.is_hidden).map(<[CourseFrame]>::len).max().unwrap_or(0);
        self.frames += run.len();
        self.clipped += run.iter().filter(|frame| !frame.is_clear).count();
        self.pops += steps.iter().filter(|step| step.abs() > 0.5).count();
        self.squared_accelerations += accelerations.map(|it| it * it).sum::<f32>();
        self.longest_hidden = self.longest_hidden.max(hidden as f32 * DT);
        self.total_distance += run.iter().map(|frame| frame.distance).sum::<f32>();
    }

    /// The root mean square of the distance's acceleration, in m/s².
    pub fn roughness(&self) -> f32 {
        (self.squared_accelerations / self.frames as f32).sqrt()
    }

    pub fn mean_distance(&self) -> f32 {
        self.total_distance / self.frames as f32
    }
}

/// Every built leg on boxes and on triangle meshes, then the heightfield.
pub fn all() -> Vec<(Leg, Colliders)> {
    let on = |colliders| legs::built().into_iter().map(move |leg| (leg, colliders));
    on(Colliders::Boxes)
        .chain(on(Colliders::Meshes))
        .chain([(legs::hills(), Colliders::Boxes)])
        .collect()
}

impl Stage {
    pub fn with_level(mut self, leg: &Leg, colliders: Colliders) -> Self {
        self.colliders = colliders;
        for block in &leg.geometry.blocks {
            self.add(*block);
        }
        if leg.geometry.has_hills {
            self.add_hills();
        }
        self
    }

    pub fn take(&mut self, step: &Step) {
        self.walk_to(step.feet);
        self.orbit().set_angles(step.yaw, step.pitch);
    }
}

pub fn run(leg: &Leg, colliders: Colliders, contender: Contender) -> Vec<CourseFrame> {
    let mut stage = Stage::third_person().with_level(leg, colliders);
    *stage.orbit().tuning.collision.enabled = contender == Contender::Ours;
    let mut last = None;
    let show = |step: &Step| {
        stage.take(step);
        stage.tick(DT);
        let (head, boom) = (step.feet + HEAD, -stage.forward() * 5.0);
        let eye = *last.insert(match contender {
            Contender::Ours => stage.eye(),
            Contender::SphereArm => baselines::sphere_arm(&stage, head, stage.eye() - boom, boom),
            Contender::RayThenLerp => baselines::ray_then_lerp(&stage, head, stage.eye(), last),
        });
        let lens = stage.lens().clone();
        CourseFrame {
            distance: (eye - head).norm(),
            is_clear: leg.geometry.is_clear(eye, stage.view(), lens.fov, lens.z_near),
            is_hidden: leg.geometry.cuts(eye, head) && leg.geometry.cuts(eye, step.feet + CHEST),
        }
    };
    leg.steps.iter().map(show).collect()
}
