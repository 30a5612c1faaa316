//! Copies of the game's shaders that can drop pixels and move vertices, compiled before they are needed.

use crate::render;
use fyrox::core::algebra::{Matrix4, Vector4};
use fyrox::core::log::Log;
use fyrox::fxhash::FxHashMap;
use fyrox::graphics::gpu_program::{ShaderProperty, ShaderPropertyKind};
use fyrox::graphics::server::GraphicsServer;
use fyrox::material::shader::ShaderResourceKind;
use fyrox::material::shader::{Shader, ShaderResource, ShaderResourceDefinition};
use fyrox::renderer::{cache::shader::RenderPassContainer, Renderer};

/// The renderer drops a shader that it hasn't used for a minute, so ours are renewed this often.
const RENEWAL_SECONDS: f32 = 20.0;
const GROUP: &str = "cameraRigFade";
/// The names of the cameras that a mesh can have effects for, in the shaders.
pub(super) const VIEWS: [&str; 4] = ["first", "second", "third", "fourth"];
const MATRICES: [[&str; 2]; 4] = [
    ["firstEffects", "firstHoles"],
    ["secondEffects", "secondHoles"],
    ["thirdEffects", "thirdHoles"],
    ["fourthEffects", "fourthHoles"],
];
const PASSES: [&str; 2] = ["GBuffer", "Forward"];
const BEFORE: &str = "#define main cameraRigOriginal\n";
const COMMON: &str = include_str!("common.glsl");
const VERTEX: &str = include_str!("vertex.glsl");
const FRAGMENT: &str = include_str!("fragment.glsl");

#[derive(Debug, Default)]
pub(super) struct EffectShaders {
    /// Each original and its copy, by the original's key. One that can't take the additions has no copy.
    known: FxHashMap<u64, (ShaderResource, Option<ShaderResource>)>,
    /// The engine's time at which the renderer is next given the copies.
    next_renewal: f32,
}

impl EffectShaders {
    /// The copy of a shader, whose last resource is the group of effects. It is made at the first call,
    /// and tried on the GPU if there is one.
    pub fn copy_of(
        &mut self,
        original: &ShaderResource,
        gpu: Option<&dyn GraphicsServer>,
    ) -> Option<&ShaderResource> {
        let (_, copy) = self.known.entry(original.key()).or_insert_with(|| {
            self.next_renewal = 0.0;
            (original.clone(), tried_copy(original, gpu))
        });
        copy.as_ref()
    }

    /// Has this frame put the copies in the renderer's cache, if that is due.
    pub fn begin_frame(&mut self, renderer: &mut Renderer, time: f32) {
        if time >= self.next_renewal && !self.known.is_empty() {
            self.next_renewal = time + RENEWAL_SECONDS;
            let copies: Vec<ShaderResource> =
                self.known.values().filter_map(|(_, copy)| copy.clone()).collect();
            render::add_hook(renderer, move |ctx| {
                copies.iter().for_each(|shader| _ = ctx.shader_cache.get(ctx.server, shader))
            });
        }
    }
}

fn tried_copy(
    original: &ShaderResource,
    gpu: Option<&dyn GraphicsServer>,
) -> Option<ShaderResource> {
    let definition = original.state().data_ref()?.definition.clone();
    let name = definition.name.clone();
    let copy = with_effects(Shader { definition, cache_index: Default::default() })
        .ok_or_else(|| "it has no `fyrox_cameraData`".to_owned())
        .and_then(|copy| gpu.map_or(Ok(()), |gpu| try_to_compile(&copy, gpu)).map(|()| copy));
    let report = |cause| {
        Log::warn(format!("Meshes with the shader {name} can't fade, or be a view model: {cause}"))
    };
    Some(ShaderResource::new_ok(
        original.resource_uuid(),
        original.kind(),
        copy.map_err(report).ok()?,
    ))
}

/// The renderer itself would leave the mesh out, and log the error again in every frame.
fn try_to_compile(shader: &Shader, gpu: &dyn GraphicsServer) -> Result<(), String> {
    let was_logging = Log::is_logging_error();
    Log::set_log_error(false);
    let compiled = RenderPassContainer::new(gpu, shader);
    Log::set_log_error(was_logging);
    compiled.map(drop).map_err(|cause| {
        let cause = cause.to_string().replace('\n', " ");
        format!("it doesn't compile with our additions. {cause}")
    })
}

/// Where a camera is and the fade for it, and the matrices that `common.glsl` describes.
pub(super) type PackedEffect = (Vector4<f32>, [Matrix4<f32>; 2]);

pub(super) fn effect_group(views: [PackedEffect; VIEWS.len()]) -> ShaderResourceKind {
    let fades = views.map(|(value, _)| ShaderPropertyKind::Vector4 { value });
    let matrices =
        views.into_iter().flat_map(|(_, it)| it).map(|value| ShaderPropertyKind::Matrix4 { value });
    let named = VIEWS.into_iter().zip(fades).chain(MATRICES.into_iter().flatten().zip(matrices));
    ShaderResourceKind::PropertyGroup(
        named.map(|(name, kind)| ShaderProperty::new(name, kind)).collect(),
    )
}

fn with_effects(mut shader: Shader) -> Option<Shader> {
    let definition = &mut shader.definition;
    definition.resources.iter().find(|it| it.name.as_str() == "fyrox_cameraData")?;
    let groups = definition
        .resources
        .iter()
        .filter(|it| matches!(it.kind, ShaderResourceKind::PropertyGroup(_)));
    let binding = groups.map(|group| group.binding + 1).max()?;
    let kind = effect_group(Default::default());
    definition.resources.push(ShaderResourceDefinition { name: GROUP.into(), kind, binding });
    for pass in definition.passes.iter_mut().filter(|pass| PASSES.contains(&pass.name.as_str())) {
        pass.vertex_shader.0 = [BEFORE, &pass.vertex_shader.0, COMMON, VERTEX].concat();
        pass.fragment_shader.0 = [BEFORE, &pass.fragment_shader.0, COMMON, FRAGMENT].concat();
    }
    Some(shader)
}
