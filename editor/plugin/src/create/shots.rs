//! Shots, rails and cutscenes.

use super::context::{scripted, CreateContext};
use crate::steps::Toggle;
use fyrox::core::algebra::{Isometry3, Vector3};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox::scene::{base::BaseBuilder, camera::CameraBuilder, node::Node, pivot::PivotBuilder};
use fyrox_camera_rig::tuning::{FixedShotTuning, SequenceShot, Staging};
use fyrox_camera_rig::{tooling, CameraDirector, CameraRail, CameraSequence, FixedShot};

/// Metres from the view, along its own axes.
const RAIL_POINTS: [[f32; 3]; 3] = [[3.0, 0.0, 5.0], [0.0, 0.5, 4.0], [-3.0, 0.0, 5.0]];

/// Metres from a speaker within which their dialogue starts.
pub const TALKING_DISTANCE: f32 = 2.0;
/// The shape of the picture between the bars.
const WIDE_SCREEN: f32 = 2.35;

/// The sequence that is selected, or that the selected node hangs below.
fn selected_sequence(ctx: &CreateContext) -> Option<Handle<Node>> {
    Some(ctx.graph.find_up(ctx.selected?, &mut |it: &Node| it.has_script::<CameraSequence>())?.0)
}

/// With no director to show a shot, it can only be meant for the scene's one sequence.
fn open_sequence(ctx: &CreateContext) -> Option<Handle<Node>> {
    let mut all =
        ctx.graph.traverse_iter(ctx.root).filter(|it| it.1.has_script::<CameraSequence>());
    let only = all.next().filter(|_| all.next().is_none() && !has_director(ctx));
    selected_sequence(ctx).or(only.map(|it| it.0))
}

fn has_director(ctx: &CreateContext) -> bool {
    ctx.has(|it| it.has_script::<CameraDirector>())
}

fn numbered(ctx: &CreateContext, sequence: Option<Handle<Node>>) -> String {
    let sequence = sequence.and_then(|it| ctx.graph[it].try_get_script::<CameraSequence>());
    sequence.map_or("Shot".to_owned(), |it| format!("Shot {}", it.shots.len() + 1))
}

/// A shot joins the open sequence. With neither that nor a director, it needs a camera of its own.
fn add_shot(
    ctx: &mut CreateContext,
    parent: Handle<Node>,
    shot: FixedShot,
    pose: Isometry3<f32>,
) -> Handle<Node> {
    let sequence = open_sequence(ctx);
    let shot = ctx.add_posed(parent, scripted(&numbered(ctx, sequence), shot), pose);
    if let Some(sequence) = sequence {
        let mut is_listed = false;
        ctx.toggles.push(Toggle(Box::new(move |graph| {
            let Some(sequence) = graph[sequence].try_get_script_mut::<CameraSequence>() else {
                return;
            };
            is_listed ^= true;
            if is_listed {
                sequence.shots.push(SequenceShot::new(shot, 2.0, 1.0));
            } else {
                sequence.shots.pop();
            }
        })));
    } else if !has_director(ctx) {
        ctx.add(shot, CameraBuilder::new(BaseBuilder::new().with_name("Camera")).build_node());
    }
    shot
}

/// It watches the selected node, unless that is part of a sequence.
fn watching(ctx: &CreateContext) -> FixedShot {
    let mut shot = FixedShot::default();
    *shot.target = ctx.selected.filter(|_| selected_sequence(ctx).is_none()).unwrap_or_default();
    shot
}

pub fn from_view(ctx: &mut CreateContext) -> Handle<Node> {
    add_shot(ctx, open_sequence(ctx).unwrap_or(ctx.root), FixedShot::default(), ctx.view)
}

pub fn watcher(ctx: &mut CreateContext) -> Handle<Node> {
    add_shot(ctx, open_sequence(ctx).unwrap_or(ctx.root), watching(ctx), ctx.view)
}

fn rail_point(number: usize) -> Node {
    PivotBuilder::new(BaseBuilder::new().with_name(format!("Point {number}"))).build_node()
}

/// Adds a point half way from the selected one to the next. With the rail or its last point selected,
/// it goes on from the end.
pub fn next_point(ctx: &mut CreateContext) -> Handle<Node> {
    let selected = ctx.selected.unwrap_or(ctx.root);
    let rail = crate::preview_scene::nodes::script_node(ctx.graph, selected);
    let points = tooling::rail_points(ctx.graph, rail);
    let count =
        points.iter().position(|it| *it == selected).map_or(points.len(), |index| index + 1);
    let pose = match (&points[..count], points.get(count)) {
        ([.., last], Some(next)) => ctx.pose(*last).lerp_slerp(&ctx.pose(*next), 0.5),
        ([.., before, last], None) => {
            let step = ctx.pose(*last).translation.vector - ctx.pose(*before).translation.vector;
            Isometry3::from(step) * ctx.pose(*last)
        }
        (few, _) => ctx.pose(*few.last().unwrap_or(&rail)) * Isometry3::translation(0.0, 0.0, 2.0),
    };
    let point = ctx.add_posed(rail, rail_point(points.len() + 1), pose);
    let next = points
        .get(count)
        .and_then(|next| ctx.graph[rail].children().iter().position(|it| it == next));
    ctx.toggles.extend(next.map(|index| Toggle::relink(point, rail, index)));
    point
}

pub fn rail(ctx: &mut CreateContext) -> Handle<Node> {
    let points = RAIL_POINTS.map(|point| ctx.view * Isometry3::from(Vector3::from(point)));
    let rail = scripted("Camera Rail", CameraRail::default());
    let rail =
        ctx.add_at(open_sequence(ctx).unwrap_or(ctx.root), rail, points[0].translation.vector);
    for (pose, number) in points.into_iter().zip(1..) {
        ctx.add_posed(rail, rail_point(number), pose);
    }
    let mut shot = watching(ctx);
    *shot.rail = rail;
    add_shot(ctx, rail, shot, points[0]);
    rail
}

/// It opens the scene on this view.
pub fn cutscene(ctx: &mut CreateContext) -> Handle<Node> {
    let mut sequence = CameraSequence::default();
    (*sequence.tuning.autoplay, *sequence.tuning.any_key_skips) = (true, true);
    let node = ctx.add(ctx.root, scripted("Cutscene", sequence));
    let shot = ctx.add_posed(node, scripted("Shot 1", FixedShot::default()), ctx.view);
    if let Some(sequence) = ctx.graph[node].try_get_script_mut::<CameraSequence>() {
        sequence.shots.push(SequenceShot::new(shot, 0.0, 2.0));
    }
    node
}

/// With `OverPartner`, the same as the `dialogue` preset.
pub fn dialogue_tuning(staging: Staging) -> FixedShotTuning {
    let mut tuning = FixedShotTuning::default();
    (*tuning.own_fov, *tuning.fov, *tuning.group.radius) = (true, 35.0, 0.6);
    (*tuning.composes, *tuning.compose.screen_y) = (true, 0.64);
    (*tuning.dialogue.distance, *tuning.dialogue.aside) = (1.8, 1.0);
    *tuning.dialogue.staging = staging;
    tuning
}

/// Three shots of the player and the selected node. It starts when the player walks up, and each shot waits for a key.
pub fn dialogue(ctx: &mut CreateContext) -> Handle<Node> {
    // A camera is no speaker. With none, the shots say that they lack one.
    let speaker = ctx.selected.filter(|it| tooling::viewer_of(ctx.graph, *it).is_none());
    ctx.notes
        .extend(speaker.map(|it| format!("The player speaks with \"{}\".", ctx.graph[it].name())));
    let (mut sequence, speaker) = (CameraSequence::default(), speaker.unwrap_or_default());
    *sequence.tuning.once = false;
    let node = PivotBuilder::new(BaseBuilder::new().with_name("Dialogue")).build_node();
    let node = ctx.add_at(ctx.root, node, ctx.spot());
    let zone = RigidBodyBuilder::new(BaseBuilder::new().with_name("Zone"));
    *sequence.zone = ctx.add(node, zone.with_body_type(RigidBodyType::Static).build_node());
    let sensor = ColliderBuilder::new(BaseBuilder::new().with_name("Sensor")).with_sensor(true);
    ctx.add(*sequence.zone, sensor.with_shape(ColliderShape::ball(TALKING_DISTANCE)).build_node());
    for (name, staging, blend) in [
        ("Two-Shot", Staging::TwoShot, 0.8),
        ("Over the Player", Staging::OverPartner, 0.0),
        ("Over the Speaker", Staging::OverTarget, 0.0),
    ] {
        let mut shot = FixedShot::default();
        (*shot.target, shot.tuning) = (speaker, dialogue_tuning(staging));
        // A key needn't wait for the hold. It gives the shot room on the preview's slider.
        let mut line =
            SequenceShot::new(ctx.add_posed(node, scripted(name, shot), ctx.view), blend, 1.0);
        (line.waits, line.aspect_ratio) = (true, WIDE_SCREEN);
        sequence.shots.push(line);
    }
    ctx.graph[node].add_script(sequence);
    ctx.notes.push("It plays when the player walks into its Zone, and any key goes on. Clear Zone to play it by a call.".to_owned());
    node
}
