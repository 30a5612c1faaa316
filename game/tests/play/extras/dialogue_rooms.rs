//! A dialogue shows its faces: in any room, beside anyone, and for speakers of any size.

use super::dialogue::{conversation, conversation_with, HEAD, STAGINGS};
use super::fading::{dropped, mesh, red};
use crate::stage::{geometry::Block, level::Colliders, v, yawed, Node, Stage, Vec3, DT};
use crate::{largest, near, seeds};
use fastrand::Rng;
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType};
use fyrox_camera_rig::{tuning::*, *};

/// The tests' own model of a character.
#[derive(Clone, Copy, Debug)]
struct Figure {
    feet: Vec3,
    height: f32,
}

impl Figure {
    fn person(x: f32, z: f32) -> Self {
        Self { feet: v(x, 0.0, z), height: 1.8 }
    }

    fn radius(self) -> f32 {
        self.height * 0.35 / 1.8
    }

    fn face(self) -> Vec3 {
        self.feet + Vec3::y() * 0.9 * self.height
    }

    fn add_to(self, stage: &mut Stage) -> Node {
        let [low, high] = [self.radius(), self.height - self.radius()].map(|it| Vec3::y() * it);
        let shape = ColliderShape::capsule(low, high, self.radius());
        stage.body(RigidBodyType::KinematicPositionBased, self.feet, shape, false)
    }

    fn hides(self, from: Vec3, to: Vec3) -> bool {
        (0..=400).any(|step| {
            let point = from.lerp(&to, step as f32 / 400.0) - self.feet;
            let nearest = point.y.clamp(self.radius(), self.height - self.radius());
            (point - Vec3::y() * nearest).norm() < self.radius()
        })
    }
}

/// What is wrong with each shot of a dialogue that is about to play. `figures` are the player, the
/// speaker, and then any bystanders.
fn faults(stage: &mut Stage, dialogue: Node, figures: &[Figure]) -> Vec<String> {
    let mut faults = Vec::new();
    stage.wait(0.1);
    stage.sequence(dialogue).play();
    for (staging, shown) in STAGINGS.into_iter().zip([&[0, 1][..], &[1], &[0]]) {
        stage.tick(DT);
        let first_eye = stage.eye();
        stage.wait(0.7);
        let eye = stage.eye();
        let mut check = |is_right: bool, what: &str| {
            if !is_right {
                faults.push(format!("{staging:?} from {:?} {what}", eye.as_slice()));
            }
        };
        check((eye - first_eye).norm() < 1e-3, "has moved");
        check(stage.is_clear(), "clips");
        for index in shown.iter().copied() {
            let face = figures[index].face();
            let mut others = (0..figures.len()).filter(|it| *it != index).map(|it| figures[it]);
            check(stage.place(face).amax() < 0.95, "has a face off the screen");
            check(!stage.geometry.cuts(eye, face), "has a face behind a wall");
            check(!others.any(|it| it.hides(eye, face)), "has a face behind someone");
            let size = (stage.place(face)
                - stage.place(face - Vec3::y() * 0.1 * figures[index].height))
            .norm();
            check(shown.len() == 2 || size > 0.02, "has a tiny face");
        }
        stage.sequence(dialogue).next_shot();
    }
    faults
}

fn eyes(stage: &mut Stage, dialogue: Node) -> [Vec3; 3] {
    stage.wait(0.1);
    stage.sequence(dialogue).play();
    STAGINGS.map(|_| {
        stage.wait(1.0);
        let eye = stage.eye();
        stage.sequence(dialogue).next_shot();
        eye
    })
}

/// A wall across the line between two speakers, at `z`.
fn doorway(z: f32, width: f32, height: f32) -> [Block; 3] {
    let [near, far, half] = [z - 0.08, z + 0.08, width / 2.0];
    [
        Block::between([-30.0, 0.0, near], [-half, 20.0, far]),
        Block::between([half, 0.0, near], [30.0, 20.0, far]),
        Block::between([-half, height, near], [half, 20.0, far]),
    ]
}

#[test]
fn a_low_ceiling_or_a_doorway_leaves_the_shots_as_they_are_in_the_open() {
    let play = |blocks: &[Block]| {
        let mut stage = Stage::third_person();
        blocks.iter().for_each(|it| _ = stage.add(*it));
        let (dialogue, _) = conversation(&mut stage, LineSide::Right);
        eyes(&mut stage, dialogue)
    };
    let open = play(&[]);
    assert_eq!(play(&Block::room(Vec3::zeros(), 20.0, 2.2)), open);
    // The two-shot would stand in the wall.
    assert_eq!(play(&doorway(1.0, 0.9, 2.1))[1..], open[1..]);
}

#[test]
fn in_a_narrow_room_and_beside_a_companion_it_keeps_to_its_side_of_the_line() {
    let speakers = [Figure::person(0.0, 0.0), Figure::person(0.0, 2.0)];
    let places = (-2..=2).flat_map(|x| (-2..=4).map(move |z| Figure::person(x as f32, z as f32)));
    for companion in
        places.filter(|it| it.feet.x != 0.0 || it.feet.z.abs() % 2.0 == 1.0 && it.feet.z != 1.0)
    {
        let mut stage = Stage::third_person();
        Block::room(v(0.0, 0.0, 1.0), 7.0, 2.4).into_iter().for_each(|it| _ = stage.add(it));
        companion.add_to(&mut stage);
        let (dialogue, _) = conversation(&mut stage, LineSide::Right);
        let all = [speakers[0], speakers[1], companion];
        assert_eq!(faults(&mut stage, dialogue, &all), [""; 0], "{companion:?}");
        stage.wait(1.5);
        assert!(eyes(&mut stage, dialogue).iter().all(|eye| eye.x < 0.0), "{companion:?}");
    }
    let mut stage = Stage::third_person();
    Block::room(v(0.0, 0.0, 1.0), 4.0, 2.4).into_iter().for_each(|it| _ = stage.add(it));
    let (dialogue, _) = conversation(&mut stage, LineSide::Right);
    assert_eq!(faults(&mut stage, dialogue, &speakers), [""; 0]);
    stage.wait(1.5);
    assert!(eyes(&mut stage, dialogue).iter().all(|eye| eye.x < 0.0));
}

#[test]
fn with_a_wall_on_its_side_it_crosses_the_line() {
    let mut stage = Stage::third_person();
    stage.add(Block::between([-3.0, 0.0, -9.0], [-0.36, 6.0, 9.0]));
    let (dialogue, _) = conversation(&mut stage, LineSide::Right);
    let [two_shot, ..] = eyes(&mut stage, dialogue);
    assert!(two_shot.x > 1.0, "{two_shot}");
}

#[test]
fn in_any_room_beside_anyone_and_at_any_size_every_shot_shows_its_faces() {
    let mut wrong = Vec::new();
    for seed in seeds(150) {
        let rng = &mut Rng::with_seed(seed);
        let mut between = |low: f32, high: f32| low + (high - low) * rng.f32();
        let mut height = || match between(0.0, 1.0) {
            0.0..0.15 => between(0.25, 1.0),
            0.15..0.3 => between(2.5, 6.0),
            _ => between(1.5, 2.0),
        };
        let [own, theirs] = [height(), height()];
        let scale = own.max(theirs) / 1.8;
        let gap = between(1.1, 3.0) * scale;
        let mut figures = vec![
            Figure { feet: Vec3::zeros(), height: own },
            Figure { feet: v(0.0, 0.0, gap), height: theirs },
        ];

        let mut stage = Stage::empty();
        stage.colliders = if seed % 3 == 0 { Colliders::Meshes } else { Colliders::Boxes };
        let width = gap + between(1.6, 6.0) * scale;
        let slack = (width - gap) / 2.0 - 0.5 * scale;
        let middle = v(between(-1.0, 1.0) * slack, 0.0, gap / 2.0 + between(-1.0, 1.0) * slack);
        let turn = yawed(if slack > scale { between(-10.0, 10.0) } else { 0.0 });
        for block in Block::room(middle, width, between(2.0, 3.2) * scale) {
            let centre = middle + turn * (block.centre - middle);
            stage.add(Block { centre, rotation: turn, ..block });
        }
        let has_doorway = seed % 4 == 0;
        if has_doorway {
            let blocks = doorway(gap / 2.0, between(0.8, 1.5) * scale, between(2.0, 2.3) * scale);
            blocks.into_iter().for_each(|it| _ = stage.add(it));
        }
        for index in 0..seed % 5 {
            let at = middle + v(between(-0.5, 0.5), 0.0, between(-0.5, 0.5)) * width;
            let figure = Figure { feet: at, height: 1.8 * scale };
            if figures.iter().any(|it| (it.feet - at).norm() < scale) || at.x.abs() < 0.6 * scale {
                continue;
            }
            if index % 2 == 0 {
                figure.add_to(&mut stage);
                figures.push(figure);
            } else {
                stage.add(Block::new(at, v(0.4, 9.0, 0.4) * scale));
            }
        }
        stage.player = figures[0].add_to(&mut stage);
        stage.rig = stage.scripted(Node::NONE, Vec3::zeros(), OrbitCamera::following(stage.player));
        stage.add_camera(stage.rig);
        stage.lens().z_near = 0.025;
        stage.screen(1280, 720);
        let speaker = figures[1].add_to(&mut stage);
        let side = if seed % 2 == 0 { LineSide::Right } else { LineSide::Left };
        let dialogue = conversation_with(&mut stage, speaker, side);
        let faults = faults(&mut stage, dialogue, &figures);
        wrong.extend(faults.into_iter().map(|it| format!("seed {seed}: {it}: {figures:?}")));
    }
    assert!(wrong.is_empty(), "{} faults:\n{}", wrong.len(), wrong.join("\n"));
}

#[test]
fn it_holds_still_for_someone_who_passes_and_moves_for_someone_who_stays() {
    for stays in [false, true] {
        let mut stage = Stage::third_person();
        let (dialogue, _) = conversation(&mut stage, LineSide::Right);
        let passer_by = Figure::person(-2.0, -6.0).add_to(&mut stage);
        stage.sequence(dialogue).play();
        stage.wait(0.5);
        let start = stage.eye();
        let end = if stays { 0.5 } else { 20.0 };
        let walk = |it: &mut Stage, time: f32| {
            it.put(passer_by, v(-2.0, 0.0, (5.0 * time - 6.0).min(end)))
        };
        let eyes = stage.record(4.0, walk, |it| it.eye());
        assert_eq!(largest(eyes.iter().map(|eye| (eye - start).norm())) > 1e-3, stays);
        assert!(!stays || !Figure::person(-2.0, end).hides(stage.eye(), HEAD));
    }
}

#[test]
fn speakers_who_walk_into_a_corridor_are_followed_and_nothing_clips() {
    let mut stage = Stage::third_person();
    for x in [-9.0, 1.4] {
        stage.add(Block::between([x, 0.0, 6.0], [x + 7.6, 4.0, 40.0]));
    }
    let (dialogue, speaker) = conversation(&mut stage, LineSide::Right);
    stage.sequence(dialogue).play();
    let walk = |stage: &mut Stage, time: f32| {
        stage.walk_to(v(0.0, 0.0, 1.5 * time));
        stage.put(speaker, v(0.0, 0.0, 2.0 + 1.5 * time));
    };
    let hidden = stage.record(10.0, walk, |it| {
        let face = it.position(speaker) + HEAD;
        assert!(it.is_clear());
        it.geometry.cuts(it.eye(), face) || it.place(face).amax() > 1.0
    });
    // The grace time is half a second, and each speaker goes in by turn.
    let spells: Vec<usize> =
        hidden.split(|it| !it).map(<[bool]>::len).filter(|it| *it > 0).collect();
    assert!(spells.len() <= 2 && spells.iter().all(|it| *it <= 31), "{spells:?}");
}

#[test]
fn a_player_who_is_filmed_from_close_by_does_not_dissolve() {
    let mut stage = Stage::third_person();
    let player = stage.player;
    let model = mesh(&mut stage, player, v(0.0, 0.9, 0.0), v(0.5, 1.8, 0.5), &red());
    let (dialogue, speaker) = conversation(&mut stage, LineSide::Right);
    stage.put(speaker, v(0.0, 0.0, 0.8));
    Block::room(v(0.0, 0.0, 0.4), 1.7, 2.2).into_iter().for_each(|it| _ = stage.add(it));
    stage.sequence(dialogue).play();
    let mut display = stage.on_display(60.1);
    for _ in STAGINGS {
        display.wait(0.5);
        assert!((display.stage.eye() - HEAD).norm() < 1.4);
        near!(dropped(&display, model), 0.0, 0.0);
        display.stage.sequence(dialogue).next_shot();
    }
}

#[test]
fn a_shot_that_nobody_sees_is_left_alone_unless_it_turns_a_prop() {
    for has_prop in [false, true] {
        let mut stage = Stage::directed();
        let (shot, player) = (stage.shot(v(5.0, 0.9, 0.0)), stage.player);
        *stage.script::<FixedShot>(shot).target = player;
        if has_prop {
            mesh(&mut stage, shot, Vec3::zeros(), Vec3::repeat(0.2), &red());
        }
        stage.wait(0.5);
        let facing = stage.local(shot).1 * Vec3::z();
        near!((facing - if has_prop { -Vec3::x() } else { Vec3::z() }).norm(), 0.0, 1e-3);
        stage.director().cut_to(shot);
        stage.tick(DT);
        near!((stage.forward() + Vec3::x()).norm(), 0.0, 1e-3);
    }
}
