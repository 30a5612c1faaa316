//! The settings of an [`OrbitCamera`](crate::OrbitCamera).

use super::look::{HeadingSettings, InputSettings};
use super::{blend::BlendSettings, lens::LensSettings, lock::AssistSettings};
use crate::settings::{choice, prelude::*, settings, tuning};
use fyrox::core::algebra::Vector3;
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
    /// How the arm feels for obstacles.
    ProbeShape "ca3e7a00-0106-4c6e-9d1b-5f0a1c2e3b06" {
        /// A swept sphere that holds the near plane.
        #[default]
        Sphere,
        /// A plain ray. It keeps the radius as a margin, but the near plane may clip.
        Ray,
    }
}

choice! {
    /// What the camera swings in behind.
    RecentreOn "ca3e7a00-0107-4c6e-9d1b-5f0a1c2e3b07" {
        /// The way that the target faces: its +Z.
        #[default]
        Heading,
        /// The way that the target moves.
        Travel,
    }
}

settings! {
    /// How the camera turns about the pivot.
    RotationSettings {
        /// How far up the view can look, in degrees. Up is negative.
        min_pitch: f32 = -30.0, [-90.0, 90.0, 1.0];
        /// How far down the view can look, in degrees.
        max_pitch: f32 = 80.0, [-90.0, 90.0, 1.0];
        /// Seconds for the view to make half of a turn. At 0 it follows the mouse exactly.
        half_life: f32 = 0.028, [0.0, 10.0, 0.005];
        /// Whether the view looks along the arm, or straight at the pivot.
        facing: Facing = Facing::AlongArm;
    }

    /// The length of the arm.
    ZoomSettings {
        /// Metres from the shoulder to the camera at the start. The limits stretch to include it.
        distance: f32 = 5.0, [0.0, 1000.0, 0.1];
        /// The closest that the wheel zooms, in metres. A wall can push the camera closer.
        min_distance: f32 = 2.0, [0.0, 1000.0, 0.1];
        /// The furthest that the wheel zooms, in metres.
        max_distance: f32 = 15.0, [0.0, 1000.0, 0.1];
        /// Metres for each notch of the wheel.
        step: f32 = 1.0, [0.0, 100.0, 0.1];
        /// Seconds to make half of a zoom.
        half_life: f32 = 0.07, [0.0, 10.0, 0.01];
    }

    /// The point that the camera orbits.
    PivotSettings {
        /// Puts the pivot seven eighths of the way up the target's collider, if it has one.
        from_collider: bool = true;
        /// Otherwise: metres from the target to its left, up and forward.
        offset: Vector3<f32> = Vector3::new(0.0, 1.575, 0.0), [-1000.0, 1000.0, 0.05];
        /// Metres that the arm sits to the right of the pivot. Negative is left.
        shoulder: f32 = 0.5, [-100.0, 100.0, 0.05];
        /// Seconds to swap shoulders.
        swap_time: f32 = 0.3, [0.0, 10.0, 0.05];
    }

    /// How the camera keeps up with the target.
    FollowSettings {
        /// Seconds to make up half of the lag while the target moves.
        moving_half_life: f32 = 0.1, [0.0, 10.0, 0.01];
        /// Seconds to make up half of the lag while the target rests.
        resting_half_life: f32 = 0.028, [0.0, 10.0, 0.005];
        /// Seconds to change half of the way from one of those to the other.
        change_half_life: f32 = 0.14, [0.0, 10.0, 0.01];
        /// The speed above which the target counts as moving, in metres a second.
        moving_speed: f32 = 0.1, [0.0, 100.0, 0.05];
        /// Smooths height on its own, so that stairs and jumps don't jolt.
        separate_vertical: bool = false;
        /// Seconds to make up half of the lag in height, if that is separate.
        vertical_half_life: f32 = 0.25, [0.0, 10.0, 0.01];
        /// Caps how far the camera may lag.
        limit_lag: bool = false;
        /// That cap, in metres.
        max_lag: f32 = 1.0, [0.0, 1000.0, 0.1];
        /// A target that moves this many metres in one tick snaps the camera.
        snap_distance: f32 = 10.0, [0.01, 100000.0, 0.5];
        /// Seconds to make half of the glide after a teleport or a change of target.
        glide_half_life: f32 = 0.15, [0.0, 10.0, 0.01];
        /// Seconds to make half of a change in the up direction.
        up_half_life: f32 = 0.12, [0.0, 10.0, 0.01];
    }

    /// How obstacles shorten the arm.
    CollisionSettings {
        /// Keeps the camera out of obstacles, and the target in sight.
        enabled: bool = true;
        /// A sphere keeps the near plane out of walls. A ray is cheaper.
        probe: ProbeShape = ProbeShape::Sphere;
        /// Metres kept around the eye. It grows by itself if the near plane needs more.
        radius: f32 = 0.2, [0.01, 10.0, 0.01];
        /// A collider blocks the camera only if it is a member of one of these groups.
        blocking_groups: BitMask = BitMask::all();
        /// Seconds to look ahead, so as to ease in before an obstacle arrives. 0 turns it off.
        look_ahead: f32 = 0.42, [0.0, 2.0, 0.05];
        /// Seconds that a passing obstacle may hide the target before the camera cuts in.
        grace: f32 = 0.25, [0.0, 5.0, 0.05];
        /// Stays in if the next obstacle of a row is less than this many seconds away.
        hold: f32 = 1.5, [0.0, 10.0, 0.1];
        /// Seconds for the camera to win back half of its distance once an obstacle has passed.
        return_half_life: f32 = 0.15, [0.0, 10.0, 0.05];
        /// The fastest that the camera eases in or out, in metres a second.
        max_speed: f32 = 12.0, [0.1, 1000.0, 0.5];
        /// How far the eye may be pushed off the boom, as a share of the distance. At 0 the arm only shortens.
        slide: f32 = 0.5, [0.0, 1.0, 0.05];
        /// While the player walks or turns, seconds from coming in until it may go far out again.
        dwell: f32 = 1.3, [0.0, 10.0, 0.1];
        /// While the player walks or turns, a return takes this many times as long.
        slowing: f32 = 1.8, [1.0, 10.0, 0.1];
    }

    /// The closer view for aiming.
    AimSettings {
        /// Metres from the shoulder to the camera. Aiming never moves it further out.
        distance: f32 = 2.0, [0.0, 1000.0, 0.1];
        /// Metres that the arm sits to the right of the pivot.
        shoulder: f32 = 0.65, [-100.0, 100.0, 0.05];
        /// Multiplies the field of view. Lower zooms in.
        fov_factor: f32 = 0.8, [0.02, 1.0, 0.01];
        /// Multiplies the look speed.
        sensitivity: f32 = 0.7, [0.0, 10.0, 0.05];
        /// Seconds to blend in or out.
        duration: f32 = 0.35, [0.0, 10.0, 0.01];
    }

    /// Swinging in behind the target when the player leaves the view alone.
    RecentreSettings {
        /// Swings in behind the target.
        enabled: bool = false;
        /// Behind the way that it faces, or the way that it moves.
        on: RecentreOn = RecentreOn::Heading;
        /// Seconds without look input before it starts.
        delay: f32 = 1.5, [0.0, 60.0, 0.1];
        /// Seconds to make half of the swing.
        half_life: f32 = 0.4, [0.0, 10.0, 0.05];
        /// It waits while the target is slower than this, in metres a second.
        min_speed: f32 = 0.5, [0.0, 100.0, 0.1];
        /// Brings the pitch back too.
        level_pitch: bool = true;
        /// That pitch, in degrees down.
        pitch: f32 = 12.0, [-90.0, 90.0, 1.0];
        /// The share of the target's own climb or dive that is added to that pitch.
        follow_slope: f32 = 0.0, [0.0, 1.0, 0.05];
        /// Looks into a turn, to where the target will head in this many seconds.
        look_into_turn: f32 = 0.0, [0.0, 5.0, 0.05];
    }

    /// Keeping a second node in the frame.
    LockOnSettings {
        /// Seconds to make half of the turn towards it.
        half_life: f32 = 0.1, [0.0, 10.0, 0.01];
        /// The fastest turn, in degrees a second.
        max_turn_speed: f32 = 300.0, [1.0, 10000.0, 10.0];
        /// Degrees to look down from the line between the two.
        pitch: f32 = 12.0, [-90.0, 90.0, 1.0];
        /// It lets go beyond this many metres.
        max_distance: f32 = 30.0, [0.0, 10000.0, 1.0];
        /// It lets go after this many seconds out of the player's sight.
        max_hidden_time: f32 = 1.5, [0.0, 600.0, 0.1];
        /// The most metres that the camera backs off by, to hold both fighters.
        max_pull_back: f32 = 8.0, [0.0, 1000.0, 0.5];
        /// A quick turn of this many degrees moves the lock to the next target that way. 0 turns it off.
        flick: f32 = 10.0, [0.0, 180.0, 1.0];
        /// When the target dies, locks on to the best one left. Off, it lets go.
        move_on: bool = true;
    }

    /// A field of view that widens with speed.
    SpeedFovSettings {
        /// Widens the view with the target's speed.
        enabled: bool = false;
        /// Multiplies the field of view at full speed.
        fov_factor: f32 = 1.12, [1.0, 2.0, 0.01];
        /// The speed at which it starts, in metres a second.
        start_speed: f32 = 5.0, [0.0, 1000.0, 0.5];
        /// The speed at which it is at its widest, in metres a second.
        full_speed: f32 = 9.0, [0.0, 1000.0, 0.5];
        /// Seconds to make half of a change.
        half_life: f32 = 0.25, [0.0, 10.0, 0.05];
    }

    /// When the character fills the view.
    CloseUpSettings {
        /// Metres from the pivot at which closeness starts to rise from 0.
        fade_distance: f32 = 1.3, [0.0, 100.0, 0.05];
        /// Metres from the pivot at which closeness is 1, and the chosen nodes are hidden.
        hide_distance: f32 = 0.7, [0.0, 100.0, 0.05];
    }
}

tuning! {
    /// All the settings of an [`OrbitCamera`](crate::OrbitCamera).
    OrbitTuning {
        /// The length of the arm.
        zoom: ZoomSettings,
        /// The point that the camera orbits.
        pivot: PivotSettings,
        /// How much the picture takes in.
        lens: LensSettings,
        /// How the camera turns about the pivot.
        rotation: RotationSettings,
        /// How mouse and stick turn the view.
        input: InputSettings,
        /// How the camera keeps up with the target.
        follow: FollowSettings,
        /// How obstacles shorten the arm.
        collision: CollisionSettings,
        /// The closer view for aiming.
        aim: AimSettings,
        /// Swinging in behind the target.
        recentre: RecentreSettings,
        /// Keeping a second node in the frame.
        lock_on: LockOnSettings,
        /// A field of view that widens with speed.
        speed_fov: SpeedFovSettings,
        /// When the character fills the view.
        close_up: CloseUpSettings,
        /// What the heading goes by, for vehicles and turrets.
        heading: HeadingSettings,
        /// Help for a stick, near an enemy.
        assist: AssistSettings,
        /// How a director blends to it.
        blend: BlendSettings,
    }
}

impl OrbitTuning {
    /// A distant view with no shoulder and no smoothing, aimed straight at the pivot.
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
