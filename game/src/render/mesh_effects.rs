//! Fades meshes, cuts holes in them and draws view models, for one frame.
//!
//! The engine can't alpha-blend a deferred mesh, or give it a projection of its own. So each material
//! is swapped for a copy, whose shader adds a dither and a move of the vertices to the passes that a
//! camera sees. Shadows stay whole.
//!
//! A game's `before_rendering` finds the copy. So the copy and its shader have the ids of the
//! originals, which is all that a saved game holds of them, and edits to the copy are passed on.
//! An embedded shader would be saved whole, so its copy goes in only as the frame is drawn.

use super::effect_shaders::{effect_group, EffectShaders, PackedEffect, VIEWS};
use crate::engine::{hook_node, prelude::*};
use fyrox::core::algebra::{Matrix4, Vector4};
use fyrox::core::{reflect::Reflect, ImmutableString};
use fyrox::fxhash::{FxHashMap, FxHashSet};
use fyrox::material::shader::{Shader, ShaderResource};
use fyrox::material::{Material, MaterialResource, MaterialResourceBinding};
use fyrox::scene::mesh::{surface::Surface, BatchingMode, Mesh};
use fyrox::scene::terrain::{Layer, Terrain};
use fyrox::{graph::SceneGraph, renderer::Renderer};

/// What one camera sees of a mesh.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MeshEffect {
    /// The fraction of its pixels that are dropped.
    pub fade: f32,
    pub view_model: ViewModel,
    pub holes: [Hole; HOLES],
    /// Which way is up from the holes' subjects, and the fraction of a radius over which an edge fades.
    pub up: Vec3,
    pub softness: f32,
}

/// The most holes in a mesh, for one camera.
pub(crate) const HOLES: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hole {
    /// The subject's middle, the hole's radius there, and the metres down to the subject's feet.
    pub centre: Vec3,
    pub radius: f32,
    pub feet: f32,
    /// From 0 to 1.
    pub strength: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ViewModel {
    /// The tangent of half its own field of view.
    pub slope: f32,
    /// How far it has that field of view, and how far it is drawn on top, each from 0 to 1.
    pub fov_weight: f32,
    pub on_top: f32,
}

impl MeshEffect {
    /// As the shaders read it.
    fn packed(self, camera: Vec3) -> PackedEffect {
        let ViewModel { slope, fov_weight, on_top } = self.view_model;
        let effects = Matrix4::from_columns(&[
            Vector4::new(slope, fov_weight, on_top, 0.0),
            self.holes.map(|hole| hole.strength).into(),
            self.holes.map(|hole| hole.feet).into(),
            self.up.push(self.softness),
        ]);
        let holes = Matrix4::from_columns(&self.holes.map(|hole| hole.centre.push(hole.radius)));
        (camera.push(self.fade), [effects, holes])
    }
}

type Views = [(NodeHandle, MeshEffect); VIEWS.len()];

#[derive(Debug, Default)]
pub(crate) struct MeshEffects {
    wanted: FxHashMap<NodeHandle, Views>,
    /// Meshes that may fade later, until their shaders are compiled.
    expected: FxHashSet<NodeHandle>,
    /// The players whose meshes have been expected.
    characters: Vec<NodeHandle>,
    shaders: EffectShaders,
    /// Each mesh's own copy of a shader, whose default values are that mesh's effects.
    mesh_shaders: FxHashMap<(NodeHandle, u64), ShaderResource>,
    /// While a frame is drawn.
    swaps: Vec<MaterialSwap>,
    hook: NodeHandle,
}

#[derive(Debug)]
struct MaterialSwap {
    mesh: NodeHandle,
    surface_index: usize,
    original: MaterialResource,
    copy: MaterialResource,
    /// The shader that the copy is yet to get, if the original is embedded.
    late_shader: Option<ShaderResource>,
    /// What the copy started with.
    bindings: FxHashMap<ImmutableString, MaterialResourceBinding>,
}

impl MeshEffects {
    pub fn clear(&mut self) {
        self.wanted.clear();
    }

    /// Changes what one camera sees of a mesh, in the frames after this tick.
    pub fn of(
        &mut self,
        mesh: NodeHandle,
        camera: NodeHandle,
        change: impl FnOnce(&mut MeshEffect),
    ) {
        let views = self.wanted.entry(mesh).or_default();
        if let Some(view) = views.iter_mut().find(|view| view.0 == camera || view.0.is_none()) {
            view.0 = camera;
            change(&mut view.1);
        }
    }

    pub fn fade(&mut self, mesh: NodeHandle, camera: NodeHandle, fraction: f32) {
        self.of(mesh, camera, |effect| effect.fade = effect.fade.max(fraction));
    }

    /// Has a mesh's shaders compiled in the next frame, so that its first fade causes no hitch.
    pub fn expect(&mut self, mesh: NodeHandle) {
        self.expected.insert(mesh);
    }

    /// Whether a player is not among the last few that it was asked about.
    pub fn is_new_character(&mut self, body: NodeHandle) -> bool {
        const REMEMBERED: usize = 16;
        if self.characters.contains(&body) {
            return false;
        }
        self.characters.insert(0, body);
        self.characters.truncate(REMEMBERED);
        true
    }

    /// Call it before `show`, where there is a GPU. `time` is the engine's.
    pub fn compile(&mut self, graph: &Graph, renderer: &mut Renderer, time: f32) {
        let nodes =
            std::mem::take(&mut self.expected).into_iter().chain(self.wanted.keys().copied());
        let mut compile = |material: &MaterialResource| {
            let shader = material.state().data_ref().map(|it| it.shader().clone());
            if let Some(shader) = shader.filter(ShaderResource::is_ok) {
                self.shaders.copy_of(&shader, Some(renderer.graphics_server()));
            }
        };
        for node in nodes.filter_map(|node| hierarchy::node(graph, node)) {
            for it in node.cast().map_or(&[][..], Mesh::surfaces).iter() {
                compile(it.material());
            }
            for it in node.cast().map_or(&[][..], Terrain::layers).iter() {
                compile(&it.material);
            }
        }
        self.shaders.begin_frame(renderer, time);
    }

    pub fn show(&mut self, graph: &mut Graph) {
        let Self { wanted, shaders, mesh_shaders, swaps, .. } = self;
        mesh_shaders.retain(|(mesh, _), _| wanted.contains_key(mesh));
        for (node, views) in &*wanted {
            let views = views.map(|(camera, effect)| {
                effect.packed(
                    hierarchy::node(graph, camera).map_or(Vec3::zeros(), |it| it.global_position()),
                )
            });
            // A static batch would keep the copy for good.
            let is_batched = hierarchy::upward(graph, *node).any(|(_, it)| {
                it.cast::<Mesh>().is_some_and(|it| it.batching_mode() == BatchingMode::Static)
            });
            let mut shader_for = |original: &ShaderResource| {
                let shader = shaders.copy_of(original, None)?.data_ref();
                let own = mesh_shaders.entry((*node, original.key())).or_insert_with(|| {
                    // With the same cache index, it is compiled only once.
                    let shader = Shader {
                        definition: shader.definition.clone(),
                        cache_index: shader.cache_index.clone(),
                    };
                    ShaderResource::new_ok(original.resource_uuid(), original.kind(), shader)
                });
                own.data_ref().definition.resources.last_mut()?.kind = effect_group(views);
                Some(own.clone())
            };
            if !is_batched {
                each_material(graph, *node, &mut |surface_index, material| {
                    swaps.extend(MaterialSwap::new(
                        *node,
                        surface_index,
                        material,
                        &mut shader_for,
                    ));
                });
            }
        }
        self.set_late_shaders_while_drawing(graph);
    }

    fn set_late_shaders_while_drawing(&mut self, graph: &mut Graph) {
        let late =
            self.swaps.iter().filter_map(|it| Some((it.copy.clone(), it.late_shader.clone()?)));
        let late: Vec<(MaterialResource, ShaderResource)> = late.collect();
        if late.is_empty() {
            return;
        }
        self.hook = hook_node::while_drawing(graph, move || {
            for (material, shader) in &late {
                let mut material = material.data_ref();
                *material = with_shader(&material, shader.clone());
            }
        });
    }

    pub fn put_back(&mut self, graph: &mut Graph) {
        let hook = std::mem::take(&mut self.hook);
        if graph.is_valid_handle(hook) {
            graph.remove_node(hook);
        }
        for swap in self.swaps.drain(..) {
            swap.pass_on_edits();
            each_material(graph, swap.mesh, &mut |surface_index, material| {
                // Unless the game has put another material there since.
                if surface_index == swap.surface_index && *material == swap.copy {
                    *material = swap.original.clone();
                }
            });
        }
    }
}

impl MaterialSwap {
    fn new(
        mesh: NodeHandle,
        surface_index: usize,
        place: &mut MaterialResource,
        shader_for: &mut dyn FnMut(&ShaderResource) -> Option<ShaderResource>,
    ) -> Option<Self> {
        let material = place.state().data_ref()?.clone();
        let shader = Some(material.shader()).filter(|it| it.is_ok())?;
        let with_effects = shader_for(shader)?;
        let bindings = material.bindings().clone();
        let (copy, late_shader) = if shader.kind().is_embedded() {
            (material, Some(with_effects))
        } else {
            (with_shader(&material, with_effects), None)
        };
        let copy = MaterialResource::new_ok(place.resource_uuid(), place.kind(), copy);
        let original = std::mem::replace(place, copy.clone());
        Some(Self { mesh, surface_index, original, copy, late_shader, bindings })
    }

    fn pass_on_edits(&self) {
        use MaterialResourceBinding::{PropertyGroup, Texture};
        let mut original = self.original.state();
        let Some(original) = original.data() else { return };
        for (name, binding) in self.copy.data_ref().bindings() {
            let is_same = match (binding, self.bindings.get(name)) {
                (Texture(now), Some(Texture(before))) => now.value == before.value,
                (PropertyGroup(now), Some(PropertyGroup(before))) => {
                    // The engine's properties have no equality of their own.
                    format!("{now:?}") == format!("{before:?}")
                }
                _ => false,
            };
            if !is_same {
                original.bind(name.clone(), binding.clone());
            }
        }
    }
}

fn with_shader(material: &Material, shader: ShaderResource) -> Material {
    let mut copy = Material::from_shader(shader);
    for (name, binding) in material.bindings() {
        copy.bind(name.clone(), binding.clone());
    }
    copy
}

/// Visits the material of each of a mesh's surfaces, or of a terrain's layers. It goes by reflection, as `surfaces_mut` makes
/// the engine measure every vertex again, and `set_material` overrides the prefab's.
fn each_material(
    graph: &mut Graph,
    node: NodeHandle,
    visit: &mut dyn FnMut(usize, &mut MaterialResource),
) {
    let Some(node) = hierarchy::node_mut(graph, node) else { return };
    if let Some(terrain) = node.cast_mut::<Terrain>() {
        edit_silently(terrain, "layers", &mut |layers: &mut Vec<Layer>| {
            for (index, layer) in layers.iter_mut().enumerate() {
                visit(index, &mut layer.material);
            }
        });
    }
    let Some(mesh) = node.cast_mut::<Mesh>() else { return };
    edit_silently(mesh, "surfaces", &mut |surfaces: &mut Vec<Surface>| {
        for (index, surface) in surfaces.iter_mut().enumerate() {
            edit_silently(surface, "material", &mut |material| visit(index, material));
        }
    });
}

fn edit_silently<T: Reflect>(owner: &mut dyn Reflect, name: &str, edit: &mut dyn FnMut(&mut T)) {
    owner.field_mut(name, &mut |field| {
        let Some(field) = field else { return };
        field.as_inheritable_variable_mut(&mut |variable| {
            let Some(variable) = variable else { return };
            variable
                .inner_value_mut()
                .downcast_mut(&mut |value| value.into_iter().for_each(&mut *edit));
        });
    });
}
