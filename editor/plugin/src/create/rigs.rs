//! Rigs that follow the selected node, and the director.

use super::context::{holds, is_within, scripted, CreateContext};
use super::weapon;
use crate::steps::{self, Toggle};
use fyrox::core::algebra::{Isometry3, UnitQuaternion, Vector3};
use fyrox::core::pool::Handle;
use fyrox::scene::camera::{OrthographicProjection, Projection};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use fyrox::scene::{base::BaseBuilder, node::Node, pivot::PivotBuilder};
use fyrox_camera_rig::tooling;
use fyrox_camera_rig::tuning::{FadeMode, FramingTuning, MouseMode, OrbitTuning, PanButton};
use fyrox_camera_rig::{CameraDirector, CameraFade, FirstPersonLook, FramingCamera, OrbitCamera};

/// Degrees down.
const ORBIT_PITCH: f32 = 10.0;
const TOP_DOWN_PITCH: f32 = 55.0;
/// Metres. A camera that is this near to the player's upright axis is their eye. One whose middle
/// passes that near to it looks at them.
const NEAR_THE_PLAYER: f32 = 0.75;
/// Degrees. A camera that looks down by more is already a top-down one.
const LEAST_TOP_DOWN_PITCH: f32 = 20.0;
/// Metres. A pivot of scale 1 would stand for what is below it.
const LEAST_BOUNDS: f32 = 2.0;

fn pitched(point: Vector3<f32>, degrees: f32) -> Isometry3<f32> {
    Isometry3::from_parts(
        point.into(),
        UnitQuaternion::from_scaled_axis(Vector3::x() * degrees.to_radians()),
    )
}

/// Metres rounded to millimetres, as a designer would type them.
pub fn rounded(metres: f32) -> f32 {
    (metres * 1e3).round() / 1e3 + 0.0
}

/// The node for a new rig to follow. Scenery is likely selected by mistake, and the user is told so.
fn followed(ctx: &mut CreateContext) -> Option<Handle<Node>> {
    let player = ctx.player()?;
    let body =
        tooling::body_above(ctx.graph, player).and_then(|it| ctx.graph[it].cast::<RigidBody>());
    let name = ctx.graph[player].name();
    ctx.notes.push(match body.is_some_and(|it| it.body_type() == RigidBodyType::Static) {
        true => format!("The rig follows \"{name}\", whose body is static. If that is not your player, undo this, and select them first."),
        false => format!("The rig follows \"{name}\"."),
    });
    Some(player)
}

/// Tunes an orbit to stand where the game's camera does, if that looks at the player from outside.
/// Returns the rig's pose.
fn match_orbit(ctx: &CreateContext, tuning: &mut OrbitTuning) -> Option<Isometry3<f32>> {
    let (player, camera) = (ctx.player()?, ctx.games_camera()?);
    let (view, feet) = (ctx.pose(camera), ctx.graph[player].global_position());
    let (eye, forward) = (view.translation.vector, view * Vector3::z());
    let (head, middle) =
        (tooling::head_of(ctx.graph, player)?, tooling::middle_of(ctx.graph, player)?);
    let level = Vector3::new(forward.x, 0.0, forward.z).try_normalize(0.1)?;
    let (ahead, shoulder) =
        ((feet - eye).dot(&level), (eye - feet).dot(&level.cross(&Vector3::y())));
    // One that is elsewhere in the tree is likely placed by code, so its pose here may mean nothing.
    let is_on_player = is_within(ctx.graph, camera, player) || shoulder.abs() < NEAR_THE_PLAYER;
    (is_on_player && ahead > NEAR_THE_PLAYER).then_some(())?;

    // A pivot near the floor would drag the arm along it.
    let height = (eye.y + forward.y * ahead / forward.dot(&level))
        .clamp(middle.y, head.y.max(middle.y) + 1.0);
    let arm = level * ahead + Vector3::y() * (height - eye.y);
    let (pivot, zoom, distance) = (&mut tuning.pivot, &mut tuning.zoom, rounded(arm.norm()));
    (*pivot.from_collider, *pivot.shoulder) = (false, rounded(shoulder));
    *pivot.offset = Vector3::y() * rounded(height - feet.y);
    *zoom.distance = distance;
    (*zoom.min_distance, *zoom.max_distance) =
        (zoom.min_distance.min(distance), zoom.max_distance.max(distance));
    Some(Isometry3::from_parts(eye.into(), UnitQuaternion::face_towards(&arm, &Vector3::y())))
}

pub fn third_person(ctx: &mut CreateContext) -> Handle<Node> {
    let player = followed(ctx);
    let mut orbit = OrbitCamera::following(player.unwrap_or_default());
    let pose = match_orbit(ctx, &mut orbit.tuning).unwrap_or_else(|| {
        let head = player.and_then(|player| tooling::head_of(ctx.graph, player));
        pitched(head.unwrap_or_default() + Vector3::new(-0.5, 0.9, -4.9), ORBIT_PITCH)
    });
    let camera = ctx.games_camera();
    let rig = ctx.add_posed(ctx.root, scripted("Camera Rig", orbit), pose);
    ctx.add_camera(rig, camera, Projection::default());
    rig
}

/// Whether the game's camera is the player's eye already.
fn is_eye(ctx: &CreateContext, camera: Handle<Node>) -> bool {
    let Some(player) = ctx.player() else { return true };
    let off_axis = ctx.graph[camera].global_position() - ctx.graph[player].global_position();
    is_within(ctx.graph, camera, player) && off_axis.xz().norm() < NEAR_THE_PLAYER
}

pub fn first_person(ctx: &mut CreateContext) -> Handle<Node> {
    let player = followed(ctx);
    let own = ctx.games_camera();
    let head = scripted("Head", FirstPersonLook::default());
    let head = match own.filter(|camera| is_eye(ctx, *camera)) {
        // There, the eye follows whatever lowers the camera for a crouch.
        Some(camera) => ctx.add(camera, head),
        None => {
            let eyes = player.and_then(|player| tooling::head_of(ctx.graph, player));
            ctx.add_at(player.unwrap_or(ctx.root), head, eyes.unwrap_or_default())
        }
    };
    let has_weapon = own.is_some_and(|it| holds(ctx.graph, it, Node::is_mesh));
    let camera = ctx.add_camera(head, own, Projection::default());
    if has_weapon {
        ctx.notes
            .push("To give its weapon a kick, select that and press Add kick-back.".to_owned());
    } else {
        ctx.add_below(head, camera, weapon::empty_gun());
    }
    head
}

fn framing(
    ctx: &mut CreateContext,
    name: &str,
    pitch: f32,
    projection: Projection,
) -> Handle<Node> {
    let mut framing = FramingCamera::following(followed(ctx).unwrap_or_default());
    let middle = ctx.player().and_then(|it| tooling::middle_of(ctx.graph, it)).unwrap_or_default();
    let mut centre = pitched(middle, pitch);
    let is_same_kind = |view: &Isometry3<f32>| {
        ((view * -Vector3::z()).y.asin().to_degrees() > LEAST_TOP_DOWN_PITCH)
            == (pitch > LEAST_TOP_DOWN_PITCH)
    };
    if let Some(view) = ctx.games_camera().map(|it| ctx.pose(it)).filter(is_same_kind) {
        // The same depth keeps the player between the camera's near and far planes.
        let depth = view.inverse_transform_point(&middle.into()).z;
        let has_depth = depth > 0.0 || ctx.games_camera().is_some_and(|it| is_flat(&ctx.graph[it]));
        if has_depth {
            *framing.tuning.zoom.distance = rounded(depth).max(0.01);
        }
        centre.rotation = view.rotation;
    }
    let pose = centre * Isometry3::translation(0.0, 0.0, -*framing.tuning.zoom.distance);
    let camera = ctx.games_camera();
    let rig = ctx.add_posed(ctx.root, scripted(name, framing), pose);
    ctx.add_camera(rig, camera, projection);
    rig
}

/// A 2D game's camera may well be level with its sprites.
fn is_flat(camera: &Node) -> bool {
    camera.as_camera().projection().is_orthographic()
}

pub fn top_down(ctx: &mut CreateContext) -> Handle<Node> {
    let rig = framing(ctx, "Top-Down Rig", TOP_DOWN_PITCH, Projection::default());
    if !ctx.has(|node| node.try_get_script::<CameraFade>().is_some_and(|it| *it.whole_scene)) {
        let mut fade = CameraFade::default();
        (*fade.whole_scene, *fade.tuning.mode) = (true, FadeMode::CutOut);
        ctx.add(rig, scripted("Cut-Out", fade));
    }
    rig
}

pub fn two_d(ctx: &mut CreateContext) -> Handle<Node> {
    framing(ctx, "2D Rig", 0.0, Projection::Orthographic(OrthographicProjection::default()))
}

/// The same as the `strategy` preset.
pub fn strategy_tuning() -> FramingTuning {
    let mut tuning = FramingTuning::default();
    let FramingTuning { zoom, lens, pan, follow, turn, .. } = &mut tuning;
    (*zoom.distance, *zoom.closest, *zoom.furthest) = (25.0, 0.3, 2.5);
    (*zoom.step, *zoom.half_life) = (0.15, 0.08);
    (*zoom.tilt_closest, *zoom.tilt_furthest) = (-20.0, 10.0);
    (*lens.own_fov, *lens.fov) = (true, 45.0);
    (*pan.enabled, *pan.edge, *pan.inertia) = (true, 0.02, 0.15);
    (*follow.snap_distance, *turn.keys, *turn.drag) = (1000.0, true, PanButton::Right);
    tuning
}

/// It starts over the middle of the level, with bounds round that, and follows nothing.
pub fn strategy(ctx: &mut CreateContext) -> Handle<Node> {
    let mut framing = FramingCamera::default();
    framing.tuning = strategy_tuning();
    let level = tooling::level_box(ctx.graph, ctx.root);
    let centre = level.map_or_else(Vector3::zeros, |(middle, size)| {
        let above = middle + Vector3::y() * (size.y / 2.0 + 1.0);
        let floor = tooling::Level::without(ctx.graph, &[]).floor_along(above, -Vector3::y(), 0.1);
        floor.unwrap_or(middle)
    });
    let back = Isometry3::translation(0.0, 0.0, -*framing.tuning.zoom.distance);
    let pose = pitched(centre, TOP_DOWN_PITCH) * back;
    let camera = ctx.games_camera();
    let rig = ctx.add_posed(ctx.root, scripted("Strategy Rig", framing), pose);
    ctx.add_camera(rig, camera, Projection::default());
    if let Some((middle, size)) = level {
        add_bounds(ctx, rig, middle, size);
    }
    rig
}

/// They must not move with the rig, so they wait in it only until the step is done.
fn add_bounds(
    ctx: &mut CreateContext,
    rig: Handle<Node>,
    middle: Vector3<f32>,
    size: Vector3<f32>,
) {
    let mut bounds = PivotBuilder::new(BaseBuilder::new().with_name("Camera Bounds")).build_node();
    bounds.set_position(steps::to_local(ctx.graph, ctx.root, middle).map(rounded));
    bounds.set_scale(size.map(|side| rounded(side).max(LEAST_BOUNDS)));
    let bounds = ctx.add(rig, bounds);
    ctx.toggles.push(Toggle::relink(bounds, ctx.root, usize::MAX));
    if let Some(framing) = ctx.graph[rig].try_get_script_mut::<FramingCamera>() {
        framing.bounds.push(bounds);
    }
    ctx.notes
        .push("It pans within \"Camera Bounds\", which is scaled to hold the level.".to_owned());
}

/// The same as the `model-viewer` preset.
pub fn model_viewer_tuning() -> OrbitTuning {
    let mut tuning = OrbitTuning::default();
    let OrbitTuning { input, rotation, zoom, pivot, lens, collision, pan, idle, .. } = &mut tuning;
    (*input.mouse, *input.sensitivity_x, *input.sensitivity_y) = (MouseMode::HoldLeft, 0.25, 0.25);
    (*rotation.min_pitch, *rotation.max_pitch) = (-89.0, 89.0);
    (*zoom.min_distance, *zoom.max_distance, *zoom.ratio, *zoom.at_cursor) =
        (0.5, 20.0, 0.15, true);
    (*lens.own_fov, *lens.fov, *pivot.shoulder, *collision.enabled) = (true, 40.0, 0.0, false);
    (*pan.enabled, *pan.drag, *idle.speed) = (true, PanButton::Right, 10.0);
    tuning
}

/// It fits the selected node, from the direction of the editor's view.
pub fn model_viewer(ctx: &mut CreateContext) -> Handle<Node> {
    let mut orbit = OrbitCamera::default();
    let model = ctx.player().filter(|it| holds(ctx.graph, *it, Node::is_mesh));
    (orbit.tuning, *orbit.model) = (model_viewer_tuning(), model.unwrap_or_default());
    ctx.notes.extend(model.is_none().then(|| "Set Model to the node to show.".to_owned()));
    let camera = ctx.games_camera();
    let rig = ctx.add_posed(ctx.root, scripted("Model Viewer", orbit), ctx.view);
    ctx.add_camera(rig, camera, Projection::default());
    rig
}

/// It shows its rigs through the camera that the player has. Only a scene with none gets a new one.
pub fn director(ctx: &mut CreateContext) -> Handle<Node> {
    let has_camera = ctx.has(Node::is_camera);
    let director = ctx.add(ctx.root, scripted("Camera Director", CameraDirector::default()));
    if !has_camera {
        ctx.add_camera(director, None, Projection::default());
    }
    director
}
