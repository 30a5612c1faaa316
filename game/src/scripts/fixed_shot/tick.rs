//! Connects a shot to the scene.

use super::gaze::Sight;
use super::{ride::Ticket, watch::Watch, FixedShot, State};
use crate::motion::{Pose, Quat, Vec3};
use crate::rig::frame::{Frame, Stage};
use crate::rig::roles::{Rig, Track};
use crate::rig::{check::Check, part::Part, problem::Problem, routine, sketch};
use crate::rig::{shot::Shot, view::View, wiring};
use crate::seam::{extent, hierarchy, lens::Optics, loan::Loans, pose, role, NodeHandle};
use crate::settings::{blend::BlendSettings, framing::FramedTarget};
use fyrox::scene::{debug::SceneDrawingContext, graph::Graph};

impl FixedShot {
    /// Where it is on its rail, if it has one.
    fn ride(&mut self, frame: &Frame, turned: Quat) -> Option<Pose> {
        let (graph, State { shot, ride, slot, .. }) = (&*frame.graph, &mut self.state);
        let path = role::get::<dyn Track>(graph, *self.rail)
            .filter(|_| hierarchy::is_enabled(graph, *self.rail))?
            .path();
        let player = || shot.seats.iter().map(|seat| seat.body).find(|body| body.is_some());
        let subject = hierarchy::link_or(*self.target, || player().unwrap_or_default());
        let (settings, subject) =
            (&slot.or(&self.tuning).ride, extent::centre(graph, subject, Vec3::y()));
        ride.advance(
            Ticket { settings, path, shot, share: *self.rail_position, subject, turned },
            frame.now.dt,
        )
    }

    /// Whether its sequence has jumped in time, so that nothing may trail from before.
    fn was_sought(&mut self, dt: f32) -> bool {
        /// Seconds.
        const SLACK: f32 = 1e-3;
        let cue = self.state.shot.cue();
        let last = std::mem::replace(&mut self.state.cue, cue.unwrap_or(0.0));
        cue.is_some_and(|cue| !(-SLACK..=dt + SLACK).contains(&(cue - last)))
    }

    /// A zone's shot that watches one player watches each of the others in their own view.
    fn serve_other_players(&mut self, frame: &Frame, at: Pose, optics: Optics, lean: Pose) {
        let watched = self.subject(frame.graph, frame.node);
        let State { shot: Shot { seats, view, .. }, others, slot, .. } = &mut self.state;
        let sight =
            Sight { frame, tuning: slot.or(&self.tuning), others: &self.others, at, optics };
        let is_shared = self.zone.is_some() && seats.iter().any(|seat| seat.body == watched);
        others.retain(|(body, ..)| is_shared && seats.iter().any(|seat| seat.body == *body));
        let is_other = |body: NodeHandle| is_shared && watched.is_some() && body != watched;
        for seat in seats.iter_mut().filter(|seat| seat.body.is_some() && is_other(seat.body)) {
            let index =
                others.iter().position(|(body, ..)| *body == seat.body).unwrap_or_else(|| {
                    others.push((seat.body, Default::default(), Default::default()));
                    others.len() - 1
                });
            let (_, watch, gaze) = &mut others[index];
            let (rotation, fov_factor) =
                gaze.advance(sight, watch, seat.body).unwrap_or((at.rotation, 1.0));
            seat.view = view.map(|view| View {
                pose: Pose { rotation, ..at }.then(lean),
                fov_factor,
                ..view
            });
        }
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

    fn owner(&self) -> Option<u32> {
        None
    }

    fn others(&self) -> &[FramedTarget] {
        &self.others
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
        let (node, subject) = (frame.node, self.subject(frame.graph, frame.node));
        let camera = routine::begin(frame, &mut self.state.shot, *self.camera, subject, &[]);
        let Some(stands) = pose::drawn(frame.graph, node) else { return };
        let ridden = self.ride(frame, stands.rotation);
        let (at, was_sought) = (ridden.unwrap_or(stands), self.was_sought(frame.now.dt));

        let State { shot, watch, gaze, ride, frustum, slot, .. } = &mut self.state;
        let tuning = slot.or(&self.tuning);
        let (fov, size) = (
            tuning.own_fov.then(|| tuning.fov().to_radians()),
            tuning.own_size.then(|| tuning.size()),
        );
        let optics =
            routine::optics(frame, shot, camera, 0).unwrap_or(Optics::USUAL).with(fov, size);
        let has_jumped = ridden.is_some() && ride.has_jumped || was_sought;
        if has_jumped {
            *watch = Watch::default();
        }
        let sight = Sight { frame, tuning, others: &self.others, at, optics };
        let (rotation, fov_factor) =
            gaze.advance(sight, watch, *self.target).unwrap_or((at.rotation, 1.0));
        *frustum = Some(optics.frustum(fov_factor));
        let turned = Pose { rotation, ..at };
        if ridden.is_some() {
            pose::write_world(frame.graph, node, turned);
        } else if watch.is_watching() {
            pose::write_world_rotation(frame.graph, node, rotation);
        }
        let (lean, is_cut) =
            (wiring::resting(frame.graph, node, camera), has_jumped || watch.has_jumped());
        routine::show(
            frame,
            shot,
            camera,
            View { fov, size, fov_factor, is_cut, ..View::from(turned.then(lean)) },
        );
        self.serve_other_players(frame, at, optics, lean);
    }

    fn arrive(&mut self, graph: &mut Graph, node: NodeHandle, loans: &mut Loans) {
        let camera = wiring::camera(graph, node, *self.camera);
        self.state.shot.lens.migrate(graph, loans, camera);
    }

    fn rest(&mut self) {
        let state = &mut self.state;
        state.shot.rest();
        (state.watch, state.ride) = Default::default();
        state.gaze.group.clear();
        state.others.clear();
    }

    fn sketch(&self, graph: &Graph, _: NodeHandle, lines: &mut SceneDrawingContext) {
        let (State { shot, gaze, frustum, .. }, tuning) = (&self.state, self.tuned());
        if let Some(rail) = role::get::<dyn Part>(graph, *self.rail)
            .filter(|_| role::get::<dyn Track>(graph, *self.rail).is_some())
        {
            rail.sketch(graph, *self.rail, lines);
        }
        let Some((view, frustum)) = shot.view.zip(*frustum).filter(|_| !gaze.group.is_empty())
        else {
            return;
        };
        sketch::polyline(lines, [view.pose.position, gaze.group.mean()], sketch::TEAL);
        if *tuning.composes {
            let depth = (gaze.group.mean() - view.pose.position).norm();
            sketch::zones(lines, tuning.compose.zones(), view.pose, frustum, depth);
        }
        for spot in gaze.group.spots().filter(|_| *tuning.zoom.hold_size || !self.others.is_empty())
        {
            lines.draw_wire_sphere(spot.point, spot.radius, 24, sketch::CYAN);
        }
    }

    fn problems(&self, check: &mut Check) {
        let tuning = self.active_tuning();
        check.links(&[*self.target, *self.zone, *self.camera]);
        check.can_show(self, Problem::NoDirector);
        check.zone(*self.zone);
        check.zones(&tuning.compose);
        let is_rail = role::get::<dyn Track>(check.graph, *self.rail).is_some();
        check.report_if(self.rail.is_some() && !is_rail, Problem::NotARail);
        check.report_if(tuning.zoom.min_fov() > tuning.zoom.max_fov(), Problem::ReversedFov);
    }
}
