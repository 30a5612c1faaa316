//! A second player, on the arrow keys, in split screen.

use crate::controls::{Control, Controls};
use crate::{player::Player, prelude::*, walking::Walking};
use fyrox::core::color::Color;
use fyrox::material::{MaterialProperty, MaterialResourceExtension};
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use fyrox::{graph::NodeHandleMap, scene::mesh::Mesh};

/// Metres from where the first player started.
const START: Vector3<f32> = Vector3::new(-2.5, 0.1, 0.0);

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "de300000-0006-4b7a-8c11-6e2f4a9d0b06")]
#[visit(optional)]
pub struct SecondPlayer {
    model: Handle<Node>,
    legs: Vec<Handle<Node>>,
    #[reflect(hidden)]
    #[visit(skip)]
    keys: Controls,
    #[reflect(hidden)]
    #[visit(skip)]
    walking: Walking,
}

fn scripted(graph: &mut Graph, parent: Handle<Node>, script: impl ScriptTrait) -> Handle<Node> {
    let node = PivotBuilder::new(BaseBuilder::new().with_script(script)).build(graph).to_base();
    graph.link_nodes(node, parent);
    node
}

/// Swaps the red and the blue of a mesh, so that the two players can be told apart.
fn recolor(mesh: &mut Mesh) {
    for surface in mesh.surfaces_mut() {
        let material = surface.material().deep_copy_as_embedded();
        let color = material.data_ref().property_group_ref("properties").and_then(|group| {
            group.property_ref("diffuseColor").and_then(MaterialProperty::as_color)
        });
        if let Some(Color { r, g, b, a }) = color {
            material.data_ref().set_property("diffuseColor", Color::from_rgba(b, g, r, a));
            surface.set_material(material);
        }
    }
}

/// Copies a node and all below it, in other colours and without their scripts.
fn copy(
    graph: &mut Graph,
    node: Handle<Node>,
    parent: Handle<Node>,
    map: &mut NodeHandleMap<Node>,
) {
    let mut twin = graph.copy_single_node(node);
    twin.remove_all_scripts();
    twin.cast_mut().into_iter().for_each(recolor);
    let twin = graph.add_node(twin);
    graph.link_nodes(twin, parent);
    map.insert(node, twin);
    graph[node].children().to_vec().into_iter().for_each(|child| copy(graph, child, twin, map));
}

/// Adds a twin of the first player, with a view of their own. Removing the node that this gives
/// ends the split screen.
pub fn join(graph: &mut Graph, first: Handle<Node>, player: &Player) -> Handle<Node> {
    let group = scripted(graph, graph.get_root(), SplitScreen::default());
    let mut map = NodeHandleMap::default();
    copy(graph, first, group, &mut map);
    let twin = |node: &Handle<Node>| map.inner().get(node).copied().unwrap_or_default();
    let (body, model) = (twin(&first), twin(&player.model));
    graph[body].set_position(player.start() + START);

    let (mut orbit, mut director) = (OrbitCamera::following(body), CameraDirector::default());
    (*orbit.player, *director.player) = (1, 1);
    orbit.set_angles(0.0, 10.0);
    scripted(graph, group, orbit);
    let director = scripted(graph, group, director);
    let shake = scripted(graph, director, CameraShake::default());
    let camera = graph.copy_single_node(player.camera(graph));
    let camera = graph.add_node(camera);
    graph.link_nodes(camera, shake);

    let legs = player.legs.iter().map(twin).collect();
    graph[body].add_script(SecondPlayer { model, legs, ..SecondPlayer::default() });
    group
}

impl ScriptTrait for SecondPlayer {
    fn on_os_event(&mut self, event: &Event<()>, _: &mut ScriptContext) -> GameResult {
        self.keys.handle_event(event, false);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.keys.pressed.clear();
        let graph = &mut ctx.scene.graph;
        if SceneCameras::of(graph).is_paused() {
            return Ok(());
        }
        let mut view = view_of(graph, 1)?;
        if let Some(mut look) = view.look() {
            look.set_stick(self.keys.axis(KeyCode::ArrowRight, KeyCode::ArrowLeft), 0.0);
        }
        let forward = view.flat_forward();
        let mut walk = Controls::default();
        for (arrow, key) in [(KeyCode::ArrowUp, KeyCode::KeyW), (KeyCode::ArrowDown, KeyCode::KeyS)]
        {
            walk.set(Control::Key(key), self.keys.holds(Control::Key(arrow)));
        }
        let velocity = self.walking.drive(graph, ctx.handle, &walk, forward, ctx.dt)?;
        self.walking.animate(graph, self.model, &self.legs, velocity, None, ctx.dt)
    }
}
