//! Dissolves what comes between the camera and the player, and the player too when it comes close.

mod scenery;

use self::scenery::SceneryFade;
use crate::camera::{context::SharedState, sight_lines::SightLines};
use crate::settings::window::FadeTuning;
use crate::{engine::hierarchy::each_mesh, engine::mesh_index, runtime::prelude::*};

/// Occlusion fading: dithers out the meshes at and below its node, and keeps their shadows.
///
/// On the player's model, they fade as the camera comes close. On scenery, each fades or gets a
/// hole while it hides what the camera watches.
///
/// ```
/// # use fyrox::scene::node::Node;
/// # use fyrox_camera_rig::CameraFade;
/// # fn see_through(foliage: &mut Node) {
/// foliage.add_script(CameraFade::default());
/// # }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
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
    #[visit(skip)]
    common: CommonState<FadeTuning>,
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
        let (graph, rig) = (&*tick.graph, sight.shown.rig);
        let body = wiring::subject_of(graph, rig);
        if *self.whole_scene || !hierarchy::is_within(graph, tick.node, body) {
            return false;
        }
        let head = match role::get::<dyn Steerable>(graph, rig) {
            Some(steered) => steered.rig_state().view.map(|view| view.anchor),
            None => extent::centre(graph, body, Vec3::y()),
        };
        let (near, far) = ordered(self.tuned().hide_distance(), self.tuned().fade_distance());
        let fraction = head
            .map_or(0.0, |head| 1.0 - inverse_lerp(near, far, (sight.view.position - head).norm()));
        if fraction > 0.0 {
            self.state.faded = self.state.faded.max(fraction);
            each_mesh(graph, tick.node, &mut |mesh, _| {
                tick.shared.mesh_effects.fade(mesh, sight.shown.camera, fraction)
            });
        }
        true
    }
}

impl CameraScript for CameraFade {
    fn run(&mut self, _: TickStage, tick: &mut TickContext) {
        let SharedState { sight_lines, views, registry, mesh_effects, .. } = &mut *tick.shared;
        if sight_lines.is_empty() {
            sight_lines.extend(
                views.cameras().iter().filter_map(|it| SightLines::of(tick.graph, views, *it)),
            );
        }
        let top = if *self.whole_scene { tick.graph.get_root() } else { tick.node };
        self.state.scenery.index.update(tick.graph, top, &registry.new_meshes);
        let has_run = std::mem::replace(&mut self.state.has_run, true);
        if !has_run {
            self.state.scenery.index.all().for_each(|mesh| mesh_effects.expect(mesh));
        }
        self.state.faded = 0.0;
        for index in 0..tick.shared.sight_lines.len() {
            let sight = tick.shared.sight_lines[index];
            if !self.fade_player(tick, &sight) {
                let State { scenery, common, .. } = &mut self.state;
                scenery.find_occluders(
                    tick,
                    &sight,
                    common.tuning(&self.tuning),
                    *self.whole_scene,
                );
            }
        }
        let State { scenery, faded, common, .. } = &mut self.state;
        // A free camera flies in a pause too.
        let dt = if has_run { tick.input.wall_dt } else { f32::MAX };
        *faded =
            faded.max(scenery.advance(tick, common.tuning(&self.tuning), *self.whole_scene, dt));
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
        (self.state.faded, self.state.has_run) = (0.0, false);
    }

    fn draw_gizmo(&self, graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext) {
        each_mesh(graph, node, &mut |_, mesh| {
            lines.draw_oob(&mesh.local_bounding_box(), mesh.global_transform(), gizmo::VIOLET)
        });
    }

    fn check_wiring(&self, check: &mut WiringCheck) {
        let mesh = hierarchy::below(check.graph, check.node, mesh_index::is_drawn_solid);
        check.report_if(mesh.is_none() && !*self.whole_scene, Problem::NoMesh);
        let tuning = self.active_tuning();
        check.report_if(tuning.hide_distance() > tuning.fade_distance(), Problem::ReversedCloseUp);
    }
}
