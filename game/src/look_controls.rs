//! One way to give look input, whatever holds the look.

use crate::extras::director::{tick::Steering, CameraDirector};
use crate::view::look::settings::RecoilSettings;
use crate::view::look::{aim, aim::AimPoint, aim::AimRay, calls::LookMessage};
use crate::view::player_views::DirectedView;
use crate::{prelude::*, runtime::scene_cameras::SceneCameras};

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
    if wiring::look(graph, node).is_some() {
        return Some(LookControls { graph, viewer: node, rig: node, steering: None });
    }
    hierarchy::script::<CameraDirector>(graph, node)?;
    let steering = Steering::find(graph, |graph, script_nodes| {
        Some(hierarchy::script::<CameraDirector>(graph, node)?.steering(graph, node, script_nodes))
    })?;
    Some(LookControls { graph, viewer: node, rig: steering.rig, steering: Some(steering) })
}

/// The look calls, from [`look_of`].
///
/// Through a director, input goes to whichever rig is live, and nowhere while a fixed shot is. The
/// other calls go to the rig that the player steered last, and the aim is that of the view on the
/// screen.
pub struct LookControls<'a> {
    graph: &'a mut Graph,
    viewer: NodeHandle,
    /// The rig that the player turns. A director may have none.
    rig: NodeHandle,
    /// Only for a director.
    steering: Option<Steering>,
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
        let seed = wiring::rig_info(self.graph, self.rig).map_or(0, |info| info.seed);
        if let Some(look) = wiring::look_mut(self.graph, self.rig) {
            look.add_recoil(settings, seed);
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
        match wiring::rig(self.graph, self.rig) {
            Some(rig) => rig.info().player == 0 && rig.rig_state().cursor.is_captured(),
            None => {
                let has_mouse = self.steering.is_some_and(|it| it.player == 0);
                has_mouse
                    && SceneCameras::find(self.graph).is_some_and(SceneCameras::is_cursor_captured)
            }
        }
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
        let rig =
            hierarchy::link_or(self.rig, || self.directed().map(|it| it.rig).unwrap_or_default());
        let rig_state = wiring::rig_state(self.graph, rig)?;
        Some(rig_state.aim_point(self.graph, self.aim()?, muzzle, range))
    }

    fn apply(&mut self, message: &LookMessage) {
        if let Some(steering) = self.steering {
            steering.send(self.graph, message);
        } else if let Some(rig) = wiring::rig_mut(self.graph, self.rig) {
            message.apply_to(rig);
        }
    }

    fn directed(&self) -> Option<&DirectedView> {
        SceneCameras::find(self.graph)?.shared().views.directed(self.viewer)
    }

    fn aim(&self) -> Option<CameraState> {
        match self.steering {
            Some(_) => self.directed()?.aim,
            None => wiring::rig_state(self.graph, self.rig)?.aim,
        }
    }

    /// A director that has only fixed shots goes by its view.
    fn angles(&self) -> Vec2 {
        let of_view = || Some(angles::of_rotation(self.aim()?.pose.rotation));
        wiring::look(self.graph, self.rig).map(Look::angles).or_else(of_view).unwrap_or_default()
    }

    fn heading(&self) -> Quat {
        wiring::up_frame(self.graph, self.rig) * angles::yaw_rotation(self.yaw())
    }
}
