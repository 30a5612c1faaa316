//! Divides the window among the cameras that are shown.

use crate::engine::{node_property::NodeProperty, overrides};
use crate::{prelude::*, render::panes::PanePlace};
use fyrox::core::math::Rect;

#[derive(Clone, Copy, Debug)]
pub(crate) enum SplitDirection {
    Columns,
    Rows,
}

#[derive(Debug, Default)]
pub(crate) struct WindowLayout {
    /// Set in each tick by a `SplitScreen`.
    pub direction: Option<SplitDirection>,
    /// Players and their cameras.
    cameras: Vec<(u32, NodeHandle)>,
    pub panes: Vec<PanePlace>,
}

impl WindowLayout {
    pub fn count(&mut self, player: u32, camera: NodeHandle) {
        if self.cameras.iter().all(|(_, known)| *known != camera) {
            self.cameras.push((player, camera));
        }
    }

    /// A camera's fraction of the window, from the bottom left.
    pub fn pane_of(&self, camera: NodeHandle) -> Rect<f32> {
        let found = self.panes.iter().find(|(it, _)| *it == camera);
        found.map_or(Rect::new(0.0, 0.0, 1.0, 1.0), |(_, pane)| *pane)
    }

    /// Places the cameras that were counted. With no `SplitScreen`, each keeps its own viewport.
    pub fn lay_out(&mut self, graph: &Graph) {
        self.cameras.sort_unstable_by_key(|(player, camera)| (*player, camera.index()));
        let direction = self.direction.take();
        let count = self.cameras.len();
        let pane = |(index, (_, camera)): (usize, (u32, NodeHandle))| {
            let fraction = match direction {
                Some(direction) => direction.fraction(index, count),
                None => viewport(graph, camera)?,
            };
            (count > 1).then_some((camera, fraction))
        };
        self.panes.clear();
        self.panes.extend(self.cameras.drain(..).enumerate().filter_map(pane));
    }
}

/// `None` for a full-window viewport, which needs no pane.
fn viewport(graph: &Graph, camera: NodeHandle) -> Option<Rect<f32>> {
    let [x, y, width, height] =
        overrides::original(hierarchy::node(graph, camera)?, NodeProperty::Viewport)?;
    let is_part = width.min(height) > 0.0 && width.min(height) < 1.0;
    is_part.then(|| Rect::new(x, y, width, height))
}

impl SplitDirection {
    /// The window is cut into bands, and each band among its views. The first has the fewest.
    fn fraction(self, index: usize, count: usize) -> Rect<f32> {
        let bands = (count as f32).sqrt().ceil() as usize;
        let first_of = |band: usize| band * count / bands;
        let band = (0..bands).rfind(|band| first_of(*band) <= index).unwrap_or(0);
        let thickness = 1.0 / bands as f32;
        let length = 1.0 / (first_of(band + 1) - first_of(band)) as f32;
        let across = band as f32 * thickness;
        let along = (index - first_of(band)) as f32 * length;
        match self {
            // Four views are read left to right, whichever way two would be.
            Self::Columns if count < 4 => {
                Rect::new(across, 1.0 - along - length, thickness, length)
            }
            _ => Rect::new(along, 1.0 - across - thickness, length, thickness),
        }
    }
}
