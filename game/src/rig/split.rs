//! Shares the window among the cameras that show.

use crate::seam::loan::{self, Asset};
use crate::seam::{hierarchy, panes::Place, NodeHandle};
use fyrox::core::math::Rect;
use fyrox::scene::graph::Graph;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Division {
    Columns,
    Rows,
}

#[derive(Debug, Default)]
pub(crate) struct Split {
    /// Asked for anew in each tick.
    pub division: Option<Division>,
    /// Players and their cameras.
    showing: Vec<(u32, NodeHandle)>,
    pub places: Vec<Place>,
}

impl Split {
    pub fn count(&mut self, player: u32, camera: NodeHandle) {
        if self.showing.iter().all(|(_, known)| *known != camera) {
            self.showing.push((player, camera));
        }
    }

    /// Ends a count. Without a division, cameras keep the places that their viewports give them.
    pub fn lay_out(&mut self, graph: &Graph) {
        self.showing.sort_unstable_by_key(|(player, camera)| (*player, camera.index()));
        let (division, count) = (self.division.take(), self.showing.len());
        let place = |(index, (_, camera)): (usize, (u32, NodeHandle))| {
            let share = match division {
                Some(division) => division.share(index, count),
                None => viewport(graph, camera)?,
            };
            (count > 1).then_some((camera, share))
        };
        self.places.clear();
        self.places.extend(self.showing.drain(..).enumerate().filter_map(place));
    }
}

/// None for a whole one, which the engine draws well.
fn viewport(graph: &Graph, camera: NodeHandle) -> Option<Rect<f32>> {
    let [x, y, width, height] = loan::own(hierarchy::node(graph, camera)?, Asset::Viewport)?;
    let is_part = width.min(height) > 0.0 && width.min(height) < 1.0;
    is_part.then(|| Rect::new(x, y, width, height))
}

impl Division {
    /// The window is cut into bands, and each band among its views. The first has the fewest.
    fn share(self, index: usize, count: usize) -> Rect<f32> {
        let bands = (count as f32).sqrt().ceil() as usize;
        let first_of = |band: usize| band * count / bands;
        let band = (0..bands).rfind(|band| first_of(*band) <= index).unwrap_or(0);
        let (thickness, length) =
            (1.0 / bands as f32, 1.0 / (first_of(band + 1) - first_of(band)) as f32);
        let (across, along) = (band as f32 * thickness, (index - first_of(band)) as f32 * length);
        match self {
            // Four views are read left to right, whichever way two would be.
            Self::Columns if count < 4 => {
                Rect::new(across, 1.0 - along - length, thickness, length)
            }
            _ => Rect::new(along, 1.0 - across - thickness, length, thickness),
        }
    }
}
