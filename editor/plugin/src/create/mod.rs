//! Our entries in the Create menu.

pub(crate) mod context;
mod extras;
pub(crate) mod rigs;
mod shots;

use crate::selection;
use context::CreateContext;
use fyrox::core::{algebra::Isometry3, pool::Handle, uuid::Uuid};
use fyrox::gui::menu::{MenuItem, MenuItemMessage};
use fyrox::{gui::message::UiMessage, scene::node::Node};
use fyroxed_base::command::CommandGroup;
use fyroxed_base::{menu::create_menu_item, scene::commands::graph::AddModelCommand, Editor};

/// Builds a subtree, and returns its root.
type CreateFn = fn(&mut CreateContext) -> Handle<Node>;

/// The entries that are in the menu itself. The rest share a submenu.
const AT_TOP: usize = 2;
/// The editor wants an id for each item. Ours count up from this one.
const FIRST_ID: u128 = 0xca3e7a00_0300_4c6e_9d1b_5f0a1c2e3d00;

pub(crate) const ENTRIES: [(&str, CreateFn); 17] = [
    ("Third-Person Camera Rig", rigs::third_person),
    ("First-Person Camera Rig", rigs::first_person),
    ("Top-Down Camera Rig", rigs::top_down),
    ("2D Camera Rig", rigs::two_d),
    ("Camera Director", rigs::director),
    ("Camera Volume", extras::volume),
    ("Cutscene", shots::cutscene),
    ("Shot From This View", shots::from_view),
    ("Shot Watching Selection", shots::watcher),
    ("Camera Rail", shots::rail),
    ("Camera Shake", extras::shake),
    ("Impulse Source", extras::impulse),
    ("Gun Kickback", extras::gun),
    ("Lock Target", extras::lock_target),
    ("Free Camera", extras::free_camera),
    ("Smooth Frames", extras::smooth_frames),
    ("Split Screen", extras::split_screen),
];

#[derive(Default)]
pub struct CreateMenu {
    items: Vec<Handle<MenuItem>>,
}

impl CreateMenu {
    pub fn new(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let mut ids = (FIRST_ID..).map(Uuid::from_u128);
        let mut item = |title, inside| {
            create_menu_item(title, ids.next().unwrap_or_default(), inside, &mut ui.build_ctx())
        };
        let items = ENTRIES.map(|(title, _)| item(title, Vec::new())).to_vec();
        let more = item("More Cameras", items[AT_TOP..].to_vec());
        for item in items[..AT_TOP].iter().chain([&more]) {
            ui.send(editor.menu.create_entity_menu.menu, MenuItemMessage::AddItem(*item));
        }
        Self { items }
    }

    pub fn handle_message(&self, message: &UiMessage, editor: &mut Editor) {
        let Some(MenuItemMessage::Click) = message.data() else { return };
        let index = self.items.iter().position(|item| message.destination() == *item);
        if let Some(index) = index {
            selection::without_targets(editor, |editor| create(ENTRIES[index], editor));
        }
    }
}

fn create((title, build): (&str, CreateFn), editor: &mut Editor) {
    let Some(game) = selection::game_scene(editor) else { return };
    let (scene, root, eye) = (game.scene, game.scene_content_root, game.camera_controller.camera);
    let selected = selection::node(editor).map(|(node, _)| node).filter(|node| *node != root);
    let graph = &mut editor.engine.scenes[scene].graph;
    let view =
        Isometry3::from_parts(graph[eye].global_position().into(), graph.global_rotation(eye));
    let mut ctx = CreateContext { graph, root, selected, view, toggles: Vec::new() };
    let top = build(&mut ctx);
    // The command puts the subtree back, which makes it one step that undo takes out again.
    let mut step = CommandGroup::default().with_custom_name(format!("Add {title}"));
    step.push(AddModelCommand::new(ctx.graph.take_reserve_sub_graph(top)));
    ctx.toggles.into_iter().for_each(|toggle| step.push(toggle));
    step.push(selection::select(top));
    editor.message_sender.do_command(step);
}
