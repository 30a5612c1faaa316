//! The preview's tick: a still view, a cutscene at its playhead, a walk, or the loop of one.

use super::{copy, PreviewScene};
use crate::walk::{walker::WalkKeys, WalkMode};
use fyrox::core::algebra::Vector2;
use fyrox::resource::texture::TextureResource;
use fyrox::scene::{camera::Camera, graph::Graph};
use fyrox_camera_rig::{tooling, CameraSequence};
use fyroxed_base::{Editor, FIXED_TIMESTEP};

/// What the preview goes by, in one tick of the editor.
#[derive(Clone, Copy)]
pub struct PlayInput {
    pub screen: Vector2<f32>,
    pub ticks: usize,
    pub keys: WalkKeys,
    /// Whether a setting is being dragged.
    pub is_dragging: bool,
}

impl PreviewScene {
    /// Runs the ticks that are due, and has the engine draw the last into `target`, through the previewed camera alone.
    pub fn play(&mut self, target: Option<TextureResource>, input: PlayInput, editor: &mut Editor) {
        self.with_copy(editor, |this, scene, original| {
            let is_new = !*scene.enabled;
            *scene.enabled = true;
            scene.rendering_options.render_target = target;
            // An orbit's debug lines are for the running game.
            scene.drawing_context.clear_lines();
            let graph = &mut scene.graph;
            let mut has_ticked = false;
            for ticks_left in (1..=input.ticks).rev() {
                has_ticked |= match this.walk.mode {
                    WalkMode::Still => this.tick_still(graph, input.screen),
                    WalkMode::Walking => this.tick_walk(graph, input, ticks_left),
                    WalkMode::Looping => this.tick_loop(graph, original, input),
                };
            }
            // A new copy must be readied for the renderer, even if no tick is due.
            if has_ticked || is_new {
                this.show(graph, input.screen);
            }
        });
    }

    fn show(&self, graph: &mut Graph, screen: Vector2<f32>) {
        // The shaders tell cameras apart by their global positions.
        graph.update_hierarchical_data();
        tooling::show_mesh_effects(graph);
        let shown = self.camera(graph);
        for (handle, node) in graph.pair_iter_mut() {
            if let Some(camera) = node.cast_mut::<Camera>() {
                camera.set_enabled(handle == shown);
                camera.calculate_matrices(screen);
            }
        }
    }

    fn tick_still(&mut self, graph: &mut Graph, screen: Vector2<f32>) -> bool {
        let mut dt = FIXED_TIMESTEP;
        let sequence = graph.try_get_script_of_mut::<CameraSequence>(self.nodes.sequence).ok();
        if let Some((sequence, playhead)) = sequence.zip(self.playhead.as_mut()) {
            if !sequence.is_playing() || (sequence.time() - playhead.time).abs() > dt / 2.0 {
                sequence.seek(playhead.time);
            }
            playhead.is_playing &= playhead.time < playhead.duration;
            if !playhead.is_playing {
                dt = 0.0;
            }
            playhead.time = (playhead.time + dt).min(playhead.duration);
        }
        tooling::tick(graph, dt, Some(screen));
        true
    }

    fn tick_walk(&mut self, graph: &mut Graph, input: PlayInput, ticks_left: usize) -> bool {
        // A slow frame's drag is spread over its ticks, or the camera would see a flick.
        let turn = self.walk.input.turn;
        self.walk.input.turn = turn / ticks_left as f32;
        self.walk.input.is_aiming = self.is_aiming;
        if let Some(frame) = self.walk.advance(graph, input.keys) {
            frame.perform(graph, self.walk.player);
        }
        self.walk.input.turn = turn - turn / ticks_left as f32;
        tooling::tick(graph, FIXED_TIMESTEP, Some(input.screen));
        true
    }

    /// Returns whether the picture has changed.
    fn tick_loop(&mut self, graph: &mut Graph, original: &Graph, input: PlayInput) -> bool {
        let Some(mut playhead) = self.playhead else { return false };
        let length = self.walk.frames.len();
        let mut goal = ((playhead.time / FIXED_TIMESTEP).round() as usize).min(length);
        if playhead.is_playing {
            goal = goal % length + 1;
        }
        playhead.time = goal as f32 * FIXED_TIMESTEP;
        self.playhead = Some(playhead);

        let is_measured = self.walk.runs.is_outdated && !input.is_dragging;
        if is_measured {
            self.measure(graph, original, input.screen);
        }
        // A paused picture can only show an edit by being played up to again.
        let is_outdated = std::mem::take(&mut self.is_edited) && !playhead.is_playing;
        let is_rewound = is_measured || is_outdated || goal < self.walk.played;
        if is_rewound {
            self.rewind(graph, original, input.screen);
        }
        let has_changed = is_rewound || goal > self.walk.played;
        while self.walk.played < goal {
            let frame = self.walk.played;
            let sample = self.replay_frame(graph, input.screen);
            self.walk.runs.overwrite(frame, sample);
        }
        has_changed
    }

    /// Plays the whole walk at once, for the chart.
    fn measure(&mut self, graph: &mut Graph, original: &Graph, screen: Vector2<f32>) {
        self.rewind(graph, original, screen);
        let run = (0..self.walk.frames.len()).map(|_| self.replay_frame(graph, screen)).collect();
        self.walk.runs.finish(run);
    }

    fn rewind(&mut self, graph: &mut Graph, original: &Graph, screen: Vector2<f32>) {
        copy::reset(graph, original, self.selected);
        copy::begin_walk(graph, self.nodes, (self.walk.frames[0], self.walk.player), screen);
        self.walk.played = 0;
    }

    fn replay_frame(&mut self, graph: &mut Graph, screen: Vector2<f32>) -> tooling::ViewSample {
        let walk = &mut self.walk;
        walk.frames[walk.played].perform(graph, walk.player);
        walk.played += 1;
        tooling::tick(graph, FIXED_TIMESTEP, Some(screen));
        tooling::sample(graph, walk.player.number)
    }
}
