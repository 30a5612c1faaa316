//! What `explain` says is what the player sees.

use crate::stage::{geometry::Block, v, Node, Stage, Vec3, DT};
use crate::{near, seeds};
use fyrox::rand::{rngs::StdRng, Rng, SeedableRng};
use fyrox_camera_rig::report::{ArmAction, NamedNode};
use fyrox_camera_rig::*;

impl Stage {
    pub fn named(&mut self, node: Node, name: &str) -> Node {
        self.graph_mut()[node].set_name(name);
        node
    }

    pub fn why(&mut self) -> Explanation {
        explain(self.graph_mut(), 0)
    }
}

fn handle(node: Option<NamedNode>) -> Node {
    node.expect("no node was named").handle
}

fn assert_says(stage: &mut Stage, words: &str) {
    let said = stage.why().to_string();
    assert!(said.contains(words), "no {words:?} in:\n{said}");
}

#[test]
fn it_names_what_blocks_the_arm_and_follows_what_the_arm_does_about_it() {
    let mut stage = Stage::plain_arm();
    let wall = stage.add(Block::between([3.0, -1.0, -3.0], [9.0, 6.0, -2.0]));
    stage.named(wall, "Glass");
    stage.wait(0.5);
    assert_says(&mut stage, "Arm: 4.00 of 4.00 m, with nothing in the way");
    let mut actions = Vec::new();
    for (from, to) in [(0.0, 6.0), (6.0, 6.0), (6.0, 12.0), (12.0, 12.0), (12.0, 12.0)] {
        let walk = |stage: &mut Stage, time: f32| {
            stage.walk_to(v(from + (to - from) * time / 2.0, 0.0, 0.0))
        };
        actions.extend(stage.record(2.0, walk, |stage| {
            let arm = stage.why().arm.unwrap();
            near!(arm.length, stage.arm(), 1e-4);
            let blocker = arm.blocker.map(|it| stage.graph()[it.handle].parent());
            assert_eq!(blocker, (arm.action != ArmAction::Clear).then_some(wall));
            arm.action
        }));
        if to == 6.0 {
            assert_says(&mut stage, "\"Glass");
        }
    }
    let first = |action| actions.iter().position(|it| *it == action).expect("it never did that");
    assert!(first(ArmAction::Shortening) < first(ArmAction::HeldIn));
    assert!(actions[first(ArmAction::HeldIn)..].contains(&ArmAction::Extending));
    assert_eq!(actions.last(), Some(&ArmAction::Clear));
    *stage.orbit().tuning.collision.enabled = false;
    stage.tick(DT);
    assert_says(&mut stage, "with collision off");
}

#[test]
fn it_lists_the_volumes_in_force_by_priority_and_the_lock() {
    let mut stage = Stage::third_person();
    let [weak, strong, _far] = [(0, 0.0), (3, 0.0), (9, 40.0)].map(|(priority, x)| {
        let mut volume = CameraVolume::default();
        *volume.priority = priority;
        stage.scripted(Node::NONE, v(x, 2.0, 0.0), volume)
    });
    stage.script::<CameraVolume>(weak).set_weight(0.25);
    let enemy = stage.scripted(Node::NONE, v(2.0, 1.0, 8.0), LockTarget::default());
    stage.orbit().lock_on(enemy);
    stage.wait(2.0);
    let why = stage.why();
    let volumes: Vec<_> = why
        .volumes
        .into_iter()
        .map(|it| (handle(it.volume), (it.weight * 100.0).round()))
        .collect();
    assert_eq!((volumes, handle(why.lock)), (vec![(strong, 100.0), (weak, 25.0)], enemy));
    assert_says(&mut stage, "at weight 0.25 sets the distance to 2.5 m");
    stage.remove(strong);
    stage.wait(0.2);
    assert_says(&mut stage, "a node that is gone at weight 0.");
}

#[test]
fn it_says_who_has_the_view_and_why() {
    let mut stage = Stage::directed();
    assert_says(&mut stage, "Player 0 has no view");
    let (rig, head) = (stage.rig, stage.head);
    stage.wait(0.1);
    assert_eq!((handle(stage.why().live), handle(stage.why().camera)), (rig, stage.camera));
    assert_says(&mut stage, "it comes first by priority");
    assert!(explain(stage.graph_mut(), 1).camera.is_none());

    stage.director().blend_to(head);
    stage.wait(0.2);
    let blend = stage.why().blend.unwrap();
    assert_eq!((handle(blend.from), blend.weight), (rig, stage.director().blend_weight()));
    assert_says(&mut stage, "the game's code or the player's zoom asked for it");
    stage.director().cut_to(rig);
    assert_eq!(stage.record(2.0 * DT, |_, _| {}, |it| it.why().has_cut), [true, false]);

    let cutscene = stage.cutscene();
    stage.sequence(cutscene).play();
    stage.wait(2.5);
    let shots = [0, 1].map(|index| stage.sequence(cutscene).shots[index].rig);
    assert_eq!([stage.why().blend.unwrap().from, stage.why().live].map(handle), shots);
    assert_says(&mut stage, "is at shot 2 of 2, 2.5 of");

    let free = stage.scripted(Node::NONE, Vec3::zeros(), FreeCamera::default());
    stage.script::<FreeCamera>(free).set_flying(true);
    stage.wait(0.1);
    assert_eq!(handle(stage.why().live), free);
    for node in [free, cutscene, stage.player] {
        stage.remove(node);
    }
    stage.wait(0.1);
    assert_says(&mut stage, "It has no target");
    stage.remove(stage.director);
    assert_says(&mut stage, "Player 0 has no view");
}

#[test]
fn it_says_where_shake_comes_from() {
    let mut stage = Stage::first_person();
    stage.named(stage.gun, "Rifle");
    stage.wait(0.1);
    assert_eq!(stage.why().shakes, [""; 0]);
    let barrel = stage.scripted(Node::NONE, v(0.0, 1.0, 2.0), ImpulseSource::default());
    stage.named(barrel, "Barrel");
    stage.script::<ImpulseSource>(barrel).emit();
    stage.gun().fire();
    stage.wait(0.05);
    assert_says(&mut stage, "° from the gun \"Rifle\"");
    assert_says(&mut stage, "from the impulse of \"Barrel\"");
    stage.wait(5.0);
    assert_eq!(stage.why().shakes, [""; 0]);
    stage.shake().add_trauma(0.5);
    stage.tick(DT);
    stage.cameras().set_paused(true);
    stage.wait(3.0);
    assert!(stage.why().shakes.iter().any(|it| it.starts_with("trauma") && it.ends_with("a call")));
}

#[test]
fn each_factor_of_the_field_of_view_is_named() {
    let mut stage = Stage::third_person();
    let mut volume = CameraVolume::default();
    *volume.tuning.change.set_fov = true;
    stage.scripted(Node::NONE, v(0.0, 2.0, 0.0), volume);
    *stage.orbit().tuning.aim.fov_factor = 0.5;
    stage.orbit().set_aiming(true);
    stage.play(3.0, 60.0, |stage, _| stage.shake().scale_fov(1.2));
    let expected =
        "49.5° = the camera's 75.0° × 1.10 for volumes × 0.50 for aiming × 1.20 for scale_fov";
    assert_says(&mut stage, expected);
}

#[test]
fn in_random_play_the_factors_give_the_real_field_of_view_and_asking_changes_nothing() {
    for seed in seeds(6) {
        let play = |asks: bool| {
            let (mut stage, mut random) = (Stage::directed(), StdRng::seed_from_u64(seed));
            let (rigs, cutscene) = ([stage.rig, stage.head], stage.cutscene());
            stage.gun = stage.scripted(stage.head, Vec3::zeros(), GunKickback::default());
            stage.add(Block::wall_behind(-2.0));
            stage.cameras().set_overlay(asks);
            let act = |stage: &mut Stage, _| match random.gen_range(0..200) {
                0..3 => stage.director().blend_to(rigs[random.gen_range(0..2)]),
                3..6 => stage.orbit().set_aiming(random.gen()),
                6..9 => stage.gun().set_aiming(random.gen()),
                9..12 => stage.shake().punch_fov(0.2),
                12..14 => stage.shake().add_trauma(0.6),
                14 => stage.sequence(cutscene).play(),
                15..17 => stage.sequence(cutscene).skip(),
                17 => stage.cameras().set_paused(true),
                18..30 => stage.cameras().set_paused(false),
                _ => stage.mouse(random.gen_range(-30.0..30.0), 0.0),
            };
            stage.record(10.0, act, |stage| {
                if asks {
                    near!(stage.why().lens.unwrap().shown(), stage.fov(), 0.03, "{}", stage.why());
                }
                (stage.eye(), stage.view(), stage.fov())
            })
        };
        assert!(play(true) == play(false), "seed {seed}");
    }
}
