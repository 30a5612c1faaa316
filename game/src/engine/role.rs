//! Finds a script by what it can do, through the engine's script components.
//!
//! A component is a value and can't be a trait. So a script hands out a [`Role`], which knows how
//! to see that script as the trait.

use super::hierarchy::{node, node_mut};
use super::prelude::*;
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*};
use fyrox::script::{Script, ScriptTrait};
use std::any::Any;

pub(crate) struct Role<R: ?Sized> {
    pub of: fn(&dyn Any) -> Option<&R>,
    pub of_mut: fn(&mut dyn Any) -> Option<&mut R>,
}

/// Implements `ComponentProvider` for a script, with itself and these traits as its components.
macro_rules! roles {
    ($script:ty: $($role:path),*) => {
        impl fyrox::core::ComponentProvider for $script {
            fn query_component_ref(&self, id: std::any::TypeId) -> Option<&dyn std::any::Any> {
                use {std::any::TypeId, $crate::engine::role::Role};
                $(if id == TypeId::of::<Role<dyn $role>>() {
                    const ROLE: &Role<dyn $role> = &Role {
                        of: |script| Some(script.downcast_ref::<$script>()?),
                        of_mut: |script| Some(script.downcast_mut::<$script>()?),
                    };
                    return Some(ROLE);
                })*
                (id == TypeId::of::<Self>()).then_some(self)
            }

            fn query_component_mut(
                &mut self,
                id: std::any::TypeId,
            ) -> Option<&mut dyn std::any::Any> {
                (id == std::any::TypeId::of::<Self>()).then_some(self)
            }
        }
    };
}
pub(crate) use roles;

pub(crate) fn of_script<R: ?Sized + 'static>(script: &Script) -> Option<&R> {
    (script.query_component_ref::<Role<R>>()?.of)(script.as_any_ref())
}

pub(crate) fn of_script_mut<R: ?Sized + 'static>(script: &mut Script) -> Option<&mut R> {
    (script.query_component_ref::<Role<R>>()?.of_mut)(script.as_any_ref_mut())
}

pub(crate) fn of_node<R: ?Sized + 'static>(node: &Node) -> Option<&R> {
    node.scripts().find_map(of_script)
}

pub(crate) fn has<R: ?Sized + 'static>(node: &Node) -> bool {
    node.try_get_script_component::<Role<R>>().is_some()
}

pub(crate) fn get<R: ?Sized + 'static>(graph: &Graph, handle: NodeHandle) -> Option<&R> {
    of_node(node(graph, handle)?)
}

pub(crate) fn get_mut<R: ?Sized + 'static>(
    graph: &mut Graph,
    handle: NodeHandle,
) -> Option<&mut R> {
    node_mut(graph, handle)?.scripts_mut().find_map(of_script_mut)
}

/// Takes a script out of its node while it works on the graph, as the engine does.
pub(crate) fn with_script<T>(
    graph: &mut Graph,
    handle: NodeHandle,
    script_index: usize,
    work: impl FnOnce(&mut Script, &mut Graph) -> T,
) -> Option<T> {
    let place = node_mut(graph, handle)?.script_mut(script_index)?;
    let mut script = std::mem::replace(place, Script::new(StandIn));
    let result = work(&mut script, graph);
    *node_mut(graph, handle)?.script_mut(script_index)? = script;
    Some(result)
}

#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-00ff-4c6e-9d1b-5f0a1c2e3aff")]
struct StandIn;

impl ScriptTrait for StandIn {}
