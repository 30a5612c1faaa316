//! A camera position that the level designer chose.

mod watch;

use self::watch::Watch;
use crate::files::preset::PresetResource;
use crate::motion::{damp::Damp, Pose, Vec3};
use crate::rig::frame::{Frame, Stage};
use crate::rig::part::{Part, Presence};
use crate::rig::slot::Slot;
use crate::rig::{check::Check, problem::Problem, roles::Rig, routine, script::script};
use crate::rig::{shot::Shot, view::View, wiring};
use crate::seam::{extent, hierarchy, loan::Loans, pose, NodeHandle};
use crate::settings::blend::BlendSettings;
use crate::settings::{fixed_shot::FixedShotTuning, prelude::*};
use fyrox::core::pool::Handle;
use fyrox::scene::{collider::Collider, graph::Graph, node::Node, rigidbody::RigidBody};

/// A view from where its node stands, which may watch a target. A
/// [`CameraDirector`](crate::CameraDirector) blends to it.
///
/// ```
/// # use fyrox::core::pool::Handle;
/// # use fyrox::scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder};
/// # use fyrox_camera_rig::FixedShot;
/// # fn watch_room(graph: &mut Graph, player: Handle<Node>, sensor: Handle<Node>) {
/// let mut shot = FixedShot::default();
/// *shot.target = player;
/// *shot.zone = sensor;
/// PivotBuilder::new(BaseBuilder::new().with_script(shot)).build(graph);
/// # }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-0006-4c6e-9d1b-5f0a1c2e3a06")]
#[visit(optional)]
pub struct FixedShot {
    /// The node to watch. Left empty, the shot looks the way that its node is turned.
    pub target: InheritableVariable<Handle<Node>>,
    /// A sensor collider, or its body. The shot is live while the player is in it.
    pub zone: InheritableVariable<Handle<Node>>,
    /// Only for a shot with no director. Left empty, it is the nearest camera below.
    pub camera: InheritableVariable<Handle<Node>>,
    /// A director shows the rig with the highest priority. A shot with a zone competes only with other zones.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 1.0)]
    pub priority: InheritableVariable<i32>,
    /// A preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
    pub tuning: FixedShotTuning,
    #[reflect(hidden)]
    state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    shot: Shot,
    watch: Watch,
    /// In split screen, the other players' bodies, each with a watch of its own.
    #[visit(skip)]
    others: Vec<(NodeHandle, Watch)>,
    #[visit(skip)]
    slot: Slot<FixedShotTuning>,
    #[visit(skip)]
    presence: Presence,
}

script!(FixedShot(FixedShotTuning): Rig);

impl FixedShot {
    /// Where the shot stands, turned towards a subject if there is one.
    fn turned(&self, frame: &Frame, watch: &mut Watch, subject: NodeHandle) -> Option<Pose> {
        let at = pose::drawn(frame.graph, frame.node)?;
        let point = extent::centre(frame.graph, subject, Vec3::y())
            .filter(|_| !hierarchy::is_within(frame.graph, subject, frame.node));
        let Some(point) = point else {
            *watch = Watch::default();
            return Some(at);
        };
        let damp = Damp::new(self.tuned().half_life(), frame.now.dt);
        Some(Pose { rotation: watch.advance(at.position, at.rotation, point, damp), ..at })
    }

    /// A zone's shot that watches one player watches each of the others in their own view.
    fn serve_other_players(&mut self, frame: &Frame, lean: Pose, view: View) {
        let watched = self.subject(frame.graph, frame.node);
        let mut seats = std::mem::take(&mut self.state.shot.seats);
        let mut others = std::mem::take(&mut self.state.others);
        let is_shared = self.zone.is_some() && seats.iter().any(|seat| seat.body == watched);
        others.retain(|(body, _)| is_shared && seats.iter().any(|seat| seat.body == *body));
        let is_other = |body: NodeHandle| is_shared && watched.is_some() && body != watched;
        for seat in seats.iter_mut().filter(|seat| seat.body.is_some() && is_other(seat.body)) {
            let index =
                others.iter().position(|(body, _)| *body == seat.body).unwrap_or_else(|| {
                    others.push((seat.body, Watch::default()));
                    others.len() - 1
                });
            let turned = self.turned(frame, &mut others[index].1, seat.body);
            seat.view = turned.map(|turned| View { pose: turned.then(lean), ..view });
        }
        (self.state.shot.seats, self.state.others) = (seats, others);
    }
}

impl Rig for FixedShot {
    fn shot(&self) -> &Shot {
        &self.state.shot
    }

    fn shot_mut(&mut self) -> &mut Shot {
        &mut self.state.shot
    }

    fn priority(&self) -> i32 {
        *self.priority
    }

    fn camera_link(&self) -> NodeHandle {
        *self.camera
    }

    fn blend(&self) -> &BlendSettings {
        &self.tuned().blend
    }

    fn subject(&self, graph: &Graph, _: NodeHandle) -> NodeHandle {
        hierarchy::whole_of(graph, *self.target)
    }

    fn zone(&self) -> NodeHandle {
        *self.zone
    }
}

impl Part for FixedShot {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Look]
    }

    fn run(&mut self, _: Stage, frame: &mut Frame) {
        let subject = self.subject(frame.graph, frame.node);
        let camera = routine::begin(frame, &mut self.state.shot, *self.camera, subject, &[]);
        let mut watch = self.state.watch;
        let Some(turned) = self.turned(frame, &mut watch, *self.target) else { return };
        self.state.watch = watch;
        if watch.is_watching() {
            pose::write_world_rotation(frame.graph, frame.node, turned.rotation);
        }
        let lean = wiring::resting(frame.graph, frame.node, camera);
        let fov = self.tuned().own_fov.then(|| self.tuned().fov().to_radians());
        let view = View { fov, is_cut: watch.has_jumped(), ..View::from(turned.then(lean)) };
        routine::show(frame, &mut self.state.shot, camera, view);
        self.serve_other_players(frame, lean, self.state.shot.view.unwrap_or(view));
    }

    fn arrive(&mut self, graph: &mut Graph, node: NodeHandle, loans: &mut Loans) {
        let camera = wiring::camera(graph, node, *self.camera);
        self.state.shot.lens.migrate(graph, loans, camera);
    }

    fn rest(&mut self) {
        self.state.shot.rest();
        self.state.watch = Watch::default();
        self.state.others.clear();
    }

    fn problems(&self, check: &mut Check) {
        let graph = check.graph;
        check.links(&[*self.target, *self.zone, *self.camera]);
        check.can_show(self, Problem::NoDirector);
        if hierarchy::node(graph, *self.zone).is_some() {
            let is_sensor = |node: &Node| node.cast::<Collider>().is_some_and(Collider::is_sensor);
            let sensor = hierarchy::below(graph, *self.zone, is_sensor);
            let body = hierarchy::node(graph, hierarchy::parent(graph, sensor));
            let has_body = body.is_some_and(|body| body.cast::<RigidBody>().is_some());
            check.report_if(sensor.is_none(), Problem::ZoneWithoutSensor);
            check.report_if(sensor.is_some() && !has_body, Problem::ZoneWithoutBody);
        }
    }
}
