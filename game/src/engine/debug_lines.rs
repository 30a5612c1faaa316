//! Debug lines that last one tick. The engine never clears a scene's lines, and clearing them all
//! would take the game's own.

use fyrox::scene::debug::{Line, SceneDrawingContext};

#[derive(Clone, Debug, Default)]
pub(crate) struct DebugLines {
    drawn: Vec<Line>,
}

impl DebugLines {
    pub fn redraw(
        &mut self,
        scene: &mut SceneDrawingContext,
        draw: impl FnOnce(&mut SceneDrawingContext),
    ) {
        if !self.drawn.is_empty() {
            let is_ours = |run: &[Line]| {
                run.iter().zip(&self.drawn).all(|(a, b)| a.begin == b.begin && a.end == b.end)
            };
            if let Some(start) = scene.lines.windows(self.drawn.len()).position(is_ours) {
                scene.lines.drain(start..start + self.drawn.len());
            }
            self.drawn.clear();
        }
        let start = scene.lines.len();
        draw(scene);
        self.drawn.extend_from_slice(&scene.lines[start..]);
    }
}
