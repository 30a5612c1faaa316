//! Divides the window among the cameras that are shown.

use super::player_views::{PlayerView, PlayerViews};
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
    /// The players and cameras that the window is divided among.
    tiled: Vec<(u32, NodeHandle)>,
    pub panes: Vec<PanePlace>,
}

impl WindowLayout {
    /// A camera's fraction of the window, from the bottom left.
    pub fn pane_of(&self, camera: NodeHandle) -> Rect<f32> {
        let found = self.panes.iter().find(|(it, _)| *it == camera);
        found.map_or(Rect::new(0.0, 0.0, 1.0, 1.0), |(_, pane)| *pane)
    }

    /// A `SplitScreen` divides the window among all views. Without one, it is divided if several
    /// players would each fill it, and any other camera keeps its own viewport.
    pub fn lay_out(&mut self, graph: &Graph, views: &PlayerViews) {
        let asked = self.direction.take();
        self.tiled.clear();
        for view in views.cameras() {
            let is_main = views.of(view.player).camera == view.camera;
            let gets_tile = match asked {
                Some(_) => view.viewer.is_some(),
                None => is_main && viewport(graph, view.camera).is_none(),
            };
            if gets_tile && self.tiled.iter().all(|(_, known)| *known != view.camera) {
                self.tiled.push((view.player, view.camera));
            }
        }
        self.tiled.sort_unstable_by_key(|(player, camera)| (*player, camera.index()));

        self.panes.clear();
        let count = self.tiled.len();
        if count > 1 {
            let direction = asked.unwrap_or(SplitDirection::Columns);
            for (index, (_, camera)) in self.tiled.iter().enumerate() {
                self.panes.push((*camera, direction.fraction(index, count)));
            }
        }
        if asked.is_none() && views.cameras().len() > 1 {
            let own_pane = |view: &PlayerView| Some((view.camera, viewport(graph, view.camera)?));
            self.panes.extend(views.cameras().iter().filter_map(own_pane));
        }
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
