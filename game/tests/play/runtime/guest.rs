//! We leave the game's simulation and its scenes alone, and survive what it does to our nodes.

use crate::near;
use crate::stage::{geometry::Block, v, Node, Stage, Vec3, DT};
use fyrox::scene::{
    base::BaseBuilder, joint::Joint, joint::JointBuilder, rigidbody::RigidBodyType,
};
use fyrox_camera_rig::*;

#[test]
fn streaming_in_shots_changes_nothing_of_the_physics_to_the_bit() {
    let [with, without] = [true, false].map(|has_cameras| {
        let mut stage = Stage::empty();
        stage.add(Block::floor());
        let body = stage.person(RigidBodyType::Dynamic, v(0.0, 0.01, 0.0));
        let mut path = Vec::new();
        for tick in 0..60 {
            if tick % 10 == 0 {
                stage.add(Block::post(20.0, tick as f32, 1.0));
                let chunk = stage.pivot(Node::NONE, Vec3::zeros());
                if has_cameras {
                    stage.graph_mut()[chunk].add_script(FixedShot::default());
                }
            }
            stage.graph_mut()[body].as_rigid_body_mut().apply_force(v(10.0, 0.0, 0.0));
            stage.tick(DT);
            path.push(stage.local(body));
        }
        path
    });
    assert!(with == without && with[59].0.x > 0.1, "{:?} {:?}", with[59], without[59]);
}

#[test]
fn a_scene_with_none_of_our_scripts_gets_no_node() {
    let mut stage = Stage::empty();
    let button = stage.pivot(Node::NONE, Vec3::zeros());
    let check = move |stage: &mut Stage| {
        Impulse::new(Vec3::zeros(), 1.0, 10.0).apply(stage.graph_mut());
        assert!(look_of(stage.graph_mut(), button).is_none());
        assert_eq!(stage.graph().node_count(), 2);
    };
    stage.in_executor().each_tick(6, check).run();
}

#[test]
fn a_chunk_that_has_run_elsewhere_leaves_the_pause_and_the_preferences_alone() {
    let mut chunk = Stage::empty();
    chunk.shot(Vec3::zeros());
    chunk.wait(0.1);
    for is_unpacked in [false, true] {
        let (mut stage, mut preferences) = (Stage::third_person(), Preferences::default());
        stage.wait(0.1);
        preferences.shake = 0.3;
        stage.cameras().set_preferences(0, preferences);
        stage.cameras().set_paused(true);
        stage.cameras().set_time_scale(0.5);
        let copy_of = stage.instantiate(&chunk);
        for node in chunk.top_nodes().into_iter().filter(|_| is_unpacked) {
            stage.link(copy_of(node), stage.graph().get_root());
        }
        for _ in 0..3 {
            let cameras = stage.cameras();
            assert_eq!(
                (cameras.is_paused(), cameras.time_scale(), cameras.preferences(0)),
                (true, 0.5, preferences)
            );
            stage.tick(DT);
        }
        assert_eq!(
            stage.graph().linear_iter().filter(|it| it.has_script::<SceneCameras>()).count(),
            1
        );
    }
}

#[test]
fn rigs_that_are_taken_into_a_pool_and_put_back_follow_again() {
    for (is_directed, ticks) in [(false, 1), (false, 90), (true, 1), (true, 90)] {
        let mut stage = if is_directed { Stage::directed() } else { Stage::third_person() };
        stage.orbit().set_aiming(true);
        stage.wait(1.0);
        let (offset, fov) = (stage.eye(), stage.fov());
        let nodes = [stage.rig, stage.director].into_iter().filter(|it| it.is_some());
        let pool: Vec<_> = nodes.map(|it| stage.graph_mut().take_reserve_sub_graph(it)).collect();
        (0..ticks).for_each(|_| stage.tick(DT));
        pool.into_iter().for_each(|it| _ = stage.graph_mut().put_sub_graph_back(it));
        stage.walk_to(v(3.0, 0.0, 0.0));
        stage.wait(2.0);
        near!((stage.eye() - offset - v(3.0, 0.0, 0.0)).norm(), 0.0, 1e-3);
        near!(stage.fov(), fov, 1e-3);
    }
}

#[test]
fn a_copy_or_an_instantiated_save_has_its_own_called_rig_and_lock() {
    for is_saved in [false, true] {
        let mut original = Stage::directed();
        let (enemy, shot) =
            (original.pivot(Node::NONE, v(2.0, 1.0, 8.0)), original.shot(v(5.0, 5.0, 5.0)));
        original.orbit().lock_on(enemy);
        original.director().cut_to(shot);
        original.wait(0.5);
        if is_saved {
            original.reload();
        }
        // The old handles are valid here too, and lead to other rigs.
        let mut stage = Stage::directed();
        (0..20).for_each(|_| _ = stage.shot(Vec3::zeros()));
        stage.wait(0.1);
        let copy_of = stage.instantiate(&original);
        stage.wait(0.1);
        assert_eq!(
            stage.script::<CameraDirector>(copy_of(original.director)).live_rig(),
            Some(copy_of(shot))
        );
        assert_eq!(
            stage.script::<OrbitCamera>(copy_of(original.rig)).locked_on(),
            Some(copy_of(enemy))
        );
    }
}

#[test]
fn among_many_joints_one_that_is_linked_to_the_player_later_is_found() {
    let mut stage = Stage::plain_arm();
    let shield = stage.add(Block::wall_behind(-2.0));
    stage.graph_mut()[shield]
        .as_rigid_body_mut()
        .set_body_type(RigidBodyType::KinematicPositionBased);
    let joints: Vec<Node> = (0..300)
        .map(|_| stage.attach(Node::NONE, JointBuilder::new(BaseBuilder::new()).build_node()))
        .collect();
    stage.wait(0.2);
    assert!(stage.arm() < 2.0);
    let player = stage.player;
    let joint: &mut Joint = stage.graph_mut()[joints[250]].cast_mut().unwrap();
    joint.set_body1(player.transmute());
    joint.set_body2(shield.transmute());
    stage.wait(4.0);
    near!(stage.arm(), 4.0, 1e-2);
}
