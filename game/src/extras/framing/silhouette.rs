//! The outline of a node and of the scenery below it, as it is seen across a plane.

use crate::physics::{region, region::LocalBox, shape, shape::Shape};
use crate::{math::frustum::CORNERS, prelude::*, render::triangles};
use fyrox::core::algebra::{Matrix4, Vector2};
use fyrox::scene::tilemap::TileMap;
use i_overlay::{core::fill_rule::FillRule, float::simplify::SimplifyShape};

/// Flat pieces in a plane, each of which runs anticlockwise.
struct Pieces {
    to_plane: Pose,
    polygons: Vec<Vec<[f32; 2]>>,
}

impl Pieces {
    fn add(&mut self, to_world: Matrix4<f32>, corners: impl IntoIterator<Item = Vec3>) {
        let place = |corner: Vec3| {
            self.to_plane.apply(to_world.transform_point(&corner.into()).coords).xy()
        };
        let mut polygon: Vec<Vec2> = corners.into_iter().map(place).collect();
        let area: f32 =
            polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(a, b)| a.perp(b)).sum();
        if area < 0.0 {
            polygon.reverse();
        }
        if area.is_finite() && area != 0.0 {
            self.polygons.push(polygon.into_iter().map(Into::into).collect());
        }
    }

    fn add_node(&mut self, graph: &Graph, handle: NodeHandle) -> Option<()> {
        let source = match shape::of(hierarchy::node(graph, handle)?) {
            Some(Shape::Mesh(source) | Shape::Level(source)) => source,
            _ => handle,
        };
        let node = hierarchy::node(graph, source)?;
        let region = LocalBox::of(graph, handle)?.region(graph)?;
        let to_world = pose::drawn_matrix(graph, source);
        if let Some(map) = node.cast::<TileMap>() {
            self.add_tiles(to_world, map)?;
        } else if node.is_mesh() {
            for surface in node.as_mesh().surfaces() {
                for corners in triangles::of(surface) {
                    self.add(to_world, corners);
                }
            }
        } else {
            for (axis, side) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
                let corner = |across: Vec2| {
                    Vec3::from_fn(|index, _| across.push(side)[(index + axis) % 3] / 2.0)
                };
                self.add(region.matrix(), CORNERS.map(corner));
            }
        }
        Some(())
    }

    /// A piece for each run of tiles along a row. A tile map's X is the world's −X.
    fn add_tiles(&mut self, to_world: Matrix4<f32>, map: &TileMap) -> Option<()> {
        let mut tiles: Vec<Vector2<i32>> =
            map.tiles()?.state().data_ref()?.iter().map(|(at, _)| at).collect();
        tiles.sort_unstable_by_key(|tile| (tile.y, tile.x));
        for run in tiles.chunk_by(|a, b| *b == a + Vector2::x()) {
            let left = run[0].x;
            let right = run[0].x + run.len() as i32;
            let y = run[0].y;
            let corners = [(left, y), (right, y), (right, y + 1), (left, y + 1)];
            self.add(to_world, corners.map(|(x, y)| Vec3::new(-x as f32, y as f32, 0.0)));
        }
        Some(())
    }
}

/// The edges round all of it, in the XY plane of `plane`. Holes count as filled.
pub(crate) fn edges(graph: &Graph, node: NodeHandle, plane: Pose) -> Vec<[Vec2; 2]> {
    let mut pieces = Pieces { to_plane: plane.inverse(), polygons: Vec::new() };
    if hierarchy::node(graph, node)
        .is_some_and(|it| region::is_folder(it) || hierarchy::is_body(it))
    {
        pieces.add(Matrix4::identity(), region::points(graph, node));
        for it in region::scenery_below(graph, node, true) {
            pieces.add_node(graph, it);
        }
    } else {
        pieces.add_node(graph, node);
    }
    let shapes = pieces.polygons.simplify_shape(FillRule::NonZero);
    let rings = shapes.iter().filter_map(|contours| contours.first());
    rings
        .flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)))
        .map(|(a, b)| [(*a).into(), (*b).into()])
        .collect()
}
