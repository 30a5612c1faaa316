//! Every path that a script saves, private state included, must keep its name.
//!
//! Saved fields are optional, so one that is renamed would load its default without an error.
//! `mid_action.rgs` is a frozen save of [`mid_action`], and `mid_action.txt` lists what it holds.
//! `panned.rgs` is one of [`panned`], and `panned.txt` lists what that adds.

use crate::stage::fields::{each_leaf, if_a};
use crate::stage::{geometry::Block, v, Node, Stage, Vec3};
use fyrox::core::visitor::{Visit, Visitor};
use fyrox::graph::SceneGraph;
use fyrox::scene::base::PropertyValue;
use fyrox_camera_rig::{tuning::*, *};
use std::collections::BTreeSet;

/// Every script, with each list and each optional value filled in.
fn mid_action() -> Stage {
    let mut stage = Stage::directed();
    let (player, rig, head, origin) = (stage.player, stage.rig, stage.head, Vec3::zeros());
    let model = stage.close_up();
    let enemy = stage.scripted(Node::NONE, v(2.0, 1.0, 8.0), LockTarget::default());
    stage.gun = stage.scripted(head, origin, GunKickback::default());
    *stage.gun().tuning.recoil.pattern = vec![RecoilStep::new(0.5, -1.0)];
    (*stage.orbit().ignored, *stage.look().ignored) = (vec![enemy], vec![enemy]);
    *stage.director().rigs = vec![rig, head];
    stage.director().blends.push(BlendRule::new(rig, head, 1.0));

    let room = stage.room(origin, Vec3::repeat(80.0));
    let mut framing = FramingCamera::following(player);
    (*framing.others, *framing.bounds) = (vec![FramedTarget::new(enemy)], vec![room]);
    *framing.tuning.lead.ahead_x = 2.0;
    framing.zoom(-2.0);
    stage.scripted(Node::NONE, origin, framing);

    let rail = stage.rail(&[v(-5.0, 3.0, -4.0), v(9.0, 3.0, -4.0)], false);
    let mut sequence = CameraSequence::default();
    for by in [RideBy::Speed, RideBy::Nearest] {
        let mut shot = FixedShot::default();
        (*shot.target, *shot.rail, *shot.tuning.ride.by) = (player, rail, by);
        shot.others.push(FramedTarget::new(enemy));
        sequence.shots.push(SequenceShot::new(stage.scripted(Node::NONE, origin, shot), 0.1, 2.0));
    }
    *sequence.zone = stage.sensor(Block::between([1.0, 0.0, -2.0], [9.0, 3.0, 2.0]));
    stage.scripted(Node::NONE, origin, sequence);

    let (mut volume, mut smooth) = (CameraVolume::default(), SmoothFrames::default());
    volume.set_weight(0.01);
    smooth.nodes.push(model);
    stage.scripted(Node::NONE, origin, volume);
    stage.scripted(Node::NONE, origin, smooth);
    stage.scripted(Node::NONE, origin, ImpulseSource::default());
    stage.scripted(Node::NONE, origin, CameraFade::default());
    stage.scripted(Node::NONE, origin, FreeCamera::default());
    stage.scripted(Node::NONE, origin, SplitScreen::default());

    stage.director().cut_to(rig);
    stage.orbit().lock_on(enemy);
    stage.orbit().set_aiming(true);
    stage.orbit().swap_shoulder();
    stage.orbit().zoom(-0.2);
    stage.gun().set_aiming(true);
    stage.shake().set_sustained(true);
    stage.play(0.8, 60.0, |stage, time| {
        stage.walk_to(v(3.0 * time, 0.0, 0.0));
        stage.gun().fire();
        stage.shake().kick();
    });
    let nodes: Vec<Node> = stage.graph().pair_iter().map(|(node, _)| node).collect();
    for node in nodes {
        stage.graph_mut()[node].set_name(format!("Node{}", node.index()));
    }
    stage
}

/// As [`mid_action`], with a pan, a fit, a dialogue and state rules, and with every switch of ours flipped.
fn panned() -> Stage {
    let mut stage = mid_action();
    let (rig, head) = (stage.rig, stage.head);
    let model = crate::fading::mesh(
        &mut stage,
        Node::NONE,
        Vec3::x(),
        Vec3::repeat(3.0),
        &crate::fading::red(),
    );
    stage.orbit().fit(model);
    *stage.orbit().first_person = head;
    stage.director().animation_states.push(StateRule::new("Crouch", rig));
    for node in stage.graph_mut().linear_iter_mut() {
        for script in node.scripts_mut() {
            each_leaf(script, "", &mut |_, value| if_a(value, |switch: &mut bool| *switch ^= true));
        }
        node.try_get_script_mut().into_iter().for_each(|it: &mut FramingCamera| it.pan(3.0, 1.0));
        if let Some(shot) = node.try_get_script_mut::<FixedShot>() {
            (*shot.partner, *shot.tuning.dialogue.staging) = (model, Staging::OverTarget);
        }
        for shot in node
            .try_get_script_mut::<CameraSequence>()
            .into_iter()
            .flat_map(|it| it.shots.iter_mut())
        {
            (shot.waits, shot.letterbox, shot.fade_in, shot.fade_out, shot.fade_color.r) =
                (true, 0.1, 0.2, 0.3, 9);
        }
    }
    stage.wait(0.2);
    stage
}

/// One `path = value` line for each field of the engine's text format, which indents by tabs.
fn list_fields(saved: &str, lines: &mut BTreeSet<String>) {
    let mut path = Vec::new();
    for line in saved.lines() {
        let Some((region, fields)) = line.trim().split_once('[') else { continue };
        path.truncate(line.len() - line.trim_start().len());
        path.push(region);
        for (name, value) in fields.split('>').filter_map(|field| field.split_once('<')) {
            lines.insert(format!("{}.{name} = {value}", path[1..].join(".")));
        }
    }
}

/// What each script saves, and the records of overrides in each node's properties.
fn saved_values(stage: &mut Stage) -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    for node in stage.graph_mut().linear_iter_mut() {
        let name = node.name_owned();
        for property in node.properties.iter() {
            if let PropertyValue::U64(bits) = property.value {
                lines.insert(format!("{name}.{} = {bits}", property.name));
            }
        }
        for script in node.scripts_mut() {
            let mut visitor = Visitor::new();
            script.visit(&name, &mut visitor).unwrap();
            list_fields(&visitor.save_ascii_to_string(), &mut lines);
            lines.insert(format!("{name}.TypeUuid = {}", script.id()));
        }
    }
    // These say whether a prefab's value is overridden, which is the engine's business.
    lines.retain(|line| !line.contains(".Flags = "));
    lines
}

fn frozen(name: &str) -> String {
    std::fs::read_to_string(format!("tests/fixtures/{name}")).unwrap()
}

#[test]
fn a_game_saved_in_mid_action_has_every_frozen_path() {
    let path = |line: &str| line.split(" = ").next().unwrap().to_owned();
    let saved: BTreeSet<String> =
        saved_values(&mut mid_action()).iter().map(|it| path(it)).collect();
    let frozen: Vec<String> = frozen("mid_action.txt").lines().map(path).collect();
    let lost: Vec<&String> = frozen.iter().filter(|path| !saved.contains(*path)).collect();
    assert!(lost.is_empty() && frozen.len() > 500, "these are no longer saved: {lost:#?}");
}

#[test]
fn the_frozen_save_loads_every_value_and_has_every_script() {
    let mut stage = Stage::empty();
    stage.load(&frozen("mid_action.rgs"));
    let (loaded, listing) = (saved_values(&mut stage), frozen("mid_action.txt"));
    let lost: Vec<&str> = listing.lines().filter(|line| !loaded.contains(*line)).collect();
    assert!(lost.is_empty(), "these did not load: {lost:#?}");

    let ids = listing.lines().filter_map(|line| line.split_once(".TypeUuid = "));
    assert_eq!(ids.map(|(_, id)| id).collect::<BTreeSet<_>>().len(), 17);
}

#[test]
fn the_frozen_pan_and_dialogue_load_every_value_and_keep_their_paths() {
    let (mut stage, listing) = (Stage::empty(), frozen("panned.txt"));
    stage.load(&frozen("panned.rgs"));
    let path = |line: &str| line.split(" = ").next().unwrap().to_owned();
    let (loaded, fresh) = (saved_values(&mut stage), saved_values(&mut panned()));
    let fresh: BTreeSet<String> = fresh.iter().map(|it| path(it)).collect();
    let lost: Vec<&str> =
        listing.lines().filter(|it| !loaded.contains(*it) || !fresh.contains(&path(it))).collect();
    assert!(lost.is_empty() && listing.lines().count() > 150, "these are lost: {lost:#?}");
}
