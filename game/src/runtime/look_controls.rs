//! One way to give look input, whatever holds the look.

use super::scene_cameras::SceneCameras;
use crate::camera::look::aim::{AimPoint, AimRay};
use crate::camera::{look::aim, look::calls::LookMessage, look::input::DirectorInput, prelude::*};
use crate::settings::look::RecoilSettings;

/// The look controls of an orbit, a first-person look or a director. `None` for any other node.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::look_of;
/// # fn walk(graph: &mut Graph, view: Handle<Node>) -> Option<()> {
/// let mut look = look_of(graph, view)?;
/// look.set_stick(0.5, 0.0);
/// let velocity = look.flat_forward() * 4.0;
/// # Some(()) }
/// ```
pub fn look_of(graph: &mut Graph, node: Handle<Node>) -> Option<LookControls<'_>> {
    hierarchy::node(graph, node).filter(|node| wiring::aims(node))?;
    if role::get::<dyn Steerable>(graph, node).is_some() {
        return Some(LookControls { graph, rig: node, director: NodeHandle::NONE });
    }
    let rig = steered_by(graph, |graph, script_nodes| {
        Some(role::get::<dyn Director>(graph, node)?.steered(graph, script_nodes))
    })?;
    Some(LookControls { graph, rig, director: node })
}

/// Asks a director which rig is steered, with an up-to-date list of the scene's scripts.
pub(crate) fn steered_by(
    graph: &mut Graph,
    ask: impl FnOnce(&Graph, &[NodeHandle]) -> Option<NodeHandle>,
) -> Option<NodeHandle> {
    SceneCameras::with(graph, |cameras, graph| {
        let script_nodes = &cameras.scheduler(graph).shared.registry.script_nodes;
        ask(graph, script_nodes)
    })?
}

/// The look calls, from [`look_of`].
///
/// Through a director, input goes to whichever rig is live, and nowhere while a fixed shot is. The
/// other calls go to the rig that the player steered last, and the aim is that of the view on the
/// screen.
pub struct LookControls<'a> {
    graph: &'a mut Graph,
    rig: NodeHandle,
    director: NodeHandle,
}

impl LookControls<'_> {
    /// Sets the angles to turn to, in degrees. Positive yaw is left and positive pitch is down. Yaw
    /// takes the shorter direction.
    pub fn set_angles(&mut self, yaw: f32, pitch: f32) {
        self.apply(&LookMessage::SetAngles(yaw, pitch));
    }

    /// Turns by these degrees, as the player's own input. Sensitivity and inversion don't apply.
    pub fn add_look(&mut self, yaw: f32, pitch: f32) {
        self.apply(&LookMessage::AddLook(yaw, pitch));
    }

    /// Turns by mouse counts, for a game that reads the mouse itself. Sensitivity and inversion
    /// apply.
    pub fn add_mouse(&mut self, right: f32, down: f32) {
        self.apply(&LookMessage::AddMouse(right, down));
    }

    /// Sets the look stick's tilt, from −1 to 1. It applies until it is set again.
    pub fn set_stick(&mut self, right: f32, up: f32) {
        self.apply(&LookMessage::SetStick(right, up));
    }

    /// Moves the aim by one shot of a spray pattern.
    pub fn add_recoil(&mut self, settings: &RecoilSettings) {
        if let Some(rig) = role::get_mut::<dyn Steerable>(self.graph, self.rig) {
            let seed = rig.seed();
            rig.look_mut().add_recoil(settings, seed);
        }
    }

    /// Frees the cursor for a menu, or takes it back. Unlike after Escape, a click doesn't
    /// capture it again.
    pub fn set_cursor_free(&mut self, free: bool) {
        self.apply(&LookMessage::SetCursorFree(free));
    }

    /// Skips all damping once, so that the camera is at its resting pose in the next tick.
    pub fn snap(&mut self) {
        self.apply(&LookMessage::Snap);
    }

    /// Turns the view by 180°, at once, until it is set again. Through a director, it lasts across
    /// a change of rig.
    pub fn set_looking_back(&mut self, back: bool) {
        self.apply(&LookMessage::SetLookingBack(back));
    }

    /// Swings quickly to the direction that the player faces. Look input cancels it.
    pub fn recentre(&mut self) {
        self.apply(&LookMessage::Recentre);
    }

    /// Whether the cursor is captured. It agrees with [`SceneCameras`](crate::SceneCameras), in a
    /// free camera's flight too. The mouse is the first player's, so for any other player it is
    /// false.
    pub fn is_cursor_captured(&self) -> bool {
        let of_scene = || {
            wiring::player_of(self.graph, self.director) == 0
                && SceneCameras::find(self.graph).is_some_and(SceneCameras::is_cursor_captured)
        };
        self.look().map_or_else(of_scene, |look| look.cursor.is_captured())
    }

    /// The shown yaw, from −180° to 180°. Positive is left.
    pub fn yaw(&self) -> f32 {
        self.angles().x
    }

    /// The shown pitch, in degrees. Positive is down.
    pub fn pitch(&self) -> f32 {
        self.angles().y
    }

    /// The forward walking direction: a horizontal unit vector in world space.
    pub fn flat_forward(&self) -> Vector3<f32> {
        self.heading() * Vec3::z()
    }

    /// The rightward walking direction: a horizontal unit vector in world space.
    pub fn flat_right(&self) -> Vector3<f32> {
        self.heading() * -Vec3::x()
    }

    /// The ray through the crosshair as last drawn, without shake. `None` before the first tick.
    pub fn aim_ray(&self) -> Option<AimRay> {
        self.aim().map(aim::aim_ray)
    }

    /// What the crosshair is on within `range` metres, and whether a shot from `muzzle` reaches it.
    /// Sensors and the player's own colliders are ignored.
    pub fn aim_point(&self, muzzle: Vector3<f32>, range: f32) -> Option<AimPoint> {
        let rig = hierarchy::link_or(self.rig, || wiring::rig_of(self.graph, self.director));
        let rig_state = wiring::rig_state(self.graph, rig)?;
        Some(rig_state.aim_point(self.graph, self.aim()?, muzzle, range))
    }

    fn apply(&mut self, message: &LookMessage) {
        let relayed =
            role::get_mut::<dyn Director>(self.graph, self.director).map(Director::relayed);
        if !relayed.is_some_and(|relayed| takes(relayed, message)) {
            pass_on(self.graph, self.rig, message);
        }
    }

    fn look(&self) -> Option<&Look> {
        role::get::<dyn Steerable>(self.graph, self.rig).map(Steerable::look)
    }

    fn aim(&self) -> Option<CameraState> {
        wiring::shown(self.graph, hierarchy::link_or(self.director, || self.rig))
    }

    /// A director that has only fixed shots goes by its view.
    fn angles(&self) -> Vec2 {
        let of_view = || Some(angles::of_rotation(self.aim()?.pose.rotation));
        self.look().map(Look::angles).or_else(of_view).unwrap_or_default()
    }

    fn heading(&self) -> Quat {
        wiring::up_frame(self.graph, self.rig) * angles::yaw_rotation(self.yaw())
    }
}

/// Keeps a director's input for whichever rig will be live. Returns whether the message was input.
pub(crate) fn takes(relayed: &mut DirectorInput, message: &LookMessage) -> bool {
    match *message {
        LookMessage::AddLook(yaw, pitch) => relayed.add_turn(yaw, pitch),
        LookMessage::AddMouse(right, down) => relayed.add_counts(right, down),
        LookMessage::SetStick(right, up) => relayed.set_stick(right, up),
        LookMessage::SetLookingBack(back) => relayed.is_back = back,
        LookMessage::SetAngles(..) => {
            relayed.forget_turn();
            return false;
        }
        _ => return false,
    }
    true
}

/// The cursor is the scene's, so it can be freed even where there is no rig to steer.
pub(crate) fn pass_on(graph: &mut Graph, rig: NodeHandle, message: &LookMessage) {
    match (role::get_mut::<dyn Steerable>(graph, rig), message) {
        (Some(rig), _) => apply(rig, message),
        (None, LookMessage::SetCursorFree(free)) => SceneCameras::of(graph).set_cursor_free(*free),
        (None, _) => {}
    }
}

pub(crate) fn apply(rig: &mut dyn Steerable, message: &LookMessage) {
    let seed = rig.seed();
    let look = rig.look_mut();
    match message {
        LookMessage::SetAngles(yaw, pitch) => look.set_angles(*yaw, *pitch),
        LookMessage::AddLook(yaw, pitch) => look.add_look(*yaw, *pitch),
        LookMessage::AddMouse(right, down) => look.input.add_counts(*right, *down),
        LookMessage::SetStick(right, up) => look.input.set_stick(*right, *up),
        LookMessage::AddRecoil(settings) => look.add_recoil(settings, seed),
        LookMessage::SetCursorFree(free) => look.cursor.request(*free),
        LookMessage::SetLookingBack(back) => look.wants_back = *back,
        LookMessage::Recentre => look.is_recentring = true,
        LookMessage::Snap => rig.skip_smoothing(),
    }
}
