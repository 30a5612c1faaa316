//! Copies of the game's shaders that drop pixels, compiled before a fade needs them.

use super::render_hook;
use fyrox::core::{algebra::Vector4, log::Log};
use fyrox::fxhash::FxHashMap;
use fyrox::graphics::gpu_program::{ShaderProperty, ShaderPropertyKind};
use fyrox::graphics::server::GraphicsServer;
use fyrox::material::shader::{Shader, ShaderResource};
use fyrox::material::shader::{ShaderResourceDefinition, ShaderResourceKind};
use fyrox::renderer::{cache::shader::RenderPassContainer, Renderer};

/// The renderer drops a shader that it hasn't used for a minute, so ours are renewed this often.
const RENEWAL_SECONDS: f32 = 20.0;
const GROUP: &str = "cameraRigFade";
/// For each camera that a mesh fades for: where it is, and the fraction of pixels to drop.
pub(super) const VIEWS: [&str; 4] = ["first", "second", "third", "fourth"];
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

#[derive(Debug, Default)]
pub(super) struct DitherShaders {
    /// Each original and its copy, by the original's key. One that can't dither has no copy.
    known: FxHashMap<u64, (ShaderResource, Option<ShaderResource>)>,
    /// The engine's time at which the renderer is next given the copies.
    next_renewal: f32,
}

impl DitherShaders {
    /// The copy of a shader, whose last resource is the fade group. It is made at the first call,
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
            render_hook::add(renderer, move |ctx| {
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
    let copy = with_dither(Shader { definition, cache_index: Default::default() })
        .ok_or_else(|| "it has no `fyrox_cameraData`".to_owned())
        .and_then(|copy| gpu.map_or(Ok(()), |gpu| try_to_compile(&copy, gpu)).map(|()| copy));
    let report = |cause| Log::warn(format!("Meshes with the shader {name} can't fade: {cause}"));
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
        format!("it doesn't compile with the dither added. {cause}")
    })
}

pub(super) fn fade_group(views: [Vector4<f32>; VIEWS.len()]) -> ShaderResourceKind {
    let property = |(name, value)| ShaderProperty::new(name, ShaderPropertyKind::Vector4 { value });
    ShaderResourceKind::PropertyGroup(VIEWS.into_iter().zip(views).map(property).collect())
}

fn with_dither(mut shader: Shader) -> Option<Shader> {
    let definition = &mut shader.definition;
    definition.resources.iter().find(|it| it.name.as_str() == "fyrox_cameraData")?;
    let groups = definition
        .resources
        .iter()
        .filter(|it| matches!(it.kind, ShaderResourceKind::PropertyGroup(_)));
    let (binding, kind) =
        (groups.map(|group| group.binding + 1).max()?, fade_group(Default::default()));
    definition.resources.push(ShaderResourceDefinition { name: GROUP.into(), kind, binding });
    for pass in definition.passes.iter_mut().filter(|pass| PASSES.contains(&pass.name.as_str())) {
        pass.fragment_shader.0 = [BEFORE, &pass.fragment_shader.0, AFTER].concat();
    }
    Some(shader)
}
