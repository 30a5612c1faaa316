//! One way to give look input, whatever holds the look.

use super::keeper::SceneCameras;
use super::look::aim::{self, AimPoint, AimRay};
use super::look::calls::LookMessage;
use super::look::input::Relay;
use super::look::Look;
use super::roles::{Director, Rig, Steered};
use super::{view::View, wiring};
use crate::motion::{angles, Quat, Vec2, Vec3};
use crate::seam::{hierarchy, role, NodeHandle};
use crate::settings::look::RecoilSettings;
use fyrox::core::{algebra::Vector3, pool::Handle};
use fyrox::scene::{graph::Graph, node::Node};

/// The look of an orbit, a first-person look or a director. There is none on any other node.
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
    if role::get::<dyn Steered>(graph, node).is_some() {
        return Some(LookControls { graph, rig: node, director: NodeHandle::NONE });
    }
    let rig = SceneCameras::with(graph, |keeper, graph| {
        let cast = &keeper.troupe(graph).commons.roster.cast;
        Some(role::get::<dyn Director>(graph, node)?.steered(graph, cast))
    })??;
    Some(LookControls { graph, rig, director: node })
}

/// The look calls, from [`look_of`].
///
/// Through a director, input reaches whichever rig is live, and none while a fixed shot is. The
/// other calls go to the rig that the player steered last, and the aim is that of the picture.
pub struct LookControls<'a> {
    graph: &'a mut Graph,
    rig: NodeHandle,
    director: NodeHandle,
}

impl LookControls<'_> {
    /// Sets the goal angles, in degrees. Positive yaw is left and positive pitch is down. Yaw goes
    /// the short way round.
    pub fn set_angles(&mut self, yaw: f32, pitch: f32) {
        self.obey(&LookMessage::SetAngles(yaw, pitch));
    }

    /// Turns by these degrees, as the player's own input. Sensitivity and inversion don't apply.
    pub fn add_look(&mut self, yaw: f32, pitch: f32) {
        self.obey(&LookMessage::AddLook(yaw, pitch));
    }

    /// Turns by mouse counts, for a game that reads the mouse itself. Sensitivity and inversion
    /// apply.
    pub fn add_mouse(&mut self, right: f32, down: f32) {
        self.obey(&LookMessage::AddMouse(right, down));
    }

    /// Sets the look stick's tilt, from −1 to 1. It holds until it is set again.
    pub fn set_stick(&mut self, right: f32, up: f32) {
        self.obey(&LookMessage::SetStick(right, up));
    }

    /// Moves the aim by one shot of a spray pattern.
    pub fn add_recoil(&mut self, settings: &RecoilSettings) {
        if let Some(rig) = role::get_mut::<dyn Steered>(self.graph, self.rig) {
            let seed = rig.seed();
            rig.look_mut().add_recoil(settings, seed);
        }
    }

    /// Frees the cursor for a menu, or takes it back. Unlike after Escape, a click doesn't
    /// capture it again.
    pub fn set_cursor_free(&mut self, free: bool) {
        self.obey(&LookMessage::SetCursorFree(free));
    }

    /// Skips all smoothing once: the next pose is the settled one.
    pub fn snap(&mut self) {
        self.obey(&LookMessage::Snap);
    }

    /// Turns the view right round, at once, until it is set again. Through a director, it holds
    /// across a change of rig.
    pub fn set_looking_back(&mut self, back: bool) {
        self.obey(&LookMessage::SetLookingBack(back));
    }

    /// Swings quickly to the way that the player faces. Look input cancels it.
    pub fn recentre(&mut self) {
        self.obey(&LookMessage::Recentre);
    }

    /// Whether the built-in mouse handling holds the cursor.
    pub fn is_cursor_captured(&self) -> bool {
        self.look().is_some_and(|look| look.cursor.is_captured())
    }

    /// The shown yaw, from −180° to 180°. Positive is left.
    pub fn yaw(&self) -> f32 {
        self.angles().x
    }

    /// The shown pitch, in degrees. Positive is down.
    pub fn pitch(&self) -> f32 {
        self.angles().y
    }

    /// The way to walk forward: level, one metre long, in world space.
    pub fn flat_forward(&self) -> Vector3<f32> {
        self.heading() * Vec3::z()
    }

    /// The way to walk right: level, one metre long, in world space.
    pub fn flat_right(&self) -> Vector3<f32> {
        self.heading() * -Vec3::x()
    }

    /// The line through the middle of the view last drawn, free of shake. There is none before
    /// the first tick.
    pub fn aim_ray(&self) -> Option<AimRay> {
        self.aim().map(aim::aim_ray)
    }

    /// What the crosshair is on within `range` metres, and whether a shot from `muzzle` reaches
    /// it. Sensors and what is the player's own don't count.
    pub fn aim_point(&self, muzzle: Vector3<f32>, range: f32) -> Option<AimPoint> {
        let rig = hierarchy::link_or(self.rig, || wiring::rig_of(self.graph, self.director));
        let shot = role::get::<dyn Rig>(self.graph, rig)?.shot();
        Some(shot.aim_point(self.graph, self.aim()?, muzzle, range))
    }

    fn obey(&mut self, message: &LookMessage) {
        let relay = role::get_mut::<dyn Director>(self.graph, self.director).map(Director::relay);
        if !relay.is_some_and(|relay| takes(relay, message)) {
            pass_on(self.graph, self.rig, message);
        }
    }

    fn look(&self) -> Option<&Look> {
        role::get::<dyn Steered>(self.graph, self.rig).map(Steered::look)
    }

    fn aim(&self) -> Option<View> {
        match role::get::<dyn Director>(self.graph, self.director) {
            Some(director) => director.aim(),
            None => role::get::<dyn Rig>(self.graph, self.rig)?.shot().aim,
        }
    }

    /// A director that has only fixed shots goes by its picture.
    fn angles(&self) -> Vec2 {
        let of_picture = || Some(angles::of_rotation(self.aim()?.pose.rotation));
        self.look().map(Look::angles).or_else(of_picture).unwrap_or_default()
    }

    fn heading(&self) -> Quat {
        self.look().map(|look| look.frame).unwrap_or_default() * angles::turn(self.yaw())
    }
}

/// Keeps a director's input for whichever rig will be live. Says whether the message was input.
pub(crate) fn takes(relay: &mut Relay, message: &LookMessage) -> bool {
    match *message {
        LookMessage::AddLook(yaw, pitch) => relay.add_turn(yaw, pitch),
        LookMessage::AddMouse(right, down) => relay.add_counts(right, down),
        LookMessage::SetStick(right, up) => relay.set_stick(right, up),
        LookMessage::SetLookingBack(back) => relay.is_back = back,
        LookMessage::SetAngles(..) => {
            relay.forget_turn();
            return false;
        }
        _ => return false,
    }
    true
}

/// The cursor is the scene's, so it can be freed even where there is no rig to steer.
pub(crate) fn pass_on(graph: &mut Graph, rig: NodeHandle, message: &LookMessage) {
    match (role::get_mut::<dyn Steered>(graph, rig), message) {
        (Some(rig), _) => obey(rig, message),
        (None, LookMessage::SetCursorFree(free)) => SceneCameras::of(graph).set_cursor_free(*free),
        (None, _) => {}
    }
}

pub(crate) fn obey(rig: &mut dyn Steered, message: &LookMessage) {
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
        LookMessage::Recentre => look.is_homing = true,
        LookMessage::Snap => rig.skip_smoothing(),
    }
}
