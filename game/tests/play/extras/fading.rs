//! What is dissolved, in which frames, and that nothing is left of it. The executor's tests look at
//! the view.

use crate::near;
use crate::stage::{display::Display, v, yawed, Node, Stage, Vec3};
use fyrox::core::{algebra::Matrix4, color::Color};
use fyrox::event::Event;
use fyrox::graphics::gpu_program::ShaderPropertyKind;
use fyrox::material::shader::ShaderResourceKind;
use fyrox::material::{Material, MaterialProperty, MaterialResource};
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::mesh::MeshBuilder;
use fyrox_camera_rig::CameraFade;

pub fn mesh(
    stage: &mut Stage,
    parent: Node,
    centre: Vec3,
    size: Vec3,
    material: &MaterialResource,
) -> Node {
    let cube = SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&size));
    let surface =
        SurfaceBuilder::new(SurfaceResource::new_embedded(cube)).with_material(material.clone());
    let mesh = MeshBuilder::new(crate::stage::at(centre)).with_surfaces(vec![surface.build()]);
    stage.attach(parent, mesh.build_node())
}

pub fn red() -> MaterialResource {
    let mut material = Material::standard();
    material.set_property("diffuseColor", Color::RED);
    MaterialResource::new_embedded(material)
}

pub fn material(stage: &Stage, mesh: Node) -> MaterialResource {
    stage.graph()[mesh].as_mesh().surfaces()[0].material().clone()
}

/// The fraction that the last frame's material drops, for the stage's camera.
pub fn dropped(display: &Display, mesh: Node) -> f32 {
    let material = material(&display.stage, mesh);
    let material = material.data_ref();
    let colour = material.property_group_ref("properties").unwrap().property_ref("diffuseColor");
    assert_eq!(colour.and_then(MaterialProperty::as_color), Some(Color::RED));
    let shader = material.shader().data_ref();
    let fade = shader.definition.resources.iter().find(|it| it.name.as_str() == "cameraRigFade");
    fade.map_or(0.0, |fade| {
        let ShaderResourceKind::PropertyGroup(views) = &fade.kind else { panic!("{fade:?}") };
        let ShaderPropertyKind::Vector4 { value: view } = views[0].kind else {
            panic!("{views:?}")
        };
        assert_eq!(view.xyz(), display.stage.eye());
        view.w
    })
}

#[test]
fn the_players_model_dissolves_by_degrees_and_only_while_a_frame_is_drawn() {
    let (mut stage, shared) = (Stage::plain_arm(), red());
    let model = stage.scripted(stage.player, Vec3::zeros(), CameraFade::default());
    let [body, statue] =
        [model, Node::NONE].map(|it| mesh(&mut stage, it, Vec3::y(), v(0.5, 1.8, 0.5), &shared));
    let mut display = stage.on_display(60.1);
    for (distance, fraction) in [(4.0, 0.0), (0.95, 0.5), (0.3, 1.0), (1.3, 0.0), (0.95, 0.5)] {
        *display.stage.orbit().tuning.zoom.distance = distance;
        display.wait(1.5);
        near!(dropped(&display, body), fraction, 1e-3);
        near!(display.stage.script::<CameraFade>(model).faded(), fraction, 1e-3);
        assert!(
            display.stage.graph()[body].visibility() && material(&display.stage, statue) == shared
        );
    }
    let twin = material(&display.stage, body).data_ref().shader().clone();
    let original = shared.data_ref().shader().clone();
    for (ours, theirs) in
        twin.data_ref().definition.passes.iter().zip(&original.data_ref().definition.passes)
    {
        assert_eq!(ours == theirs, ours.name.ends_with("Shadow"), "in the pass {}", ours.name);
    }
    display.send_event(Event::AboutToWait);
    assert!(
        material(&display.stage, body) == shared && !display.stage.save().contains("cameraRig")
    );
}

#[test]
fn scenery_thins_out_while_it_hides_the_player_and_is_whole_however_the_script_goes() {
    type FadeEnding = fn(&mut Stage, Node);
    let ends: [FadeEnding; 3] = [
        |stage, _| stage.walk_to(v(-3.0, 0.0, 0.0)),
        |stage, wood| stage.graph_mut()[wood].remove_all_scripts(),
        |stage, wood| stage.enable(wood, false),
    ];
    for end in ends {
        let (mut stage, shared) = (Stage::plain_arm(), red());
        let wood = stage.scripted(Node::NONE, Vec3::zeros(), CameraFade::default());
        let places = [v(0.0, 1.5, -2.0), v(0.0, 1.5, 2.0), v(1.0, 1.5, 1.0)];
        let trees = places.map(|place| mesh(&mut stage, wood, place, v(0.2, 3.0, 3.0), &shared));
        // Its upright box would be in the way, and its own is not.
        stage.graph_mut()[trees[2]].set_rotation(yawed(-40.0));
        let mut display = stage.on_display(60.1);
        display.stage.walk_to(v(-3.0, 0.0, 0.0));
        display.wait(0.5);
        display.stage.walk_to(Vec3::zeros());
        display.stage.orbit().snap();
        display.wait(0.15);
        assert!((0.15..0.5).contains(&dropped(&display, trees[0])));
        display.wait(0.5);
        assert_eq!(trees.map(|tree| dropped(&display, tree)), [0.6, 0.0, 0.0]);
        display.send_event(Event::AboutToWait);
        display.stage.cameras().set_paused(true);
        display.stage.reload();
        display.wait(0.04);
        assert_eq!(dropped(&display, trees[0]), 0.6);

        display.send_event(Event::AboutToWait);
        end(&mut display.stage, wood);
        display.wait(1.0);
        assert_eq!(dropped(&display, trees[0]), 0.0);
    }
}

#[test]
fn a_room_stays_whole_and_so_does_all_that_a_view_has_no_player_behind() {
    let faded = |mut stage: Stage, size: Vec3| {
        let scenery = stage.scripted(Node::NONE, Vec3::zeros(), CameraFade::default());
        mesh(&mut stage, scenery, Vec3::y(), size, &red());
        stage.wait(0.5);
        stage.script::<CameraFade>(scenery).faded()
    };
    let facing_away = || {
        let mut stage = Stage::directed();
        let shot = stage.shot(v(0.0, 1.0, 5.0));
        stage.director().cut_to(shot);
        stage
    };
    let (bush, room) = (Vec3::repeat(1.0), Vec3::repeat(20.0));
    assert!(faded(Stage::third_person(), bush) > 0.5);
    for (stage, size) in
        [(Stage::third_person(), room), (Stage::first_person(), bush), (facing_away(), bush)]
    {
        assert_eq!(faded(stage, size), 0.0);
    }
}

#[test]
fn what_the_game_does_to_a_faded_material_before_rendering_is_kept_and_a_save_has_the_real_one() {
    let (mut stage, real) = (Stage::plain_arm(), red());
    let model = stage.scripted(stage.player, Vec3::zeros(), CameraFade::default());
    let body = mesh(&mut stage, model, Vec3::y(), v(0.5, 1.8, 0.5), &real);
    *stage.orbit().tuning.zoom.distance = 0.95;
    let mut display = stage.on_display(60.1);
    display.wait(0.5);
    near!(dropped(&display, body), 0.5, 1e-3);
    let colour_of = |material: &MaterialResource| {
        material
            .data_ref()
            .property_group_ref("properties")?
            .property_ref("diffuseColor")?
            .as_color()
    };
    material(&display.stage, body).data_ref().set_property("diffuseColor", Color::BLUE);
    let saved = display.stage.save();
    display.send_event(Event::AboutToWait);
    assert!(material(&display.stage, body) == real && !saved.contains("cameraRigFade"));
    assert_eq!(colour_of(&real), Some(Color::BLUE));

    display.stage.load(&saved);
    let loaded = material(&display.stage, body);
    assert_eq!(colour_of(&loaded), Some(Color::BLUE));
    assert!(loaded.data_ref().shader() == real.data_ref().shader());
}

#[test]
fn a_save_during_a_frame_holds_the_real_shader_even_if_that_is_embedded() {
    use fyrox::material::shader::{Shader, ShaderResource, ShaderResourceExtension};
    let definition = ShaderResource::standard().data_ref().definition.clone();
    let shader =
        ShaderResource::new_embedded(Shader { definition, cache_index: Default::default() });
    let material = MaterialResource::new_embedded(Material::from_shader(shader.clone()));
    let mut stage = Stage::plain_arm();
    let wood = stage.scripted(Node::NONE, Vec3::zeros(), CameraFade::default());
    let tree = mesh(&mut stage, wood, v(0.0, 1.5, -2.0), v(0.2, 3.0, 3.0), &material);
    let mut display = stage.on_display(60.1);
    display.wait(0.5);
    assert!(self::material(&display.stage, tree) != material, "it is being faded");
    let saved = display.stage.save();
    assert!(!saved.contains("cameraRig"));
    display.stage.load(&saved);
    let loaded = self::material(&display.stage, tree).data_ref().shader().clone();
    assert_eq!(loaded.data_ref().definition, shader.data_ref().definition);
    display.stage.tick(0.0);
    assert!(display.stage.nodes_where(|node| node.name() == "CameraHook").is_empty());
}
