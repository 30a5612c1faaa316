//! Overrides: temporary changes to nodes that belong to the game, one tick at a time.
//!
//! An override that nobody renews is restored at the end of the tick, so it makes no difference why
//! a script stopped. The original value is recorded in the node's own properties, where a copy of
//! the node and a saved game keep it too. If the node holds something other than what we wrote, the
//! game has set it, and that becomes the original. While the game's `on_update` runs, every node
//! holds its original, so that the game never builds on a value of ours.

use super::{hierarchy::node_mut, prelude::*};
use fyrox::core::algebra::{Matrix4, Quaternion, Vector4};
use fyrox::core::math::Rect;
use fyrox::fxhash::FxHashMap;
use fyrox::scene::base::{Property, PropertyValue};
use fyrox::scene::camera::{Camera, Exposure, Projection};

/// Loading a scene renormalises rotations, which must not count as the game turning the node.
const SAME_ROTATION: f32 = 1e-6;

/// A property's numbers, padded with zeros. A flag is 0 or 1.
pub(crate) type PropertyFloats = [f32; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum NodeProperty {
    Position,
    Rotation,
    Visibility,
    Fov,
    /// Half the height of an orthographic view.
    Size,
    CameraOn,
    Viewport,
    /// Whether there is one. The caller sets the texture itself.
    RenderTarget,
    /// Near and far.
    Planes,
    /// A flag for an automatic one, and then its two luminances, or its one level.
    Exposure,
}

pub(crate) fn flag(is_set: bool) -> PropertyFloats {
    [f32::from(is_set), 0.0, 0.0, 0.0]
}

impl NodeProperty {
    const ALL: [Self; 10] = [
        Self::Position,
        Self::Rotation,
        Self::Visibility,
        Self::Fov,
        Self::Size,
        Self::CameraOn,
        Self::Viewport,
        Self::RenderTarget,
        Self::Planes,
        Self::Exposure,
    ];

    /// The name of its record's properties, and how many there are. Saved games hold both.
    fn record_form(self) -> (&'static str, usize) {
        match self {
            Self::Position => ("camera_rig.position", 3),
            Self::Rotation => ("camera_rig.rotation", 4),
            Self::Visibility => ("camera_rig.visibility", 1),
            Self::Fov => ("camera_rig.fov", 1),
            Self::Size => ("camera_rig.size", 1),
            Self::CameraOn => ("camera_rig.enabled", 1),
            Self::Viewport => ("camera_rig.viewport", 4),
            Self::RenderTarget => ("camera_rig.render_target", 1),
            Self::Planes => ("camera_rig.planes", 2),
            Self::Exposure => ("camera_rig.exposure", 3),
        }
    }

    fn read(self, node: &Node) -> Option<PropertyFloats> {
        let camera = || node.cast::<Camera>();
        Some(match self {
            Self::Position => node.local_transform().position().push(0.0).into(),
            Self::Rotation => node.local_transform().rotation().coords.into(),
            Self::Visibility => flag(node.visibility()),
            Self::Fov => match camera()?.projection() {
                Projection::Perspective(lens) => [lens.fov, 0.0, 0.0, 0.0],
                Projection::Orthographic(_) => return None,
            },
            Self::Size => match camera()?.projection() {
                Projection::Orthographic(lens) => [lens.vertical_size, 0.0, 0.0, 0.0],
                Projection::Perspective(_) => return None,
            },
            Self::CameraOn => flag(camera()?.is_enabled()),
            Self::Viewport => {
                let Rect { position, size } = camera()?.viewport();
                [position.x, position.y, size.x, size.y]
            }
            Self::RenderTarget => flag(camera()?.render_target().is_some()),
            Self::Planes => {
                [camera()?.projection().z_near(), camera()?.projection().z_far(), 0.0, 0.0]
            }
            Self::Exposure => match camera()?.exposure() {
                Exposure::Auto { min_luminance, max_luminance } => {
                    [1.0, min_luminance, max_luminance, 0.0]
                }
                Exposure::Manual(level) => [0.0, level, 0.0, 0.0],
            },
        })
    }

    fn write(self, node: &mut Node, value: PropertyFloats) {
        let [x, y, z, w] = value;
        match (self, node.cast_mut::<Camera>()) {
            (Self::Position, _) => _ = node.local_transform_mut().set_position(Vec3::new(x, y, z)),
            (Self::Rotation, _) => _ = node.local_transform_mut().set_rotation(rotation(value)),
            (Self::Visibility, _) => _ = node.set_visibility(x != 0.0),
            (Self::Fov, Some(camera)) => {
                if let Projection::Perspective(lens) = camera.projection_mut() {
                    lens.fov = x;
                }
            }
            (Self::Size, Some(camera)) => {
                if let Projection::Orthographic(lens) = camera.projection_mut() {
                    lens.vertical_size = x;
                }
            }
            (Self::CameraOn, Some(camera)) => _ = camera.set_enabled(x != 0.0),
            (Self::Viewport, Some(camera)) => _ = camera.set_viewport(Rect::new(x, y, z, w)),
            (Self::RenderTarget, Some(camera)) if x == 0.0 => _ = camera.set_render_target(None),
            (Self::Planes, Some(camera)) => {
                camera.projection_mut().set_z_near(x);
                camera.projection_mut().set_z_far(y);
            }
            (Self::Exposure, Some(camera)) if x == 0.0 => {
                _ = camera.set_exposure(Exposure::Manual(y))
            }
            (Self::Exposure, Some(camera)) => {
                _ = camera.set_exposure(Exposure::Auto { min_luminance: y, max_luminance: z })
            }
            _ => {}
        }
    }
}

fn rotation(value: PropertyFloats) -> Quat {
    Quat::new_unchecked(Quaternion::from(value))
}

/// The original and the written value. Each stored property holds one number of the first in its
/// high half, and of the second in its low half.
#[derive(Clone, Copy, Default, PartialEq)]
struct OverrideRecord {
    original: PropertyFloats,
    written: PropertyFloats,
}

impl OverrideRecord {
    fn read(node: &Node, property: NodeProperty) -> Option<Self> {
        let (name, count) = property.record_form();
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
        let (name, count) = property.record_form();
        let values =
            self.original.into_iter().zip(self.written).take(count).map(|(original, written)| {
                PropertyValue::U64(
                    u64::from(original.to_bits()) << 32 | u64::from(written.to_bits()),
                )
            });
        if Self::read(node, property).is_some() {
            let places = node.properties.iter_mut().filter(|stored| stored.name == name);
            places.zip(values).for_each(|(place, value)| place.value = value);
        } else {
            Self::remove(node, property);
            node.properties.extend(values.map(|value| Property { name: name.to_owned(), value }));
        }
    }

    fn remove(node: &mut Node, property: NodeProperty) {
        node.properties.retain(|stored| stored.name != property.record_form().0);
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

/// A scene's open overrides, and whether each was renewed in this tick.
#[derive(Debug, Default)]
pub(crate) struct Overrides(FxHashMap<(NodeHandle, NodeProperty), bool>);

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
        self.0.insert((handle, property), true);
    }

    /// Whether a property has been overridden in this tick.
    pub fn is_renewed(&self, node: NodeHandle, property: NodeProperty) -> bool {
        self.0.get(&(node, property)) == Some(&true)
    }

    /// Sets a node's local pose for this tick.
    pub fn set_pose(&mut self, graph: &mut Graph, node: NodeHandle, pose: Pose) {
        if pose.is_usable() {
            self.set(graph, node, NodeProperty::Position, |_| pose.position.push(0.0).into());
            self.set(graph, node, NodeProperty::Rotation, |_| pose.rotation.coords.into());
        }
    }

    /// Gives every property its original value for now, and keeps its override open. A render
    /// target stays, as its record doesn't hold the texture.
    pub fn suspend(&self, graph: &mut Graph) {
        for &(handle, property) in self.0.keys().filter(|(_, it)| *it != NodeProperty::RenderTarget)
        {
            let Some(node) = node_mut(graph, handle) else { continue };
            let Some((last, found)) = OverrideRecord::read(node, property).zip(property.read(node))
            else {
                continue;
            };
            let original = last.original_given(property, found);
            if original != found {
                property.write(node, original);
            }
            if (last.original, last.written) != (original, original) {
                OverrideRecord { original, written: original }.write(node, property);
            }
        }
    }

    /// Drops the overrides of a node that has been removed.
    pub fn forget(&mut self, node: NodeHandle) {
        NodeProperty::ALL.into_iter().for_each(|property| _ = self.0.remove(&(node, property)));
    }

    /// Adopts the records that a copied or loaded node came with, so that they expire too.
    pub fn adopt(&mut self, handle: NodeHandle, node: &Node) {
        for property in
            NodeProperty::ALL.into_iter().filter(|property| is_overridden(node, *property))
        {
            self.0.entry((handle, property)).or_insert(false);
        }
    }

    /// Adopts an override from an older saved game, which has no record on its node.
    pub fn adopt_legacy(
        &mut self,
        graph: &mut Graph,
        at: NodeHandle,
        property: NodeProperty,
        values: [PropertyFloats; 2],
    ) {
        if let Some(node) = node_mut(graph, at) {
            OverrideRecord { original: values[0], written: values[1] }.write(node, property);
            self.adopt(at, node);
        }
    }

    /// Ends a tick: restores each property whose override was not renewed.
    pub fn restore_expired(&mut self, graph: &mut Graph) {
        self.0.retain(|(handle, property), is_renewed| {
            if std::mem::take(is_renewed) {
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
            false
        });
    }
}
