//! Dissolves what comes between the camera and the player, and the player too when it comes close.

use crate::camera::player_views::ShownCamera;
use crate::settings::window::FadeTuning;
use crate::{engine::hierarchy::each_mesh, runtime::prelude::*};
use fyrox::core::math::ray::Ray;
use fyrox::fxhash::FxHashMap;
use fyrox::scene::mesh::Mesh;

/// Occlusion fading: dithers out the meshes at and below its node, and keeps their shadows.
///
/// On the player's model, they fade as the camera comes close. On scenery, each fades while it
/// hides the player.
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
    /// The fade of each mesh for each camera, and whether the mesh occludes the player in this
    /// tick.
    #[visit(skip)]
    hiding: FxHashMap<(NodeHandle, NodeHandle), (EasedWeight, bool)>,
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

    /// Finds the meshes that are to fade for one camera.
    fn find_occluders(
        &mut self,
        tick: &mut TickContext,
        ShownCamera { camera, rig, .. }: ShownCamera,
    ) -> Option<()> {
        let graph = &*tick.graph;
        let found = role::get::<dyn Rig>(graph, rig)?;
        let (body, view) = (found.info().subject(graph, rig), pose::drawn(graph, camera)?);
        let eye = view.position;
        let middle = extent::centre(graph, body, Vec3::y());
        let is_steered = role::get::<dyn Steerable>(graph, rig).is_some();
        let head = if is_steered { found.rig_state().view?.anchor } else { middle? };

        if hierarchy::is_within(graph, tick.node, body) {
            let (near, far) = ordered(self.tuned().hide_distance(), self.tuned().fade_distance());
            let fraction = 1.0 - inverse_lerp(near, far, (eye - head).norm());
            if fraction > 0.0 {
                self.state.faded = self.state.faded.max(fraction);
                each_mesh(graph, tick.node, &mut |mesh, _| {
                    tick.shared.mesh_effects.fade(mesh, camera, fraction)
                });
            }
            return Some(());
        }
        // Nothing can hide a player who is not ahead of the camera.
        ((head - eye).dot(&view.forward()) > self.tuned().hide_distance()).then_some(())?;
        each_mesh(graph, tick.node, &mut |handle, mesh| {
            let hides =
                [Some(head), middle].into_iter().flatten().any(|point| crosses(mesh, eye, point));
            if hides && !hierarchy::is_within(graph, handle, body) {
                self.state.hiding.entry((handle, camera)).or_default().1 = true;
            }
        });
        Some(())
    }
}

/// The engine has no query for a mesh, so this goes by its box, as turned with it.
fn crosses(mesh: &Node, from: Vec3, to: Vec3) -> bool {
    let meets = |from: Vec3, to: Vec3, bounds| {
        Ray::from_two_points(from, to).aabb_intersection(&bounds).is_some()
    };
    meets(from, to, mesh.world_bounding_box())
        && mesh.global_transform().try_inverse().is_some_and(|inward| {
            let [from, to] = [from, to].map(|point| inward.transform_point(&point.into()).coords);
            let bounds = mesh.local_bounding_box();
            // A box that contains both ends is a room, and hides nothing.
            meets(from, to, bounds)
                && !(bounds.is_contains_point(from) && bounds.is_contains_point(to))
        })
}

impl CameraScript for CameraFade {
    fn run(&mut self, _: TickStage, tick: &mut TickContext) {
        self.state.faded = 0.0;
        for index in 0..tick.shared.views.cameras().len() {
            self.find_occluders(tick, tick.shared.views.cameras()[index]);
        }
        let has_run = std::mem::replace(&mut self.state.has_run, true);
        if !has_run {
            each_mesh(tick.graph, tick.node, &mut |mesh, _| tick.shared.mesh_effects.expect(mesh));
        }
        let (duration, most) =
            (self.tuned().duration() * f32::from(has_run), 1.0 - self.tuned().opacity());
        let State { hiding, faded, .. } = &mut self.state;
        hiding.retain(|(mesh, camera), (fade, hides)| {
            // A free camera flies in a pause too.
            let fraction = fade.advance(std::mem::take(hides), duration, tick.input.wall_dt) * most;
            if fraction > 0.0 {
                tick.shared.mesh_effects.fade(*mesh, *camera, fraction);
                *faded = faded.max(fraction);
            }
            fraction > 0.0
        });
    }

    fn on_attach(&mut self, _: &mut Graph, _: NodeHandle, _: &mut Overrides) {
        self.on_disabled();
    }

    fn on_disabled(&mut self) {
        self.state.hiding.clear();
        (self.state.faded, self.state.has_run) = (0.0, false);
    }

    fn draw_gizmo(&self, graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext) {
        each_mesh(graph, node, &mut |_, mesh| {
            lines.draw_oob(&mesh.local_bounding_box(), mesh.global_transform(), gizmo::VIOLET)
        });
    }

    fn check_wiring(&self, check: &mut WiringCheck) {
        let mesh = hierarchy::below(check.graph, check.node, |node| node.cast::<Mesh>().is_some());
        check.report_if(mesh.is_none(), Problem::NoMesh);
        let tuning = self.active_tuning();
        check.report_if(tuning.hide_distance() > tuning.fade_distance(), Problem::ReversedCloseUp);
    }
}
