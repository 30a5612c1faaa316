//! Volumes and directors that follow the engine's animation state machine.

use crate::near;
use crate::stage::{geometry::Block, v, Node, Stage, Vec3, DT};
use fyrox::scene::animation::{absm::prelude::*, prelude::*};
use fyrox_camera_rig::tuning::{StateRule, VolumeShape};
use fyrox_camera_rig::{explain, CameraVolume, FixedShot};

const STATES: [&str; 3] = ["Idle", "Crouch", "Sprint"];
/// Seconds.
const TRANSITION: f32 = 0.5;

impl Stage {
    /// It hangs below the player's model. A rule that is named after a state leads there.
    pub fn state_machine(&mut self) -> Node {
        let (mut machine, mut animations) = (Machine::new(), AnimationContainer::new());
        let layer = &mut machine.layers_mut()[0];
        let states = STATES.map(|name| {
            let pose = PoseNode::make_play_animation(animations.add(Animation::default()));
            let pose = layer.add_node(pose);
            layer.add_state(State::new(name, pose))
        });
        layer.set_entry_state(states[0]);
        for (to, name) in states.into_iter().zip(STATES) {
            for from in states.into_iter().filter(|from| *from != to) {
                layer.add_transition(Transition::new(name, from, to, TRANSITION, name));
            }
        }
        let player = AnimationPlayerBuilder::new(Default::default()).with_animations(animations);
        let player = player.build(self.graph_mut()).to_variant();
        let node = AnimationBlendingStateMachineBuilder::new(Default::default());
        let model = self.pivot(self.player, Vec3::zeros());
        self.attach(model, node.with_machine(machine).with_animation_player(player).build_node())
    }

    pub fn crouch_volume(&mut self, states: &str) -> Node {
        let mut volume = CameraVolume::default();
        *volume.animation_states = states.to_owned();
        (*volume.tuning.area.shape, *volume.tuning.area.fade_time) = (VolumeShape::Everywhere, 0.3);
        self.scripted(Node::NONE, Vec3::zeros(), volume)
    }

    fn animate(&mut self, machine: Node, state: &str) {
        let machine =
            self.graph_mut()[machine].cast_mut::<AnimationBlendingStateMachine>().unwrap();
        for name in STATES {
            machine.machine_mut().set_parameter(name, Parameter::Rule(name == state));
        }
    }
}

#[test]
fn a_volume_acts_from_the_start_of_the_transition_to_one_of_its_states() {
    let mut stage = Stage::third_person();
    let machine = stage.state_machine();
    stage.crouch_volume(" crouch , SPRINT,");
    stage.wait(1.0);
    assert_eq!(stage.arm(), 5.0);
    for (state, arm) in [("Crouch", 2.5), ("Idle", 5.0), ("Sprint", 2.5)] {
        stage.animate(machine, state);
        stage.wait(TRANSITION - 0.1);
        near!(stage.arm(), arm, 1e-3, "in {state}");
        stage.wait(1.0);
    }
    stage.reload();
    stage.tick(DT);
    near!(stage.arm(), 2.5, 1e-3, "after loading");
    for (is_enabled, arm) in [(false, 5.0), (true, 2.5)] {
        stage.enable(machine, is_enabled);
        stage.wait(1.0);
        near!(stage.arm(), arm, 1e-3);
    }
    stage.remove(machine);
    stage.wait(1.0);
    near!(stage.arm(), 5.0, 1e-3);
}

#[test]
fn a_volume_with_a_state_still_needs_the_player_inside_and_can_follow_another_machine() {
    let mut stage = Stage::third_person();
    let (own, other) = (stage.state_machine(), stage.state_machine());
    stage.link(other, stage.graph().get_root());
    let node = stage.crouch_volume("Crouch");
    let volume = stage.script::<CameraVolume>(node);
    (*volume.state_machine, *volume.tuning.area.shape) = (other, VolumeShape::Box);
    for (machine, x, arm) in [(own, 0.0, 5.0), (other, 0.0, 2.5), (other, 4.0, 5.0)] {
        stage.animate(machine, "Crouch");
        stage.walk_to(v(x, 0.0, 0.0));
        stage.wait(2.0);
        near!(stage.arm(), arm, 1e-3);
    }
}

#[test]
fn a_director_shows_a_states_rig_unless_a_call_or_a_zone_asks_for_another() {
    let mut stage = Stage::directed();
    let (machine, rig, head) = (stage.state_machine(), stage.rig, stage.head);
    let (sprint, zoned) = (stage.shot(v(3.0, 2.0, 0.0)), stage.shot(v(9.0, 3.0, 0.0)));
    *stage.script::<FixedShot>(sprint).priority = 50;
    *stage.script::<FixedShot>(zoned).zone =
        stage.sensor(Block::between([4.0, 0.0, -2.0], [9.0, 3.0, 2.0]));
    *stage.director().animation_states =
        vec![StateRule::new("Crouch", head), StateRule::new("Sprint, Crouch", sprint)];
    let live = |stage: &mut Stage| {
        stage.wait(1.0);
        stage.director().live_rig().unwrap()
    };
    for (state, expected) in [("Idle", rig), ("Sprint", sprint), ("Crouch", head)] {
        stage.animate(machine, state);
        assert_eq!(live(&mut stage), expected, "{state}");
    }
    assert!(explain(stage.graph_mut(), 0).reason.ends_with("the animation state is Crouch"));
    stage.reload();
    assert_eq!(live(&mut stage), head);
    stage.enable(head, false);
    assert_eq!(live(&mut stage), sprint);
    stage.director().blend_to(rig);
    assert_eq!(live(&mut stage), rig);
    stage.director().release();
    assert_eq!(live(&mut stage), sprint);
    stage.walk_to(v(5.0, 0.0, 0.0));
    assert_eq!(live(&mut stage), zoned);
}

#[test]
fn a_copy_follows_its_own_state_machine_and_shows_its_own_rig() {
    let mut original = Stage::directed();
    let (machine, head) = (original.state_machine(), original.head);
    *original.director().state_machine = machine;
    original.director().animation_states.push(StateRule::new("Crouch", head));
    let mut stage = Stage::empty();
    (0..5).for_each(|_| _ = stage.pivot(Node::NONE, Vec3::zeros()));
    let copy_of = stage.instantiate(&original);
    stage.director = copy_of(original.director);
    stage.animate(copy_of(machine), "Crouch");
    stage.wait(0.2);
    assert_eq!(stage.director().live_rig(), Some(copy_of(head)));
}

#[test]
fn with_two_players_a_volume_goes_by_each_ones_own_state() {
    let mut stage = Stage::third_person();
    let first = (stage.rig, stage.state_machine());
    stage.player = stage.pivot(Node::NONE, v(9.0, 0.0, 0.0));
    let mut orbit = fyrox_camera_rig::OrbitCamera::following(stage.player);
    *orbit.player = 1;
    stage.rig = stage.scripted(Node::NONE, Vec3::zeros(), orbit);
    stage.add_camera(stage.rig);
    let second = (stage.rig, stage.state_machine());
    stage.crouch_volume("Crouch");
    for (crouching, standing) in [(first, second), (second, first)] {
        stage.animate(crouching.1, "Crouch");
        stage.animate(standing.1, "Idle");
        stage.wait(2.0);
        for ((rig, _), arm) in [(crouching, 2.5), (standing, 5.0)] {
            stage.rig = rig;
            near!(stage.arm(), arm, 1e-3);
        }
    }
}
