//! Pins what the scripts need from the engine.

use crate::stage::gameplay::{Gameplay, RelayedMessage};
use crate::stage::{angle_between, v, Node, Quat, Stage, Vec3, DT, GUN_REST};
use fyrox::graph::SceneGraph;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use fyrox::script::{ScriptMessage, ScriptMessageKind};
use fyrox_camera_rig::{
    tuning::RecoilStep, CameraShake, FirstPersonLook, GunKickback, GunMessage, OrbitCamera,
};

#[test]
fn a_shot_relayed_twice_is_drawn_in_its_tick_whatever_the_order_of_the_nodes() {
    for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0], [2, 0, 1]] {
        let mut stage = Stage::empty();
        for part in order {
            match part {
                0 => {
                    stage.head =
                        stage.scripted(Node::NONE, Vec3::zeros(), FirstPersonLook::default())
                }
                1 => {
                    stage.shake = stage.scripted(Node::NONE, Vec3::zeros(), CameraShake::default())
                }
                _ => stage.gun = stage.scripted(Node::NONE, GUN_REST, GunKickback::default()),
            }
        }
        let (head, shake, gun) = (stage.head, stage.shake, stage.gun);
        stage.graph_mut().link_nodes(shake, head);
        stage.graph_mut().link_nodes(gun, shake);
        *stage.gun().tuning.recoil.pattern = vec![RecoilStep::new(0.0, -1.0)];
        stage.tick(DT);
        let message = Some(ScriptMessage {
            payload: Box::new(GunMessage::Fire),
            kind: ScriptMessageKind::Targeted(gun),
        });
        stage.in_tick(move |ctx| {
            ctx.message_sender.send_to_target(ctx.handle, RelayedMessage { relays: 2, message })
        });
        stage.tick(DT);
        for node in [head, shake, gun] {
            assert!(
                angle_between(stage.local(node).1, Quat::identity()) > 0.2,
                "in the order {order:?}"
            );
        }
    }
}

#[test]
fn removing_another_script_from_the_node_does_not_lose_a_tick() {
    let mut stage = Stage::plain_arm();
    let rig = stage.rig;
    stage.graph_mut()[rig].add_script(Gameplay::default());
    stage.wait(0.1);
    stage.graph_mut()[rig].remove_script(1);
    let places = stage.record(
        0.2,
        |stage, time| stage.walk_to(v(time * 5.0, 0.0, 0.0)),
        |stage| stage.eye().x,
    );
    assert!(crate::changes(&places).all(|step| step > 0.0));
}

#[test]
fn revealing_the_colliders_leaves_a_falling_body_alone() {
    let [without, with] = [false, true].map(|has_rig| {
        let mut stage = Stage::empty();
        let body = stage.person(RigidBodyType::Dynamic, Vec3::zeros());
        stage.graph_mut()[body].cast_mut::<RigidBody>().unwrap().set_gravity_scale(1.0);
        stage.wait(0.5);
        if has_rig {
            stage.scripted(Node::NONE, Vec3::zeros(), OrbitCamera::following(body));
        }
        stage.wait(0.5);
        stage.position(body).y
    });
    assert!(without < -4.0 && without == with, "{without} against {with}");
}

#[test]
fn nothing_is_written_while_nothing_changes() {
    use fyrox::core::variable::mark_inheritable_properties_non_modified;
    for mut stage in [Stage::third_person(), Stage::first_person(), Stage::directed()] {
        stage.add(crate::stage::geometry::Block::wall_behind(-2.0));
        stage.shake().add_trauma(1.0);
        stage.mouse(100.0, 50.0);
        stage.wait(4.0);
        let nodes: Vec<Node> = [stage.rig, stage.head, stage.director, stage.shake, stage.gun]
            .into_iter()
            .filter(|node| node.is_some())
            .collect();
        // Setting a dirty transform marks it as modified, even to the same value.
        let soil = |stage: &mut Stage, _| {
            for node in &nodes {
                let transform = stage.graph_mut()[*node].local_transform_mut();
                transform.set_scale(Vec3::repeat(2.0)).set_scale(Vec3::repeat(1.0));
                mark_inheritable_properties_non_modified(transform, &[]);
            }
        };
        let is_written = |stage: &mut Stage| {
            let mut transforms = nodes.iter().map(|node| stage.graph()[*node].local_transform());
            transforms.any(|transform| {
                transform.position().is_modified() || transform.rotation().is_modified()
            })
        };
        assert!(!stage.record(0.5, soil, is_written).contains(&true));
        stage.mouse(100.0, 0.0);
        assert!(stage.record(DT, soil, is_written)[0], "the check must be able to see a write");
    }
}

/// The scripts' own work is run outside the engine's update, which allocates in every tick. What is
/// left is the graph's queue of changed nodes, which takes one block for each 31 changes.
/// No sweep starts inside an obstacle here, as the physics library allocates for those.
#[test]
fn a_steady_tick_allocates_nothing_of_our_own() {
    let mut stage = Stage::directed();
    stage.add(crate::stage::geometry::Block::wall_behind(-3.0));
    stage.gun = stage.scripted(stage.head, GUN_REST, GunKickback::default());
    stage.wait(0.5);
    let (rig, head, queue) = (stage.rig, stage.head, stage.pivot(Node::NONE, Vec3::zeros()));
    let block =
        allocation_counter::measure(|| (0..31).for_each(|_| stage.put(queue, Vec3::zeros())));
    assert_eq!(block.count_total, 1);
    for index in 0..600 {
        stage.walk_to(v(index as f32 * 0.04, 0.0, 0.0));
        stage.orbit().add_look(0.05, 0.0);
        stage.gun().fire();
        stage.shake().add_trauma(0.1);
        stage.director().blend_to(if index % 200 < 150 { rig } else { head });
        let tick = allocation_counter::measure(|| {
            fyrox_camera_rig::tooling::tick(stage.graph_mut(), DT, None)
        });
        assert!(
            [(0, 0), (1, block.bytes_total)].contains(&(tick.count_total, tick.bytes_total)),
            "tick {index}: {tick:?}"
        );
        stage.tick(0.0);
    }
}

#[test]
fn nor_does_a_tick_of_framing_in_2d_of_a_ride_or_of_a_cutscene() {
    use fyrox_camera_rig::{tuning::FramedTarget, FixedShot};
    let mut stage = Stage::two_d();
    let (room, other) =
        (stage.room(Vec3::zeros(), v(60.0, 20.0, 1.0)), stage.pivot(Node::NONE, Vec3::x()));
    stage.body_2d(RigidBodyType::Static, v(0.0, -1.0, 0.0), [60.0, 1.0], false);
    let framing = stage.framing();
    (*framing.bounds, *framing.others) = (vec![room], vec![FramedTarget::new(other)]);
    (*framing.tuning.follow.landings, *framing.tuning.pixels.snap) = (true, true);
    let (cutscene, player) = (stage.cutscene(), stage.player);
    let rail = stage.rail(&[v(0.0, 0.0, -9.0), v(5.0, 2.0, -9.0), v(9.0, 0.0, -9.0)], true);
    let shot = stage.sequence(cutscene).shots[0].rig;
    let shot: &mut FixedShot = stage.script(shot);
    (*shot.rail, *shot.target, *shot.tuning.composes) = (rail, player, true);
    stage.sequence(cutscene).play();
    stage.shake().add_trauma(1.0);
    stage.wait(3.0);
    let queue = stage.pivot(Node::NONE, Vec3::zeros());
    let block =
        allocation_counter::measure(|| (0..31).for_each(|_| stage.put(queue, Vec3::zeros())));
    stage.sequence(cutscene).play();
    for index in 0..290 {
        stage.walk_to(v(index as f32 * 0.09, 0.0, 0.0));
        stage.shake().add_trauma(0.1);
        let screen = Some([1280.0, 720.0].into());
        let tick = allocation_counter::measure(|| {
            fyrox_camera_rig::tooling::tick(stage.graph_mut(), DT, screen)
        });
        let is_the_queues =
            [(0, 0), (1, block.bytes_total)].contains(&(tick.count_total, tick.bytes_total));
        assert!(is_the_queues, "tick {index}: {tick:?}");
        stage.tick(0.0);
    }
}

#[test]
fn nothing_grows_while_chunks_stream_by_with_their_scripts() {
    use crate::extras::{fading::mesh, fading::red};
    use fyrox_camera_rig::{CameraFade, CameraVolume, FixedShot, ImpulseSource};
    let (mut stage, material) = (Stage::directed(), red());
    let mut fade = CameraFade::default();
    *fade.whole_scene = true;
    stage.scripted(Node::NONE, Vec3::zeros(), fade);
    let mut chunks = std::collections::VecDeque::new();
    let mut stream = |count: usize| {
        for index in 0..count {
            let chunk = stage.scripted(Node::NONE, Vec3::zeros(), CameraVolume::default());
            for place in 0..20 {
                let at = v(place as f32 - 0.5, 1.0, index as f32 % 50.0 - 25.0);
                mesh(&mut stage, chunk, at, Vec3::repeat(0.5), &material);
            }
            stage.scripted(chunk, Vec3::zeros(), ImpulseSource::default());
            stage.scripted(chunk, Vec3::zeros(), FixedShot::default());
            chunks.push_back(chunk);
            if chunks.len() > 5 {
                stage.remove(chunks.pop_front().unwrap());
            }
            stage.wait(3.0 * DT);
        }
    };
    stream(200);
    let grown = allocation_counter::measure(|| stream(1000)).bytes_current;
    assert!(grown < 100_000, "it grew by {grown} bytes");
}
