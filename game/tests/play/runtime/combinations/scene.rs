//! Builds a random scene, and plays the game's own part in it.

use crate::stage::{camera, geometry::Block, v, yawed, Node, Stage, Vec3, DT, GUN_REST};
use fastrand::Rng;
use fyrox::scene::{camera::Projection, rigidbody::RigidBodyType};
use fyrox::script::ScriptTrait;
use fyrox_camera_rig::{tuning::*, *};
use std::sync::mpsc::channel;

/// One player's nodes. Those of scripts that the scene lacks are empty.
#[derive(Clone, Debug, Default)]
pub struct RandomPlayer {
    pub body: Node,
    pub camera: Node,
    pub shake: Node,
    pub gun: Node,
    pub orbit: Node,
    pub framing: Node,
    pub director: Node,
    pub sequence: Node,
    pub free: Node,
    /// What their director can show.
    pub rigs: Vec<Node>,
    /// Metres from where their walk would have them.
    pub detour: Vec3,
}

pub struct RandomScene {
    pub stage: Stage,
    pub players: Vec<RandomPlayer>,
    pub volumes: Vec<Node>,
    pub enemy: Node,
    /// Where the game has moved its world to.
    pub origin: Vec3,
    pub is_paused: bool,
    pub description: String,
    has_scripts: bool,
    scripted: Vec<Node>,
    ball: Node,
    walked: f32,
}

impl RandomPlayer {
    /// Whether a rig that follows them has their view to itself.
    pub fn should_be_seen(&self, stage: &Stage) -> bool {
        let director = stage.find_script::<CameraDirector>(self.director);
        let live =
            director.map_or(Some(self.rigs[0]), |it| it.live_rig().filter(|_| !it.is_blending()));
        live.is_some_and(|live| {
            let is_aiming = stage.find_script(live).is_some_and(OrbitCamera::is_aiming);
            [self.orbit, self.framing].contains(&live)
                && !is_aiming
                && stage.graph()[live].is_enabled()
        }) && !stage.find_script(self.sequence).is_some_and(CameraSequence::is_playing)
            && !stage.find_script(self.free).is_some_and(FreeCamera::is_flying)
    }
}

impl RandomScene {
    pub fn new(seed: u64, has_scripts: bool) -> Self {
        let (mut stage, rng) = (Stage::empty(), &mut Rng::with_seed(seed));
        stage.screen(1280, 720);
        stage.add(Block::between([-80.0, -1.0, -80.0], [80.0, 0.0, 80.0]));
        let ball = stage.person(RigidBodyType::Dynamic, v(30.0, 0.02, 30.0));
        stage.gameplay();
        let mut scene = Self {
            stage,
            players: Vec::new(),
            volumes: Vec::new(),
            enemy: Node::NONE,
            origin: Vec3::zeros(),
            is_paused: false,
            description: String::new(),
            has_scripts,
            scripted: Vec::new(),
            ball,
            walked: 0.0,
        };
        scene.enemy = scene.add(Node::NONE, v(3.0, 1.0, 14.0), LockTarget::default());
        for player in 0..=u32::from(rng.u8(..4) == 0) {
            let player = scene.add_player(player, rng);
            scene.players.push(player);
        }
        if scene.players.len() > 1 {
            scene.add(Node::NONE, Vec3::zeros(), SplitScreen::default());
        }
        for _ in 0..rng.u8(..3) {
            let mut volume = CameraVolume::default();
            let change = &mut volume.tuning.change;
            (*change.set_fov, *change.set_height, *change.set_pitch) =
                (rng.bool(), rng.bool(), rng.bool());
            (*change.height, *change.distance) = (rng.f32() - 0.5, 3.0 + 4.0 * rng.f32());
            let volume =
                scene.add(Node::NONE, v(8.0 * rng.f32() - 4.0, 1.0, 8.0 * rng.f32() - 4.0), volume);
            scene.volumes.push(volume);
        }
        scene
    }

    fn add<T: ScriptTrait>(&mut self, parent: Node, position: Vec3, script: T) -> Node {
        let node = self.stage.pivot(parent, position);
        if self.has_scripts {
            self.stage.graph_mut()[node].add_script(script);
            self.scripted.push(node);
            self.description +=
                &format!("{} ", std::any::type_name::<T>().rsplit(':').next().unwrap());
        }
        node
    }

    fn add_player(&mut self, number: u32, rng: &mut Rng) -> RandomPlayer {
        let body = self.stage.person(RigidBodyType::KinematicPositionBased, Vec3::zeros());
        let mut player = RandomPlayer {
            body,
            detour: Vec3::x() * 12.0 * number as f32,
            ..RandomPlayer::default()
        };
        let (is_directed, first_kind, here) = (rng.u8(..3) > 0, rng.u8(..3), Vec3::zeros());
        for kind in (0..3).map(|it| (it + first_kind) % 3) {
            if kind != first_kind && !(is_directed && rng.bool()) {
                continue;
            }
            let rig = match kind {
                0 => {
                    let mut orbit = OrbitCamera::following(body);
                    (*orbit.player, *orbit.tuning.lens.own_fov) = (number, rng.bool());
                    (*orbit.tuning.speed_fov.enabled, *orbit.tuning.recentre.enabled) =
                        (rng.bool(), rng.bool());
                    player.orbit = self.add(Node::NONE, here, orbit);
                    player.orbit
                }
                1 => {
                    let mut framing = FramingCamera::following(body);
                    *framing.player = number;
                    framing.others.extend(rng.bool().then(|| FramedTarget::new(self.enemy)));
                    framing
                        .bounds
                        .extend(rng.bool().then(|| self.stage.room(here, v(90.0, 8.0, 70.0))));
                    // Near the horizon, bounds must move a camera fast for the least turn or zoom.
                    let pitch = if framing.bounds.is_empty() { 1.0 } else { 1.4 };
                    player.framing = self.add(Node::NONE, here, framing);
                    self.stage.graph_mut()[player.framing].set_rotation_x(pitch);
                    player.framing
                }
                _ => {
                    let mut head = FirstPersonLook::default();
                    *head.player = number;
                    self.add(body, v(0.0, 1.6, 0.0), head)
                }
            };
            player.rigs.push(rig);
        }
        let mut viewer = player.rigs[0];
        if is_directed {
            let shot = self.add_shot(body, rng);
            player.rigs.push(shot);
            let mut director = CameraDirector::default();
            (*director.player, *director.rigs, *director.tuning.duration) =
                (number, player.rigs.clone(), 1.5);
            player.director = self.add(Node::NONE, here, director);
            viewer = player.director;
        }
        let mut shake = CameraShake::default();
        *shake.tuning.walk.bob = 0.03 * f32::from(rng.bool());
        player.shake = self.add(viewer, here, shake);
        player.camera = self.stage.attach(player.shake, camera());
        player.gun = self.add(player.camera, GUN_REST, GunKickback::default());
        if rng.bool() {
            let mut sequence = CameraSequence::default();
            let shots = [(); 2].map(|()| SequenceShot::new(self.add_shot(body, rng), 1.5, 0.2));
            (*sequence.player, *sequence.shots, *sequence.tuning.return_time) =
                (number, shots.to_vec(), 1.5);
            player.sequence = self.add(Node::NONE, here, sequence);
        }
        if rng.bool() {
            let mut free = FreeCamera::default();
            *free.player = number;
            player.free = self.add(Node::NONE, here, free);
        }
        player
    }

    fn add_shot(&mut self, body: Node, rng: &mut Rng) -> Node {
        let (mut shot, side) = (FixedShot::default(), yawed(360.0 * rng.f32()));
        *shot.target = [Node::NONE, body, self.enemy][rng.usize(..3)];
        (*shot.tuning.composes, *shot.tuning.zoom.hold_size, *shot.tuning.zoom.min_fov) =
            (rng.bool(), rng.bool(), 30.0);
        if rng.bool() {
            *shot.rail = self.add(Node::NONE, Vec3::zeros(), CameraRail::default());
            *shot.tuning.ride.by = if rng.bool() { RideBy::Speed } else { RideBy::Nearest };
            for point in [v(9.0, 7.0, -6.0), v(11.0, 8.0, 0.0), v(9.0, 7.0, 6.0)] {
                self.stage.pivot(*shot.rail, side * point);
            }
        }
        self.add(Node::NONE, side * v(10.0, 7.0, 0.0), shot)
    }

    pub fn remove_scripts(&mut self) {
        self.scripted.iter().for_each(|node| self.stage.graph_mut()[*node].remove_all_scripts());
    }

    /// Plays a tick in which the game walks, pushes a body, and reads and writes back all that we
    /// override. Returns what it read.
    pub fn tick(&mut self, tick: u32) -> Vec<f32> {
        self.walked += DT * f32::from(!self.is_paused);
        let place = self.origin + yawed(40.0 * self.walked) * v(4.0, 0.0, 0.0);
        let (players, ball, (sender, read)) = (self.players.clone(), self.ball, channel());
        self.stage.in_tick(move |ctx| {
            let (graph, mut values) = (&mut ctx.scene.graph, Vec::new());
            graph[ball].as_rigid_body_mut().apply_force(v(3.0, 0.0, 0.0));
            values.extend(graph[ball].local_transform().position().iter());
            for player in players {
                graph[player.body].set_position(place + player.detour);
                for node in [player.shake, player.camera, player.gun] {
                    let transform = graph[node].local_transform_mut();
                    let rotation = yawed(0.002) * **transform.rotation();
                    transform.offset(v(0.0, 1e-4, 0.0)).set_rotation(rotation);
                    values.extend(transform.position().iter().chain(&rotation.coords));
                }
                let camera = graph[player.camera].as_camera_mut();
                values.extend([f32::from(camera.is_enabled()), camera.viewport().w()]);
                let Projection::Perspective(lens) = camera.projection_mut() else { continue };
                lens.fov += (1.2 + 0.2 * (tick / 100 % 2) as f32 - lens.fov) * 0.1;
                values.push(lens.fov);
            }
            sender.send(values).unwrap();
        });
        self.stage.tick(DT);
        read.try_recv().unwrap()
    }
}
