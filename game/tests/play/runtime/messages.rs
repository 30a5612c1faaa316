//! Every message does what its method does, and that is something.

use crate::stage::{v, yawed, Node, Quat, Stage, Vec3, DT, GUN_REST};
use fyrox::script::ScriptMessagePayload;
use fyrox_camera_rig::tuning::{RecoilSettings, RecoilStep};
use fyrox_camera_rig::*;

/// A busy scene, and a second node in it, which is a shot, an enemy and a source of impulses.
fn scene() -> (Stage, Node) {
    let mut stage = Stage::directed();
    stage.gun = stage.scripted(stage.camera, GUN_REST, GunKickback::default());
    let (other, mut source) = (stage.shot(v(3.0, 1.0, 4.0)), ImpulseSource::default());
    *source.tuning.autoplay = false;
    stage.graph_mut()[other].add_script(source);
    stage.gameplay();
    stage.wait(0.1);
    (stage, other)
}

fn outcome(
    before: fn(&mut Stage, Node),
    action: impl FnOnce(&mut Stage, Node),
) -> Vec<(Vec3, Quat, f32, Vec3)> {
    let (mut stage, other) = scene();
    before(&mut stage, other);
    stage.orbit().set_angles(30.0, 0.0);
    stage.tick(DT);
    action(&mut stage, other);
    let play = |stage: &mut Stage, time: f32| {
        if time > DT {
            stage.mouse(5.0, 0.0);
        }
    };
    stage.record(0.2, play, |stage| {
        (stage.eye(), stage.view(), stage.fov(), stage.local(stage.gun).0)
    })
}

fn check_after<M: ScriptMessagePayload + Clone + std::fmt::Debug>(
    before: fn(&mut Stage, Node),
    to: Option<fn(&Stage, Node) -> Node>,
    message: impl Fn(Node) -> M,
    call: impl FnOnce(&mut Stage, Node),
) {
    let sent = outcome(before, |stage, other| match (to, message(other)) {
        (Some(to), message) => stage.send(to(stage, other), message),
        (None, message) => stage.in_tick(move |ctx| ctx.message_sender.send_global(message)),
    });
    let name = message(Node::NONE);
    assert_eq!(sent, outcome(before, call), "{name:?} differs from its method");
    assert_ne!(sent, outcome(before, |_, _| {}), "{name:?} did nothing");
}

fn check<M: ScriptMessagePayload + Clone + std::fmt::Debug>(
    to: Option<fn(&Stage, Node) -> Node>,
    message: M,
    call: impl FnOnce(&mut Stage),
) {
    check_after(|_, _| {}, to, |_| message.clone(), |stage, _| call(stage));
}

#[test]
fn look_messages_work_on_an_orbit_a_head_and_a_director() {
    let mut recoil = RecoilSettings::default();
    *recoil.pattern = vec![RecoilStep::new(1.0, -2.0)];
    type Receiver = (fn(&mut Stage, Node), fn(&Stage, Node) -> Node);
    let in_first_person: fn(&mut Stage, Node) = |stage, _| {
        (*stage.look().priority, *stage.look().tuning.rotation.half_life) = (1, 0.1);
        stage.wait(1.0);
        stage.look().set_angles(30.0, 0.0);
    };
    let receivers: [Receiver; 3] = [
        (|_, _| {}, |stage, _| stage.rig),
        (|_, _| {}, |stage, _| stage.director),
        (in_first_person, |stage, _| stage.head),
    ];
    for (before, to) in receivers {
        let check = |message: LookMessage, call: &dyn Fn(&mut LookControls)| {
            let call = |stage: &mut Stage, other| call(&mut stage.look_of(to(stage, other)));
            check_after(before, Some(to), |_| message.clone(), call);
        };
        check(LookMessage::SetAngles(10.0, 20.0), &|look| look.set_angles(10.0, 20.0));
        check(LookMessage::AddLook(10.0, 20.0), &|look| look.add_look(10.0, 20.0));
        check(LookMessage::AddMouse(10.0, 20.0), &|look| look.add_mouse(10.0, 20.0));
        check(LookMessage::SetStick(0.5, 1.0), &|look| look.set_stick(0.5, 1.0));
        check(LookMessage::AddRecoil(recoil.clone()), &|look| look.add_recoil(&recoil));
        check(LookMessage::SetCursorFree(true), &|look| look.set_cursor_free(true));
        check(LookMessage::Snap, &|look| look.snap());
    }
}

#[test]
fn orbit_messages_work() {
    let to: Option<fn(&Stage, Node) -> Node> = Some(|stage, _| stage.rig);
    let (place, turn) = (v(1.0, 2.0, -3.0), yawed(20.0));
    check(to, OrbitMessage::Zoom(2.0), |it| it.orbit().zoom(2.0));
    check(to, OrbitMessage::SetZoomDistance(7.0), |it| it.orbit().set_zoom_distance(7.0));
    check(to, OrbitMessage::Teleport(place, turn), |it| it.orbit().teleport(place, turn));
    check(to, OrbitMessage::SetAiming(true), |it| it.orbit().set_aiming(true));
    check(to, OrbitMessage::SwapShoulder, |it| it.orbit().swap_shoulder());
    check(to, OrbitMessage::SetShoulderSwapped(true), |it| it.orbit().set_shoulder_swapped(true));
    let lock_on: fn(&mut Stage, Node) = |it, other| it.orbit().lock_on(other);
    check_after(|_, _| {}, to, OrbitMessage::SetTarget, |it, other| it.orbit().set_target(other));
    check_after(|_, _| {}, to, OrbitMessage::LockOn, lock_on);
    check_after(lock_on, to, |_| OrbitMessage::ReleaseLock, |it, _| it.orbit().release_lock());
}

#[test]
fn shake_gun_and_impulse_messages_work() {
    let to: Option<fn(&Stage, Node) -> Node> = Some(|stage, _| stage.shake);
    let (shift, turn) = (v(0.1, 0.0, 0.0), yawed(5.0));
    check(to, ShakeMessage::Kick, |it| it.shake().kick());
    check(to, ShakeMessage::KickBy(3.0), |it| it.shake().kick_by(3.0));
    check(to, ShakeMessage::AddTrauma(0.7), |it| it.shake().add_trauma(0.7));
    check(to, ShakeMessage::SetSustained(true), |it| it.shake().set_sustained(true));
    check(to, ShakeMessage::AddOffset(shift, turn), |it| it.shake().add_offset(shift, turn));
    check(to, ShakeMessage::ScaleFov(0.8), |it| it.shake().scale_fov(0.8));
    check(Some(|stage, _| stage.gun), GunMessage::Fire, |it| it.gun().fire());
    check(Some(|stage, _| stage.gun), GunMessage::SetAiming(true), |it| it.gun().set_aiming(true));
    let blast = Impulse::new(Vec3::zeros(), 1.0, 30.0);
    check(None, blast, |it| blast.apply(it.graph_mut()));
    let emit = |it: &mut Stage, other| it.script::<ImpulseSource>(other).emit();
    check_after(|_, _| {}, Some(|_, other| other), |_| ImpulseMessage::Emit, emit);
}

#[test]
fn director_and_scene_messages_work() {
    let to: Option<fn(&Stage, Node) -> Node> = Some(|stage, _| stage.director);
    let cut_to: fn(&mut Stage, Node) = |it, other| it.director().cut_to(other);
    check_after(|_, _| {}, to, DirectorMessage::BlendTo, |it, other| it.director().blend_to(other));
    check_after(|_, _| {}, to, DirectorMessage::CutTo, cut_to);
    check_after(cut_to, to, |_| DirectorMessage::Release, |it, _| it.director().release());

    let mut inverted = Preferences::default();
    inverted.invert_x = true;
    check(None, SceneCamerasMessage::SetPaused(true), |it| it.cameras().set_paused(true));
    check(None, SceneCamerasMessage::SetCursorFree(true), |it| it.cameras().set_cursor_free(true));
    let preferences = SceneCamerasMessage::SetPreferences(0, inverted);
    check(None, preferences, |it| it.cameras().set_preferences(0, inverted));
    let slow = |_| SceneCamerasMessage::SetTimeScale(0.2);
    check_after(|it, _| it.gun().fire(), None, slow, |it, _| it.cameras().set_time_scale(0.2));
}
