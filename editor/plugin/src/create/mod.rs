//! Our entries in the Create menu.

mod camera;
pub(crate) mod context;
mod extras;
pub(crate) mod rigs;
pub(crate) mod shots;
pub(crate) mod weapon;

use crate::{selection, steps};
use context::CreateContext;
use fyrox::core::{log::Log, pool::Handle, uuid::Uuid};
use fyrox::gui::menu::{MenuItem, MenuItemMessage};
use fyrox::{gui::message::UiMessage, scene::node::Node};
use fyroxed_base::command::Command;
use fyroxed_base::{menu::create_menu_item, scene::commands::graph::AddModelCommand, Editor};

/// Builds a subtree and returns its root.
pub type CreateFn = fn(&mut CreateContext) -> Handle<Node>;

/// The entries that are in the menu itself. The rest share a submenu.
const AT_TOP: usize = 2;
/// The editor wants an id for each item. Ours count up from this one.
const FIRST_ID: u128 = 0xca3e7a00_0300_4c6e_9d1b_5f0a1c2e3d00;

pub(crate) const ENTRIES: [(&str, CreateFn); 20] = [
    ("Third-Person Camera Rig", rigs::third_person),
    ("First-Person Camera Rig", rigs::first_person),
    ("Top-Down Camera Rig", rigs::top_down),
    ("2D Camera Rig", rigs::two_d),
    ("Strategy Camera Rig", rigs::strategy),
    ("Model Viewer", rigs::model_viewer),
    ("Camera Director", rigs::director),
    ("Camera Volume", extras::volume),
    ("Cutscene", shots::cutscene),
    ("Dialogue", shots::dialogue),
    ("Shot From This View", shots::from_view),
    ("Shot Watching Selection", shots::watcher),
    ("Camera Rail", shots::rail),
    ("Camera Shake", extras::shake),
    ("Impulse Source", extras::impulse),
    ("Gun Kickback", weapon::gun),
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

    /// The entry that was chosen, if any.
    pub fn handle_message(&self, message: &UiMessage) -> Option<(&'static str, CreateFn)> {
        let Some(MenuItemMessage::Click) = message.data() else { return None };
        self.items
            .iter()
            .position(|item| message.destination() == *item)
            .map(|index| ENTRIES[index])
    }
}

/// What the user should know of something that was created.
#[derive(Clone, Default)]
pub struct Notice {
    pub node: Handle<Node>,
    pub notes: Vec<String>,
    pub was_shown: bool,
}

pub fn create(title: &str, build: CreateFn, editor: &mut Editor) -> Notice {
    let mut notice = None;
    selection::without_targets(editor, |editor| notice = add(title, build, editor));
    notice.unwrap_or_default()
}

fn add(title: &str, build: CreateFn, editor: &mut Editor) -> Option<Notice> {
    let (game, view) = (selection::game_scene(editor)?, selection::view(editor)?);
    let (scene, root) = (game.scene, game.scene_content_root);
    let selected = selection::node(editor).map(|(node, _)| node).filter(|node| *node != root);
    let graph = &mut editor.engine.scenes[scene].graph;
    let mut ctx =
        CreateContext { graph, root, selected, view, toggles: Vec::new(), notes: Vec::new() };
    let node = build(&mut ctx);
    let CreateContext { graph, toggles, notes, .. } = ctx;
    // The command puts the subtree back, which makes it one step that undo takes out again.
    let mut commands = vec![Command::new(AddModelCommand::new(graph.take_reserve_sub_graph(node)))];
    commands.extend(toggles.into_iter().map(Command::new));
    commands.push(Command::new(selection::select(node)));
    steps::perform(format!("Add {title}"), commands, editor);
    notes.iter().for_each(Log::info);
    Some(Notice { node, notes, was_shown: false })
}
