//! Yaw and pitch, from input to what is shown. The orbit and the first-person look both use it.

pub(crate) mod aim;
pub(crate) mod calls;
mod cursor;
pub(crate) mod input;
pub(crate) mod read_input;
pub(crate) mod recoil;
pub(crate) mod sights;
mod snapshot;
pub(crate) mod spray;

use self::input::{GameInput, StickBoost};
use self::spray::Spray;
use self::{cursor::CursorLink, recoil::Recoil, sights::SightsBlender, snapshot::LookSnapshot};
use super::{context::TickInput, prelude::*};
use crate::math::angles::{rotation_vector, wrap};
use crate::settings::look::RecoilSettings;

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
    /// How far `set_angles` and automatic steering have moved the goal since the last tick.
    #[visit(skip)]
    step: Vec2,
    /// The part of the goal's move that bypasses damping.
    #[visit(skip)]
    carried: Vec2,
    /// The player's own turn, not yet in the goal.
    #[visit(skip)]
    pull: Vec2,
    #[visit(skip)]
    lag: Vec2,
    #[visit(skip)]
    shown: Option<Vec2>,
    /// In degrees: how far the shown angles moved in the last tick, whole turns included.
    #[visit(skip)]
    pub turned: Vec2,
    #[visit(skip)]
    pub input: GameInput,
    #[visit(skip)]
    pub snapshot: LookSnapshot,
    #[visit(skip)]
    boost: StickBoost,
    /// In degrees: the middle of the yaw's range, and half its width.
    #[visit(skip)]
    pub yaw_limits: Option<(f32, f32)>,
    #[visit(skip)]
    pub wants_back: bool,
    #[visit(skip)]
    is_back: bool,
    #[visit(skip)]
    was_back: bool,
    /// Whether a `recentre` call is under way.
    #[visit(skip)]
    pub is_recentring: bool,
    #[visit(skip)]
    was_live: bool,
    /// Whether the player's own turn bypasses damping.
    #[visit(skip)]
    is_unsmoothed: bool,
    #[visit(skip)]
    pub cursor: CursorLink,
    #[visit(skip)]
    pub sights: SightsBlender,
    /// A world rotation to face, once this tick's `up_frame` is known.
    #[visit(skip)]
    facing: Option<Quat>,
    /// The last rotation of the node that says which way is up.
    #[visit(skip)]
    pub carrier: Option<Quat>,
    /// The up frame before the last tick, if it turned exactly over in that.
    #[visit(skip)]
    before_flip: Option<Quat>,
}

impl Look {
    pub fn set_angles(&mut self, yaw: f32, pitch: f32) {
        if yaw.is_finite() && pitch.is_finite() {
            let yaw = wrap(yaw % 360.0);
            self.steer(Vec2::new(wrap(yaw - self.goal.x), pitch.clamp(-90.0, 90.0) - self.goal.y));
            self.goal.x = yaw;
            self.pull = Vec2::zeros();
            self.lag += self.recoil.not_yet_shown();
            self.recoil.forget();
            (self.has_angles, self.facing, self.is_recentring) = (true, None, false);
        }
    }

    /// Snaps to the direction of a world rotation.
    pub fn face(&mut self, rotation: Quat) {
        let angles = angles::of_rotation(self.up_frame.inverse() * rotation);
        self.set_angles(angles.x, angles.y);
        self.snap();
        self.facing = Some(rotation);
    }

    pub fn add_look(&mut self, yaw: f32, pitch: f32) {
        self.pull += input::usable_turn(yaw, pitch);
    }

    pub fn add_recoil(&mut self, settings: &RecoilSettings, seed: u32) {
        self.recoil.shoot(self.spray.shoot(settings), settings, seed);
    }

    /// Turns the goal automatically, as recentring and lock-on do.
    pub fn steer(&mut self, turn: Vec2) {
        self.goal += turn;
        self.step += turn;
    }

    /// As `steer`, with no damping.
    pub fn carry(&mut self, turn: Vec2) {
        self.goal += turn;
        self.carried += turn;
    }

    /// Swings to some angles while a `recentre` call is under way. Look input cancels that.
    pub fn recentre_towards(&mut self, home: Vec2, dt: f32) {
        /// Seconds, and degrees that count as arrived.
        const HALF_LIFE: f32 = 0.06;
        const NEAR: f32 = 0.05;
        self.is_recentring &= !self.is_player_turning();
        if self.is_recentring {
            let turn_needed =
                self.allowed(Vec2::new(wrap(home.x - self.goal.x), home.y - self.goal.y));
            self.is_recentring = turn_needed.norm() > NEAR;
            self.steer(
                turn_needed
                    * (1.0 - Damping::new(HALF_LIFE, dt).keep * f32::from(self.is_recentring)),
            );
        }
    }

    /// As much of a turn of the goal as the limits allow.
    fn allowed(&self, turn: Vec2) -> Vec2 {
        let (low, high) = self.snapshot.limits;
        let yaw = self.yaw_limits.map_or(turn.x, |(middle, half)| {
            let off = wrap(self.goal.x - middle);
            (off + turn.x).clamp(-half, half) - off
        });
        Vec2::new(yaw, (self.goal.y + turn.y).clamp(low, high) - self.goal.y)
    }

    /// Moves the goal, and says how far the limits let it go.
    fn turn(&mut self, by: Vec2) -> Vec2 {
        let (turn, (low, high)) = (self.allowed(by), self.snapshot.limits);
        self.goal = Vec2::new(wrap(self.goal.x + turn.x), (self.goal.y + by.y).clamp(low, high));
        turn
    }

    pub fn is_snapping(&self) -> bool {
        self.shown.is_none()
    }

    pub fn snap(&mut self) {
        self.shown = None;
    }

    /// Turns an up frame so that its +Y is that of `carrier`.
    pub fn align_up(&mut self, frame: Quat, carrier: Quat) -> Quat {
        let was_known = self.carrier.is_some();
        let (up, flip) = (carrier * Vec3::y(), self.flip_axis(carrier));
        let cosine = (frame * Vec3::y()).dot(&up);
        let is_flip = cosine < angles::OPPOSITE;
        // Physics can throw a body most of the way back from a half turn. The shortest way there
        // would leave the heading twisted, so the flip is undone first.
        let before_flip =
            std::mem::replace(&mut self.before_flip, (is_flip && was_known).then_some(frame));
        angles::align_up(
            before_flip.filter(|_| cosine < 0.0 && !is_flip).unwrap_or(frame),
            up,
            flip,
        )
    }

    /// The axis to rotate about when up flips by exactly 180°: the one that the up node turned
    /// about. If it did not turn, the view keeps its direction.
    fn flip_axis(&mut self, carrier: Quat) -> Vec3 {
        let last = self.carrier.replace(carrier).filter(|last| *last != carrier);
        last.map_or_else(|| self.flat(Vec3::z()), |last| rotation_vector(carrier * last.inverse()))
    }

    /// Sets the first angles, once `up_frame` is known. Unless a call has set them, they are those
    /// of the rig's node in the editor.
    pub fn start_from(&mut self, authored: impl FnOnce() -> Option<Quat>) {
        if let Some(rotation) = self.facing.take() {
            self.goal = angles::of_rotation(self.up_frame.inverse() * rotation);
        }
        if !self.has_angles {
            self.goal = authored().map_or_else(Vec2::zeros, |rotation| {
                angles::of_rotation(self.up_frame.inverse() * rotation)
            });
            self.has_angles = true;
        }
    }

    pub fn is_player_turning(&self) -> bool {
        self.pull != Vec2::zeros()
    }

    /// Discards the player's turn in this tick, and returns it.
    pub fn ignore_player(&mut self) -> Vec2 {
        self.snapshot.gains = None;
        std::mem::take(&mut self.pull)
    }

    pub fn advance(
        &mut self,
        (min_pitch, max_pitch): (f32, f32),
        half_life: f32,
        now: TickInput,
    ) -> Vec2 {
        let (low, high) = ordered(min_pitch, max_pitch);
        let has_flipped = std::mem::replace(&mut self.was_back, self.is_back) != self.is_back;
        let has_snapped = self.shown.is_none() || has_flipped;
        let smoothed = f32::from(!self.is_unsmoothed);
        let of_player = half_life * smoothed;
        self.snapshot = LookSnapshot {
            limits: (low, high),
            half_life: of_player,
            has_snapped,
            ..self.snapshot
        };
        let (step, pull) = (std::mem::take(&mut self.step), std::mem::take(&mut self.pull));
        let (carried, kick) = (std::mem::take(&mut self.carried), self.recoil.take_pending());
        let steered = step + self.turn(Vec2::zeros());
        let (pulled, kicked) = (self.turn(pull), self.turn(kick));
        let recovery = self.recoil.advance(kicked, pulled, now.dt);
        self.turn(recovery);
        self.spray.wait(now.dt);

        let lag_before = self.lag;
        if self.shown.is_some() {
            self.lag = Damping::new(half_life, now.real_dt)
                .lag_after(self.lag, steered + pulled * smoothed)
                .map(settle);
            self.turned = steered + pulled + carried + lag_before - self.lag;
        } else {
            (self.lag, self.turned) = (Vec2::zeros(), Vec2::zeros());
            self.recoil.snap();
        }
        let shown = self.goal - self.lag - self.recoil.not_yet_shown();
        *self.shown.insert(Vec2::new(wrap(shown.x), shown.y.clamp(low, high)))
    }

    pub fn goal(&self) -> Vec2 {
        self.goal
    }

    pub fn angles(&self) -> Vec2 {
        self.shown.unwrap_or(self.goal + self.pull)
    }

    /// As `angles`, but turned round while it looks back.
    pub fn view_angles(&self) -> Vec2 {
        self.angles() + Vec2::x() * 180.0 * f32::from(self.is_back)
    }

    pub fn rotation(&self) -> Quat {
        self.up_frame * angles::rotation(self.view_angles())
    }

    /// The rotation that is shown, plus any change by `set_angles` since then.
    pub fn heading(&self) -> Quat {
        let angles = self.shown.map_or_else(|| self.angles(), |shown| shown + self.step);
        self.up_frame * angles::rotation(angles)
    }

    pub fn flat(&self, axis: Vec3) -> Vec3 {
        self.up_frame * angles::yaw_rotation(self.angles().x) * axis
    }

    /// Drops input that was given while it can't turn, so that it doesn't arrive all at once later.
    pub fn discard_input(&mut self) {
        self.input.take();
        self.ignore_player();
    }

    /// Drops held input and damping.
    pub fn on_disabled(&mut self) {
        (self.input, self.sights, self.carrier, self.wants_back, self.is_recentring) =
            Default::default();
        self.snap();
    }
}
