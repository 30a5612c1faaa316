//! Moves the previewed player as a plain character controller would. The game's own doesn't run here.

use fyrox::core::{algebra::Vector3, pool::Handle};
use fyrox::scene::{dim2, graph::Graph, node::Node};
use fyrox_camera_rig::{drawn_pose, tooling, tooling::Level};
use fyroxed_base::FIXED_TIMESTEP;

/// Metres. The lengths and speeds below are for a player of this height, and are scaled for any other.
const USUAL_HEIGHT: f32 = 1.8;
const RADIUS: f32 = 0.3;
const HIGHEST_STEP: f32 = 0.4;
const JUMP_HEIGHT: f32 = 1.1;
/// With no floor this near, they keep to the height of the last one, and don't fall for ever.
const DEEPEST_FALL: f32 = 100.0;
/// Metres a second.
const WALKING_SPEED: f32 = 4.5;
const SPRINTING_SPEED: f32 = 8.0;
/// Metres a second, each second.
const GRAVITY: f32 = 15.0;
const ACCELERATION: f32 = 40.0;

/// What the keys ask for.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct WalkKeys {
    /// From −1 to 1.
    pub right: f32,
    pub forward: f32,
    pub sprints: bool,
    pub jumps: bool,
}

impl WalkKeys {
    pub fn is_moving(&self) -> bool {
        self.right != 0.0 || self.forward != 0.0 || self.jumps
    }
}

/// Where a character stands, and how they move.
#[derive(Clone, Copy)]
pub struct Figure {
    pub feet: Vector3<f32>,
    pub height: f32,
    pub is_2d: bool,
    /// Whether they are a 2D body that doesn't fall, as in a game that is seen from above.
    floats: bool,
}

impl Figure {
    pub fn of(graph: &Graph, body: Handle<Node>) -> Option<Self> {
        let (origin, _) = drawn_pose(graph, body)?;
        let without_collider = (origin + Vector3::y() * USUAL_HEIGHT / 2.0, USUAL_HEIGHT);
        let (middle, height) = tooling::body_extent(graph, body).unwrap_or(without_collider);
        let body_2d = graph[body].cast::<dim2::rigidbody::RigidBody>();
        Some(Self {
            feet: middle - Vector3::y() * height / 2.0,
            height,
            is_2d: body_2d.is_some(),
            floats: body_2d.is_some_and(|it| it.gravity_scale() * graph.physics2d.gravity.y == 0.0),
        })
    }

    fn scale(&self) -> f32 {
        self.height / USUAL_HEIGHT
    }

    pub fn radius(&self) -> f32 {
        RADIUS * self.scale()
    }

    /// The middles of two spheres that stand for them. The lower one clears a step.
    fn knees(&self) -> Vector3<f32> {
        self.feet + Vector3::y() * (HIGHEST_STEP + RADIUS) * self.scale()
    }

    fn head(&self) -> Vector3<f32> {
        self.feet + Vector3::y() * (self.height - self.radius())
    }
}

#[derive(Default)]
pub struct Walker {
    /// Without any jump or fall.
    pub velocity: Vector3<f32>,
    climb_speed: f32,
    is_airborne: bool,
    last_floor: Option<f32>,
}

impl Walker {
    pub fn is_at_rest(&self) -> bool {
        self.velocity == Vector3::zeros() && !self.is_airborne
    }

    /// Returns their move in one tick. `right` and `forward` are the view's level directions.
    pub fn step(
        &mut self,
        level: &Level,
        mut figure: Figure,
        keys: WalkKeys,
        [right, forward]: [Vector3<f32>; 2],
    ) -> Vector3<f32> {
        let forward = match figure {
            Figure { floats: true, .. } => Vector3::y(),
            Figure { is_2d: true, .. } => Vector3::zeros(),
            _ => forward,
        };
        let speed = if keys.sprints { SPRINTING_SPEED } else { WALKING_SPEED };
        let way = (right * keys.right + forward * keys.forward).cap_magnitude(1.0);
        let change = way * speed * figure.scale() - self.velocity;
        self.velocity += change.cap_magnitude(ACCELERATION * figure.scale() * FIXED_TIMESTEP);

        let mut step = self.velocity * FIXED_TIMESTEP;
        if figure.floats {
            let middle = figure.feet + Vector3::y() * figure.height / 2.0;
            return level.slide(middle, step, figure.height / 2.0);
        }
        for sphere in [figure.knees(), figure.head()] {
            step = level.slide(sphere, step, figure.radius());
            step.y = 0.0;
        }
        figure.feet += step;
        step.y = self.climb(level, figure, keys.jumps);
        step
    }

    /// Returns the metres that they rise by, with a jump, a fall or the floor.
    fn climb(&mut self, level: &Level, figure: Figure, jumps: bool) -> f32 {
        let scale = figure.scale();
        // It is thin enough to miss a wall that they lean on, and too thick for a crack.
        let radius = figure.radius() / 2.0;
        let depth = level.sweep(figure.knees(), -Vector3::y(), DEEPEST_FALL * scale, radius);
        let floor = depth.map(|depth| figure.knees().y - depth - radius);
        let floor = floor.or(self.last_floor).unwrap_or(figure.feet.y);
        self.last_floor = Some(floor);

        if jumps && !self.is_airborne {
            self.climb_speed = (2.0 * GRAVITY * JUMP_HEIGHT).sqrt() * scale;
            self.is_airborne = true;
        }
        let slowing = GRAVITY * scale * FIXED_TIMESTEP;
        let mut rise = (self.climb_speed - slowing / 2.0) * FIXED_TIMESTEP;
        self.climb_speed -= slowing;
        if rise > 0.0 {
            let top = figure.head() + Vector3::y() * radius;
            if let Some(headroom) = level.sweep(top, Vector3::y(), rise, radius) {
                rise = headroom;
                self.climb_speed = 0.0;
            }
        }
        let step_down = if self.is_airborne { 0.0 } else { HIGHEST_STEP * scale };
        self.is_airborne = figure.feet.y + rise > floor + step_down;
        if self.is_airborne {
            return rise;
        }
        self.climb_speed = 0.0;
        floor - figure.feet.y
    }
}
