//! Runs our code at two moments when the engine calls no script, by a node that is there only for
//! that moment. A saved game that catches one loads it as a pivot, which is gone after a tick.

use super::prelude::*;
use fyrox::core::reflect::{prelude::*, Reflect};
use fyrox::core::{math::aabb::AxisAlignedBoundingBox, ComponentProvider};
use fyrox::core::{type_traits::prelude::*, uuid::Uuid};
use fyrox::scene::base::{Base, BaseBuilder};
use fyrox::scene::node::{NodeTrait, RdcControlFlow, UpdateContext};
use fyrox::scene::{graph::NodePool, pivot::Pivot};
use fyrox::{graph::SceneGraph, renderer::bundle::RenderContext};
use std::{fmt, ops::Deref, ops::DerefMut, sync::Arc};

/// Calls `hook` once in this tick, after the engine has computed the global transforms and the
/// matrices of `cameras`.
pub(crate) fn after_update(
    graph: &mut Graph,
    cameras: &[NodeHandle],
    hook: impl Fn(&mut NodePool) + Send + Sync + 'static,
) {
    // Nodes are updated in the order of the pool.
    let last_camera = cameras.iter().map(|camera| camera.index()).max().unwrap_or(0);
    let free_place = |count: u32| {
        let places = graph.generate_free_handles(count as usize);
        places.into_iter().find(|place| place.index() > last_camera)
    };
    let all_and_a_new_one = graph.capacity() - graph.node_count() + 1;
    if let Some(place) = free_place(1).or_else(|| free_place(all_and_a_new_one)) {
        graph.add_node_at_handle(node(Hook::AfterUpdate(Arc::new(hook))), place);
    }
}

/// Calls `hook` as each camera collects what it draws, which is after `Plugin::before_rendering`.
/// The caller removes the node after the frame.
pub(crate) fn while_drawing(
    graph: &mut Graph,
    hook: impl Fn() + Send + Sync + 'static,
) -> NodeHandle {
    graph.add_node(node(Hook::WhileDrawing(Arc::new(hook))))
}

fn node(hook: Hook) -> Node {
    let base = BaseBuilder::new().with_name("CameraHook").with_lifetime(0.0).build_base();
    Node::new(HookNode { base, hook })
}

#[derive(Clone)]
enum Hook {
    AfterUpdate(Arc<dyn Fn(&mut NodePool) + Send + Sync>),
    WhileDrawing(Arc<dyn Fn() + Send + Sync>),
}

impl fmt::Debug for Hook {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Hook")
    }
}

#[derive(Clone, Debug, Reflect, ComponentProvider)]
#[reflect(derived_type = "Node")]
struct HookNode {
    base: Base,
    #[reflect(hidden)]
    hook: Hook,
}

impl NodeTrait for HookNode {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.local_bounding_box()
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.world_bounding_box()
    }

    fn id(&self) -> Uuid {
        Pivot::type_uuid()
    }

    fn update(&mut self, context: &mut UpdateContext) {
        if let Hook::AfterUpdate(hook) = &self.hook {
            hook(context.nodes);
        }
    }

    fn collect_render_data(&self, _: &mut RenderContext) -> RdcControlFlow {
        if let Hook::WhileDrawing(hook) = &self.hook {
            hook();
        }
        RdcControlFlow::Continue
    }
}

impl Visit for HookNode {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        self.base.visit(name, visitor)
    }
}

impl Deref for HookNode {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for HookNode {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}
