//! Times the plugin's part of the editor's frame, among 10,000 nodes.

#[path = "../tests/editing/headless.rs"]
mod headless;

use fyrox::engine::ApplicationLoopController;
use fyrox::scene::{base::BaseBuilder, mesh::MeshBuilder, pivot::PivotBuilder};
use fyroxed_base::{plugin::EditorPlugin, Editor, Message};
use headless::Headless;
use std::time::Instant;

const NODES: usize = 10_000;

/// The median of some frames, in milliseconds, with `before` ahead of each.
fn time(editor: &Headless, frames: usize, before: fn(&mut dyn EditorPlugin, &mut Editor)) -> f64 {
    editor.with(move |editor| {
        // Ours was added just before the driver, whose own slot is empty while it runs this.
        let slot = editor.plugins.0.iter().rposition(Option::is_some).unwrap();
        let mut plugin = editor.plugins.0[slot].take().unwrap();
        let controller = ApplicationLoopController::Headless { running: &true.into() };
        let frame = |_| {
            let scene = headless::game(editor).scene;
            editor.engine.scenes[scene].drawing_context.clear_lines();
            let start = Instant::now();
            before(&mut *plugin, editor);
            plugin.on_update(editor, controller);
            plugin.on_post_update(editor, controller);
            start.elapsed().as_secs_f64() * 1e3
        };
        let mut times: Vec<f64> = (0..frames).map(frame).collect();
        editor.plugins.0[slot] = Some(plugin);
        times.sort_by(f64::total_cmp);
        times[frames / 2]
    })
}

fn main() {
    let mut scene = headless::small_scene();
    for _ in 0..NODES / 100 {
        let meshes = (1..100).map(|_| MeshBuilder::new(BaseBuilder::new()).build(&mut scene.graph));
        PivotBuilder::new(meshes.fold(BaseBuilder::new(), BaseBuilder::with_child))
            .build(&mut scene.graph);
    }
    let editor = Headless::open(scene);
    editor.select("Player");
    editor.create("Third-Person Camera Rig");
    let unused = time(&editor, 1001, |_, _| {});
    let edit = time(&editor, 21, |plugin, editor| plugin.on_sync_to_model(editor));
    let click = time(&editor, 21, |plugin, editor| {
        plugin.on_message(&Message::SelectionChanged { old_selection: Default::default() }, editor)
    });
    editor.select("Player");
    let other = time(&editor, 1001, |_, _| {});
    println!("| A frame among {NODES} nodes | The plugin takes |\n|---|---|");
    println!("| Nothing changes, with a rig selected | {unused:.3} ms |");
    println!("| Nothing changes, with another node selected | {other:.3} ms |");
    println!("| A rig is edited | {edit:.1} ms |\n| A rig is selected | {click:.1} ms |");
}
