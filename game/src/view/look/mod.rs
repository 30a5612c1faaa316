//! Yaw and pitch, from input to what is shown. The orbit and the first-person look both use it.
//!
//! Input, recoil and automatic steering move the goal, within the limits. What is shown follows the
//! goal with damping. All angles are degrees of yaw and pitch. `input` adds `Look::read_input`, and
//! `mount` the alignment to an up direction.

pub(crate) mod aim;
pub(crate) mod calls;
pub(crate) mod input;
pub(crate) mod mount;
pub(crate) mod recoil;
pub(crate) mod settings;
pub(crate) mod sights;

use self::settings::RecoilSettings;
use self::{input::LookInput, mount::UpTracker, recoil::Recoil, recoil::Spray};
use crate::input::player_input::{self, LookCalls};
use crate::{math::angles::wrap, prelude::*};

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Look {
    /// False until angles are set. The first tick then takes them from the node.
    has_angles: bool,
    goal: Vec2,
    pub recoil: Recoil,
    /// The spray pattern's progress, for recoil that is added by a call and not by a gun.
    spray: Spray,
    /// The rotation from world up to the player's up.
    #[visit(rename = "Frame")]
    pub up_frame: Quat,
    #[visit(skip)]
    pub up: UpTracker,
    #[visit(skip)]
    pub input: LookInput,
    #[visit(skip)]
    pending: PendingTurn,
    #[visit(skip)]
    pub limits: LookLimits,
    #[visit(skip)]
    pub damping: LookDamping,
    /// Whether a `recentre` call is under way.
    #[visit(skip)]
    pub is_recentring: bool,
}

/// What has turned the look since its last tick.
#[derive(Clone, Copy, Debug, Default)]
struct PendingTurn {
    /// The player's own turn, which is not in the goal yet.
    by_player: Vec2,
    /// How far `set_angles` and automatic steering have moved the goal.
    steered: Vec2,
    /// The part of that which was aim assist.
    assisted: Vec2,
    /// How far the goal has moved with no damping.
    carried: Vec2,
    /// A world rotation to face, once this tick's `up_frame` is known.
    facing: Option<Quat>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LookLimits {
    /// The lowest pitch, and the highest.
    pub pitch: (f32, f32),
    /// The middle of the yaw's range, and half its width.
    pub yaw: Option<(f32, f32)>,
}

impl Default for LookLimits {
    fn default() -> Self {
        Self { pitch: (-90.0, 90.0), yaw: None }
    }
}

impl LookLimits {
    fn clamp_pitch(self, pitch: f32) -> f32 {
        pitch.clamp(self.pitch.0, self.pitch.1)
    }

    /// As much of a turn from some angles as they allow.
    fn allowed(self, from: Vec2, turn: Vec2) -> Vec2 {
        let yaw = self.yaw.map_or(turn.x, |(middle, half)| {
            let off_middle = wrap(from.x - middle);
            (off_middle + turn.x).clamp(-half, half) - off_middle
        });
        Vec2::new(yaw, self.clamp_pitch(from.y + turn.y) - from.y)
    }
}

/// How what is shown follows the goal, as of the last tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LookDamping {
    /// `None` after a snap.
    shown: Option<Vec2>,
    lag: Vec2,
    /// How far the shown angles moved, whole turns included.
    pub turned: Vec2,
    /// The half-life for the player's own turn.
    pub half_life: f32,
    pub has_snapped: bool,
    was_looking_back: bool,
}

impl Look {
    /// Moves the goal by all that has come in, and returns the angles to show.
    pub fn advance(&mut self, pitch_limits: (f32, f32), half_life: f32, time: TickTime) -> Vec2 {
        self.limits.pitch = ordered(pitch_limits.0, pitch_limits.1);
        let pending = self.pending;
        self.pending = PendingTurn { facing: pending.facing, ..PendingTurn::default() };

        // The goal moves by the player, by recoil and by its recovery. Limits that have changed may
        // move it too, which counts as steering.
        let steered = pending.steered + self.move_goal(Vec2::zeros());
        let by_player = self.move_goal(pending.by_player);
        let kick = self.recoil.take_pending();
        let kicked = self.move_goal(kick);
        // Aim assist pulls against a kick just as the player does.
        let recovery = self.recoil.advance(kicked, by_player + pending.assisted, time.dt);
        self.move_goal(recovery);
        self.spray.wait(time.dt);

        // What is shown trails the goal by the lag, and by recoil that is still rising.
        let damping = &mut self.damping;
        let has_flipped = damping.was_looking_back != self.input.is_looking_back;
        damping.was_looking_back = self.input.is_looking_back;
        damping.has_snapped = damping.shown.is_none() || has_flipped;
        damping.half_life = if self.input.is_unsmoothed { 0.0 } else { half_life };
        if damping.shown.is_some() {
            let damped = if self.input.is_unsmoothed { steered } else { steered + by_player };
            let lag =
                Damping::new(half_life, time.real_dt).lag_after(damping.lag, damped).map(settle);
            damping.turned = steered + by_player + pending.carried + damping.lag - lag;
            damping.lag = lag;
        } else {
            damping.turned = Vec2::zeros();
            damping.lag = Vec2::zeros();
            self.recoil.snap();
        }
        let shown = self.goal - damping.lag - self.recoil.not_yet_shown();
        let shown = Vec2::new(wrap(shown.x), self.limits.clamp_pitch(shown.y));
        damping.shown = Some(shown);
        shown
    }

    /// Moves the goal, and says how far the limits let it go.
    fn move_goal(&mut self, by: Vec2) -> Vec2 {
        let turn = self.limits.allowed(self.goal, by);
        self.goal =
            Vec2::new(wrap(self.goal.x + turn.x), self.limits.clamp_pitch(self.goal.y + by.y));
        turn
    }

    pub fn set_angles(&mut self, yaw: f32, pitch: f32) {
        if !yaw.is_finite() || !pitch.is_finite() {
            return;
        }
        let yaw = wrap(yaw % 360.0);
        self.steer(Vec2::new(wrap(yaw - self.goal.x), pitch.clamp(-90.0, 90.0) - self.goal.y));
        self.goal.x = yaw;
        self.has_angles = true;
        self.pending.by_player = Vec2::zeros();
        self.pending.facing = None;
        self.is_recentring = false;
        self.damping.lag += self.recoil.not_yet_shown();
        self.recoil.forget();
    }

    /// Snaps to the direction of a world rotation.
    pub fn face(&mut self, rotation: Quat) {
        let angles = self.angles_of(rotation);
        self.set_angles(angles.x, angles.y);
        self.snap();
        self.pending.facing = Some(rotation);
    }

    /// Sets the first angles, once `up_frame` is known. Unless a call has set them, they are those
    /// of the rig's node in the editor.
    pub fn start_from(&mut self, authored: impl FnOnce() -> Option<Quat>) {
        if let Some(rotation) = self.pending.facing.take() {
            self.goal = self.angles_of(rotation);
        }
        if !self.has_angles {
            self.goal = authored().map(|rotation| self.angles_of(rotation)).unwrap_or_default();
            self.has_angles = true;
        }
    }

    pub fn add_look(&mut self, yaw: f32, pitch: f32) {
        self.pending.by_player += player_input::usable_turn(yaw, pitch);
    }

    pub fn add_recoil(&mut self, settings: &RecoilSettings, seed: u32) {
        let step = self.spray.shoot(settings);
        self.recoil.shoot(step, settings, seed);
    }

    /// Turns the goal automatically, as recentring and lock-on do.
    pub fn steer(&mut self, turn: Vec2) {
        self.goal += turn;
        self.pending.steered += turn;
    }

    /// As `steer`, with no damping.
    pub fn carry(&mut self, turn: Vec2) {
        self.goal += turn;
        self.pending.carried += turn;
    }

    /// Swings to some angles while a `recentre` call is under way. Look input cancels that.
    pub fn recentre_towards(&mut self, home: Vec2, dt: f32) {
        /// Seconds, and degrees that count as arrived.
        const HALF_LIFE: f32 = 0.06;
        const NEAR: f32 = 0.05;
        if self.is_player_turning() {
            self.is_recentring = false;
        }
        if !self.is_recentring {
            return;
        }
        let to_home = Vec2::new(wrap(home.x - self.goal.x), home.y - self.goal.y);
        let turn = self.limits.allowed(self.goal, to_home);
        if turn.norm() > NEAR {
            self.steer(turn * (1.0 - Damping::new(HALF_LIFE, dt).keep));
        } else {
            self.steer(turn);
            self.is_recentring = false;
        }
    }

    pub fn snap(&mut self) {
        self.damping.shown = None;
    }

    pub fn is_snapping(&self) -> bool {
        self.damping.shown.is_none()
    }

    pub fn is_player_turning(&self) -> bool {
        self.pending.by_player != Vec2::zeros()
    }

    /// Takes the player's turn in this tick away from the look.
    pub fn take_players_turn(&mut self) -> Vec2 {
        self.input.gains = None;
        std::mem::take(&mut self.pending.by_player)
    }

    /// Drops input that was given while it can't turn, so that it doesn't arrive all at once later.
    pub fn discard_input(&mut self) {
        self.input.calls.end_tick();
        self.take_players_turn();
    }

    /// Drops held input and damping.
    pub fn on_disabled(&mut self) {
        self.input.calls = LookCalls::default();
        self.up.carrier = None;
        self.is_recentring = false;
        self.snap();
    }

    pub fn has_angles(&self) -> bool {
        self.has_angles
    }

    pub fn goal(&self) -> Vec2 {
        self.goal
    }

    pub fn angles(&self) -> Vec2 {
        self.damping.shown.unwrap_or(self.goal + self.pending.by_player)
    }

    /// As `angles`, but turned round while it looks back.
    pub fn view_angles(&self) -> Vec2 {
        let half_turn = if self.input.is_looking_back { 180.0 } else { 0.0 };
        self.angles() + Vec2::new(half_turn, 0.0)
    }

    pub fn rotation(&self) -> Quat {
        self.up_frame * angles::rotation(self.view_angles())
    }

    /// The rotation that is shown, plus any change by `set_angles` since then.
    pub fn heading(&self) -> Quat {
        let angles = match self.damping.shown {
            Some(shown) => shown + self.pending.steered,
            None => self.angles(),
        };
        self.up_frame * angles::rotation(angles)
    }

    /// An axis of the view, with its pitch left out.
    pub fn flat(&self, axis: Vec3) -> Vec3 {
        self.up_frame * angles::yaw_rotation(self.angles().x) * axis
    }

    /// The yaw and pitch of a world rotation.
    pub fn angles_of(&self, rotation: Quat) -> Vec2 {
        angles::of_rotation(self.up_frame.inverse() * rotation)
    }
}
