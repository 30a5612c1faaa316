//! A script works wherever it is put: the same play gives the same picture as the manual's tree.

use crate::extras::fading::{mesh, red};
use crate::stage::{
    angle_between, camera, geometry::Block, v, yawed, Node, Quat, Stage, Vec3, DT, GUN_REST,
};
use crate::{largest, near};
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox::script::ScriptTrait;
use fyrox_camera_rig::{tuning::RecoilStep, *};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Orbit,
    FirstPerson,
    TopDown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum RigAt {
    AboveCamera,
    OnCamera,
    BelowCamera,
    OnBody,
    OnTopOfPrefab,
    BesideCamera,
    ElsewhereWithLinks,
    OnImportedNode,
    UnderDirector,
    UnderBareDirector,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum ShakeAt {
    AboveCamera,
    OnCamera,
    BelowCamera,
    AboveRig,
    OnRig,
    BelowRig,
    OnBody,
    Elsewhere,
    Nowhere,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum GunAt {
    OnModel,
    BelowModel,
    OnCamera,
    OnBody,
    ElsewhereWithLink,
}

const HEAD: Vec3 = v(0.0, 1.7, 0.0);
const START: Vec3 = v(40.0, 0.0, 15.0);

impl Stage {
    fn add_script(&mut self, node: Node, script: impl ScriptTrait) {
        self.graph_mut()[node].add_script(script);
    }

    /// A new parent for a node, at the node's place.
    fn insert_above(&mut self, node: Node) -> Node {
        let (position, rotation) = self.local(node);
        let parent = self.pivot(self.graph()[node].parent(), position);
        self.graph_mut()[parent].set_rotation(rotation);
        self.link(node, parent);
        self.put(node, Vec3::zeros());
        self.graph_mut()[node].set_rotation(Quat::identity());
        parent
    }

    fn add_rig(&mut self, kind: Kind, node: Node, target: Node, camera: Node) {
        self.rig = node;
        match kind {
            Kind::Orbit => {
                let mut orbit = OrbitCamera::following(target);
                *orbit.camera = camera;
                self.add_script(node, orbit);
            }
            Kind::FirstPerson => {
                let mut look = FirstPersonLook::default();
                *look.body = target;
                *look.camera = camera;
                self.add_script(node, look);
            }
            Kind::TopDown => {
                let mut framing = FramingCamera::following(target);
                *framing.camera = camera;
                self.add_script(node, framing);
            }
        }
    }
}

/// A player who carries a camera with a rifle, in a room, with the three scripts at their defaults.
/// The stage's `gun` is the rifle's model.
fn game(kind: Kind, rig_at: RigAt, shake_at: ShakeAt, gun_at: GunAt) -> Stage {
    let mut stage = Stage::empty();
    stage.add(Block::between([30.0, 0.0, 11.0], [50.0, 3.0, 12.0]));
    stage.player = stage.person(RigidBodyType::KinematicPositionBased, START);
    stage.camera = stage.attach(stage.player, camera());
    let (player, own_camera, none) = (stage.player, stage.camera, Node::NONE);
    stage.put(own_camera, HEAD);
    if kind == Kind::TopDown {
        stage.graph_mut()[own_camera].set_rotation(Quat::from_scaled_axis(Vec3::x()));
    }
    stage.gun = mesh(&mut stage, own_camera, GUN_REST, v(0.05, 0.1, 0.6), &red());

    let node = match rig_at {
        RigAt::AboveCamera | RigAt::UnderDirector | RigAt::UnderBareDirector => {
            stage.insert_above(own_camera)
        }
        RigAt::OnCamera => own_camera,
        RigAt::BelowCamera => stage.pivot(own_camera, Vec3::zeros()),
        RigAt::OnBody => player,
        RigAt::OnTopOfPrefab => {
            let top = stage.pivot(none, Vec3::zeros());
            stage.link(player, top);
            top
        }
        RigAt::BesideCamera => stage.pivot(player, Vec3::zeros()),
        RigAt::ElsewhereWithLinks => stage.pivot(none, v(-7.0, 3.0, 2.0)),
        RigAt::OnImportedNode => {
            let node = stage.insert_above(own_camera);
            let before = Quat::from_scaled_axis(Vec3::x() * -90f32.to_radians());
            let rotation = before.inverse() * stage.local(node).1 * yawed(30.0);
            let transform = stage.graph_mut()[node].local_transform_mut();
            transform
                .set_pre_rotation(before)
                .set_post_rotation(yawed(30.0))
                .set_rotation(rotation);
            node
        }
    };
    let has_links = rig_at == RigAt::ElsewhereWithLinks;
    let (target, link) = if has_links { (player, own_camera) } else { (none, none) };
    stage.add_rig(kind, node, target, link);
    if matches!(rig_at, RigAt::UnderDirector | RigAt::UnderBareDirector) {
        stage.director = stage.scripted(none, Vec3::zeros(), CameraDirector::default());
    }
    if rig_at == RigAt::UnderDirector {
        stage.camera = stage.attach(stage.director, camera());
    }

    let shake = match shake_at {
        ShakeAt::AboveCamera => stage.insert_above(own_camera),
        ShakeAt::OnCamera => own_camera,
        ShakeAt::BelowCamera => stage.pivot(own_camera, Vec3::zeros()),
        ShakeAt::AboveRig => {
            let above = stage.pivot(stage.graph()[node].parent(), Vec3::zeros());
            stage.link(node, above);
            above
        }
        ShakeAt::OnRig => node,
        ShakeAt::BelowRig => stage.pivot(node, Vec3::zeros()),
        ShakeAt::OnBody => player,
        ShakeAt::Elsewhere => stage.pivot(none, v(3.0, 0.0, 0.0)),
        ShakeAt::Nowhere => none,
    };
    if shake.is_some() {
        stage.add_script(shake, CameraShake::default());
    }

    let mut gun = GunKickback::default();
    *gun.tuning.recoil.pattern = vec![RecoilStep::new(0.5, -2.0)];
    if matches!(gun_at, GunAt::BelowModel | GunAt::ElsewhereWithLink) {
        *gun.model = stage.gun;
    }
    let holder = match gun_at {
        GunAt::OnModel => stage.gun,
        GunAt::BelowModel => stage.pivot(stage.gun, Vec3::zeros()),
        GunAt::OnCamera => own_camera,
        GunAt::OnBody => player,
        GunAt::ElsewhereWithLink => stage.pivot(none, Vec3::zeros()),
    };
    stage.add_script(holder, gun);
    stage
}

/// What one tick draws: the view, and the rifle in it.
#[derive(Clone, Copy, Debug)]
struct Picture {
    eye: Vec3,
    view: Quat,
    fov: f32,
    rifle: Vec3,
}

/// The player walks by a wall, turns, aims, fires, is hurt and is near a blast.
fn play(stage: &mut Stage) -> Vec<Picture> {
    let act = |stage: &mut Stage, time: f32| {
        stage.walk_to(START + v(2.0, 0.0, -1.0) * time);
        let tick = (time / DT).round() as u32;
        let mut view = view(stage.graph_mut(), 0).expect("the player has no view");
        if let Some(mut look) = view.look() {
            look.add_look(0.6, 0.1);
        }
        match tick {
            10 | 16 => view.fire(),
            25 => view.add_trauma(0.7),
            35 => view.set_aiming(true),
            50 => Impulse::new(START + v(4.0, 0.0, 0.0), 0.9, 30.0).apply(stage.graph_mut()),
            _ => {}
        }
    };
    stage.record(1.2, act, |stage| {
        let (eye, view) = (stage.eye(), stage.view());
        Picture {
            eye,
            view,
            fov: stage.fov(),
            rifle: view.inverse() * (stage.position(stage.gun) - eye),
        }
    })
}

/// How far two plays get apart: the eye and the rifle in metres, and the view and the lens in degrees.
fn differences(a: &[Picture], b: &[Picture]) -> [f32; 4] {
    let most = |of: fn(&Picture, &Picture) -> f32| largest(a.iter().zip(b).map(|(a, b)| of(a, b)));
    [
        most(|a, b| (a.eye - b.eye).norm()),
        most(|a, b| (a.rifle - b.rifle).norm()),
        most(|a, b| angle_between(a.view, b.view)),
        most(|a, b| (a.fov - b.fov).abs()),
    ]
}

const KINDS: [Kind; 3] = [Kind::Orbit, Kind::FirstPerson, Kind::TopDown];
const RIG_PLACES: [RigAt; 10] = {
    use RigAt::*;
    [
        AboveCamera,
        OnCamera,
        BelowCamera,
        OnBody,
        OnTopOfPrefab,
        BesideCamera,
        ElsewhereWithLinks,
        OnImportedNode,
        UnderDirector,
        UnderBareDirector,
    ]
};
const SHAKE_PLACES: [ShakeAt; 9] = {
    use ShakeAt::*;
    [AboveCamera, OnCamera, BelowCamera, AboveRig, OnRig, BelowRig, OnBody, Elsewhere, Nowhere]
};
const GUN_PLACES: [GunAt; 5] =
    [GunAt::OnModel, GunAt::BelowModel, GunAt::OnCamera, GunAt::OnBody, GunAt::ElsewhereWithLink];

#[test]
fn every_place_for_a_rig_a_shake_and_a_gun_gives_the_picture_of_the_manuals_tree() {
    let mut wrong = Vec::new();
    for kind in KINDS {
        let expected =
            play(&mut game(kind, RigAt::AboveCamera, ShakeAt::AboveCamera, GunAt::OnModel));
        let turns = expected.windows(2).map(|it| angle_between(it[0].view, it[1].view));
        assert!(largest(turns) > 1.0, "{kind:?} didn't shake");
        assert!(
            largest(expected.iter().map(|it| GUN_REST.z - it.rifle.z)) > 0.03,
            "nothing kicked"
        );
        for rig_at in RIG_PLACES {
            for (shake_at, gun_at) in
                SHAKE_PLACES.into_iter().flat_map(|it| GUN_PLACES.map(|gun| (it, gun)))
            {
                let mut stage = game(kind, rig_at, shake_at, gun_at);
                let [eye, mut rifle, view, fov] = differences(&play(&mut stage), &expected);
                // A director's own shake doesn't move a gun that hangs from a rig's camera.
                let is_directors = matches!(shake_at, ShakeAt::Elsewhere | ShakeAt::Nowhere);
                if rig_at == RigAt::UnderDirector && is_directors {
                    rifle = 0.0;
                }
                let is_upright = stage.local(stage.player)
                    == (START + v(2.0, 0.0, -1.0) * (72.0 * DT), Quat::identity());
                // The rifle hangs from the camera, which suits first person and is pointed out for an orbit.
                let mut problems = tooling::problems(stage.graph());
                problems.retain(|(_, words)| !words.contains("an orbit's camera"));
                if eye.max(rifle) > 5e-3
                    || view.max(fov) > 0.05
                    || !is_upright
                    || !problems.is_empty()
                {
                    wrong.push(format!("{kind:?} {rig_at:?} {shake_at:?} {gun_at:?}: {eye} {rifle} {view} {fov} {is_upright} {problems:?}"));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{} differ:\n{}", wrong.len(), wrong.join("\n"));
}

#[test]
fn in_every_place_a_game_goes_on_after_a_pause_a_save_or_a_copy_and_gets_its_camera_back() {
    for (kind, rig_at) in KINDS.into_iter().flat_map(|kind| RIG_PLACES.map(|place| (kind, place))) {
        let mut stage = game(kind, rig_at, ShakeAt::OnRig, GunAt::OnModel);
        let authored = stage.local(stage.camera);
        play(&mut stage);
        stage.wait(6.0);
        let (eye, turned) = (stage.eye(), stage.view());
        let assert_is_same = |stage: &Stage, when: &str| {
            near!((stage.eye() - eye).norm(), 0.0, 0.02, "{kind:?} {rig_at:?} {when}");
            near!(angle_between(stage.view(), turned), 0.0, 0.1, "{kind:?} {rig_at:?} {when}");
        };
        stage.cameras().set_paused(true);
        stage.wait(0.1);
        assert_is_same(&stage, "paused");
        stage.cameras().set_paused(false);

        let mut level = Stage::empty();
        level.camera = level.instantiate(&stage)(stage.camera);
        level.tick(DT);
        assert_is_same(&level, "copied");
        if kind != Kind::TopDown {
            stage.reload();
            stage.tick(DT);
            assert_is_same(&stage, "loaded");
        }

        let rig = stage.rig;
        stage.graph_mut()[rig].remove_all_scripts();
        stage.wait(0.1);
        if !matches!(rig_at, RigAt::OnCamera) {
            assert_eq!(stage.local(stage.camera), authored, "{kind:?} {rig_at:?}");
        }
    }
}

#[test]
fn in_every_place_each_frame_moves_evenly() {
    use crate::stage::display::{moves, Evenness};
    for (kind, rig_at) in KINDS.into_iter().flat_map(|kind| RIG_PLACES.map(|place| (kind, place))) {
        let mut display = game(kind, rig_at, ShakeAt::OnRig, GunAt::OnModel).on_display(144.0);
        let walk = |stage: &mut Stage, time: f32| stage.walk_to(START + v(0.0, 0.0, 4.0 * time));
        let mouse = if kind == Kind::TopDown { [0.0; 2] } else { [300.0, 0.0] };
        let game = |stage: &mut Stage, time: f32| {
            walk(stage, if kind == Kind::TopDown { time } else { time.min(2.0) })
        };
        display.play(5.0, mouse, game);
        let frames = display.play(0.5, mouse, game);
        let evenness = Evenness::of(&moves(frames.iter().map(|it| it.eye + it.forward() * 20.0)));
        assert!(evenness.error < 0.02, "{kind:?} {rig_at:?}: {evenness:?}");
    }
}

#[test]
fn a_shake_far_above_its_camera_turns_the_view_about_the_eye() {
    let mut stage = Stage::empty();
    stage.shake = stage.scripted(Node::NONE, Vec3::zeros(), CameraShake::default());
    stage.camera = stage.attach(stage.shake, camera());
    stage.put(stage.camera, START);
    stage.shake().kick_by(5.0);
    let seen = stage.record(0.3, |_, _| {}, |stage| (stage.eye(), stage.view()));
    assert!(largest(seen.iter().map(|it| angle_between(it.1, Quat::identity()))) > 1.0);
    near!(largest(seen.iter().map(|it| (it.0 - START).norm())), 0.0, 1e-4);
}

#[test]
fn a_first_person_look_on_a_falling_body_leaves_it_upright_and_finds_its_head() {
    let mut stage = Stage::empty();
    stage.player = stage.person(RigidBodyType::Dynamic, START);
    stage.camera = stage.attach(Node::NONE, camera());
    stage.add_script(stage.player, FirstPersonLook::default());
    stage.mouse(-900.0, 300.0);
    stage.wait(0.3);
    near!(angle_between(stage.local(stage.player).1, Quat::identity()), 0.0, 1e-3);
    near!((stage.forward() - v(0.75f32.sqrt(), -0.5, 0.0)).norm(), 0.0, 1e-3);
    near!((stage.eye() - stage.position(stage.player) - v(0.0, 1.575, 0.0)).norm(), 0.0, 1e-3);
}

#[test]
fn an_orbit_on_the_players_model_leaves_the_model_where_it_is() {
    let mut stage = Stage::empty();
    stage.player = stage.person(RigidBodyType::KinematicPositionBased, START);
    stage.camera = stage.attach(Node::NONE, camera());
    let (player, material) = (stage.player, red());
    let model = mesh(&mut stage, player, Vec3::y(), Vec3::repeat(1.0), &material);
    stage.add_script(model, OrbitCamera::default());
    stage.wait(0.1);
    assert_eq!(stage.local(model), (Vec3::y(), Quat::identity()));
    near!((stage.eye() - START).xz().norm(), 5.0, 0.1);
}

#[test]
fn a_director_on_the_player_shows_rigs_that_hang_below_it() {
    let mut stage = Stage::directed();
    stage.remove(stage.director);
    stage.camera = stage.attach(stage.player, camera());
    stage.director = stage.player;
    stage.add_script(stage.player, CameraDirector::default());
    let head = stage.head;
    stage.director().cut_to(head);
    stage.play(0.5, 60.0, |stage, time| stage.walk_to(Vec3::x() * time));
    near!((stage.eye() - v(0.5, 1.6, 0.0)).norm(), 0.0, 1e-4);
}

#[test]
fn a_director_that_borrows_a_heads_camera_leaves_the_gun_at_the_head() {
    let mut stage = Stage::first_person();
    stage.rig = stage.scripted(Node::NONE, Vec3::zeros(), OrbitCamera::following(stage.player));
    stage.director = stage.scripted(Node::NONE, Vec3::zeros(), CameraDirector::default());
    let orbit = stage.rig;
    stage.director().blend_to(orbit);
    let mut display = stage.on_display(144.0);
    display.wait(1.0);
    for _ in 0..20 {
        let drawn = display.frame([900.0, 0.0], |_, _| {});
        near!(drawn.eye.xz().norm(), 5.0, 0.1);
        near!((display.stage.position(display.stage.gun) - HEAD - GUN_REST).norm(), 0.0, 1e-3);
    }
}

#[test]
fn a_copy_of_a_directed_player_that_is_moved_at_once_starts_by_its_own_player() {
    let mut stage = Stage::directed();
    let top = stage.pivot(Node::NONE, Vec3::zeros());
    for node in [stage.player, stage.rig, stage.director] {
        stage.link(node, top);
    }
    stage.wait(0.5);
    let eye = stage.eye();
    let copy = stage.copy(top);
    stage.put(copy, v(50.0, 0.0, 0.0));
    let [body, rig, director] = stage.graph()[copy].children().try_into().unwrap();
    let head = *stage.graph()[body].children().last().unwrap();
    *stage.script::<OrbitCamera>(rig).player = 1;
    *stage.script::<FirstPersonLook>(head).player = 1;
    *stage.script::<CameraDirector>(director).player = 1;
    stage.tick(DT);
    near!((stage.position(director) - eye - v(50.0, 0.0, 0.0)).norm(), 0.0, 1e-3);
    near!((stage.eye() - eye).norm(), 0.0, 1e-3);
}

#[test]
fn a_gun_in_a_hand_finds_its_players_rig_and_an_enemys_does_not() {
    for mut stage in [Stage::third_person(), Stage::directed()] {
        let enemy = stage.person(RigidBodyType::KinematicPositionBased, v(9.0, 0.0, 0.0));
        for (holder, is_felt) in [(enemy, false), (stage.player, true)] {
            let hand = stage.pivot(holder, v(-0.3, 1.2, 0.3));
            stage.gun = stage.scripted(hand, Vec3::zeros(), GunKickback::default());
            stage.wait(0.1);
            stage.gun().set_aiming(true);
            stage.gun().fire();
            let turns = stage.record(
                0.5,
                |_, _| {},
                |it| angle_between(it.local(it.shake).1, Quat::identity()),
            );
            assert_eq!(largest(turns) > 0.3, is_felt);
            near!(stage.fov(), if is_felt { 75.0 * 0.75 } else { 75.0 }, 0.01);
        }
    }
}

#[test]
fn a_model_that_was_turned_to_face_forward_kicks_back_and_keeps_its_whole_length_out_of_walls() {
    let turns = [
        yawed(0.0),
        yawed(180.0),
        yawed(90.0),
        Quat::from_scaled_axis(Vec3::x() * -90f32.to_radians()),
    ];
    for (turn, is_in_view) in turns.into_iter().flat_map(|turn| [(turn, true), (turn, false)]) {
        let mut stage = Stage::first_person();
        stage.remove(stage.gun);
        let holder = if is_in_view { stage.camera } else { stage.player };
        stage.gun = stage.scripted(holder, GUN_REST, GunKickback::default());
        let gun = stage.gun;
        stage.graph_mut()[gun].set_rotation(turn);
        let size = (turn.inverse() * v(0.05, 0.1, 0.8)).abs();
        mesh(&mut stage, gun, turn.inverse() * v(0.0, 0.0, 0.4), size, &red());
        stage.wait(0.1);
        let muzzle = stage.gun().muzzle_position().unwrap();
        near!((muzzle - stage.position(gun) - v(0.0, 0.0, 0.8)).norm(), 0.0, 1e-3, "{turn}");
        stage.gun().fire();
        stage.wait(0.04);
        assert!(stage.local(gun).0.z < GUN_REST.z - 0.02, "{turn}");
        let barrel = stage.local(gun).1 * turn.inverse() * Vec3::z();
        assert!(barrel.y > 0.01, "the muzzle didn't rise: {barrel}");
        if is_in_view {
            stage.add(Block::between([-2.0, 0.0, 0.8], [2.0, 3.0, 1.0]));
            stage.wait(1.0);
            near!(stage.position(gun).z + 0.8, 0.76, 0.01, "{turn}");
        }
    }
}

#[test]
fn a_shake_on_a_prop_shakes_that_and_not_the_view() {
    let mut stage = Stage::first_person();
    let lamp = mesh(&mut stage, Node::NONE, START, Vec3::repeat(0.3), &red());
    stage.add_script(lamp, CameraShake::default());
    stage.wait(0.1);
    stage.script::<CameraShake>(lamp).kick();
    stage.wait(0.05);
    assert!(angle_between(stage.local(lamp).1, Quat::identity()) > 0.3);
    assert_eq!(stage.view(), Quat::identity());
}
