//! The one writer of each camera's lens, and of its pose unless it rides on its rig's node.
//!
//! Each source of a view says what a camera is to show, in place of what an earlier one said, and
//! shakes multiply that. Then each camera is written once.

use super::settings::RenderSettings;
use crate::{engine::lens, math::WeightedValue, prelude::*};
use fyrox::fxhash::FxHashMap;
use fyrox::scene::{camera::Exposure, sound::listener::Listener};

/// The engine's automatic exposure is 1 over the luminance times this.
const LUMINANCE_SCALE: f32 = 9.6;
/// The half-life in seconds with which a zoom ends, once its rig has nothing to show.
pub(crate) const RELEASE_HALF_LIFE: f32 = 0.1;

/// The lens that a camera is to show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShownLens {
    /// The vertical field of view in radians, or half the height of an orthographic view.
    pub fov_or_size: f32,
    pub render: RenderValues,
}

impl ShownLens {
    /// A camera's own.
    pub fn of(camera: Lens) -> Self {
        Self { fov_or_size: camera.fov_or_size(), render: RenderValues::default() }
    }

    pub fn towards(self, other: Self, fraction: f32) -> Self {
        Self {
            fov_or_size: lerp(self.fov_or_size, other.fov_or_size, fraction),
            render: self.render.towards(other.render, fraction),
        }
    }
}

/// What one camera is to show in this tick.
#[derive(Clone, Copy, Debug)]
struct CameraWrite {
    /// `None` leaves the camera its own.
    lens: Option<ShownLens>,
    /// What shakes multiply the field of view by.
    shake: f32,
    /// Where its rig or director puts it, in world space, if it doesn't ride on their node.
    place: Option<Pose>,
    /// Where a takeover puts it, in world space.
    pose: Option<Pose>,
}

impl Default for CameraWrite {
    fn default() -> Self {
        Self { lens: None, shake: 1.0, place: None, pose: None }
    }
}

#[derive(Debug, Default)]
pub(crate) struct CameraWriter {
    /// They are kept until the cameras next move, for what asks between ticks.
    cameras: FxHashMap<NodeHandle, CameraWrite>,
}

impl CameraWriter {
    pub fn clear(&mut self) {
        self.cameras.clear();
    }

    pub fn show(&mut self, camera: NodeHandle, lens: ShownLens) {
        self.cameras.entry(camera).or_default().lens = Some(lens);
    }

    /// Multiplies the field of view. It goes on when a sequence takes the view over.
    pub fn shake(&mut self, camera: NodeHandle, factor: f32) {
        self.cameras.entry(camera).or_default().shake *= factor;
    }

    pub fn remove_shake(&mut self, camera: NodeHandle) {
        self.cameras.entry(camera).or_default().shake = 1.0;
    }

    /// Puts a camera somewhere, with all that hangs from it. Of several rigs, a live one decides.
    pub fn place(&mut self, camera: NodeHandle, pose: Pose, is_live: bool) {
        let write = self.cameras.entry(camera).or_default();
        if is_live || write.place.is_none() {
            write.place = Some(pose);
        }
    }

    /// Whether a camera is elsewhere than the nodes above it would put it.
    pub fn has_moved(&self, camera: NodeHandle) -> bool {
        self.of(camera).place.is_some() || self.is_taken_over(camera)
    }

    pub fn is_taken_over(&self, camera: NodeHandle) -> bool {
        self.of(camera).pose.is_some()
    }

    pub fn taken_over(&self) -> impl Iterator<Item = NodeHandle> + '_ {
        self.cameras.iter().filter(|(_, write)| write.pose.is_some()).map(|(camera, _)| *camera)
    }

    /// Carries out `place`. It comes once every rig has read the scene.
    pub fn write_places(&self, graph: &mut Graph, overrides: &mut Overrides) {
        for (&camera, write) in &self.cameras {
            if let Some(local) = write.place.and_then(|at| pose::to_local(graph, camera, at)) {
                overrides.set_pose(graph, camera, local);
            }
        }
    }

    /// Moves a camera away from its rig, which is left undisturbed.
    pub fn take_over(&mut self, camera: NodeHandle, pose: Pose) {
        self.cameras.entry(camera).or_default().pose = Some(pose);
    }

    fn of(&self, camera: NodeHandle) -> CameraWrite {
        self.cameras.get(&camera).copied().unwrap_or_default()
    }

    /// What a camera is to show so far, without shake. `own` is its own lens.
    pub fn steady_lens(&self, camera: NodeHandle, own: Lens) -> ShownLens {
        self.of(camera).lens.unwrap_or(ShownLens::of(own))
    }

    /// The lens that a camera would get if it were written now. `own` is its own.
    pub fn lens(&self, camera: NodeHandle, own: Lens) -> Lens {
        let steady = self.steady_lens(camera, own);
        let shaken = own.with_fov_or_size(steady.fov_or_size * self.of(camera).shake);
        Lens { near: steady.render.near.over(own.near), ..shaken }
    }

    /// Where a camera would be if it were written now.
    pub fn pose(&self, graph: &Graph, camera: NodeHandle) -> Option<Pose> {
        self.of(camera).pose.or_else(|| pose::drawn(graph, camera))
    }

    pub fn write(&self, graph: &mut Graph, overrides: &mut Overrides) {
        for (&camera, write) in &self.cameras {
            if let Some(pose) = write.pose {
                move_alone(graph, overrides, camera, pose);
            }
            let Some(own) = Lens::of(graph, camera, None) else { continue };
            let steady = self.steady_lens(camera, own);
            lens::set_fov_or_size(graph, overrides, camera, steady.fov_or_size * write.shake);
            steady.render.write(graph, overrides, camera);
        }
    }
}

/// Moves a camera to a world pose. Its children, such as a gun, stay with the player, but the audio
/// listener moves with it.
fn move_alone(graph: &mut Graph, overrides: &mut Overrides, camera: NodeHandle, world: Pose) {
    let Some(local) = pose::to_local(graph, camera, world) else { return };
    let before = pose::drawn_matrix(graph, camera);
    overrides.set_pose(graph, camera, local);
    for index in 0..graph[camera].children().len() {
        let child = graph[camera].children()[index];
        if is_listener(&graph[child]) {
            continue;
        }
        let stays_at = pose::without_scale(&(before * graph[child].local_transform().matrix()));
        if let Some(local) = pose::to_local(graph, child, stays_at) {
            overrides.set_pose(graph, child, local);
        }
    }
}

/// The children of a camera that stay where they are when it is taken over.
pub(crate) fn left_behind(
    graph: &Graph,
    camera: NodeHandle,
) -> impl Iterator<Item = NodeHandle> + '_ {
    let children = hierarchy::node(graph, camera).map_or(&[][..], |it| it.children());
    children.iter().copied().filter(|child| !is_listener(&graph[*child]))
}

fn is_listener(node: &Node) -> bool {
    node.cast::<Listener>().is_some()
}

/// Sound is heard from the first player's camera, if its listener hangs from one that is off.
pub(crate) fn move_listeners(
    graph: &mut Graph,
    overrides: &mut Overrides,
    listeners: &[NodeHandle],
    shown_camera: NodeHandle,
) {
    for listener in listeners.iter().copied() {
        let camera = hierarchy::above(graph, listener, Node::is_camera);
        if lens::camera(graph, camera).is_none_or(|camera| camera.is_enabled()) {
            continue;
        }
        let eye = pose::drawn(graph, shown_camera);
        if let Some(local) = eye.and_then(|eye| pose::to_local(graph, listener, eye)) {
            overrides.set_pose(graph, listener, local);
        }
    }
}

/// A rig's own exposure, and near and far planes.
///
/// Each is weighted against the camera's own, so that a blend from a rig that has none is smooth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct RenderValues {
    pub near: WeightedValue,
    pub far: WeightedValue,
    /// As a logarithm, so that a blend goes through its stops evenly.
    pub exposure: WeightedValue,
}

impl RenderValues {
    pub fn of(settings: &RenderSettings) -> Self {
        let planes = settings.own_planes.then(|| ordered(settings.near(), settings.far()));
        Self {
            near: WeightedValue::of(planes.map(|(near, _)| near)),
            far: WeightedValue::of(planes.map(|(_, far)| far)),
            exposure: WeightedValue::of(settings.own_exposure.then(|| settings.exposure().ln())),
        }
    }

    pub fn towards(self, other: Self, fraction: f32) -> Self {
        Self {
            near: self.near.towards(other.near, fraction),
            far: self.far.towards(other.far, fraction),
            exposure: self.exposure.towards(other.exposure, fraction),
        }
    }

    fn write(self, graph: &mut Graph, overrides: &mut Overrides, camera: NodeHandle) {
        if self.near.weight > 0.0 {
            overrides.set_planes(graph, camera, |near, far| {
                let near = self.near.over(near);
                // The engine panics if the two planes meet.
                (near, self.far.over(far).max(near + 1e-3))
            });
        }
        if self.exposure.weight > 0.0 {
            overrides.set_exposure(graph, camera, |own| match own {
                Exposure::Manual(level) => Exposure::Manual(self.level_over(level)),
                // An automatic exposure narrows its range to the one luminance that gives ours.
                Exposure::Auto { min_luminance, max_luminance } => Exposure::Auto {
                    min_luminance: self.luminance_over(min_luminance),
                    max_luminance: self.luminance_over(max_luminance),
                },
            });
        }
    }

    fn level_over(self, own_level: f32) -> f32 {
        self.exposure.over(own_level.max(1e-6).ln()).exp()
    }

    fn luminance_over(self, own_luminance: f32) -> f32 {
        let own_level = 1.0 / (LUMINANCE_SCALE * own_luminance.max(1e-6));
        1.0 / (LUMINANCE_SCALE * self.level_over(own_level))
    }
}
