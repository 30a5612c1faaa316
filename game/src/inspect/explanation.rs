//! What [`explain`](crate::explain) returns, and how that prints.

use crate::{physics::shape, prelude::*};
use std::fmt::{self, Display, Formatter};

pub use crate::orbit::arm::status::ArmAction;

/// Why a player's camera is where it is, as of the last tick. It prints as a few lines of text, whose
/// wording may change from one release to the next.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// Whose view it is. The first player is 0.
    pub player: u32,
    /// The camera that they look through, if one of our scripts drives it.
    pub camera: Option<NamedNode>,
    /// The rig or the free camera that has the view, or that is being blended to.
    pub live: Option<NamedNode>,
    /// Why that has the view, or why nothing has.
    pub reason: String,
    /// The blend to it, while there is one.
    pub blend: Option<BlendReport>,
    /// Whether the view jumped in the last tick.
    pub has_cut: bool,
    /// The volumes that act on the live rig. Where two set the same thing, the first wins.
    pub volumes: Vec<VolumeReport>,
    /// The live rig's arm, if it is an orbit or has collision.
    pub arm: Option<ArmReport>,
    /// The collider that hides both the middle and the head of whom the camera watches.
    pub hidden_by: Option<NamedNode>,
    /// The live rig's `eye_bounds`, while they hold the camera in.
    pub confined_by: Option<NamedNode>,
    /// What the live rig is locked on to.
    pub lock: Option<NamedNode>,
    /// The field of view, and what makes it so.
    pub lens: Option<LensReport>,
    /// Each thing that shakes the view: what it is, how strong, and where it came from.
    pub shakes: Vec<String>,
}

/// A node, and what to call it. It prints as its name in quotes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedNode {
    /// The node.
    pub handle: Handle<Node>,
    /// Its name. That of a collider follows its body's, as in `Wall/Collider`.
    pub name: String,
}

/// A blend that is under way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlendReport {
    /// The rig that it leaves, unless that is gone.
    pub from: Option<NamedNode>,
    /// From 0 at that rig to 1 at the live one.
    pub weight: f32,
}

/// A volume that is in force.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VolumeReport {
    /// The volume's node, unless it has been removed and is fading out.
    pub volume: Option<NamedNode>,
    /// How strongly it acts, from 0 to 1.
    pub weight: f32,
    /// What it sets, in words.
    pub changes: String,
}

/// The line from a rig's subject to its camera.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArmReport {
    /// Metres from the shoulder, or the subject, to the camera.
    pub length: f32,
    /// The metres that it would have with nothing in the way, after zoom, volumes and aiming.
    pub full_length: f32,
    /// What it is doing.
    pub action: ArmAction,
    /// The collider that makes it do so.
    pub blocker: Option<NamedNode>,
}

/// A camera's field of view.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LensReport {
    /// If so, the values are half the view's height in metres. Else they are vertical degrees.
    pub is_orthographic: bool,
    /// The camera's own value.
    pub original: f32,
    /// Each thing that multiplies it, and by how much.
    pub factors: Vec<(String, f32)>,
}

impl LensReport {
    /// The value that is shown: the camera's own, times all the factors.
    pub fn shown(&self) -> f32 {
        self.original * self.factors.iter().map(|(_, factor)| factor).product::<f32>()
    }
}

impl NamedNode {
    pub(super) fn of(graph: &Graph, handle: NodeHandle) -> Option<Self> {
        let node = hierarchy::node(graph, handle)?;
        // Most colliders are called "Collider".
        let body = hierarchy::node(graph, node.parent()).filter(|_| shape::is_collider(node));
        let names = body.into_iter().chain([node]).map(|it| it.name()).filter(|it| !it.is_empty());
        Some(Self { handle, name: names.collect::<Vec<_>>().join("/") })
    }
}

impl Display for NamedNode {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.name.as_str() {
            "" => write!(f, "the unnamed node {}", self.handle),
            name => write!(f, "\"{name}\""),
        }
    }
}

pub(super) fn name_or_gone(node: &Option<NamedNode>) -> String {
    node.as_ref().map_or("a node that is gone".to_owned(), NamedNode::to_string)
}

impl Display for ArmReport {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let blocker = name_or_gone(&self.blocker);
        write!(f, "{:.2} of {:.2} m, ", self.length, self.full_length)?;
        match self.action {
            ArmAction::Off => write!(f, "with collision off"),
            ArmAction::Clear => write!(f, "with nothing in the way"),
            ArmAction::Shortening => write!(f, "coming in for {blocker}"),
            ArmAction::HeldIn => write!(f, "held in by {blocker}"),
            ArmAction::Waiting => write!(f, "waiting before it extends, because of {blocker}"),
            ArmAction::Extending => write!(f, "extending again after {blocker}"),
            ArmAction::Sliding => write!(f, "pushed aside by {blocker}"),
            ArmAction::RegainingSight => write!(f, "moving to see the player past {blocker}"),
            ArmAction::Rising => write!(f, "raised to see over {blocker}"),
            ArmAction::Cut => write!(f, "cut in front of {blocker}"),
        }
    }
}

impl Display for LensReport {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (name, unit) =
            if self.is_orthographic { ("Size", " m") } else { ("Field of view", "°") };
        write!(f, "{name}: {:.1}{unit}", self.shown())?;
        if self.factors.is_empty() {
            return write!(f, ", the camera's own");
        }
        write!(f, " = the camera's {:.1}{unit}", self.original)?;
        self.factors.iter().try_for_each(|(cause, factor)| write!(f, " × {factor:.2} for {cause}"))
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let player = self.player;
        let reason = &self.reason;
        let Some(camera) = &self.camera else {
            return write!(f, "Player {player} has no view: {reason}");
        };
        let live = self.live.as_ref().map_or("nothing".to_owned(), NamedNode::to_string);
        write!(f, "Player {player} sees {live} through {camera}\nWhy: {reason}")?;
        if let Some(BlendReport { from, weight }) = &self.blend {
            write!(f, "\nBlend: {:.0}% of the way from {}", weight * 100.0, name_or_gone(from))?;
        }
        for VolumeReport { volume, weight, changes } in &self.volumes {
            write!(f, "\nVolume: {} at weight {weight:.2} sets {changes}", name_or_gone(volume))?;
        }
        self.arm.iter().try_for_each(|arm| write!(f, "\nArm: {arm}"))?;
        self.hidden_by.iter().try_for_each(|it| write!(f, "\nHidden: behind {it}"))?;
        self.confined_by.iter().try_for_each(|it| write!(f, "\nEye bounds: held inside {it}"))?;
        self.lock.iter().try_for_each(|lock| write!(f, "\nLock: {lock}"))?;
        self.lens.iter().try_for_each(|lens| write!(f, "\n{lens}"))?;
        self.shakes.iter().try_for_each(|shake| write!(f, "\nShake: {shake}"))
    }
}
