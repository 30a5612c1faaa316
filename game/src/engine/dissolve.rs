//! Dissolves meshes, for one frame.
//!
//! The engine can't alpha-blend a deferred mesh, so its pixels are dithered out. The surface is
//! swapped for a copy, whose shader adds the dither to the passes that a camera sees. So shadows
//! stay whole, and no material is ever changed.

use super::prelude::*;
use fyrox::core::algebra::Vector4;
use fyrox::fxhash::FxHashMap;
use fyrox::graphics::gpu_program::{ShaderProperty, ShaderPropertyKind};
use fyrox::material::shader::{
    Shader, ShaderResource, ShaderResourceDefinition, ShaderResourceKind,
};
use fyrox::material::{Material, MaterialResource};
use fyrox::scene::mesh::surface::Surface;
use fyrox::scene::mesh::{BatchingMode, Mesh};

const GROUP: &str = "cameraRigFade";
/// For each camera that a mesh fades for: where it is, and the fraction of pixels to drop.
const VIEWS: [&str; 4] = ["first", "second", "third", "fourth"];
const PASSES: [&str; 2] = ["GBuffer", "Forward"];
const BEFORE: &str = "#define main cameraRigWhole\n";
/// Each pixel of an 8 by 8 tile has its own rank, and pixels of close ranks are far apart.
const AFTER: &str = "
#undef main
float cameraRigFraction(vec4 view) {
    float slack = 0.002 + 0.00001 * length(view.xyz);
    return distance(view.xyz, fyrox_cameraData.position) < slack ? view.w : 0.0;
}
void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int rank = 0;
    for (int bit = 0; bit < 3; ++bit) {
        rank = rank * 4 + (((pixel.x ^ pixel.y) >> bit) & 1) * 2 + ((pixel.y >> bit) & 1);
    }
    float fraction = max(
        max(cameraRigFraction(cameraRigFade.first), cameraRigFraction(cameraRigFade.second)),
        max(cameraRigFraction(cameraRigFade.third), cameraRigFraction(cameraRigFade.fourth)));
    if (float(rank) + 0.5 < fraction * 64.0) discard;
    cameraRigWhole();
}
";

/// The cameras that a mesh fades for, and by how much.
type Views = [(NodeHandle, f32); VIEWS.len()];

#[derive(Debug, Default)]
pub(crate) struct Dissolves {
    wanted: FxHashMap<NodeHandle, Views>,
    /// The dithering shaders, by the key of the original. `None` if that one can't be made to
    /// dither.
    shaders: FxHashMap<u64, Option<ShaderResource>>,
    /// While a frame is drawn: the original surfaces, and the material of the copy that replaces
    /// each.
    originals: Vec<(NodeHandle, usize, Surface, MaterialResource)>,
}

impl Dissolves {
    pub fn clear(&mut self) {
        self.wanted.clear();
    }

    /// Fades a mesh for one camera, in the frames after this tick.
    pub fn add(&mut self, mesh: NodeHandle, camera: NodeHandle, fraction: f32) {
        let views = self.wanted.entry(mesh).or_default();
        if let Some(view) = views.iter_mut().find(|view| view.0 == camera || view.0.is_none()) {
            *view = (camera, fraction.max(view.1));
        }
    }

    pub fn show(&mut self, graph: &mut Graph) {
        for (node, views) in &self.wanted {
            let views = views.map(|(camera, fraction)| {
                hierarchy::node(graph, camera)
                    .map_or(Vec3::zeros(), |it| it.global_position())
                    .push(fraction)
            });
            // A static batch would keep the copy for good.
            let is_batched = hierarchy::upward(graph, *node).any(|(_, it)| {
                it.cast::<Mesh>().is_some_and(|it| it.batching_mode() == BatchingMode::Static)
            });
            let surfaces = mesh(graph, *node).filter(|_| !is_batched).map(Mesh::surfaces_mut);
            for (index, surface) in surfaces.into_iter().flatten().enumerate() {
                if let Some(material) =
                    dithered_material(surface.material(), views, &mut self.shaders)
                {
                    let mut copy = surface.clone();
                    copy.set_material(material.clone());
                    self.originals.push((*node, index, std::mem::replace(surface, copy), material));
                }
            }
        }
    }

    pub fn put_back(&mut self, graph: &mut Graph) {
        for (node, index, original, copy) in self.originals.drain(..) {
            let surface = mesh(graph, node).and_then(|mesh| mesh.surfaces_mut().get_mut(index));
            // Unless the game has put another material there since.
            if let Some(surface) = surface.filter(|surface| *surface.material() == copy) {
                *surface = original;
            }
        }
    }
}

fn mesh(graph: &mut Graph, node: NodeHandle) -> Option<&mut Mesh> {
    hierarchy::node_mut(graph, node)?.cast_mut()
}

fn dithered_material(
    material: &MaterialResource,
    views: [Vector4<f32>; VIEWS.len()],
    shaders: &mut FxHashMap<u64, Option<ShaderResource>>,
) -> Option<MaterialResource> {
    let state = material.state();
    let material = state.data_ref().filter(|material| material.shader().is_ok())?;
    let shader =
        shaders.entry(material.shader().key()).or_insert_with(|| dissolving(material.shader()));
    let mut copy = Material::from_shader(shader.clone()?);
    material.bindings().iter().for_each(|(name, binding)| copy.bind(name.clone(), binding.clone()));
    let group = copy.try_get_or_insert_property_group(GROUP);
    VIEWS.into_iter().zip(views).for_each(|(name, view)| group.set_property(name, view));
    Some(MaterialResource::new_embedded(copy))
}

fn dissolving(shader: &ShaderResource) -> Option<ShaderResource> {
    let mut definition = shader.state().data_ref()?.definition.clone();
    definition.resources.iter().find(|it| it.name.as_str() == "fyrox_cameraData")?;
    let groups = definition
        .resources
        .iter()
        .filter(|it| matches!(it.kind, ShaderResourceKind::PropertyGroup(_)));
    let binding = groups.map(|group| group.binding + 1).max()?;
    let view =
        |name| ShaderProperty::new(name, ShaderPropertyKind::Vector4 { value: Vector4::zeros() });
    let kind = ShaderResourceKind::PropertyGroup(VIEWS.map(view).to_vec());
    definition.resources.push(ShaderResourceDefinition { name: GROUP.into(), kind, binding });
    for pass in definition.passes.iter_mut().filter(|pass| PASSES.contains(&pass.name.as_str())) {
        pass.fragment_shader.0 = [BEFORE, &pass.fragment_shader.0, AFTER].concat();
    }
    Some(ShaderResource::new_embedded(Shader { definition, cache_index: Default::default() }))
}
