//! Random scenes of several scripts, with random calls, beside a game's own code. After each tick,
//! what must always hold is checked.
//!
//! Each scene has a twin with the same nodes and none of our scripts.

mod calls;
mod scene;

use self::{calls::Expected, scene::RandomScene};
use crate::seeds;
use crate::stage::{angle_between, Node, Quat, Vec3, DT};
use fastrand::Rng;
use fyrox_camera_rig::*;
use std::collections::HashMap;
use std::sync::mpsc::Receiver;

const TICKS: u32 = 360;
/// In one tick. They are above what the fastest blend does, and far below a cut.
const MOST_METRES: f32 = 1.5;
/// A camera that is far from the player may move this fraction of that distance, besides the arc of
/// its turn.
const MOST_OF_DISTANCE: f32 = 0.1;
const MOST_DEGREES: f32 = 15.0;
const MOST_ZOOM: f32 = 1.2;

#[derive(Clone, Copy, Debug)]
struct View {
    eye: Vec3,
    rotation: Quat,
    /// Half its height, at a depth of one metre.
    size: f32,
}

/// Counts the blends and the sequences that are under way, by their messages.
struct Announcements {
    blends: (Receiver<BlendStarted>, Receiver<BlendEnded>),
    sequences: (Receiver<SequenceStarted>, Receiver<SequenceEnded>),
    open: HashMap<Node, i32>,
}

impl Announcements {
    fn check(&mut self) -> Result<(), String> {
        let starts = self
            .blends
            .0
            .try_iter()
            .map(|it| it.director)
            .chain(self.sequences.0.try_iter().map(|it| it.sequence));
        let ends = self
            .blends
            .1
            .try_iter()
            .map(|it| it.director)
            .chain(self.sequences.1.try_iter().map(|it| it.sequence));
        for (node, change) in starts.map(|node| (node, 1)).chain(ends.map(|node| (node, -1))) {
            *self.open.entry(node).or_default() += change;
        }
        ensure(self.open.values().all(|count| (0..=1).contains(count)), || {
            format!("starts less ends: {:?}", self.open)
        })
    }
}

fn ensure(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    holds.then_some(()).ok_or_else(fault)
}

fn check_views(
    scene: &mut RandomScene,
    expected: &Expected,
    last: &mut Vec<View>,
) -> Result<(), String> {
    let enabled =
        |node: &fyrox::scene::node::Node| node.is_camera() && node.as_camera().is_enabled();
    let cameras: Vec<Node> = scene.stage.nodes_where(enabled);
    ensure(cameras == scene.players.iter().map(|it| it.camera).collect::<Vec<_>>(), || {
        format!("the views are {cameras:?}")
    })?;
    for (index, player) in scene.players.iter().enumerate() {
        scene.stage.camera = player.camera;
        let stage = &scene.stage;
        let view =
            View { eye: stage.eye() - scene.origin, rotation: stage.view(), size: stage.size() };
        if let Some(last) = last.get(index).filter(|_| !expected.may_cut(index)) {
            let (metres, degrees) =
                ((view.eye - last.eye).norm(), angle_between(view.rotation, last.rotation));
            let zoom = (view.size / last.size).max(last.size / view.size);
            let distance = (stage.eye() - stage.position(player.body)).norm();
            let most =
                MOST_METRES.max(distance * MOST_OF_DISTANCE) + distance * degrees.to_radians();
            ensure(metres < most && degrees < MOST_DEGREES && zoom < MOST_ZOOM, || {
                format!("player {index}'s view jumps {metres:.1} m at {distance:.0} m, {degrees}° and {zoom} times")
            })?;
        }
        last.resize(last.len().max(index + 1), view);
        last[index] = view;
        if player.should_be_seen(stage) && !expected.may_be_unseen(index) {
            let place = stage.place(stage.position(player.body) + Vec3::y() * 0.9);
            ensure(place.amax() < 1.0, || format!("player {index} is at {place:?} on the screen"))?;
        }
    }
    Ok(())
}

fn play(seed: u64, history: &mut Vec<String>) -> Result<(), String> {
    let [mut scene, mut twin] =
        [true, false].map(|has_scripts| RandomScene::new(seed, has_scripts));
    let stage = &mut scene.stage;
    let mut announcements = Announcements {
        blends: (stage.listen_for(), stage.listen_for()),
        sequences: (stage.listen_for(), stage.listen_for()),
        open: HashMap::new(),
    };
    let (mut rng, mut expected, mut last) =
        (Rng::with_seed(!seed), Expected::default(), Vec::new());
    history.push(scene.description.clone());
    for tick in 0..TICKS {
        expected.begin_tick(scene.is_paused);
        if tick > 2 && rng.u8(..12) == 0 {
            let call = calls::make(&mut scene, &mut twin, &mut rng, &mut expected);
            history.extend(call.map(|call| format!("{tick} {call}")));
        }
        let [ours, theirs] = [&mut scene, &mut twin].map(|it| it.tick(tick));

        let checks =
            ensure(ours == theirs, || format!("the game reads {ours:?}, and not {theirs:?}"))
                .and_then(|()| announcements.check())
                .and_then(|()| check_views(&mut scene, &expected, &mut last));
        checks.map_err(|fault| format!("tick {tick}: {fault}"))?;
    }
    scene.remove_scripts();
    scene.stage.tick(DT);
    announcements.check()?;
    ensure(announcements.open.values().all(|count| *count == 0), || {
        "something never ended".to_owned()
    })
}

#[test]
fn random_scenes_keep_their_views_and_leave_the_game_alone() {
    let faults: Vec<String> = seeds(40)
        .filter_map(|seed| {
            let mut history = Vec::new();
            play(seed, &mut history)
                .err()
                .map(|fault| format!("seed {seed}, {fault}, after {history:?}"))
        })
        .collect();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
