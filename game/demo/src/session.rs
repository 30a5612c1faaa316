//! What is played around the scene: the menu, photo mode, the second player and what the HUD shows.

use crate::controls::{Control, Controls};
use crate::help::{self, Help};
use crate::hud::{self, Hud, HudContent};
use crate::menu::{Menu, MenuItem};
use crate::platformer_player::PlatformerPlayer;
use crate::{
    debug_inset::DebugInset, name_tag::NameTag, player::Player, props::Guide, second_player,
};
use crate::{prelude::*, touch::TouchControls, trace::Trace};
use fyrox::core::{algebra::Matrix3, color::Color};
use fyrox::gui::{widget::WidgetMessage, UiNode, UserInterface};

/// Metres above the enemy, and above the guide's feet.
const NAME_HEIGHTS: [f32; 2] = [1.4, 2.1];
/// Seconds for which photo mode shows its keys.
const PHOTO_KEYS_TIME: f32 = 4.0;

/// It lasts as long as its scene.
#[derive(Debug)]
pub struct Session {
    hud: Hud,
    pub touch: TouchControls,
    pub menu: Menu,
    /// The enemy's name, the guide's, and the lock's marker.
    tags: [NameTag; 3],
    second_player: Option<Handle<Node>>,
    debug_inset: Option<DebugInset>,
    is_flying: bool,
    is_watching: bool,
    /// Seconds since it began.
    flight_time: f32,
    was_captured: bool,
    shows_all_keys: bool,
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
            NameTag::new(ui, "Walk up to talk", 18.0, Color::WHITE),
            NameTag::new(ui, "[    ]", 36.0, Color::RED),
        ];
        let (second_player, debug_inset, is_flying, flight_time, was_captured, shows_all_keys) =
            Default::default();
        Self {
            tags,
            hud: Hud::new(ui),
            touch: TouchControls::new(ui),
            menu: Menu::new(ui),
            second_player,
            debug_inset,
            is_flying,
            is_watching: false,
            flight_time,
            was_captured,
            shows_all_keys,
            trace,
        }
    }

    /// The game stands still while the free camera flies, and its keys are the camera's.
    pub fn take_keys(&mut self, keys: &mut Controls, graph: &mut Graph) -> Vec<MenuItem> {
        let is_flying = first(graph).is_some_and(|(_, it)| FreeCamera::is_flying(it));
        if std::mem::replace(&mut self.is_flying, is_flying) != is_flying {
            set_paused(graph, is_flying);
            (self.flight_time, self.shows_all_keys, self.was_captured) = Default::default();
        }
        // A browser keeps Escape to itself, and just lets go of the cursor.
        let cameras = SceneCameras::of(graph);
        let was_captured = std::mem::replace(&mut self.was_captured, cameras.is_cursor_captured());
        if cfg!(target_arch = "wasm32")
            && was_captured
            && !self.was_captured
            && !cameras.is_paused()
        {
            keys.pressed.retain(|it| *it != Control::Key(KeyCode::Escape));
            keys.pressed.push(Control::Key(KeyCode::Escape));
        }
        let is_rebinding = self.menu.listen(graph);
        let items = keys.pressed.drain(..).filter_map(|control| match control {
            _ if is_rebinding => None,
            Control::Key(KeyCode::F1) => Some(MenuItem::Help),
            Control::Key(KeyCode::F3) => Some(MenuItem::Overlay),
            _ if is_flying => None,
            Control::Key(KeyCode::Escape | KeyCode::KeyP) => Some(MenuItem::Pause),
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
            MenuItem::Help => self.shows_all_keys ^= true,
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

    pub fn show(&mut self, graph: &mut Graph, ui: &mut UserInterface, is_touched: bool, dt: f32) {
        self.flight_time += dt;
        let help = Help::of(graph);
        let is_watching = is_in_cutscene(graph);
        self.is_watching = is_watching;
        let cameras = SceneCameras::of(graph);
        let is_in_menu = cameras.is_paused() && !self.is_flying;
        self.menu.show(ui, is_in_menu, &cameras.preferences(0));
        let has_gun_and_views = first::<PlatformerPlayer>(graph).is_none();
        self.touch.show(ui, is_touched && !is_watching, has_gun_and_views);
        let player = first::<Player>(graph).map(|(_, player)| player);
        let frames = if help::is_smooth(graph) { "smooth" } else { "plain" };
        let status = format!("{}frames {frames}", player.map_or("", Player::status));
        let switches: Vec<String> =
            help.rows(true).iter().map(|[_, name, state]| format!("{name}={state}")).collect();
        let line = Guide::line(graph).unwrap_or_default();
        self.trace.print(format!("status: {status} {} {line}", switches.join(";")));

        let mut content =
            HudContent { is_split: self.second_player.is_some(), ..HudContent::default() };
        if self.is_flying {
            let shows_keys = self.shows_all_keys || self.flight_time < PHOTO_KEYS_TIME;
            content.rows.extend(help::PHOTO_KEYS.iter().filter(|_| shows_keys));
        } else if is_watching {
            content.subtitle = line.to_owned();
        } else if !is_in_menu {
            content.has_crosshair = player.is_some();
            // A touch screen has neither keys nor the room.
            if !is_touched {
                content.rows = help.rows(self.shows_all_keys);
                content.status = if self.shows_all_keys { status } else { String::new() };
            }
        }
        self.hud.show(content, ui);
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
        let guide = first::<Guide>(graph).map(|(body, _)| body).unwrap_or_default();
        let orbit: &OrbitCamera = graph.try_get_script_of(*player.orbit)?;
        let lock = orbit
            .locked_on()
            .zip(orbit.lock_point())
            .and_then(|(enemy, point)| Some((enemy, point - drawn_pose(graph, enemy)?.0)));
        let [enemy_height, guide_height] = NAME_HEIGHTS.map(|height| Vector3::y() * height);
        let marked = [Some((*player.enemy, enemy_height)), Some((guide, guide_height)), lock];
        let is_hidden = self.is_flying || self.is_watching;
        for (tag, marked) in self.tags.iter().zip(marked) {
            let marked = marked.filter(|_| !is_hidden);
            tag.place(
                ui,
                marked.and_then(|(node, offset)| screen_position(graph, 0, node, offset)),
            );
        }
        // The UI's geometry is built when it is updated.
        ui.update(ui.screen_size(), 0.0, &Default::default());
        Ok(())
    }
}
