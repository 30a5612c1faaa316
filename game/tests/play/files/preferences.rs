//! Each preference scales or overrides the designer's tuning, for one player.

use crate::orbit::lock_on::enemy;
use crate::stage::{geometry::Block, rolled, v, yawed, Node, Stage, Vec3, DT};
use crate::{largest, near};
use fyrox_camera_rig::*;

impl Stage {
    pub fn prefer(&mut self, change: impl FnOnce(&mut Preferences)) {
        let mut preferences = self.cameras().preferences(0);
        change(&mut preferences);
        self.cameras().set_preferences(0, preferences);
    }

    fn settled_fov(&mut self) -> f32 {
        self.wait(2.0);
        self.fov()
    }
}

#[test]
fn the_field_of_view_holds_for_each_steered_rig_and_effects_multiply_it() {
    for mut stage in [Stage::third_person(), Stage::first_person(), Stage::directed()] {
        if stage.rig.is_some() {
            let lens = &mut stage.orbit().tuning.lens;
            (*lens.own_fov, *lens.max_horizontal_fov) = (true, 110.0);
        }
        let designers = stage.settled_fov();
        stage.cameras().set_paused(true);
        stage.prefer(|it| it.fov = Some(100.0));
        stage.tick(DT);
        near!(stage.fov(), 100.0, 1e-3, "behind the menu");
        stage.cameras().set_paused(false);
        assert!(stage.why().to_string().contains("the player's preference"));
        if stage.rig.is_some() {
            let mut volume = CameraVolume::default();
            *volume.tuning.change.set_fov = true;
            let volume = stage.scripted(Node::NONE, v(0.0, 2.0, 0.0), volume);
            stage.orbit().set_aiming(true);
            near!(stage.settled_fov(), 100.0 * 1.1 * 0.8, 1e-2);
            stage.orbit().set_aiming(false);
            stage.remove(volume);
        } else {
            stage.gun().set_aiming(true);
            near!(stage.settled_fov(), 75.0, 1e-2);
            stage.gun().set_aiming(false);
        }
        for unusable in [None, Some(f32::NAN)] {
            stage.prefer(|it| it.fov = unusable);
            near!(stage.settled_fov(), designers, 1e-3);
        }
    }
}

#[test]
fn shots_and_framing_cameras_keep_their_own_field_of_view() {
    let mut stage = Stage::directed();
    stage.prefer(|it| it.fov = Some(100.0));
    for (rig, fov) in
        [(stage.head, 100.0), (stage.shot(v(3.0, 2.0, 0.0)), 75.0), (stage.rig, 100.0)]
    {
        stage.director().blend_to(rig);
        near!(stage.settled_fov(), fov, 1e-3);
    }
    let mut stage = Stage::third_person();
    stage.prefer(|it| it.fov = Some(100.0));
    let cutscene = stage.cutscene();
    stage.sequence(cutscene).play();
    for (seconds, fov) in [(1.5, 75.0), (2.0, 30.0), (3.0, 100.0)] {
        stage.wait(seconds);
        near!(stage.fov(), fov, 1e-2);
    }
    let mut stage = Stage::framed(0.0, 50.0);
    stage.prefer(|it| it.fov = Some(100.0));
    near!(stage.settled_fov(), 75.0, 1e-3);
}

#[test]
fn a_wide_view_at_a_greater_distance_still_never_clips() {
    let mut stage = Stage::third_person();
    stage.lens().z_near = 0.2;
    Block::room(Vec3::zeros(), 5.0, 3.0).into_iter().for_each(|wall| _ = stage.add(wall));
    stage.wait(0.5);
    let play = |stage: &mut Stage, time: f32| {
        stage.prefer(|it| {
            (it.fov, it.distance) = (Some(60.0 + 10.0 * time.floor()), 1.0 + time / 3.0)
        });
        stage.mouse(25.0, 0.0);
    };
    assert!(stage.record(6.0, play, Stage::is_clear).into_iter().all(|is_clear| is_clear));
}

#[test]
fn each_players_preferences_are_their_own() {
    let mut stage = Stage::third_person();
    let second = stage.copy(stage.rig);
    *stage.script::<OrbitCamera>(second).player = 1;
    let mut theirs = Preferences::default();
    (theirs.fov, theirs.distance) = (Some(50.0), 1.5);
    stage.cameras().set_preferences(1, theirs);
    assert_eq!((stage.settled_fov().round(), stage.arm()), (75.0, 5.0));
    near!(explain(stage.graph_mut(), 1).lens.unwrap().shown(), 50.0, 1e-3);
    let orbit = stage.script::<OrbitCamera>(second);
    assert_eq!((orbit.arm_length(), orbit.zoom_distance()), (7.5, 5.0));
}

#[test]
fn the_distance_scales_a_framing_camera_and_an_orthographic_view() {
    let (mut above, mut flat) = (Stage::framed(0.0, 50.0), Stage::two_d());
    let mut measure = |distance: f32| {
        for stage in [&mut above, &mut flat] {
            stage.prefer(|it| it.distance = distance);
            stage.wait(3.0);
        }
        ((above.eye() - v(0.0, 0.9, 0.0)).norm(), flat.size())
    };
    let (usual, far) = (measure(1.0), measure(1.5));
    near!(far.0 / usual.0, 1.5, 1e-3);
    near!(far.1 / usual.1, 1.5, 1e-3);
}

#[test]
fn mouse_stick_and_aiming_each_have_a_speed_and_a_direction_for_each_axis() {
    for (is_stick, is_aiming, expected) in [
        (false, false, [-4.0, -1.0]),
        (true, false, [6.0, 2.0]),
        (false, true, [-2.0, 0.25]),
        (true, true, [3.0, -0.5]),
    ] {
        for mut stage in [Stage::first_person(), Stage::third_person()] {
            stage.prefer(|it| {
                (it.mouse.sensitivity_x, it.mouse.sensitivity_y, it.mouse.invert_y) =
                    (2.0, 0.5, true);
                (it.stick.sensitivity_x, it.stick.invert_x, it.sensitivity) = (3.0, true, 2.0);
                (it.aiming.sensitivity_x, it.aiming.sensitivity_y, it.aiming.invert_y) =
                    (0.5, 0.25, true);
                it.dead_zone = Some(0.0);
            });
            let rig = if stage.rig.is_some() {
                *stage.orbit().tuning.aim.sensitivity = 1.0;
                stage.orbit().set_aiming(is_aiming);
                stage.rig
            } else {
                (*stage.gun().tuning.sights.sensitivity, *stage.gun().tuning.sights.fov_factor) =
                    (1.0, 1.0);
                stage.gun().set_aiming(is_aiming);
                stage.head
            };
            stage.wait(1.0);
            // Each would turn the view right and down by a degree.
            if is_stick {
                stage.look_of(rig).set_stick(1.0 / 18.0, -1.0 / 12.0);
            } else {
                stage.mouse(10.0, 10.0);
            }
            stage.wait(0.1);
            stage.look_of(rig).set_stick(0.0, 0.0);
            stage.wait(1.0);
            let look = stage.look_of(rig);
            near!(look.yaw(), expected[0], 1e-3, "{is_stick} {is_aiming}");
            near!(look.pitch(), expected[1], 1e-3, "{is_stick} {is_aiming}");
        }
    }
}

#[test]
fn the_dead_zone_and_aim_assist_are_the_players() {
    let turn = |tilt: f32, change: fn(&mut Preferences)| {
        let mut stage = Stage::first_person();
        *stage.look().tuning.assist.enabled = true;
        enemy(&mut stage, v(0.0, 1.2, 15.0));
        stage.prefer(change);
        stage.wait(0.5);
        stage.look().set_stick(-tilt, 0.0);
        stage.wait(0.1);
        (stage.look().yaw(), stage.look().pitch())
    };
    assert_eq!(turn(0.3, |it| it.dead_zone = Some(0.4)), (0.0, 0.0));
    let [none, usual, strong] = [
        turn(0.32, |it| it.aim_assist = 0.0),
        turn(0.32, |_| {}),
        turn(0.32, |it| it.aim_assist = 2.0),
    ];
    near!(none.0, 0.2 * 18.0, 1e-3);
    assert!(none.0 > usual.0 && usual.0 > strong.0 && strong.0 > 0.0, "{usual:?} {strong:?}");
    // The enemy's aim point is above the eye, and up is negative.
    assert!(none.1 == 0.0 && 0.0 > usual.1 && usual.1 > strong.1, "{usual:?} {strong:?}");
}

#[test]
fn without_smoothing_the_mouse_shows_at_once_and_a_call_still_eases() {
    let mut stage = Stage::third_person();
    *stage.orbit().tuning.rotation.half_life = 0.2;
    stage.prefer(|it| it.look_smoothing = false);
    stage.wait(0.1);
    stage.mouse(-100.0, 0.0);
    stage.tick(DT);
    near!(stage.orbit().yaw(), 10.0, 1e-4);
    stage.orbit().set_angles(50.0, 0.0);
    stage.wait(0.2);
    near!(stage.orbit().yaw(), 30.0, 1.0);
}

#[test]
fn without_automatic_turning_only_a_recentre_call_turns_the_view() {
    for (auto_turn, by_volume) in [(true, true), (true, false), (false, true), (false, false)] {
        let mut stage = Stage::third_person();
        stage.prefer(|it| it.auto_turn = auto_turn);
        let mut volume = CameraVolume::default();
        (*volume.tuning.change.set_heading, *volume.tuning.area.shape) =
            (by_volume, tuning::VolumeShape::Everywhere);
        stage.scripted(Node::NONE, Vec3::zeros(), volume);
        *stage.orbit().tuning.recentre.enabled = !by_volume;
        stage.orbit().set_angles(60.0, 10.0);
        stage.play(8.0, 60.0, |stage, time| stage.walk_to(v(0.0, 0.0, 4.0 * time)));
        near!(stage.orbit().yaw(), if auto_turn { 0.0 } else { 60.0 }, 1.0);
        stage.orbit().recentre();
        stage.wait(1.0);
        near!(stage.orbit().yaw(), 0.0, 1.0);
    }
}

#[test]
fn without_roll_the_horizon_stays_level_and_the_calmest_view_is_still() {
    let play = |change: fn(&mut Preferences)| {
        let mut stage = Stage::first_person();
        *stage.shake().tuning.kick.ring_frequency = 5.0;
        *stage.gun().tuning.kick.fov_punch = 0.1;
        stage.prefer(change);
        let act = |stage: &mut Stage, _| {
            stage.gun().fire();
            stage.shake().add_trauma(1.0);
            stage.shake().kick_from(Vec3::x(), 1.0);
            stage.shake().add_offset(Vec3::zeros(), rolled(12.0));
        };
        let views = stage.record(1.0, act, |it| (it.view(), it.fov()));
        let roll =
            largest(views.iter().map(|(view, _)| (view * Vec3::x()).y.abs().asin().to_degrees()));
        (
            roll,
            largest(
                views.iter().map(|(view, fov)| {
                    view.angle_to(&yawed(0.0)).to_degrees() + (fov - 75.0).abs()
                }),
            ),
        )
    };
    let (usual, level, calm) =
        (play(|_| {}), play(|it| it.roll = false), play(|it| *it = it.calmest()));
    // A yaw after a pitch tips the horizon a little, and these are some 24° in all.
    assert!(
        usual.0 > 5.0 && level.0 < 1.0 && level.1 > 2.0 && calm.1 < 1e-3,
        "{usual:?} {level:?} {calm:?}"
    );
    let mut own = Preferences::default();
    (own.fov, own.invert_y) = (Some(90.0), true);
    assert_eq!(
        (own.calmest().fov, own.calmest().invert_y, own.calmest().auto_turn),
        (Some(90.0), true, false)
    );
}

#[test]
fn a_file_is_read_as_people_type_it_and_a_slip_is_named() {
    let typed = Preferences::from_text("(fov: 90, stick: (invert_y: true), keys: (keyboard: {TurnLeft: Key(KeyJ), FreeCursor: None}))");
    let typed = typed.unwrap();
    assert!(typed.fov == Some(90.0) && typed.stick.invert_y && typed.stick.sensitivity_x == 1.0);
    assert_eq!(typed.keys.buttons(keys::CameraAction::FreeCursor).count(), 0);
    assert_eq!(Preferences::from_text(&typed.to_text()).unwrap(), typed);
    let error =
        Preferences::from_text("(keys: (keyboard: {TurnLeft: Key(J)}))").unwrap_err().to_string();
    assert!(error.contains("`J`") && error.len() < 400, "{error}");
    let error = Preferences::from_text("(keys: (keyboard: {TurnLeft: Tab}))").unwrap_err();
    assert!(error.to_string().contains("`Key(Tab)`"), "{error}");
}
