//! Our entries in the Create menu.

use crate::selection;
use fyrox::core::algebra::Vector3;
use fyrox::core::{pool::Handle, uuid::uuid, uuid::Uuid};
use fyrox::graph::SceneGraph;
use fyrox::gui::menu::{MenuItem, MenuItemMessage};
use fyrox::gui::message::UiMessage;
use fyrox::scene::sound::listener::{Listener, ListenerBuilder};
use fyrox::scene::{
    base::BaseBuilder, camera::CameraBuilder, graph::Graph, node::Node, pivot::PivotBuilder,
};
use fyrox::script::ScriptTrait;
use fyrox_camera_rig::{
    tooling, CameraShake, FirstPersonLook, GunKickback, OrbitCamera, SmoothFrames,
};
use fyrox_camera_rig::{CameraVolume, FreeCamera, LockTarget};
use fyroxed_base::command::CommandGroup;
use fyroxed_base::{menu::create_menu_item, scene::commands::graph::AddModelCommand, Editor};

/// Degrees down.
const START_PITCH: f32 = 10.0;

/// Takes the scene's root and the selected node, and gives the top of what it added.
type Build = fn(&mut Graph, Handle<Node>, Option<Handle<Node>>) -> Handle<Node>;

const ENTRIES: [(&str, Uuid, Build); 6] = [
    ("Third-Person Camera Rig", uuid!("ca3e7a00-0301-4c6e-9d1b-5f0a1c2e3d01"), third_person),
    ("First-Person Camera Rig", uuid!("ca3e7a00-0302-4c6e-9d1b-5f0a1c2e3d02"), first_person),
    ("Smooth Frames", uuid!("ca3e7a00-0303-4c6e-9d1b-5f0a1c2e3d03"), smooth_frames),
    ("Camera Volume", uuid!("ca3e7a00-0304-4c6e-9d1b-5f0a1c2e3d04"), volume),
    ("Lock Target", uuid!("ca3e7a00-0305-4c6e-9d1b-5f0a1c2e3d05"), lock_target),
    ("Free Camera", uuid!("ca3e7a00-0306-4c6e-9d1b-5f0a1c2e3d06"), free_camera),
];

#[derive(Default)]
pub struct CreateMenu {
    items: [Handle<MenuItem>; ENTRIES.len()],
}

impl CreateMenu {
    pub fn new(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let items = ENTRIES.map(|(title, id, _)| {
            let item = create_menu_item(title, id, Vec::new(), &mut ui.build_ctx());
            ui.send(editor.menu.create_entity_menu.menu, MenuItemMessage::AddItem(item));
            item
        });
        Self { items }
    }

    pub fn hear(&self, message: &UiMessage, editor: &mut Editor) {
        let index = self.items.iter().position(|item| message.destination() == *item);
        let (Some(index), Some(MenuItemMessage::Click)) = (index, message.data()) else { return };
        let (title, _, build) = ENTRIES[index];
        let Some((scene, root)) =
            selection::game_scene(editor).map(|game| (game.scene, game.scene_content_root))
        else {
            return;
        };
        let player =
            selection::node(editor).map(|(handle, _)| handle).filter(|handle| *handle != root);
        let graph = &mut editor.engine.scenes[scene].graph;
        let rig = build(graph, root, player);
        // The command puts the subtree back, which makes it one step that undo takes out again.
        let mut step = CommandGroup::default().with_custom_name(format!("Add {title}"));
        step.push(AddModelCommand::new(graph.take_reserve_sub_graph(rig)));
        step.push(selection::select(rig));
        editor.message_sender.do_command(step);
    }
}

fn add(graph: &mut Graph, parent: Handle<Node>, node: Node) -> Handle<Node> {
    let node = graph.add_node(node);
    graph.link_nodes(node, parent);
    node
}

fn scripted(name: &str, position: Vector3<f32>, script: impl ScriptTrait) -> Node {
    let mut node =
        PivotBuilder::new(BaseBuilder::new().with_name(name).with_script(script)).build_node();
    node.set_position(position);
    node
}

fn add_camera(graph: &mut Graph, rig: Handle<Node>) -> Handle<Node> {
    let shake = add(graph, rig, scripted("Shake", Vector3::zeros(), CameraShake::default()));
    let camera = CameraBuilder::new(BaseBuilder::new().with_name("Camera")).build_node();
    let camera = add(graph, shake, camera);
    if !graph.linear_iter().any(|node| node.cast::<Listener>().is_some()) {
        add(
            graph,
            camera,
            ListenerBuilder::new(BaseBuilder::new().with_name("Listener")).build_node(),
        );
    }
    if !graph.linear_iter().any(|node| node.has_script::<SmoothFrames>()) {
        smooth_frames(graph, rig, None);
    }
    camera
}

fn smooth_frames(graph: &mut Graph, parent: Handle<Node>, _: Option<Handle<Node>>) -> Handle<Node> {
    add(graph, parent, scripted("Smooth Frames", Vector3::zeros(), SmoothFrames::default()))
}

/// It stands on the floor at the selected node.
fn volume(graph: &mut Graph, root: Handle<Node>, at: Option<Handle<Node>>) -> Handle<Node> {
    let volume = CameraVolume::default();
    let floor = at.map(|at| graph[at].global_position()).unwrap_or_default();
    let middle = floor + Vector3::y() * volume.tuning.area.size.y / 2.0;
    add(graph, root, scripted("Camera Volume", middle, volume))
}

fn lock_target(graph: &mut Graph, root: Handle<Node>, enemy: Option<Handle<Node>>) -> Handle<Node> {
    let middle = enemy.and_then(|enemy| {
        let to_local = graph[enemy].global_transform().try_inverse()?;
        Some(to_local.transform_point(&tooling::middle_of(graph, enemy)?.into()).coords)
    });
    let node = scripted("Lock Target", middle.unwrap_or_default(), LockTarget::default());
    add(graph, enemy.unwrap_or(root), node)
}

fn free_camera(graph: &mut Graph, root: Handle<Node>, _: Option<Handle<Node>>) -> Handle<Node> {
    add(graph, root, scripted("Free Camera", Vector3::zeros(), FreeCamera::default()))
}

pub fn third_person(
    graph: &mut Graph,
    root: Handle<Node>,
    player: Option<Handle<Node>>,
) -> Handle<Node> {
    let head = player.and_then(|player| tooling::head_of(graph, player)).unwrap_or_default();
    let orbit = OrbitCamera::following(player.unwrap_or_default());
    let rig = add(graph, root, scripted("Camera Rig", head + Vector3::new(-0.5, 0.9, -4.9), orbit));
    graph[rig].set_rotation_x(START_PITCH.to_radians());
    add_camera(graph, rig);
    rig
}

pub fn first_person(
    graph: &mut Graph,
    root: Handle<Node>,
    player: Option<Handle<Node>>,
) -> Handle<Node> {
    let eyes = player.and_then(|player| {
        let to_local = graph[player].global_transform().try_inverse()?;
        Some(to_local.transform_point(&tooling::head_of(graph, player)?.into()).coords)
    });
    let head = add(
        graph,
        player.unwrap_or(root),
        scripted("Head", eyes.unwrap_or_default(), FirstPersonLook::default()),
    );
    let camera = add_camera(graph, head);
    add(graph, camera, scripted("Gun", Vector3::new(-0.16, -0.15, 0.32), GunKickback::default()));
    head
}
