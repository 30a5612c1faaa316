//! Whatever we change on a node that isn't ours, we borrow, for one tick at a time.
//!
//! A loan that nobody renews is given back at the end of the tick. So it makes no difference why a
//! script stopped. The receipt is kept in the node's own properties, where a copy of the node and a
//! saved game keep it too. If the node holds something other than what was written, the game put
//! it there, and that is its own value from then on.

use super::hierarchy::node_mut;
use super::NodeHandle;
use crate::motion::{Pose, Quat, Vec3};
use fyrox::core::algebra::{Matrix4, Quaternion, Vector4};
use fyrox::core::math::Rect;
use fyrox::fxhash::FxHashMap;
use fyrox::scene::base::{Property, PropertyValue};
use fyrox::scene::camera::{Camera, Projection};
use fyrox::scene::{graph::Graph, node::Node};

/// Loading a scene renormalises rotations, which must not count as the game turning the node.
const SAME_ROTATION: f32 = 1e-6;

/// An asset's numbers, then zeros. A flag is 0 or 1.
pub(crate) type Value = [f32; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Asset {
    Position,
    Rotation,
    Visibility,
    Fov,
    /// Half the height of an orthographic picture.
    Size,
    CameraOn,
    Viewport,
    /// Whether there is one. The borrower sets the texture itself.
    RenderTarget,
}

pub(crate) fn flag(is_set: bool) -> Value {
    [f32::from(is_set), 0.0, 0.0, 0.0]
}

impl Asset {
    const ALL: [Self; 8] = [
        Self::Position,
        Self::Rotation,
        Self::Visibility,
        Self::Fov,
        Self::Size,
        Self::CameraOn,
        Self::Viewport,
        Self::RenderTarget,
    ];

    /// The name of its receipt's properties, and how many there are. Saved games hold both.
    fn receipt_form(self) -> (&'static str, usize) {
        match self {
            Self::Position => ("camera_rig.position", 3),
            Self::Rotation => ("camera_rig.rotation", 4),
            Self::Visibility => ("camera_rig.visibility", 1),
            Self::Fov => ("camera_rig.fov", 1),
            Self::Size => ("camera_rig.size", 1),
            Self::CameraOn => ("camera_rig.enabled", 1),
            Self::Viewport => ("camera_rig.viewport", 4),
            Self::RenderTarget => ("camera_rig.render_target", 1),
        }
    }

    fn read(self, node: &Node) -> Option<Value> {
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
        })
    }

    fn write(self, node: &mut Node, value: Value) {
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
            _ => {}
        }
    }
}

fn rotation(value: Value) -> Quat {
    Quat::new_unchecked(Quaternion::from(value))
}

/// Each property holds one number of the own value in its high half, and of the written in its low.
#[derive(Clone, Copy, Default, PartialEq)]
struct Receipt {
    own: Value,
    written: Value,
}

impl Receipt {
    fn read(node: &Node, asset: Asset) -> Option<Self> {
        let (name, count) = asset.receipt_form();
        let first = node.properties.iter().position(|property| property.name == name)?;
        let mut receipt = Self::default();
        for (index, property) in node.properties.get(first..first + count)?.iter().enumerate() {
            let PropertyValue::U64(bits) = property.value else { return None };
            receipt.own[index] = f32::from_bits((bits >> 32) as u32);
            receipt.written[index] = f32::from_bits(bits as u32);
        }
        Some(receipt)
    }

    fn write(self, node: &mut Node, asset: Asset) {
        let (name, count) = asset.receipt_form();
        let values = self.own.into_iter().zip(self.written).take(count).map(|(own, written)| {
            PropertyValue::U64(u64::from(own.to_bits()) << 32 | u64::from(written.to_bits()))
        });
        if Self::read(node, asset).is_some() {
            let places = node.properties.iter_mut().filter(|property| property.name == name);
            places.zip(values).for_each(|(place, value)| place.value = value);
        } else {
            Self::remove(node, asset);
            node.properties.extend(values.map(|value| Property { name: name.to_owned(), value }));
        }
    }

    fn remove(node: &mut Node, asset: Asset) {
        node.properties.retain(|property| property.name != asset.receipt_form().0);
    }

    fn own_under(self, asset: Asset, found: Value) -> Value {
        let tolerance = if asset == Asset::Rotation { SAME_ROTATION } else { 0.0 };
        let is_ours = found.iter().zip(self.written).all(|(a, b)| (a - b).abs() <= tolerance);
        if is_ours {
            self.own
        } else {
            found
        }
    }
}

/// What the node would hold without us.
pub(crate) fn own(node: &Node, asset: Asset) -> Option<Value> {
    let found = asset.read(node)?;
    Some(Receipt::read(node, asset).map_or(found, |receipt| receipt.own_under(asset, found)))
}

pub(crate) fn own_flag(node: &Node, asset: Asset) -> Option<bool> {
    own(node, asset).map(|value| value == flag(true))
}

pub(crate) fn is_lent(node: &Node, asset: Asset) -> bool {
    Receipt::read(node, asset).is_some()
}

/// The local pose under any offset of ours.
pub(crate) fn own_pose(node: &Node) -> Pose {
    let [position, turn] = [Asset::Position, Asset::Rotation].map(|asset| own(node, asset));
    let position = Vector4::from(position.unwrap_or_default()).xyz();
    Pose { position, rotation: turn.map(rotation).unwrap_or_default() }
}

/// Puts a node's own pose back for now. A loan on it stays open.
pub(crate) fn hand_back_pose(node: &mut Node) {
    for asset in [Asset::Position, Asset::Rotation] {
        if let Some(own) = own(node, asset).filter(|own| asset.read(node) != Some(*own)) {
            asset.write(node, own);
            Receipt { own, written: own }.write(node, asset);
        }
    }
}

/// The local transform under any offset of ours.
pub(crate) fn own_matrix(node: &Node) -> Matrix4<f32> {
    let transform = node.local_transform();
    let is_offset = |asset| Receipt::read(node, asset).is_some_and(|it| it.own != it.written);
    if !is_offset(Asset::Position) && !is_offset(Asset::Rotation) {
        return transform.matrix();
    }
    let pose = own_pose(node);
    transform.clone().set_position(pose.position).set_rotation(pose.rotation).matrix()
}

/// A scene's open loans, and whether each was renewed in this tick.
#[derive(Debug, Default)]
pub(crate) struct Loans(FxHashMap<(NodeHandle, Asset), bool>);

impl Loans {
    /// Sets an asset for this tick, going by its own value. An unchanged node is left alone.
    pub fn borrow(
        &mut self,
        graph: &mut Graph,
        handle: NodeHandle,
        asset: Asset,
        change: impl FnOnce(Value) -> Value,
    ) {
        let Some(node) = node_mut(graph, handle) else { return };
        let Some(found) = asset.read(node) else { return };
        let last = Receipt::read(node, asset);
        let own = last.map_or(found, |receipt| receipt.own_under(asset, found));
        let receipt = Receipt { own, written: change(own) };
        if last != Some(receipt) {
            receipt.write(node, asset);
        }
        if receipt.written != found {
            asset.write(node, receipt.written);
        }
        self.0.insert((handle, asset), true);
    }

    /// Sets a node's local pose for this tick.
    pub fn borrow_pose(&mut self, graph: &mut Graph, node: NodeHandle, pose: Pose) {
        if pose.is_usable() {
            self.borrow(graph, node, Asset::Position, |_| pose.position.push(0.0).into());
            self.borrow(graph, node, Asset::Rotation, |_| pose.rotation.coords.into());
        }
    }

    /// The nodes that have lent an asset.
    pub fn of(&self, asset: Asset) -> impl Iterator<Item = NodeHandle> + '_ {
        self.0.keys().filter(move |(_, lent)| *lent == asset).map(|(node, _)| *node)
    }

    /// Takes on the receipts that a copied or loaded node came with.
    pub fn take_on(&mut self, handle: NodeHandle, node: &Node) {
        for asset in Asset::ALL.into_iter().filter(|asset| is_lent(node, *asset)) {
            self.0.entry((handle, asset)).or_insert(false);
        }
    }

    /// Takes on a loan that has no receipt on its node.
    pub fn assume(&mut self, graph: &mut Graph, at: NodeHandle, asset: Asset, values: [Value; 2]) {
        if let Some(node) = node_mut(graph, at) {
            Receipt { own: values[0], written: values[1] }.write(node, asset);
            self.take_on(at, node);
        }
    }

    /// Ends a tick.
    pub fn give_back_lapsed(&mut self, graph: &mut Graph) {
        self.0.retain(|(handle, asset), is_renewed| {
            if std::mem::take(is_renewed) {
                return true;
            }
            if let Some(node) = node_mut(graph, *handle) {
                if let Some(own) = own(node, *asset).filter(|own| asset.read(node) != Some(*own)) {
                    asset.write(node, own);
                }
                Receipt::remove(node, *asset);
            }
            false
        });
    }
}
