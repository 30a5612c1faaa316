use crate::stage::{angle_between, display::*, geometry::Block, v, Node, Stage, Vec3, DT};
use crate::{jerk, largest, near};
use fyrox_camera_rig::{tuning::SequenceShot, *};

const PLACES: [Vec3; 2] = [v(8.0, 4.0, -6.0), v(-6.0, 5.0, 9.0)];

impl Stage {
    /// Two shots, each with a second of blend and a second of hold. The second has a view of 30°.
    pub fn cutscene(&mut self) -> Node {
        let shots = PLACES.map(|place| self.shot(place));
        let tuning = &mut self.script::<FixedShot>(shots[1]).tuning;
        (*tuning.own_fov, *tuning.fov) = (true, 30.0);
        let mut sequence = CameraSequence::default();
        *sequence.shots = shots.map(|rig| SequenceShot::new(rig, 1.0, 1.0)).to_vec();
        self.scripted(Node::NONE, Vec3::zeros(), sequence)
    }

    pub fn sequence(&mut self, node: Node) -> &mut CameraSequence {
        self.script(node)
    }

    fn sequence_events(&mut self) -> Vec<&'static str> {
        self.gameplay().cutscenes.drain(..).map(|(_, words)| words).collect()
    }
}

fn on_the_camera_itself() -> Stage {
    let mut stage = Stage::framed(20.0, 40.0);
    let (rig, camera, framing) = (stage.rig, stage.camera, stage.framing().clone());
    stage.link(camera, stage.graph().get_root());
    stage.remove(rig);
    stage.graph_mut()[camera].add_script(framing);
    stage
}

#[test]
fn over_any_rig_it_shows_each_shot_tells_of_itself_and_gives_the_view_back() {
    let stages = [Stage::third_person, Stage::first_person, Stage::directed, on_the_camera_itself];
    for (index, stage) in stages.into_iter().enumerate() {
        let mut stage = stage();
        let cutscene = stage.cutscene();
        stage.sequence_events();
        let read = |stage: &mut Stage| (stage.eye(), stage.fov());
        let mut seen = stage.record(0.2, |_, _| {}, read);
        let (eye, view) = (stage.eye(), stage.view());
        stage.send(cutscene, SequenceMessage::Play);
        seen.extend(stage.record(4.9, |stage, _| stage.mouse(9.0, 3.0), read));
        assert_eq!((stage.sequence_events(), stage.showing().len()), (vec!["started"], 1));
        seen.extend(stage.record(0.5, |_, _| {}, read));
        assert_eq!(
            (stage.sequence_events(), stage.sequence(cutscene).duration()),
            (vec!["ended"], 5.0)
        );
        let path: Vec<Vec3> = seen.iter().map(|it| it.0).collect();
        assert!(jerk(&path) < 0.08, "a jump of {} on stage {index}", jerk(&path));
        near!((path[102] - PLACES[0]).norm(), 0.0, 1e-3);
        near!((path[222] - PLACES[1]).norm(), 0.0, 1e-3);
        near!(seen[222].1, 30.0, 1e-3);
        near!((stage.eye() - eye).norm(), 0.0, 1e-3, "on stage {index}");
        near!(angle_between(stage.view(), view), 0.0, 1e-3, "on stage {index}");
        near!(stage.fov(), 75.0, 1e-3);
    }
}

#[test]
fn however_it_is_stopped_the_view_and_the_look_come_back() {
    let stops: [fn(&mut Stage, Node); 4] = [
        |stage, cutscene| stage.sequence(cutscene).skip(),
        |stage, cutscene| stage.enable(cutscene, false),
        |stage, cutscene| stage.remove(cutscene),
        |stage, cutscene| stage.graph_mut()[cutscene].remove_all_scripts(),
    ];
    for stop in stops {
        let mut stage = Stage::third_person();
        let cutscene = stage.cutscene();
        stage.sequence_events();
        stage.wait(0.1);
        let eye = stage.eye();
        stage.sequence(cutscene).play();
        stage.wait(2.7);
        stop(&mut stage, cutscene);
        stage.wait(0.05);
        assert_eq!(stage.sequence_events(), ["started", "cut short"]);
        near!((stage.eye() - eye).norm(), 0.0, 1e-3);
        near!((stage.fov() - 75.0).abs(), 0.0, 1e-3);
        stage.mouse(100.0, 0.0);
        stage.wait(0.5);
        near!(stage.orbit().yaw(), -10.0, 1e-3);
    }
}

#[test]
fn a_zone_starts_it_once_or_each_time_in_3d_and_in_2d() {
    for (is_2d, once) in [(false, true), (false, false), (true, true)] {
        let mut stage = if is_2d { Stage::two_d() } else { Stage::third_person() };
        let (cutscene, centre) = (stage.cutscene(), v(5.0, 0.0, 0.0));
        let zone = match is_2d {
            true => stage.body_2d(
                fyrox::scene::rigidbody::RigidBodyType::Static,
                centre,
                [4.0; 2],
                true,
            ),
            false => stage.sensor(Block::new(centre, Vec3::repeat(4.0))),
        };
        let sequence = stage.sequence(cutscene);
        (*sequence.zone, *sequence.tuning.once) = (zone, once);
        stage.sequence_events();
        for (x, starts) in [(0.0, false), (5.0, true), (0.0, false), (5.0, !once)] {
            stage.walk_to(v(x, 0.0, 0.0));
            stage.wait(6.0);
            assert_eq!(stage.sequence_events().len(), 2 * usize::from(starts));
        }
    }
}

#[test]
fn its_picture_depends_only_on_its_time_whether_played_sought_paused_or_loaded() {
    let start = || {
        let mut stage = Stage::third_person();
        let (cutscene, rail) =
            (stage.cutscene(), stage.rail(&[PLACES[1], v(9.0, 5.0, 12.0)], false));
        let second = stage.sequence(cutscene).shots[1].rig;
        *stage.script::<FixedShot>(second).rail = rail;
        *stage.sequence(cutscene).tuning.autoplay = true;
        (stage, cutscene)
    };
    let detours: [fn(&mut Stage, Node); 4] = [
        |stage, _| stage.reload(),
        |stage, cutscene| _ = stage.copy(cutscene),
        |stage, _| {
            stage.cameras().set_paused(true);
            stage.wait(1.0);
            stage.cameras().set_paused(false);
        },
        |stage, cutscene| {
            stage.wait(2.0);
            stage.sequence(cutscene).seek(2.4);
        },
    ];
    let rest =
        |stage: &mut Stage| stage.record(3.0, |_, _| {}, |stage| stage.eye().push(stage.fov()));
    let mut straight = start().0;
    straight.wait(2.4);
    let straight = rest(&mut straight);
    for (index, detour) in detours.into_iter().enumerate() {
        let (mut stage, cutscene) = start();
        stage.wait(2.4);
        detour(&mut stage, cutscene);
        let apart = largest(rest(&mut stage).iter().zip(&straight).map(|(a, b)| (a - b).norm()));
        near!(apart, 0.0, 2e-3, "after detour {index}");
    }
}

#[test]
fn a_second_waits_for_the_first_and_a_shot_that_is_gone_shows_the_game() {
    let mut stage = Stage::third_person();
    let [first, second] = [(); 2].map(|_| stage.cutscene());
    stage.sequence_events();
    stage.wait(0.1);
    let eye = stage.eye();
    [first, second].into_iter().for_each(|it| stage.sequence(it).play());
    let gone = stage.sequence(second).shots[0].rig;
    stage.remove(gone);
    stage.wait(6.6);
    assert_eq!(
        stage.gameplay().cutscenes,
        [(first, "started"), (first, "ended"), (second, "started")]
    );
    near!((stage.eye() - eye).norm(), 0.0, 1e-3);
}

#[test]
fn its_blends_never_pass_through_a_wall() {
    for avoids in [true, false] {
        let mut stage = Stage::third_person();
        stage.add(Block::between([4.0, -20.0, -60.0], [4.5, 40.0, 60.0]));
        let cutscene = stage.cutscene();
        let tuning = &mut stage.sequence(cutscene).tuning;
        (*tuning.autoplay, *tuning.avoid_walls) = (true, avoids);
        assert_eq!(stage.record(5.5, |_, _| {}, Stage::is_clear).contains(&false), !avoids);
    }
}

#[test]
fn with_smooth_frames_its_rides_are_even_and_its_cuts_are_clean() {
    let mut stage = Stage::third_person();
    let (cutscene, rail) = (stage.cutscene(), stage.rail(&[PLACES[1], v(9.0, 5.0, 12.0)], false));
    let sequence = stage.sequence(cutscene);
    sequence.shots.iter_mut().for_each(|shot| shot.blend = 0.0);
    *sequence.tuning.return_time = 0.0;
    let second = sequence.shots[1].rig;
    *stage.script::<FixedShot>(second).rail = rail;
    let mut display = stage.on_display(144.0);
    display.wait(0.2);
    display.stage.sequence(cutscene).play();
    let steps = moves(display.play(2.3, [0.0; 2], |_, _| {}).iter().map(|it| it.eye));
    assert_eq!(steps.iter().filter(|step| **step > 4.0 * DT).count(), 3, "{steps:?}");
    let evenness = Evenness::of(&steps[170..270]);
    assert!(evenness.still == 0.0 && evenness.error < 0.01, "{evenness:?}");
}

#[test]
fn scrubbed_while_no_time_passes_a_riding_shot_keeps_its_eye_on_its_target() {
    for composes in [false, true] {
        let (mut stage, mut shot) = (Stage::third_person(), FixedShot::default());
        *shot.rail = stage.rail(&[v(-10.0, 3.0, -4.0), v(10.0, 3.0, -4.0)], false);
        (*shot.target, *shot.tuning.composes) = (stage.player, composes);
        let (shot, cutscene) = (stage.scripted(Node::NONE, Vec3::zeros(), shot), stage.cutscene());
        *stage.sequence(cutscene).shots = vec![SequenceShot::new(shot, 0.0, 10.0)];
        stage.wait(0.1);
        for time in [0.0, 1.0, 2.0, 4.0, 6.0, 5.0] {
            stage.sequence(cutscene).seek(time);
            stage.tick(0.0);
            near!(stage.eye().x, 2.0 * time - 10.0, 1e-2);
            near!(stage.forward().angle(&(v(0.0, 0.9, 0.0) - stage.eye())), 0.0, 2e-3);
        }
    }
}
