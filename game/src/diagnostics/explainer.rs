//! What a script is given, to add its part to an explanation.

use super::explanation::*;
use crate::camera::{
    prelude::*, stages::SharedStages, volume::ActiveVolume, volume_effects::VolumeBlender,
};
use crate::{engine::shape, files::preferences::Preferences};

/// A factor this near to 1 is rounding.
const NO_EFFECT: f32 = 1e-4;

pub(crate) struct Explainer<'a> {
    pub graph: &'a Graph,
    /// The node of the script that is asked.
    pub node: NodeHandle,
    pub preferences: Preferences,
    pub explanation: Explanation,
}

impl Explainer<'_> {
    pub fn named(&self, handle: NodeHandle) -> Option<NamedNode> {
        let node = hierarchy::node(self.graph, handle)?;
        // Most colliders are called "Collider".
        let body = hierarchy::node(self.graph, node.parent()).filter(|_| shape::is_collider(node));
        let names = body.into_iter().chain([node]).map(|it| it.name()).filter(|it| !it.is_empty());
        Some(NamedNode { handle, name: names.collect::<Vec<_>>().join("/") })
    }

    pub fn name(&self, handle: NodeHandle) -> String {
        name_or_gone(&self.named(handle))
    }

    pub fn own_name(&self) -> String {
        self.name(self.node)
    }

    pub fn live(&mut self, live: NodeHandle, reason: String) {
        (self.explanation.live, self.explanation.reason) = (self.named(live), reason);
    }

    /// `blend` is the rig that is left, and the weight.
    pub fn blend(&mut self, blend: Option<(NodeHandle, f32)>) {
        self.explanation.blend =
            blend.map(|(from, weight)| BlendReport { from: self.named(from), weight });
    }

    pub fn volumes(&mut self, volumes: &VolumeBlender) {
        let report = |(volume, weight): (&ActiveVolume, f32)| VolumeReport {
            volume: self.named(volume.id.0),
            weight,
            changes: changes(volume),
        };
        self.explanation.volumes = volumes.in_force().map(report).collect();
        self.fov_factor("volumes", volumes.fov_factor(self.preferences.fov_effects));
    }

    pub fn arm(
        &mut self,
        (length, full_length): (f32, f32),
        action: ArmAction,
        blocker: NodeHandle,
    ) {
        self.explanation.has_cut |= action == ArmAction::Cut;
        self.explanation.arm =
            Some(ArmReport { length, full_length, action, blocker: self.named(blocker) });
    }

    pub fn stages(&mut self, stages: &SharedStages, eye_bounds: NodeHandle, probe: &Probe) {
        if let Some((lengths, action, blocker)) = stages.arm_status(probe) {
            self.arm(lengths, action, blocker);
        }
        self.explanation.confined_by = self.named(eye_bounds).filter(|_| stages.is_confined);
    }

    pub fn fov_factor(&mut self, cause: &str, factor: f32) {
        if let Some(lens) =
            self.explanation.lens.as_mut().filter(|_| (factor - 1.0).abs() > NO_EFFECT)
        {
            lens.factors.push((cause.to_owned(), factor));
        }
    }

    /// Puts down to one cause whatever the factors so far lack of `product`.
    pub fn remaining_fov_factor(&mut self, cause: &str, product: f32) {
        let so_far = self.explanation.lens.as_ref().map_or(1.0, |it| it.shown() / it.original);
        self.fov_factor(cause, product / so_far);
    }
}

fn changes(volume: &ActiveVolume) -> String {
    let all = [
        volume.distance.map(|it| format!("the distance to {it} m")),
        volume.shoulder.map(|it| format!("the shoulder to {it} m")),
        volume.height.map(|it| format!("the height by {it} m")),
        volume.pitch_limits.map(|(low, high)| format!("the pitch within {low}° to {high}°")),
        volume.fov_factor.map(|it| format!("the field of view × {it}")),
        volume.drift.map(|_| "the heading".to_owned()),
    ];
    let set: Vec<String> = all.into_iter().flatten().collect();
    if set.is_empty() {
        "nothing".to_owned()
    } else {
        set.join(", ")
    }
}
