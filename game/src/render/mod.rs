//! What changes how a frame is drawn: panes, fills, faded meshes, and poses between ticks.

pub(crate) mod effect_shaders;
pub(crate) mod frame_clock;
pub(crate) mod frame_poses;
pub(crate) mod mesh_effects;
pub(crate) mod mesh_index;
pub(crate) mod panes;
pub(crate) mod triangles;
pub(crate) mod ui;

use fyrox::graphics::error::FrameworkError;
use fyrox::renderer::{RenderPassStatistics, Renderer, SceneRenderPass, SceneRenderPassContext};
use std::{any::TypeId, cell::RefCell, rc::Rc};

struct RenderHook(Box<dyn FnMut(SceneRenderPassContext)>);

impl SceneRenderPass for RenderHook {
    fn on_ldr_render(
        &mut self,
        ctx: SceneRenderPassContext,
    ) -> Result<RenderPassStatistics, FrameworkError> {
        self.0(ctx);
        Ok(RenderPassStatistics::default())
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}

/// Runs a function after each camera of one frame, as only a render pass can reach the renderer then.
pub(super) fn add_hook(
    renderer: &mut Renderer,
    hook: impl FnMut(SceneRenderPassContext) + 'static,
) {
    renderer.add_render_pass(Rc::new(RefCell::new(RenderHook(Box::new(hook)))));
}

/// Call it for each event that is not a frame's.
pub(crate) fn remove_hooks(renderer: &mut Renderer) {
    let is_hook = |pass: &&Rc<RefCell<dyn SceneRenderPass>>| {
        pass.borrow().source_type_id() == TypeId::of::<RenderHook>()
    };
    while let Some(hook) = renderer.render_passes().iter().find(is_hook).cloned() {
        renderer.remove_render_pass(hook);
    }
}
