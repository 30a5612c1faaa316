//! Dissolves what comes between the camera and the player, and the player too when it comes close.

use crate::files::preset::PresetResource;
use crate::motion::blend::{share_between, Fade};
use crate::motion::{ordered, Vec3};
use crate::rig::frame::{Frame, Showing, Stage};
use crate::rig::part::{Part, Presence};
use crate::rig::roles::{Rig, Steered};
use crate::rig::sketch;
use crate::rig::{check::Check, problem::Problem, script::script, slot::Slot};
use crate::seam::{extent, hierarchy, loan::Loans, pose, role, NodeHandle};
use crate::settings::{prelude::*, window::FadeTuning};
use fyrox::core::math::ray::Ray;
use fyrox::fxhash::FxHashMap;
use fyrox::scene::{debug::SceneDrawingContext, graph::Graph, mesh::Mesh, node::Node};

/// Fades the meshes at and below its node, and keeps their shadows.
///
/// On the player's model, they dissolve as the camera comes close. On scenery, each thins out while
/// it hides the player.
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
    /// A preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
    pub tuning: FadeTuning,
    #[reflect(hidden)]
    state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    /// For a mesh and a camera, while the one hides the player from the other, or just has.
    #[visit(skip)]
    hiding: FxHashMap<(NodeHandle, NodeHandle), (Fade, bool)>,
    #[visit(skip)]
    faded: f32,
    /// A level starts with its fades made.
    #[visit(skip)]
    has_run: bool,
    #[visit(skip)]
    slot: Slot<FadeTuning>,
    #[visit(skip)]
    presence: Presence,
}

script!(CameraFade(FadeTuning));

impl CameraFade {
    /// The most that any of its meshes is faded for any player, from 0 to 1: for fading a sprite
    /// or an effect along with them.
    pub fn faded(&self) -> f32 {
        self.state.faded
    }

    fn watch(&mut self, frame: &mut Frame, Showing { camera, rig, .. }: Showing) -> Option<()> {
        let graph = &*frame.graph;
        let found = role::get::<dyn Rig>(graph, rig)?;
        let (body, view) = (found.subject(graph, rig), pose::drawn(graph, camera)?);
        let eye = view.position;
        let middle = extent::centre(graph, body, Vec3::y());
        let is_steered = role::get::<dyn Steered>(graph, rig).is_some();
        let head = if is_steered { found.shot().view?.anchor } else { middle? };

        if hierarchy::is_within(graph, frame.node, body) {
            let (near, far) = ordered(self.tuned().hide_distance(), self.tuned().fade_distance());
            let share = 1.0 - share_between(near, far, (eye - head).norm());
            if share > 0.0 {
                self.state.faded = self.state.faded.max(share);
                each_mesh(graph, frame.node, &mut |mesh, _| {
                    frame.commons.dissolves.add(mesh, camera, share)
                });
            }
            return Some(());
        }
        // Nothing can hide a player who is not ahead of the camera.
        ((head - eye).dot(&view.forward()) > self.tuned().hide_distance()).then_some(())?;
        each_mesh(graph, frame.node, &mut |handle, mesh| {
            let hides =
                [Some(head), middle].into_iter().flatten().any(|point| crosses(mesh, eye, point));
            if hides && !hierarchy::is_within(graph, handle, body) {
                self.state.hiding.entry((handle, camera)).or_default().1 = true;
            }
        });
        Some(())
    }
}

fn each_mesh(graph: &Graph, handle: NodeHandle, visit: &mut dyn FnMut(NodeHandle, &Node)) {
    if let Some(node) = hierarchy::node(graph, handle).filter(|node| node.is_enabled()) {
        if node.cast::<Mesh>().is_some() {
            visit(handle, node);
        }
        node.children().iter().for_each(|child| each_mesh(graph, *child, visit));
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
            // A room holds both.
            meets(from, to, bounds)
                && !(bounds.is_contains_point(from) && bounds.is_contains_point(to))
        })
}

impl Part for CameraFade {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Fade]
    }

    fn moves_its_node(&self) -> bool {
        false
    }

    fn run(&mut self, _: Stage, frame: &mut Frame) {
        self.state.faded = 0.0;
        for index in 0..frame.commons.showing.len() {
            self.watch(frame, frame.commons.showing[index]);
        }
        let has_run = std::mem::replace(&mut self.state.has_run, true);
        let (duration, most) =
            (self.tuned().duration() * f32::from(has_run), 1.0 - self.tuned().opacity());
        let State { hiding, faded, .. } = &mut self.state;
        hiding.retain(|(mesh, camera), (fade, hides)| {
            // A free camera flies in a pause too.
            let share = fade.advance(std::mem::take(hides), duration, frame.now.wall_dt) * most;
            if share > 0.0 {
                frame.commons.dissolves.add(*mesh, *camera, share);
                *faded = faded.max(share);
            }
            share > 0.0
        });
    }

    fn arrive(&mut self, _: &mut Graph, _: NodeHandle, _: &mut Loans) {
        self.rest();
    }

    fn rest(&mut self) {
        self.state.hiding.clear();
        (self.state.faded, self.state.has_run) = (0.0, false);
    }

    fn sketch(&self, graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext) {
        each_mesh(graph, node, &mut |_, mesh| {
            lines.draw_oob(&mesh.local_bounding_box(), mesh.global_transform(), sketch::VIOLET)
        });
    }

    fn problems(&self, check: &mut Check) {
        let mesh = hierarchy::below(check.graph, check.node, |node| node.cast::<Mesh>().is_some());
        check.report_if(mesh.is_none(), Problem::NoMesh);
        let tuning = self.active_tuning();
        check.report_if(tuning.hide_distance() > tuning.fade_distance(), Problem::ReversedCloseUp);
    }
}
