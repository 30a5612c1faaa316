//! Blends: the move from one rig's view to another's. Directors and sequences both use a [`Blender`],
//! and only say how far along it is.

pub(crate) mod active;
pub(crate) mod curve;
pub(crate) mod path;
pub(crate) mod rotation;
pub(crate) mod settings;

use self::{active::ActiveBlend, path::BlendSubject};
use crate::prelude::*;
use crate::view::writer::{ShownLens, RELEASE_HALF_LIFE};

/// Metres kept between the near plane and a wall in a blend. Less than an arm keeps, so that a
/// blend can start from one that is held by a wall.
const MARGIN: f32 = 0.005;

/// One end of a blend, in this tick.
#[derive(Clone, Copy)]
pub(crate) struct BlendEnd {
    pub rig: NodeHandle,
    /// The rig's camera state. The game's own view may have none.
    pub view: Option<CameraState>,
    pub blend_pose: BlendPose,
}

impl BlendEnd {
    /// A rig, as the running director or sequence is to show it through a camera with this lens.
    /// `None` if it has nothing to show.
    pub fn of_rig(tick: &TickContext, rig: NodeHandle, lens: Option<Lens>) -> Option<Self> {
        let view = wiring::rig_state(tick.graph, rig)?.view_for(tick.node)?;
        let blend_pose = BlendPose {
            pose: view.pose,
            lens: view.shown_through(lens.unwrap_or(Lens::USUAL)),
            is_framed: view.framing.is_some(),
        };
        Some(Self { rig, view: Some(view), blend_pose })
    }
}

/// What a blend works with in one tick.
#[derive(Clone, Copy)]
pub(crate) struct BlendInput<'a> {
    /// `None` once the rig that is left has nothing to show. The start then holds still.
    pub from: Option<BlendEnd>,
    pub to: BlendEnd,
    pub player_body: NodeHandle,
    pub arc: bool,
    pub avoid_walls: bool,
    pub lens: Option<Lens>,
    pub probe: Probe<'a>,
}

impl BlendInput<'_> {
    /// Metres that the camera must keep from walls, at a field of view.
    pub fn radius(&self, fov: f32) -> f32 {
        let Some(lens) = self.lens else { return MARGIN };
        let near_of = |end: BlendEnd| end.blend_pose.lens.render.near.over(lens.near);
        let near = near_of(self.to).max(near_of(self.from.unwrap_or(self.to)));
        Lens { near, ..lens }.near_radius(fov * lens.widening) + MARGIN
    }

    /// An orthographic camera's near plane is as wide as its view, so it is never kept out of
    /// walls.
    fn has_walls(&self) -> bool {
        self.avoid_walls && self.lens.is_none_or(|it| it.is_perspective())
    }
}

/// What a blend interpolates: a pose and a lens.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BlendPose {
    pub pose: Pose,
    pub lens: ShownLens,
    pub is_framed: bool,
}

impl BlendPose {
    /// Whether the subject is on the screen, with the camera outside it.
    fn sees(&self, subject: BlendSubject, lens: Lens) -> bool {
        let local = self.pose.inverse().apply(subject.at.position);
        let frustum = lens.with_fov_or_size(self.lens.fov_or_size).frustum(1.0);
        local.z > subject.half_height && frustum.screen_position(local).amax() < 1.0
    }
}

/// How far along a blend is in this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BlendProgress {
    /// At a weight from 0 to 1, after easing.
    At(f32),
    Arrived,
    /// It is to end now, wherever it has got to.
    Cut,
}

/// What a blender shows in one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BlendStep {
    pub shown: BlendPose,
    /// Whether the view has jumped, so that nothing may interpolate from the last tick.
    pub is_cut: bool,
    /// Whether a blend has just run to its end.
    pub has_arrived: bool,
}

/// What was on the screen in the last tick.
#[derive(Clone, Copy, Debug)]
struct LastShown {
    shown: BlendPose,
    /// The live rig's own view then. It differs during a blend.
    of_rig: BlendPose,
    /// Whether its zoom has eased out, with nothing to show.
    is_released: bool,
}

/// Owns a blend's life: its start, its interruption by another, its cut and its end.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Blender {
    blend: Option<ActiveBlend>,
    last: Option<LastShown>,
    /// Whether the view has jumped since the last step.
    has_cut: bool,
}

impl Blender {
    /// Starts a blend from what is on the screen, which interrupts any that is under way. With
    /// nothing shown yet, there is none. `source` is the rig that is left.
    pub fn start_from_screen(
        &mut self,
        source: NodeHandle,
        up_frame: Quat,
        aim_point: Option<Vec3>,
    ) {
        self.blend = self.last.map(|last| {
            let mut blend = ActiveBlend::new(source, last.shown, last.of_rig, up_frame, aim_point);
            blend.last_position = Some(last.shown.pose.position);
            blend
        });
    }

    /// Starts a blend from a rig as it is now. If it `interrupts` another, it starts from the screen.
    pub fn start_from(&mut self, from: BlendEnd, interrupts: bool, up_frame: Quat) {
        let shown = match self.last {
            Some(last) if interrupts => last.shown,
            _ => from.blend_pose,
        };
        self.blend = Some(ActiveBlend::new(from.rig, shown, from.blend_pose, up_frame, None));
    }

    /// Ends any blend at once.
    pub fn cut(&mut self) {
        if self.blend.is_some() {
            self.blend = None;
            self.has_cut = true;
        }
    }

    /// Says that the view has jumped, though a blend may go on from there.
    pub fn note_jump(&mut self) {
        self.has_cut = true;
    }

    /// Shows the blend, or else the rig at its end. A wall in the way ends it with a cut.
    pub fn step(&mut self, input: &BlendInput, progress: BlendProgress) -> BlendStep {
        let between = match (&mut self.blend, progress) {
            (Some(blend), BlendProgress::At(weight)) => blend.step(input, weight),
            _ => None,
        };
        let of_rig = input.to.blend_pose;
        let mut step = BlendStep {
            shown: between.unwrap_or(of_rig),
            is_cut: self.has_cut,
            has_arrived: false,
        };
        if between.is_none() {
            step.is_cut |= input.to.view.is_some_and(|view| view.is_cut);
            if let Some(ended) = self.blend.take() {
                step.has_arrived = progress == BlendProgress::Arrived;
                // One that is over before it has moved at all is a cut too.
                step.is_cut |= !step.has_arrived || ended.weight == 0.0;
            }
        }
        self.has_cut = false;
        self.last = Some(LastShown { shown: step.shown, of_rig, is_released: false });
        step
    }

    /// With nothing to show, any blend ends, and the zoom eases out to the camera's `own`.
    pub fn hold(&mut self, own: Lens, dt: f32) -> Option<ShownLens> {
        self.blend = None;
        self.has_cut = false;
        let last = self.last.as_mut()?;
        let half_life = if last.is_released { 0.0 } else { RELEASE_HALF_LIFE };
        let lens = &mut last.shown.lens;
        lens.fov_or_size =
            Damping::new(half_life, dt).approach(lens.fov_or_size, own.fov_or_size());
        last.is_released = lens.fov_or_size == own.fov_or_size();
        Some(*lens)
    }

    /// The rig that the blend under way leaves.
    pub fn source(&self) -> Option<NodeHandle> {
        self.blend.as_ref().map(|blend| blend.source)
    }

    pub fn is_blending(&self) -> bool {
        self.blend.is_some()
    }

    /// From 0 at a blend's start to 1 at its end, after easing. With no blend, it is 1.
    pub fn weight(&self) -> f32 {
        self.blend.as_ref().map_or(1.0, |blend| blend.weight)
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        if let Some(blend) = &mut self.blend {
            blend.shift_origin(by);
        }
        if let Some(last) = &mut self.last {
            last.shown.pose.position += by;
            last.of_rig.pose.position += by;
        }
    }
}
