//! The settings of an [`OrbitCamera`](crate::OrbitCamera).

use super::lock_on::target::AssistSettings;
use crate::view::blend::settings::BlendSettings;
use crate::view::look::{settings::HeadingSettings, settings::InputSettings};
use crate::view::settings::{LensSettings, RenderSettings};
use crate::{input::pointer::PanButton, prelude::*};
use fyrox::scene::collider::BitMask;

choice! {
    /// Which way an orbit camera looks.
    Facing "ca3e7a00-0105-4c6e-9d1b-5f0a1c2e3b05" {
        /// Along the arm, past the shoulder.
        #[default]
        AlongArm,
        /// Straight at the pivot.
        AtPivot,
    }
}

choice! {
    /// The shape with which the arm tests for obstacles.
    ProbeShape "ca3e7a00-0106-4c6e-9d1b-5f0a1c2e3b06" {
        /// A swept sphere that contains the camera's near plane.
        #[default]
        Sphere,
        /// A plain ray. It keeps the radius as a margin, but the near plane may clip.
        Ray,
    }
}

choice! {
    /// The direction that automatic recentring turns the view to.
    RecentreOn "ca3e7a00-0107-4c6e-9d1b-5f0a1c2e3b07" {
        /// The direction that the target faces: its +Z.
        #[default]
        Heading,
        /// The direction that the target moves in.
        Travel,
    }
}

settings! {
    /// The orbit's pitch limits and look damping.
    RotationSettings {
        /// How far up the view can look, in degrees. Up is negative.
        min_pitch: f32 = -30.0, [-90.0, 90.0, 1.0, "°"];
        /// How far down the view can look, in degrees.
        max_pitch: f32 = 80.0, [-90.0, 90.0, 1.0, "°"];
        /// Look damping: the half-life of a turn, in seconds. At 0 the view follows the mouse
        /// exactly.
        half_life: f32 = 0.028, [0.0, 10.0, 0.005, "s"];
        /// Whether the view looks along the arm, or straight at the pivot.
        facing: Facing = Facing::AlongArm;
    }

    /// The arm's length and its zoom range.
    ZoomSettings {
        /// The arm's starting length: metres from the shoulder to the camera. The zoom limits
        /// stretch to include it.
        distance: f32 = 5.0, [0.0, 1000.0, 0.1, "m"];
        /// The closest that the wheel zooms, in metres. A wall can push the camera closer.
        min_distance: f32 = 2.0, [0.0, 1000.0, 0.1, "m"];
        /// The furthest that the wheel zooms, in metres.
        max_distance: f32 = 15.0, [0.0, 1000.0, 0.1, "m"];
        /// Metres that each notch of the wheel zooms by.
        step: f32 = 1.0, [0.0, 100.0, 0.1, "m"];
        /// Zoom damping: the half-life of a change of zoom, in seconds.
        half_life: f32 = 0.07, [0.0, 10.0, 0.01, "s"];
        /// Above 0, each notch zooms by this fraction of the distance, in place of Step.
        ratio: f32 = 0.0, [0.0, 1.0, 0.01, "fraction"];
        /// Zooms at the cursor or a pinch, which moves the point that the camera orbits.
        at_cursor: bool = false;
        /// Reads the wheel even while the mouse doesn't turn the view.
        wheel_always: bool = false;
    }

    /// The point that the camera orbits.
    PivotSettings {
        /// Puts the pivot seven eighths of the way up the target's collider, if it has one.
        from_collider: bool = true;
        /// The pivot's position where no collider gives it: metres from the target to its left, up
        /// and forward.
        offset: Vector3<f32> = Vector3::new(0.0, 1.575, 0.0), [-1000.0, 1000.0, 0.05, "m"];
        /// The shoulder offset: metres that the arm sits to the right of the pivot. Negative is
        /// left.
        shoulder: f32 = 0.5, [-100.0, 100.0, 0.05, "m"];
        /// Seconds to swap shoulders.
        swap_time: f32 = 0.3, [0.0, 10.0, 0.05, "s"];
    }

    /// Follow damping: how the camera lags behind the target.
    FollowSettings {
        /// Follow damping while the target moves: the half-life of the camera's lag, in seconds.
        moving_half_life: f32 = 0.1, [0.0, 10.0, 0.01, "s"];
        /// Follow damping while the target stands still: the half-life of the camera's lag, in
        /// seconds.
        resting_half_life: f32 = 0.028, [0.0, 10.0, 0.005, "s"];
        /// The half-life in seconds of the change between the moving and the resting damping.
        change_half_life: f32 = 0.14, [0.0, 10.0, 0.01, "s"];
        /// The speed above which the target counts as moving, in metres a second.
        moving_speed: f32 = 0.1, [0.0, 100.0, 0.05, "m/s"];
        /// Damps height separately, so that stairs and jumps don't jolt the camera.
        separate_vertical: bool = false;
        /// Vertical damping, if Separate Vertical is on: the half-life of the lag in height, in
        /// seconds.
        vertical_half_life: f32 = 0.25, [0.0, 10.0, 0.01, "s"];
        /// Limits how far the camera may lag behind the target, to Max Lag.
        limit_lag: bool = false;
        /// The largest lag in metres, if Limit Lag is on.
        max_lag: f32 = 1.0, [0.0, 1000.0, 0.1, "m"];
        /// A target that moves this many metres in one tick has teleported, and the camera cuts to
        /// it. A steady speed doesn't count.
        snap_distance: f32 = 10.0, [0.01, 100000.0, 0.5, "m"];
        /// The half-life in seconds of the glide after a `teleport` call or a change of target.
        glide_half_life: f32 = 0.15, [0.0, 10.0, 0.01, "s"];
        /// The half-life in seconds with which the camera follows a change of the up direction.
        up_half_life: f32 = 0.12, [0.0, 10.0, 0.01, "s"];
    }

    /// Collision and occlusion: how obstacles shorten the arm and push it aside.
    CollisionSettings {
        /// Keeps the camera out of obstacles, and the target from being occluded.
        enabled: bool = true;
        /// The collision probe's shape. A sphere keeps the near plane out of walls, and a ray is
        /// cheaper.
        probe: ProbeShape = ProbeShape::Sphere;
        /// The collision probe's radius, in metres. It grows automatically if the near plane needs
        /// more.
        radius: f32 = 0.2, [0.01, 10.0, 0.01, "m"];
        /// A collider blocks the camera only if it is a member of one of these groups.
        blocking_groups: BitMask = BitMask::all();
        /// Seconds ahead that collisions are predicted, so that the camera eases in before an
        /// obstacle arrives. 0 turns it off.
        look_ahead: f32 = 0.33, [0.0, 2.0, 0.05, "s"];
        /// The minimum occlusion time: seconds that an obstacle may hide the target before the
        /// camera cuts in front of it.
        grace: f32 = 0.25, [0.0, 5.0, 0.05, "s"];
        /// Keeps the camera pulled in between obstacles, such as columns, that are less than this
        /// many seconds apart.
        hold: f32 = 1.5, [0.0, 10.0, 0.1, "s"];
        /// The half-life in seconds with which the arm extends again once an obstacle has passed.
        return_half_life: f32 = 0.15, [0.0, 10.0, 0.05, "s"];
        /// The fastest that the camera eases in or out, in metres a second.
        max_speed: f32 = 18.0, [0.1, 1000.0, 0.5, "m/s"];
        /// How far the camera may slide sideways along a wall, as a fraction of the arm's length.
        /// At 0 the arm only shortens and tucks its shoulder in. While aiming, it doesn't slide along roofs.
        slide: f32 = 0.5, [0.0, 1.0, 0.05, "fraction"];
        /// Seconds that the arm stays short after an obstacle, while the player runs or turns among
        /// others. It doesn't wait in the open. Higher is calmer, but closer.
        dwell: f32 = 0.8, [0.0, 10.0, 0.1, "s"];
        /// Multiplies Return Half Life while the player walks or turns.
        slowing: f32 = 1.6, [1.0, 10.0, 0.1, "×"];
    }

    /// The closer over-the-shoulder view for aiming.
    AimSettings {
        /// The arm's length while aiming, in metres. Aiming never makes the arm longer.
        distance: f32 = 2.0, [0.0, 1000.0, 0.1, "m"];
        /// The shoulder offset while aiming: metres that the arm sits to the right of the pivot.
        shoulder: f32 = 0.65, [-100.0, 100.0, 0.05, "m"];
        /// Multiplies the field of view while aiming. Lower zooms in.
        fov_factor: f32 = 0.8, [0.02, 1.0, 0.01, "×"];
        /// Multiplies the look speed while aiming.
        sensitivity: f32 = 0.7, [0.0, 10.0, 0.05, "×"];
        /// Seconds to blend into or out of the aiming view.
        duration: f32 = 0.35, [0.0, 10.0, 0.01, "s"];
        /// The most degrees that the view turns while aiming, to hold the crosshair on its point
        /// when a doorway or a wall moves the camera sideways. At 0 the crosshair moves along.
        max_correction: f32 = 5.0, [0.0, 30.0, 0.5, "°"];
    }

    /// Automatic recentring: swinging in behind the target when there is no look input.
    RecentreSettings {
        /// Swings the camera in behind the target when there is no look input.
        enabled: bool = false;
        /// Whether to recentre on the direction that the target faces, or the one that it moves in.
        on: RecentreOn = RecentreOn::Heading;
        /// Seconds without look input before recentring starts.
        delay: f32 = 1.5, [0.0, 60.0, 0.1, "s"];
        /// Recentring damping: the half-life of the swing, in seconds.
        half_life: f32 = 0.4, [0.0, 10.0, 0.05, "s"];
        /// Recentring waits while the target is slower than this, in metres a second.
        min_speed: f32 = 0.5, [0.0, 100.0, 0.1, "m/s"];
        /// Recentres the pitch as well as the yaw.
        level_pitch: bool = true;
        /// The pitch to recentre to, in degrees down.
        pitch: f32 = 12.0, [-90.0, 90.0, 1.0, "°"];
        /// The fraction of the target's own climb or dive that is added to the recentred pitch.
        follow_slope: f32 = 0.0, [0.0, 1.0, 0.05, "fraction"];
        /// Looks into a turn, to where the target will be heading in this many seconds.
        look_into_turn: f32 = 0.0, [0.0, 5.0, 0.05, "s"];
    }

    /// Lock-on: keeping an enemy on the screen with the player.
    LockOnSettings {
        /// Lock-on damping: the half-life in seconds of the turn towards the enemy.
        half_life: f32 = 0.1, [0.0, 10.0, 0.01, "s"];
        /// The fastest that lock-on turns the view, in degrees a second.
        max_turn_speed: f32 = 300.0, [1.0, 10000.0, 10.0, "°/s"];
        /// Degrees to look down from the line between the player and the enemy.
        pitch: f32 = 12.0, [-90.0, 90.0, 1.0, "°"];
        /// The range of lock-on, in metres from the player. Beyond it and Keep Distance, the lock is
        /// released.
        max_distance: f32 = 30.0, [0.0, 10000.0, 1.0, "m"];
        /// The lock is released once the enemy has been occluded for this many seconds.
        max_hidden_time: f32 = 1.5, [0.0, 600.0, 0.1, "s"];
        /// The most metres that the camera pulls back by, to keep both the player and the enemy on
        /// the screen.
        max_pull_back: f32 = 8.0, [0.0, 1000.0, 0.5, "m"];
        /// A quick turn of this many degrees moves the lock to the next enemy in that direction. 0
        /// turns it off.
        flick: f32 = 10.0, [0.0, 180.0, 1.0, "°"];
        /// When the enemy dies, locks on to the best one left. Off, the lock is released.
        move_on: bool = true;
        /// How much a near enemy is preferred: one at half the distance wins over another that is
        /// up to this many degrees nearer the centre of the screen.
        prefer_near: f32 = 8.0, [0.0, 180.0, 1.0, "°"];
        /// Metres beyond Max Distance for which a lock is kept, once it has been taken.
        keep_distance: f32 = 5.0, [0.0, 10000.0, 0.5, "m"];
    }

    /// A field of view that widens with speed.
    SpeedFovSettings {
        /// Widens the field of view with the target's speed.
        enabled: bool = false;
        /// Multiplies the field of view at Full Speed.
        fov_factor: f32 = 1.12, [1.0, 2.0, 0.01, "×"];
        /// The speed at which the field of view starts to widen, in metres a second.
        start_speed: f32 = 5.0, [0.0, 1000.0, 0.5, "m/s"];
        /// The speed at which the field of view is widest, in metres a second.
        full_speed: f32 = 9.0, [0.0, 1000.0, 0.5, "m/s"];
        /// Damping: the half-life of a change in the field of view, in seconds.
        half_life: f32 = 0.25, [0.0, 10.0, 0.05, "s"];
    }

    /// Panning, for model viewers: the player moves the point that the camera orbits.
    OrbitPanSettings {
        /// Lets a mouse button or two fingers drag the view. The orbit then needs no target.
        enabled: bool = false;
        /// The mouse button that pans. It must not be the one that turns the view.
        drag: PanButton = PanButton::Middle;
    }

    /// A turntable: the view turns slowly while the player leaves it alone.
    IdleSettings {
        /// Degrees a second that the view turns by. Positive is left, and 0 turns it off.
        speed: f32 = 0.0, [-360.0, 360.0, 1.0, "°/s"];
        /// Seconds without input before it starts.
        delay: f32 = 3.0, [0.0, 3600.0, 0.5, "s"];
    }

    /// Hiding the character when the camera is so close that it fills the screen.
    CloseUpSettings {
        /// The camera's distance from the pivot, in metres, at which the player starts to dissolve. With both
        /// at 0, they never do.
        fade_distance: f32 = 1.3, [0.0, 100.0, 0.05, "m"];
        /// The camera's distance from the pivot, in metres, at which only the player's shadow is left.
        hide_distance: f32 = 0.7, [0.0, 100.0, 0.05, "m"];
    }
}

// The inspector lists the groups in this order, so those that most games tune come first.
tuning_groups! {
    /// All the settings of an [`OrbitCamera`](crate::OrbitCamera).
    OrbitTuning {
        /// The arm's length and its zoom range.
        zoom: ZoomSettings,
        /// Follow damping: how the camera lags behind the target.
        follow: FollowSettings,
        /// Collision and occlusion: how obstacles shorten the arm and push it aside.
        collision: CollisionSettings,
        /// The point that the camera orbits.
        pivot: PivotSettings,
        /// How mouse and stick turn the view.
        input: InputSettings,
        /// The orbit's pitch limits and look damping.
        rotation: RotationSettings,
        /// The rig's own field of view or orthographic size.
        lens: LensSettings,
        /// The closer over-the-shoulder view for aiming.
        aim: AimSettings,
        /// Automatic recentring: swinging in behind the target when there is no look input.
        recentre: RecentreSettings,
        /// Lock-on: keeping an enemy on the screen with the player.
        lock_on: LockOnSettings,
        /// A field of view that widens with speed.
        speed_fov: SpeedFovSettings,
        /// Hiding the character when the camera is so close that it fills the screen.
        close_up: CloseUpSettings,
        /// Aim assist for a gamepad's stick.
        assist: AssistSettings,
        /// The blend that a director uses when it switches to this rig.
        blend: BlendSettings,
        /// Turning with a vehicle, and yaw limits for cockpits and turrets.
        heading: HeadingSettings,
        /// The rig's own exposure, and near and far planes.
        render: RenderSettings,
        /// Panning, for model viewers: the player moves the point that the camera orbits.
        pan: OrbitPanSettings,
        /// A turntable: the view turns slowly while the player leaves it alone.
        idle: IdleSettings,
    }
}

impl OrbitTuning {
    /// A tuning for a distant view with no shoulder offset and no damping, aimed straight at the
    /// pivot.
    pub fn centred() -> Self {
        let mut tuning = Self::default();
        *tuning.zoom.distance = 10.0;
        *tuning.zoom.half_life = 0.0;
        *tuning.pivot.shoulder = 0.0;
        *tuning.rotation.max_pitch = 60.0;
        *tuning.rotation.half_life = 0.0;
        *tuning.rotation.facing = Facing::AtPivot;
        *tuning.input.sensitivity_y = *tuning.input.sensitivity_x * 2.0 / 3.0;
        *tuning.follow.moving_half_life = 0.0;
        *tuning.follow.resting_half_life = 0.0;
        tuning
    }
}
