//! Dissolves what comes between the camera and the player, and the player too when it comes close.

pub(crate) mod scenery;

use self::scenery::SceneryFade;
use crate::prelude::*;
use crate::view::dissolve::{CloseUp, DissolveRange};
use crate::view::{context::SharedState, sight_lines::SightLines};

/// Occlusion fading: dithers out the meshes at and below its node, and keeps their shadows.
///
/// On the player's model, it tunes how they dissolve as the camera comes close. On scenery, each
/// mesh fades or gets a hole while its triangles hide what the live rig watches: its target, its
/// `others` and a lock-on, up to four in all. In split screen, it fades only for the player whose
/// view it is in the way of.
///
/// Each frame draws the mesh with a copy of its material, whose shader has a few lines added. Other
/// meshes with that material stay whole. What you set on the copy in `before_rendering` goes to the
/// real one.
///
/// - Sprites, particles and statically batched meshes don't fade, and terrain only gets holes.
/// - A skinned mesh goes by its box, and a transparent part of a texture counts as solid.
/// - A shader of your own must use `fyrox_cameraData`, and have a pass named `GBuffer` or
///   `Forward`. If its copy doesn't compile, its meshes stay whole, and one warning says why.
/// - The copies are compiled as the script starts. One for a shader that comes later is compiled at
///   its first fade.
/// - 256 nodes are checked for a move in each tick. Among 50,000, a mesh that starts to move can
///   take three seconds to be noticed.
///
/// ```
/// # use fyrox::scene::node::Node;
/// # use fyrox_camera_rig::CameraFade;
/// # fn see_through(foliage: &mut Node) {
/// foliage.add_script(CameraFade::default());
/// # }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-000d-4c6e-9d1b-5f0a1c2e3a0d")]
#[visit(optional)]
pub struct CameraFade {
    /// Acts on all the scene's meshes and terrains, but for those of bodies that move, and not only on
    /// those below its node.
    pub whole_scene: InheritableVariable<bool>,
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: FadeTuning,
    #[reflect(hidden)]
    state: State,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) common: CommonState<FadeTuning>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    #[visit(skip)]
    scenery: SceneryFade,
    #[visit(skip)]
    faded: f32,
    /// False until the first tick, in which fades are instant.
    #[visit(skip)]
    has_run: bool,
}

script!(CameraFade(FadeTuning), stages: [Fade]);

impl CameraFade {
    /// The strongest fade of any of its meshes for any player, from 0 to 1. Use it to fade a sprite
    /// or an effect along with them.
    pub fn faded(&self) -> f32 {
        self.state.faded
    }

    /// If it is on a camera's player, fades them by how close that is, and returns true.
    fn fade_player(&mut self, tick: &mut TickContext, sight: &SightLines) -> bool {
        let graph = &*tick.graph;
        if *self.whole_scene || !hierarchy::is_within(graph, tick.node, sight.shown.body) {
            return false;
        }
        if let Some(close_up) = CloseUp::of(graph, sight) {
            let range =
                DissolveRange::between(tuned!(self).hide_distance(), tuned!(self).fade_distance());
            let fraction =
                close_up.dissolve(graph, tick.node, range, &mut tick.shared.mesh_effects);
            self.state.faded = self.state.faded.max(fraction);
        }
        true
    }
}

impl CameraScript for CameraFade {
    fn run(&mut self, _: TickStage, tick: &mut TickContext) {
        let SharedState { registry, mesh_effects, .. } = &mut *tick.shared;
        let top = if *self.whole_scene { tick.graph.get_root() } else { tick.node };
        self.state.scenery.index.update(tick.graph, top, &registry.new_meshes);
        let has_run = self.state.has_run;
        self.state.has_run = true;
        if !has_run {
            for mesh in self.state.scenery.index.all() {
                mesh_effects.expect(mesh);
            }
        }
        self.state.faded = 0.0;
        for index in 0..tick.shared.sight_lines.len() {
            let sight = tick.shared.sight_lines[index];
            if !self.fade_player(tick, &sight) {
                let scenery = &mut self.state.scenery;
                scenery.find_occluders(tick, &sight, tuned!(self), *self.whole_scene);
            }
        }
        let State { scenery, faded, .. } = &mut self.state;
        // A free camera flies in a pause too.
        let dt = if has_run { tick.time.wall_dt } else { f32::MAX };
        *faded = faded.max(scenery.advance(tick, tuned!(self), *self.whole_scene, dt));
    }

    fn shift_origin(&mut self, _: Vec3) {
        // Below any other node, the meshes have all moved with it.
        if *self.whole_scene {
            self.state.scenery.index = Default::default();
        }
    }

    fn on_attach(&mut self, _: &mut Graph, _: NodeHandle, _: &mut Overrides) {
        self.on_disabled();
    }

    fn on_disabled(&mut self) {
        self.state.scenery = SceneryFade::default();
        self.state.faded = 0.0;
        self.state.has_run = false;
    }
}

choice! {
    /// What becomes of scenery that hides the subject.
    FadeMode "ca3e7a00-0123-4c6e-9d1b-5f0a1c2e3b23" {
        /// Each mesh that is in the way fades as a whole.
        #[default]
        WholeMesh,
        /// A soft hole opens round the subject, in whatever is nearer than it and above its feet.
        CutOut,
    }
}

settings! {
    /// All the settings of a [`CameraFade`](crate::CameraFade).
    FadeTuning {
        /// On the player: the camera's distance from the head, in metres, at which the model starts
        /// to fade.
        fade_distance: f32 = 1.3, [0.0, 100.0, 0.05, "m"];
        /// On the player: the camera's distance from the head, in metres, at which only the model's
        /// shadow is left.
        hide_distance: f32 = 0.6, [0.0, 100.0, 0.05, "m"];
        /// On scenery: the opacity of a mesh while it occludes the player.
        opacity: f32 = 0.4, [0.0, 1.0, 0.05, "fraction"];
        /// On scenery: seconds for a mesh to fade out or back in.
        duration: f32 = 0.25, [0.0, 10.0, 0.05, "s"];
        /// On scenery: whether a mesh that is in the way fades as a whole, or gets a hole.
        mode: FadeMode = FadeMode::WholeMesh;
        /// By WholeMesh: a mesh within this many metres ahead of the camera fades too, unless it
        /// blocks the camera.
        eye_distance: f32 = 1.0, [0.0, 100.0, 0.1, "m"];
        /// By CutOut: the hole's radius, in metres at the subject.
        hole_radius: f32 = 2.0, [0.01, 1000.0, 0.1, "m"];
        /// By CutOut: the fraction of that radius over which the hole's edge fades.
        hole_softness: f32 = 0.35, [0.0, 1.0, 0.05, "fraction"];
    }
}
