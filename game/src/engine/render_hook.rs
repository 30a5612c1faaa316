//! Runs a function after each camera of one frame, as only a render pass can reach the renderer's
//! caches. A pass that stayed would point into unloaded code after a hot reload.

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

pub(super) fn add(renderer: &mut Renderer, hook: impl FnMut(SceneRenderPassContext) + 'static) {
    renderer.add_render_pass(Rc::new(RefCell::new(RenderHook(Box::new(hook)))));
}

/// Call it for each event that is not a frame's.
pub(crate) fn remove_all(renderer: &mut Renderer) {
    let is_hook = |pass: &&Rc<RefCell<dyn SceneRenderPass>>| {
        pass.borrow().source_type_id() == TypeId::of::<RenderHook>()
    };
    while let Some(hook) = renderer.render_passes().iter().find(is_hook).cloned() {
        renderer.remove_render_pass(hook);
    }
}
