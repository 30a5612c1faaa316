//! Which scenery fades or gets a hole. The executor's tests look at the view.

use crate::extras::fading::{dropped, material, mesh, red};
use crate::stage::geometry::{hill_height, Block};
use crate::stage::{at, v, Node, Stage, Vec3, DT};
use fyrox::core::algebra::Matrix4;
use fyrox::scene::mesh::buffer::{TriangleBuffer, VertexBuffer};
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::mesh::{vertex::StaticVertex, MeshBuilder};
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox_camera_rig::tuning::{FadeMode, FramedTarget};
use fyrox_camera_rig::{CameraFade, FixedShot, FreeCamera};

/// One mesh of several boxes, each by its centre and its size.
fn one_mesh(stage: &mut Stage, parent: Node, boxes: &[(Vec3, Vec3)]) -> Node {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for (centre, size) in boxes {
        let cube = SurfaceData::make_cube(
            Matrix4::new_nonuniform_scaling(size).append_translation(centre),
        );
        let first = vertices.len() as u32;
        triangles.extend(cube.geometry_buffer.iter().map(|it| it.add(first)));
        vertices.extend_from_slice(cube.vertex_buffer.cast_data_ref::<StaticVertex>().unwrap());
    }
    let data = SurfaceData::new(
        VertexBuffer::new(vertices.len(), vertices).unwrap(),
        TriangleBuffer::new(triangles),
    );
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(data)).with_material(red());
    stage.attach(
        parent,
        MeshBuilder::new(at(Vec3::zeros())).with_surfaces(vec![surface.build()]).build_node(),
    )
}

fn scenery(stage: &mut Stage, boxes: &[(Vec3, Vec3)]) -> Node {
    let folder = stage.scripted(Node::NONE, Vec3::zeros(), CameraFade::default());
    one_mesh(stage, folder, boxes);
    folder
}

fn fades(stage: &mut Stage, folder: Node) -> bool {
    stage.wait(1.0);
    stage.script::<CameraFade>(folder).faded() > 0.0
}

#[test]
fn a_mesh_fades_by_its_triangles_and_not_by_its_box() {
    let leaf = |x: f32, y: f32, z: f32| (v(x, y, z), v(0.8, 0.8, 0.02));
    let canopy = [leaf(-6.0, 0.0, -6.0), leaf(6.0, 6.0, 6.0)];
    for (leaves, expected) in [
        ([canopy[0], canopy[1], leaf(0.0, 1.5, -2.0)], true),
        ([canopy[0], canopy[1], leaf(0.7, 1.6, -3.5)], true),
        ([leaf(-1.0, 1.0, -0.5), leaf(1.0, 1.0, -0.5), leaf(0.0, 1.0, 1.0)], false),
    ] {
        let mut stage = Stage::plain_arm();
        let tree = scenery(&mut stage, &leaves);
        assert_eq!(fades(&mut stage, tree), expected, "{leaves:?}");
    }
    let mut stage = Stage::framed(0.0, 50.0);
    let steps: Vec<(Vec3, Vec3)> = (-9..9)
        .map(|it| (v(0.0, it as f32 * 0.2 - 0.1, it as f32 * -0.4), v(3.0, 0.2, 0.4)))
        .collect();
    let stairs = scenery(&mut stage, &steps);
    assert!(!fades(&mut stage, stairs));
}

#[test]
fn a_wall_that_the_camera_stands_against_stays_whole() {
    for (is_solid, expected) in [(true, false), (false, true)] {
        let mut stage = Stage::plain_arm();
        let wall = Block::between([0.3, 0.0, -9.0], [0.8, 5.0, -1.0]);
        is_solid.then(|| stage.add(wall));
        let folder = scenery(&mut stage, &[(wall.centre, wall.half * 2.0)]);
        assert_eq!(fades(&mut stage, folder), expected);
    }
}

#[test]
fn sight_lines_are_parallel_in_an_orthographic_view() {
    for (x, expected) in [(6.0, true), (4.8, false)] {
        let mut stage = Stage::framed(0.0, 35.0);
        stage.orthographic(5.0);
        let bounds = stage.room(Vec3::zeros(), v(160.0 / 9.0, 1.0, 200.0));
        stage.framing().set_bounds(bounds);
        stage.walk_to(v(6.0, 0.0, 0.0));
        let pillar = scenery(&mut stage, &[(v(x, 2.0, -1.6), v(0.6, 4.0, 0.6))]);
        assert_eq!((fades(&mut stage, pillar), stage.eye().x.abs() < 0.01), (expected, true));
    }
}

#[test]
fn the_subjects_are_those_of_the_live_rig() {
    let mut stage = Stage::third_person();
    stage.walk_to(v(0.0, 0.0, 40.0));
    let [statue, bush] =
        [0.0, -2.0].map(|z| scenery(&mut stage, &[(v(0.0, 1.0, z), v(1.0, 2.0, 0.5))]));
    let cutscene = stage.cutscene();
    let shot = stage.sequence(cutscene).shots[0].rig;
    stage.put(shot, v(0.0, 1.5, -6.0));
    *stage.script::<FixedShot>(shot).target = statue;
    stage.sequence(cutscene).shots[0].hold = 9.0;
    stage.sequence(cutscene).play();
    stage.wait(1.5);
    assert_eq!([statue, bush].map(|it| fades(&mut stage, it)), [false, true]);

    let mut stage = Stage::framed(0.0, 10.0);
    let friend = stage.person(RigidBodyType::KinematicPositionBased, v(6.0, 0.0, 0.0));
    let wall = scenery(&mut stage, &[(v(6.0, 1.0, -1.0), v(2.0, 3.0, 0.2))]);
    assert!(!fades(&mut stage, wall));
    stage.framing().others.push(FramedTarget::new(friend));
    assert!(fades(&mut stage, wall));
}

#[test]
fn a_flight_can_switch_it_off() {
    let mut stage = Stage::plain_arm();
    let wall = scenery(&mut stage, &[(v(0.0, 1.0, -2.0), v(2.0, 3.0, 0.2))]);
    let free = stage.scripted(Node::NONE, Vec3::zeros(), FreeCamera::default());
    for (is_flying, is_fading, expected) in
        [(true, true, true), (true, false, false), (false, false, true)]
    {
        stage.script::<FreeCamera>(free).set_flying(is_flying);
        stage.script::<FreeCamera>(free).set_fading(is_fading);
        assert_eq!(fades(&mut stage, wall), expected);
    }
}

#[test]
fn among_thousands_one_that_is_added_moved_hidden_or_removed_is_noticed() {
    let (mut stage, shared) = (Stage::plain_arm(), red());
    let forest = stage.scripted(Node::NONE, Vec3::zeros(), CameraFade::default());
    let place =
        |index: u32| v((index % 50) as f32 * 3.0 + 3.0, 1.5, (index / 50) as f32 * 3.0 - 2.0);
    let trees: Vec<Node> = (0..2000)
        .map(|it| mesh(&mut stage, forest, place(it), v(1.0, 3.0, 0.3), &shared))
        .collect();
    assert!(!fades(&mut stage, forest));
    let new = mesh(&mut stage, forest, v(0.0, 1.5, -2.0), v(1.0, 3.0, 0.3), &shared);
    stage.wait(2.0 * DT);
    assert!(stage.script::<CameraFade>(forest).faded() > 0.0);
    stage.remove(new);
    assert!(!fades(&mut stage, forest));
    stage.put(trees[1234], v(0.0, 1.5, -2.0));
    assert!(fades(&mut stage, forest));
    stage.graph_mut()[trees[1234]].set_visibility(false);
    assert!(!fades(&mut stage, forest));
    stage.put(forest, v(-30.0, 0.0, 0.0));
    let mut display = stage.on_display(60.1);
    display.wait(0.5);
    assert_eq!([8, 9, 10].map(|it| dropped(&display, trees[it])), [0.0, 0.6, 0.0]);
}

fn cut_out(stage: &mut Stage) -> Node {
    let mut fade = CameraFade::default();
    (*fade.whole_scene, *fade.tuning.mode) = (true, FadeMode::CutOut);
    stage.scripted(stage.rig, Vec3::zeros(), fade)
}

#[test]
fn a_hole_opens_only_while_the_player_is_hidden_and_only_in_scenery_near_them() {
    let (mut stage, shared) = (Stage::framed(0.0, 55.0), red());
    let fade = cut_out(&mut stage);
    let enemy = stage.person(RigidBodyType::KinematicPositionBased, v(0.0, 0.0, -0.7));
    // Else the enemy would dissolve, as a passer-by.
    *stage.framing().tuning.collision.enabled = false;
    let places = [
        (Node::NONE, v(0.0, 3.0, -1.5)),
        (Node::NONE, v(20.0, 3.0, 0.0)),
        (enemy, Vec3::y()),
        (stage.player, Vec3::y()),
    ];
    let meshes =
        places.map(|(parent, place)| mesh(&mut stage, parent, place, v(3.0, 0.2, 3.0), &shared));
    let mut display = stage.on_display(60.1);
    for (x, has_hole) in [(0.0, true), (3.0, false)] {
        display.stage.walk_to(v(x, 0.0, 0.0));
        display.wait(1.5);
        assert_eq!(
            meshes.map(|it| material(&display.stage, it) != shared),
            [has_hole, false, false, false]
        );
        assert_eq!(
            (dropped(&display, meshes[0]), display.stage.script::<CameraFade>(fade).faded()),
            (0.0, f32::from(has_hole))
        );
    }
}

#[test]
fn a_hill_gets_a_hole_when_the_player_is_behind_it() {
    for (z, expected) in [(6.5, true), (0.0, false)] {
        let mut stage = Stage::framed(0.0, 5.0);
        stage.add_hills();
        stage.walk_to(v(0.0, hill_height(0.0, z), z));
        let fade = cut_out(&mut stage);
        *stage.framing().tuning.zoom.distance = 5.0;
        assert_eq!(fades(&mut stage, fade), expected);
    }
}

#[test]
fn a_mesh_that_the_camera_does_not_draw_hides_nothing() {
    use fyrox::scene::base::{LevelOfDetail, LodGroup};
    use fyrox::scene::collider::BitMask;
    for (mask, range, expected) in
        [(1, (0.0, 0.5), true), (2, (0.0, 0.5), false), (1, (0.5, 1.0), false)]
    {
        let mut stage = Stage::plain_arm();
        let tree = scenery(&mut stage, &[(v(0.0, 1.5, -2.0), Vec3::repeat(1.0))]);
        let (leaves, camera) = (stage.graph()[tree].children()[0], stage.camera);
        let levels = vec![LevelOfDetail::new(range.0, range.1, vec![leaves])];
        let graph = stage.graph_mut();
        graph[tree].set_lod_group(Some(LodGroup { levels }));
        (*graph[leaves].render_mask, *graph[camera].render_mask) = (BitMask(mask), BitMask(1));
        assert_eq!(fades(&mut stage, tree), expected, "{mask}, {range:?}");
    }
}

#[test]
fn nor_does_a_hole_in_a_terrain() {
    use fyrox::scene::terrain::Terrain;
    for (mask, expected) in [(255, true), (0, false)] {
        let mut stage = Stage::framed(0.0, 5.0);
        stage.add_hills();
        let hills = stage.nodes_where(|it| it.cast::<Terrain>().is_some())[0];
        let terrain = stage.graph_mut()[hills].cast_mut::<Terrain>().unwrap();
        terrain.set_holes_enabled(true);
        for chunk in terrain.chunks_mut() {
            chunk.hole_mask().unwrap().data_ref().modify().data_mut().fill(mask);
        }
        stage.walk_to(v(0.0, hill_height(0.0, 6.5), 6.5));
        let fade = cut_out(&mut stage);
        *stage.framing().tuning.zoom.distance = 5.0;
        *stage.framing().tuning.collision.enabled = false;
        assert_eq!(fades(&mut stage, fade), expected);
    }
}
