//! What is played around the scene: the menu, photo mode, the second player and what the HUD shows.

use crate::controls::{Control, Controls};
use crate::menu::{Menu, MenuItem};
use crate::{
    debug_inset::DebugInset, help, hud, hud::Hud, name_tag::NameTag, player::Player, second_player,
};
use crate::{prelude::*, touch::TouchControls, trace::Trace};
use fyrox::core::{algebra::Matrix3, color::Color};
use fyrox::gui::{widget::WidgetMessage, UiNode, UserInterface};
use fyrox::scene::camera::Camera;

/// Metres above the enemy.
const NAME_HEIGHT: f32 = 1.4;

/// It lasts as long as its scene.
#[derive(Debug)]
pub struct Session {
    hud: Hud,
    pub touch: TouchControls,
    pub menu: Menu,
    /// The enemy's name, and the lock's marker.
    tags: [NameTag; 2],
    second_player: Option<Handle<Node>>,
    debug_inset: Option<DebugInset>,
    is_flying: bool,
    hides_help: bool,
    trace: Trace,
}

fn set_paused(graph: &mut Graph, is_paused: bool) {
    SceneCameras::of(graph).set_paused(is_paused);
    (*graph.physics.enabled, *graph.physics2d.enabled) = (!is_paused, !is_paused);
}

impl Session {
    pub fn new(ui: &mut UserInterface, trace: Trace) -> Self {
        let tags = [
            NameTag::new(ui, "Sentry", 18.0, Color::WHITE),
            NameTag::new(ui, "[    ]", 36.0, Color::RED),
        ];
        let (second_player, debug_inset, is_flying, hides_help) = Default::default();
        Self {
            tags,
            hud: Hud::new(ui),
            touch: TouchControls::new(ui),
            menu: Menu::new(ui),
            second_player,
            debug_inset,
            is_flying,
            hides_help,
            trace,
        }
    }

    /// The game stands still while the free camera flies, and its keys are the camera's.
    pub fn take_keys(&mut self, keys: &mut Controls, graph: &mut Graph) -> Vec<MenuItem> {
        let is_flying = first(graph).is_some_and(|(_, it)| FreeCamera::is_flying(it));
        if std::mem::replace(&mut self.is_flying, is_flying) != is_flying {
            set_paused(graph, is_flying);
        }
        let is_paused = SceneCameras::of(graph).is_paused();
        let is_rebinding = self.menu.listen(graph);
        let items = keys.pressed.drain(..).filter_map(|control| match control {
            _ if is_rebinding => None,
            Control::Key(KeyCode::F1) => Some(MenuItem::Help),
            Control::Key(KeyCode::F3) => Some(MenuItem::Overlay),
            _ if is_flying => None,
            Control::Key(KeyCode::KeyP) => Some(MenuItem::Pause),
            Control::Key(KeyCode::Escape) if is_paused => Some(MenuItem::Pause),
            Control::Key(KeyCode::KeyC) => Some(MenuItem::Motion),
            Control::Key(KeyCode::KeyM) => Some(MenuItem::Players),
            Control::Key(KeyCode::KeyB) => Some(MenuItem::Smoothing),
            _ => None,
        });
        items.collect()
    }

    pub fn choose(&mut self, item: MenuItem, graph: &mut Graph) {
        match item {
            MenuItem::Pause => {
                let was_paused = SceneCameras::of(graph).is_paused();
                set_paused(graph, !was_paused);
            }
            MenuItem::Players => match self.second_player.take() {
                Some(second_player) => graph.remove_node(second_player),
                None => {
                    let first = first::<Player>(graph).map(|(body, it)| (body, it.clone()));
                    self.second_player =
                        first.map(|(body, player)| second_player::join(graph, body, &player));
                }
            },
            MenuItem::Smoothing => {
                all(graph).for_each(|it: &mut SmoothFrames| *it.tuning.enabled ^= true)
            }
            MenuItem::Overlay => {
                let cameras = SceneCameras::of(graph);
                cameras.set_overlay(!cameras.has_overlay());
            }
            MenuItem::Help => self.hides_help ^= true,
            other => self.menu.choose(other, graph),
        }
    }

    /// The UI is laid out in the screen's own pixels, which on a phone are tiny. Each of our layers
    /// is scaled, and not the root, which holds split screen's pictures too.
    pub fn scale_ui(&self, ui: &UserInterface, pixel_ratio: f32) {
        let scale = |layer: Handle<UiNode>, by: f32| {
            ui.send(layer, WidgetMessage::RenderTransform(Matrix3::new_scaling(by)))
        };
        let tags = self.tags.iter().map(NameTag::widget);
        tags.chain([self.touch.screen]).for_each(|layer| scale(layer, pixel_ratio));
        // A phone on its side, or a small window, is smaller than these two.
        for (layer, size) in [
            (self.hud.screen, Vector2::new(1.0, hud::HEIGHT)),
            (self.menu.screen, self.menu.size()),
        ] {
            scale(
                layer,
                pixel_ratio.min(ui.screen_size().map(|it| it.max(1.0)).component_div(&size).min()),
            );
        }
    }

    pub fn show(&mut self, graph: &mut Graph, ui: &mut UserInterface, is_touched: bool) {
        self.touch.show(ui, is_touched);
        let cameras = SceneCameras::of(graph);
        self.menu.show(ui, cameras.is_paused() && !self.is_flying, &cameras.preferences(0));
        let rows = if self.hides_help { vec![["F1", "Keys", ""]] } else { help::rows(graph) };
        let player = first::<Player>(graph).map(|(_, player)| player);
        let frames = if help::is_smooth(graph) { "smooth" } else { "plain" };
        let status = format!("{}frames {frames}", player.map_or("", Player::status));
        let aiming = usize::from(player.is_some()) + usize::from(self.second_player.is_some());
        self.hud.show(&rows, &status, aiming, ui);
        self.hud.show_panels(!is_touched, ui);
        let switches: Vec<String> =
            rows.iter().map(|[_, name, state]| format!("{name}={state}")).collect();
        self.trace.print(format!("status: {status} {}", switches.join(";")));
        self.watch_the_arm(graph, ui);
    }

    fn watch_the_arm(&mut self, graph: &mut Graph, ui: &mut UserInterface) {
        let Some((body, player)) = first::<Player>(graph) else { return };
        let (orbit, camera) = (*player.orbit, player.camera(graph));
        if script::<OrbitCamera>(graph, orbit).is_ok_and(|it| *it.debug_lines) {
            let new = || DebugInset::new(graph, camera, self.hud.grid, ui);
            self.debug_inset.get_or_insert_with(new).watch(graph, body, orbit);
        } else if let Some(debug_inset) = self.debug_inset.take() {
            debug_inset.leave(graph, ui);
        }
    }

    /// Call it just before a frame is drawn.
    pub fn place_tags(&self, graph: &Graph, ui: &mut UserInterface) -> GameResult {
        let Some((_, player)) = first::<Player>(graph) else { return Ok(()) };
        let camera = graph.try_get_of_type::<Camera>(player.camera(graph))?;
        let enemy = graph.try_get_node(*player.enemy)?.global_position();
        self.tags[0].place(ui, camera, Some(enemy + Vector3::y() * NAME_HEIGHT));
        self.tags[1].place(
            ui,
            camera,
            graph.try_get_script_of::<OrbitCamera>(*player.orbit)?.lock_point(),
        );
        // The UI's geometry is built when it is updated.
        ui.update(ui.screen_size(), 0.0, &Default::default());
        Ok(())
    }
}
