//! Walking the level in the preview, and the record of the last walk.

pub(crate) mod frame;
pub(crate) mod runs;
pub(crate) mod walker;

use crate::create::context::is_within;
use frame::{CameraInput, Player, WalkFrame};
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::core::{math::plane::Plane, math::ray::Ray, pool::Handle};
use fyrox::scene::{graph::Graph, node::Node};
use fyrox_camera_rig::{tooling::Level, view, FirstPersonLook, OrbitCamera};
use fyroxed_base::FIXED_TIMESTEP;
use runs::Runs;
use std::collections::VecDeque;
use walker::{Figure, WalkKeys, Walker};

/// Ticks. A longer walk loses its start, and a longer wait in it is cut short.
const LONGEST_WALK: usize = 30 * 60;
const LONGEST_WAIT: usize = 2 * 60;
/// Radians a second that the body turns by, to face the way that it goes.
const TURN_SPEED: f32 = 12.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum WalkMode {
    /// The player is where the scene has them.
    #[default]
    Still,
    Walking,
    Looping,
}

/// It outlasts a change of the selection, so that one walk serves a rig and its volumes.
#[derive(Default)]
pub struct Walk {
    pub mode: WalkMode,
    pub player: Player,
    pub frames: VecDeque<WalkFrame>,
    /// Where they are now, while they walk.
    pub present: WalkFrame,
    /// What the mouse has done since the last tick.
    pub input: CameraInput,
    /// How many frames of the loop have been played.
    pub played: usize,
    pub runs: Runs,
    walker: Walker,
    idle_ticks: usize,
    was_jumping: bool,
}

impl Walk {
    /// Forgets the last walk, and begins one where the player is in a copy of the scene.
    pub fn begin(&mut self, graph: &mut Graph, player: Player) {
        let present = WalkFrame::of(graph, player);
        let mode = WalkMode::Walking;
        *self = Self { mode, player, present, idle_ticks: LONGEST_WAIT, ..Self::default() };
    }

    /// Begins a walk where a ray meets the floor.
    pub fn begin_at(&mut self, ray: Ray, graph: &mut Graph, player: Player) -> Option<()> {
        let figure = Figure::of(graph, player.body)?;
        let on_plane = |normal: Vector3<f32>| {
            ray.plane_intersection_point(&Plane::from_normal_and_point(&normal, &figure.feet)?)
        };
        let feet = if figure.is_2d {
            on_plane(Vector3::z())?
        } else {
            let level = Level::without(graph, &[player.body]);
            let floor = level.floor_along(ray.origin, ray.dir.normalize(), 2.0 * figure.radius());
            floor.or_else(|| on_plane(Vector3::y()))?
        };
        self.begin(graph, player);
        self.present.pose.translation.vector += feet - figure.feet;
        Some(())
    }

    pub fn can_loop(&self) -> bool {
        !self.frames.is_empty()
    }

    /// In seconds.
    pub fn duration(&self) -> f32 {
        self.frames.len() as f32 * FIXED_TIMESTEP
    }

    /// Works out the next tick from the keys, and records it.
    pub fn advance(&mut self, graph: &mut Graph, keys: WalkKeys) -> Option<WalkFrame> {
        let mut frame = WalkFrame::of(graph, self.player);
        frame.input = std::mem::take(&mut self.input);
        let view = view(graph, self.player.number)?;
        let directions = [view.flat_right(), view.flat_forward()];
        let is_in_cutscene = view.is_in_cutscene();
        let (rig, camera) = (view.rig(), view.camera());
        let jumps = keys.jumps && !self.was_jumping;
        frame.input.goes_on = is_in_cutscene && jumps;
        self.was_jumping = keys.jumps;
        let keys = if is_in_cutscene { WalkKeys::default() } else { WalkKeys { jumps, ..keys } };

        let figure = Figure::of(graph, self.player.body)?;
        let level = Level::without(graph, &[self.player.body]);
        frame.pose.translation.vector += self.walker.step(&level, figure, keys, directions);
        if !figure.is_2d && may_turn(graph, self.player.body, rig, camera) {
            frame.pose.rotation = turned_towards(frame.pose.rotation, self.walker.velocity);
        }
        self.record(frame, is_in_cutscene);
        Some(frame)
    }

    fn record(&mut self, frame: WalkFrame, is_in_cutscene: bool) {
        let no_input =
            CameraInput { is_aiming: self.present.input.is_aiming, ..Default::default() };
        let is_idle = self.walker.is_at_rest() && frame.input == no_input && !is_in_cutscene;
        self.idle_ticks = if is_idle { self.idle_ticks + 1 } else { 0 };
        self.present = frame;
        if self.idle_ticks <= LONGEST_WAIT {
            self.frames.push_back(frame);
            self.runs = Runs::default();
        }
        if self.frames.len() > LONGEST_WALK {
            self.frames.pop_front();
        }
    }
}

/// An orbit recentres by the body's heading. Any other camera that rides on the body would spin with it.
fn may_turn(
    graph: &Graph,
    body: Handle<Node>,
    rig: Option<Handle<Node>>,
    camera: Handle<Node>,
) -> bool {
    match rig.map(|rig| &graph[rig]) {
        Some(rig) if rig.has_script::<OrbitCamera>() => true,
        Some(rig) if rig.has_script::<FirstPersonLook>() => false,
        _ => !is_within(graph, camera, body),
    }
}

fn turned_towards(rotation: UnitQuaternion<f32>, velocity: Vector3<f32>) -> UnitQuaternion<f32> {
    let forward = rotation * Vector3::z();
    let angle = forward.cross(&velocity).y.atan2(forward.xz().dot(&velocity.xz()));
    let most = if velocity == Vector3::zeros() { 0.0 } else { TURN_SPEED * FIXED_TIMESTEP };
    UnitQuaternion::from_scaled_axis(Vector3::y() * angle.clamp(-most, most)) * rotation
}
