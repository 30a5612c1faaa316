//! Bad wiring, in plain words. The game's log and the editor's list both come from here.

use crate::prelude::*;
use fyrox::graph::SceneGraph;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Problem {
    NoTarget,
    NoCamera,
    DeadLink,
    SharedNode,
    ReversedPitch,
    ReversedZoom,
    ReversedKick,
    ReversedSpeeds,
    ReversedCloseUp,
    PresetOverrides,
    PresetOfOtherKind,
    PresetBroken,
    BodyNotAbove,
    NoRigs,
    NotARig,
    ZoneWithoutSensor,
    NotByHand,
    ReversedYaw,
    TurnsBothWays,
    NoOrbit,
    NoChange,
    EmptyVolume,
    NoMesh,
    NoView,
    NotARail,
    TooFewPoints,
    NoShots,
    /// With its place in the list, counted from 1.
    ShotWithoutRig(usize),
    EmptyBounds,
    PixelsInPerspective,
    ReversedFov,
    ReversedZones,
    ReversedSizes,
    NoStateMachine,
    UnknownState,
    StateWithoutRig,
    NoBodyToHit,
    EmptyEyeBounds,
    PanNeedsCursor,
    NothingToFit,
    NoHandOver,
    NoSpeaker,
    GunOnOrbitsCamera,
}

impl Problem {
    /// The cause and the cure.
    pub fn words(self) -> String {
        let words = match self {
            Self::NoTarget => "has no target. Set Target to the node to follow, or tick Enabled under Pan.",
            Self::NoCamera => "has no camera, and nothing else shows it. Add a Camera node as its child, or set Camera.",
            Self::GunOnOrbitsCamera => "kicks a weapon that hangs from an orbit's camera, so it floats far behind the player. Drag the weapon onto the character or their hand.",
            Self::DeadLink => "links to a node that is gone or of the wrong kind. Set or clear that link.",
            Self::SharedNode => "shares its node with another rig or director. Give it a node of its own.",
            Self::ReversedPitch => "has Min Pitch above Max Pitch. Swap them.",
            Self::ReversedZoom => "has Min Distance above Max Distance. Swap them.",
            Self::ReversedKick => "has a kick whose Min is above its Max. Swap them.",
            Self::ReversedSpeeds => "has Start Speed above Full Speed. Swap them.",
            Self::ReversedCloseUp => "has Hide Distance above Fade Distance. Swap them.",
            Self::PresetOverrides => "has a preset, so the edits to its own Tuning do nothing. Edit the preset, or clear it. In the editor, Reset own tuning drops those edits.",
            Self::PresetOfOtherKind => "has a preset for another kind of script. Choose one made for this script.",
            Self::PresetBroken => "has a preset that did not load. Fix the file, or clear the preset.",
            Self::BodyNotAbove => "is to turn its body but has none. Put it under a rigid body, or set Body.",
            Self::NoRigs => "has no rig to show. Add an orbit, a first-person look, a framing camera or a fixed shot.",
            Self::NotARig => "lists a node that holds no rig. Take it out of Rigs.",
            Self::ZoneWithoutSensor => "has a zone with no sensor in it. Tick Is Sensor on the zone's collider.",
            Self::NotByHand => "does nothing there, as a scene gets its own by itself. Remove it.",
            Self::ReversedYaw => "has Min Yaw above Max Yaw. Swap them.",
            Self::TurnsBothWays => "is to turn its body and to turn with it. Untick Turn Body, or set Turn With to Carrier.",
            Self::NoOrbit => "links to a node that holds no orbit. Set Rig to an OrbitCamera or a FramingCamera, or clear it.",
            Self::NoChange => "changes nothing. Tick one of the Set fields under Change.",
            Self::EmptyVolume => "has a size of 0, so nobody is ever inside it. Set Size under Area, and the node's scale, above 0 on every axis.",
            Self::NoMesh => "has no mesh to fade. Put it on a mesh, or on a node above some.",
            Self::NoView => "has no view to take over. Add a camera or a rig for its player, or set Camera.",
            Self::NotARail => "links to a node that holds no rail. Set Rail to a CameraRail, or clear it.",
            Self::TooFewPoints => "has fewer than two points. Add pivots as its children, and move them apart.",
            Self::NoShots => "has no shots. Add one to Shots, and set its Rig to a FixedShot.",
            Self::ShotWithoutRig(place) => return format!("has no rig for shot {place} in its list: that node was deleted, never set, or holds no rig. Set its Rig to a FixedShot, or take the shot out."),
            Self::EmptyBounds => "has bounds that are gone or have no size. Use a scaled pivot, a collider, a mesh or a tile map with tiles.",
            Self::PixelsInPerspective => "is to keep to pixels, but its camera is not orthographic. Change the camera's Projection, or untick Snap.",
            Self::ReversedSizes => "has Min Size above Max Size. Swap them.",
            Self::ReversedFov => "has Min Fov above Max Fov. Swap them.",
            Self::ReversedZones => "has a dead zone that is larger than its soft zone. Make the soft zone the larger.",
            Self::NoBodyToHit => "has On Collision ticked, but no rigid body at or above it. Make it a child of the body that hits things.",
            Self::EmptyEyeBounds => "has Eye Bounds that are gone or have no size. Use a scaled pivot, or a sensor collider.",
            Self::PanNeedsCursor => "is to pan by a mouse button, but that button turns the view, or the cursor is captured. Set Mouse to hold another button.",
            Self::NothingToFit => "has a Model with no mesh in it. Choose a mesh, or a node above some.",
            Self::NoHandOver => "can't hand over to First Person. Link a FirstPersonLook, and add a director that shows both.",
            Self::NoSpeaker => "is to stage a dialogue, but has no target. Set Target to the one who is spoken to.",
            Self::NoStateMachine => "follows animation states, but finds no state machine below the player. Set State Machine.",
            Self::UnknownState => "names an animation state that its state machine doesn't have. Check the spelling, and put commas between names.",
            Self::StateWithoutRig => "has an entry in Animation States whose Rig it can't show. Set that to one of its rigs.",
        };
        words.to_owned()
    }

    pub fn describe(self, script: &str, graph: &Graph, node: NodeHandle) -> String {
        format!("{script} on {} {}", unique_name(graph, node), self.words())
    }
}

/// A node's name in quotes. If another has the same, its parent and its handle follow, which the
/// editor's list of nodes shows too.
pub fn unique_name(graph: &Graph, handle: NodeHandle) -> String {
    let name_of = |handle: NodeHandle| hierarchy::node(graph, handle).map_or("", |it| it.name());
    let name = name_of(handle);
    if graph.pair_iter().all(|(other, node)| other == handle || node.name() != name) {
        return format!("\"{name}\"");
    }
    let parent = hierarchy::parent(graph, handle);
    if hierarchy::parent(graph, parent).is_none() || name_of(parent) == "__ROOT__" {
        format!("\"{name}\" ({handle})")
    } else {
        format!("\"{name}\" ({handle}, under \"{}\")", name_of(parent))
    }
}
