//! Overrides: temporary changes to nodes that belong to the game, one tick at a time.
//!
//! An override that nobody renews is restored at the end of the tick, so it makes no difference why
//! a script stopped. The original value is recorded in the node's own properties, where a copy of
//! the node and a saved game keep it too. If the node holds something other than what we wrote, the
//! game has set it, and that becomes the original. While the game's plugins and scripts update,
//! every node holds its original, so that the game never builds on a value of ours.

use super::node_property::{exposure, flag, of_exposure, rotation, NodeProperty, PropertyFloats};
use super::{hierarchy::node_mut, hook_node, prelude::*};
use fyrox::core::algebra::{Matrix4, Vector4};
use fyrox::fxhash::FxHashMap;
use fyrox::scene::base::{Property, PropertyValue};
use fyrox::scene::camera::Exposure;

/// Loading a scene renormalises rotations, which must not count as the game turning the node.
const SAME_ROTATION: f32 = 1e-6;

/// The name of the property that holds a camera's field of view from when its override began.
const RESTING_FOV: &str = "camera_rig.resting_fov";

/// The name of a record's stored properties, and how many there are. Saved games hold both.
fn record_form(property: NodeProperty) -> (&'static str, usize) {
    match property {
        NodeProperty::Position => ("camera_rig.position", 3),
        NodeProperty::Rotation => ("camera_rig.rotation", 4),
        NodeProperty::Visibility => ("camera_rig.visibility", 1),
        NodeProperty::Fov => ("camera_rig.fov", 1),
        NodeProperty::Size => ("camera_rig.size", 1),
        NodeProperty::CameraOn => ("camera_rig.enabled", 1),
        NodeProperty::Viewport => ("camera_rig.viewport", 4),
        NodeProperty::RenderTarget => ("camera_rig.render_target", 1),
        NodeProperty::Planes => ("camera_rig.planes", 2),
        NodeProperty::Exposure => ("camera_rig.exposure", 3),
    }
}

/// The original and the written value. Each stored property holds one number of the first in its
/// high half, and of the second in its low half.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct OverrideRecord {
    original: PropertyFloats,
    written: PropertyFloats,
}

impl OverrideRecord {
    fn read(node: &Node, property: NodeProperty) -> Option<Self> {
        let (name, count) = record_form(property);
        let first = node.properties.iter().position(|stored| stored.name == name)?;
        let mut record = Self::default();
        for (index, stored) in node.properties.get(first..first + count)?.iter().enumerate() {
            let PropertyValue::U64(bits) = stored.value else { return None };
            record.original[index] = f32::from_bits((bits >> 32) as u32);
            record.written[index] = f32::from_bits(bits as u32);
        }
        Some(record)
    }

    fn write(self, node: &mut Node, property: NodeProperty) {
        let (name, count) = record_form(property);
        let values =
            self.original.into_iter().zip(self.written).take(count).map(|(original, written)| {
                PropertyValue::U64(
                    u64::from(original.to_bits()) << 32 | u64::from(written.to_bits()),
                )
            });
        if Self::read(node, property).is_some() {
            let places = node.properties.iter_mut().filter(|stored| stored.name == name);
            for (place, value) in places.zip(values) {
                place.value = value;
            }
        } else {
            Self::remove(node, property);
            node.properties.extend(values.map(|value| Property { name: name.to_owned(), value }));
        }
    }

    fn remove(node: &mut Node, property: NodeProperty) {
        node.properties.retain(|stored| stored.name != record_form(property).0);
    }

    fn original_given(self, property: NodeProperty, found: PropertyFloats) -> PropertyFloats {
        let tolerance = if property == NodeProperty::Rotation { SAME_ROTATION } else { 0.0 };
        let is_ours = found.iter().zip(self.written).all(|(a, b)| (a - b).abs() <= tolerance);
        if is_ours && self.original != self.written {
            self.original
        } else {
            found
        }
    }
}

/// What the node would hold without us.
pub(crate) fn original(node: &Node, property: NodeProperty) -> Option<PropertyFloats> {
    let found = property.read(node)?;
    Some(
        OverrideRecord::read(node, property)
            .map_or(found, |record| record.original_given(property, found)),
    )
}

/// A camera's field of view from when we began to drive it, in radians. The game's own changes since
/// then, such as for a sprint, are effects on top of that.
pub(crate) fn resting_fov(node: &Node) -> Option<f32> {
    match node.properties.iter().find(|stored| stored.name == RESTING_FOV)?.value {
        PropertyValue::F32(fov) => Some(fov),
        _ => None,
    }
}

pub(crate) fn original_flag(node: &Node, property: NodeProperty) -> Option<bool> {
    original(node, property).map(|value| value == flag(true))
}

pub(crate) fn is_overridden(node: &Node, property: NodeProperty) -> bool {
    OverrideRecord::read(node, property).is_some()
}

/// The local pose under any offset of ours.
pub(crate) fn original_pose(node: &Node) -> Pose {
    let [position, turn] =
        [NodeProperty::Position, NodeProperty::Rotation].map(|property| original(node, property));
    let position = Vector4::from(position.unwrap_or_default()).xyz();
    Pose { position, rotation: turn.map(rotation).unwrap_or_default() }
}

/// The local transform under any offset of ours.
pub(crate) fn original_matrix(node: &Node) -> Matrix4<f32> {
    let transform = node.local_transform();
    let is_offset =
        |property| OverrideRecord::read(node, property).is_some_and(|it| it.original != it.written);
    if !is_offset(NodeProperty::Position) && !is_offset(NodeProperty::Rotation) {
        return transform.matrix();
    }
    let pose = original_pose(node);
    transform.clone().set_position(pose.position).set_rotation(pose.rotation).matrix()
}

/// Gives a property its original value for now, and keeps its override open.
fn suspend(node: &mut Node, property: NodeProperty) {
    let Some((last, found)) = OverrideRecord::read(node, property).zip(property.read(node)) else {
        return;
    };
    let original = last.original_given(property, found);
    if original != found {
        property.write(node, original);
    }
    let suspended = OverrideRecord { original, written: original };
    if last != suspended {
        suspended.write(node, property);
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct OpenOverride {
    /// Whether a script has asked for it in this tick.
    is_renewed: bool,
    /// What was last asked for.
    record: OverrideRecord,
}

/// A scene's open overrides.
#[derive(Debug, Default)]
pub(crate) struct Overrides {
    open: FxHashMap<(NodeHandle, NodeProperty), OpenOverride>,
    /// Whether the nodes hold their original values, and not those that are drawn.
    pub is_suspended: bool,
}

impl Overrides {
    /// Overrides a property for this tick, with a function of its original value. An unchanged node
    /// is left alone.
    pub fn set(
        &mut self,
        graph: &mut Graph,
        handle: NodeHandle,
        property: NodeProperty,
        change: impl FnOnce(PropertyFloats) -> PropertyFloats,
    ) {
        let Some(node) = node_mut(graph, handle) else { return };
        let Some(found) = property.read(node) else { return };
        let last = OverrideRecord::read(node, property);
        let original = last.map_or(found, |record| record.original_given(property, found));
        let record = OverrideRecord { original, written: change(original) };
        if last != Some(record) {
            record.write(node, property);
        }
        if record.written != found {
            property.write(node, record.written);
        }
        if property == NodeProperty::Fov && resting_fov(node).is_none() && original[0].is_finite() {
            let value = PropertyValue::F32(original[0]);
            node.properties.push(Property { name: RESTING_FOV.to_owned(), value });
        }
        self.open.insert((handle, property), OpenOverride { is_renewed: true, record });
    }

    /// As `set`, for a property that is one number.
    pub fn set_number(
        &mut self,
        graph: &mut Graph,
        node: NodeHandle,
        property: NodeProperty,
        change: impl FnOnce(f32) -> f32,
    ) {
        self.set(graph, node, property, |[original, ..]| [change(original), 0.0, 0.0, 0.0]);
    }

    /// Sets a camera's near and far planes for this tick, from its original ones.
    pub fn set_planes(
        &mut self,
        graph: &mut Graph,
        camera: NodeHandle,
        change: impl FnOnce(f32, f32) -> (f32, f32),
    ) {
        self.set(graph, camera, NodeProperty::Planes, |[near, far, ..]| {
            let (near, far) = change(near, far);
            [near, far, 0.0, 0.0]
        });
    }

    /// Sets a camera's exposure for this tick, from its original one.
    pub fn set_exposure(
        &mut self,
        graph: &mut Graph,
        camera: NodeHandle,
        change: impl FnOnce(Exposure) -> Exposure,
    ) {
        self.set(graph, camera, NodeProperty::Exposure, |original| {
            of_exposure(change(exposure(original)))
        });
    }

    /// Sets a node's local pose for this tick.
    pub fn set_pose(&mut self, graph: &mut Graph, node: NodeHandle, pose: Pose) {
        if pose.is_usable() {
            self.set(graph, node, NodeProperty::Position, |_| pose.position.push(0.0).into());
            self.set(graph, node, NodeProperty::Rotation, |_| pose.rotation.coords.into());
        }
    }

    /// A render target is never suspended, as its record doesn't hold the texture.
    fn suspendable(&self) -> impl Iterator<Item = (NodeHandle, NodeProperty, OverrideRecord)> + '_ {
        let all = self.open.iter().map(|((node, property), open)| (*node, *property, open.record));
        all.filter(|(_, property, _)| *property != NodeProperty::RenderTarget)
    }

    /// Gives every property its original value for now, and keeps its override open.
    pub fn suspend(&mut self, graph: &mut Graph) {
        self.is_suspended = true;
        for (handle, property, _) in self.suspendable() {
            if let Some(node) = node_mut(graph, handle) {
                suspend(node, property);
            }
        }
    }

    /// As `suspend`, once the engine has computed this tick's transforms and camera matrices.
    pub fn suspend_after_update(&mut self, graph: &mut Graph, cameras: &[NodeHandle]) {
        let changed = self.suspendable().filter(|(.., record)| record.original != record.written);
        let changed: Vec<_> = changed.collect();
        if changed.is_empty() {
            return;
        }
        self.is_suspended = true;
        hook_node::after_update(graph, cameras, move |nodes| {
            for (handle, property, _) in &changed {
                if let Ok(node) = nodes.try_borrow_mut(*handle) {
                    suspend(node, *property);
                }
            }
        });
    }

    /// Undoes a `suspend`, for a frame. A value that the game has changed since the tick is left.
    pub fn resume(&mut self, graph: &mut Graph) {
        self.is_suspended = false;
        for (handle, property, record) in self.suspendable() {
            let Some(node) = node_mut(graph, handle) else { continue };
            if record.written != record.original && property.read(node) == Some(record.original) {
                property.write(node, record.written);
                record.write(node, property);
            }
        }
    }

    /// Drops the overrides of a node that has been removed.
    pub fn forget(&mut self, node: NodeHandle) {
        for property in NodeProperty::ALL {
            self.open.remove(&(node, property));
        }
    }

    /// Adopts the records that a copied or loaded node came with, so that they expire too.
    pub fn adopt(&mut self, handle: NodeHandle, node: &Node) {
        for property in
            NodeProperty::ALL.into_iter().filter(|property| is_overridden(node, *property))
        {
            self.open.entry((handle, property)).or_default();
        }
    }

    /// Adopts an override that has no record on its node, given its original and its written value.
    pub fn adopt_unrecorded(
        &mut self,
        graph: &mut Graph,
        at: NodeHandle,
        property: NodeProperty,
        values: [PropertyFloats; 2],
    ) {
        if let Some(node) = node_mut(graph, at) {
            OverrideRecord { original: values[0], written: values[1] }.write(node, property);
            suspend(node, property);
            self.adopt(at, node);
        }
    }

    /// Ends a tick: restores each property whose override was not renewed.
    pub fn restore_expired(&mut self, graph: &mut Graph) {
        self.is_suspended = false;
        self.open.retain(|(handle, property), open| {
            if open.is_renewed {
                open.is_renewed = false;
                return true;
            }
            // A node that the game has taken out of the graph is restored once it is back.
            let Some(node) = node_mut(graph, *handle) else { return true };
            if let Some(original) =
                original(node, *property).filter(|original| property.read(node) != Some(*original))
            {
                property.write(node, original);
            }
            OverrideRecord::remove(node, *property);
            if *property == NodeProperty::Fov {
                node.properties.retain(|stored| stored.name != RESTING_FOV);
            }
            false
        });
    }
}
