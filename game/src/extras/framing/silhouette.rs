//! The outline of a node and of the scenery below it, as it is seen across a plane.

use crate::physics::{region, region::LocalBox, shape, shape::Shape};
use crate::{math::frustum::CORNERS, prelude::*, render::triangles};
use fyrox::core::algebra::{Matrix4, Vector2};
use fyrox::{fxhash::FxHasher64, scene::tilemap::TileMap};
use i_overlay::{core::fill_rule::FillRule, float::simplify::SimplifyShape};
use std::hash::{Hash, Hasher};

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
        let source = source_of(graph, handle);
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
    if has_parts(graph, node) {
        pieces.add(Matrix4::identity(), region::points(graph, node));
    }
    for part in parts(graph, node) {
        pieces.add_node(graph, part);
    }
    let shapes = pieces.polygons.simplify_shape(FillRule::NonZero);
    // Joining their outer rings again drops each island that stood in a hole.
    let filled: Vec<_> = shapes.into_iter().filter_map(|rings| rings.into_iter().next()).collect();
    let shapes = filled.simplify_shape(FillRule::NonZero);
    let rings = shapes.iter().filter_map(|contours| contours.first());
    rings
        .flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)))
        .map(|(a, b)| [(*a).into(), (*b).into()])
        .collect()
}

fn has_parts(graph: &Graph, node: NodeHandle) -> bool {
    hierarchy::node(graph, node).is_some_and(|it| region::is_folder(it) || hierarchy::is_body(it))
}

fn parts(graph: &Graph, node: NodeHandle) -> Vec<NodeHandle> {
    if has_parts(graph, node) {
        region::scenery_below(graph, node, true)
    } else {
        vec![node]
    }
}

/// The node that a collider is built from, or else the part itself.
fn source_of(graph: &Graph, part: NodeHandle) -> NodeHandle {
    match hierarchy::node(graph, part).and_then(shape::of) {
        Some(Shape::Mesh(source) | Shape::Level(source)) => source,
        _ => part,
    }
}

/// A hash of all that [`edges`] goes by, which costs far less to find. Moving the whole doesn't change it.
pub(crate) fn fingerprint(graph: &Graph, node: NodeHandle) -> u64 {
    /// Steps in a metre. Less is rounding.
    const PRECISION: f32 = 100.0;
    let mut hasher = FxHasher64::default();
    let to_local = pose::drawn(graph, node).unwrap_or_default().inverse();
    let mut add_point = |point: Vec3| {
        let steps = to_local.apply(point).map(|axis| (axis * PRECISION).round() as i64);
        steps.hash(&mut hasher);
    };
    for point in region::points(graph, node) {
        add_point(point);
    }
    let parts = parts(graph, node);
    for region in parts.iter().filter_map(|it| LocalBox::of(graph, *it)?.region(graph)) {
        for corner in [-region.half, region.half, Vec3::x() * region.half.x] {
            add_point(region.pose.apply(corner));
        }
    }
    for source in parts.iter().filter_map(|it| hierarchy::node(graph, source_of(graph, *it))) {
        hash_content(source, &mut hasher);
    }
    hasher.finish()
}

fn hash_content(node: &Node, hasher: &mut FxHasher64) {
    if let Some(tiles) = node.cast::<TileMap>().and_then(TileMap::tiles) {
        for (at, _) in tiles.state().data_ref().into_iter().flat_map(|tiles| tiles.iter()) {
            at.hash(hasher);
        }
    } else if node.is_mesh() {
        for surface in node.as_mesh().surfaces() {
            (surface.data_ref().key(), triangles::edit_counts(surface)).hash(hasher);
        }
    }
}
