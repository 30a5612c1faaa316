//! Connects a shot to the scene.

use super::{dolly::DollyInput, group_aim::GroupAimInput, look_at::LookAt};
use super::{staging::StagedShot, FixedShot, ShotMessage, State};
use crate::camera::roles::SplineSource;
use crate::engine::lens::LensOverride;
use crate::{runtime::prelude::*, settings::dialogue::Staging, settings::lens::fov_limit};

impl FixedShot {
    /// Where it is on its rail, if it has one.
    fn ride_rail(&mut self, input: &RigInput, tick: &TickContext, turned: Quat) -> Option<Pose> {
        let (graph, State { dolly, common, .. }) = (&*tick.graph, &mut self.state);
        let rail = role::get::<dyn SplineSource>(
            graph,
            wiring::outside_link(graph, tick.node, *self.rail),
        );
        let spline = rail.filter(|_| hierarchy::is_enabled(graph, *self.rail))?.spline();
        let subject = hierarchy::link_or(input.target, || input.player_body);
        let subject = extent::centre(graph, subject, Vec3::y());
        let (settings, fraction) = (&common.tuning(&self.tuning).ride, *self.rail_position);
        dolly.advance(
            DollyInput { settings, spline, rig: input, fraction, subject, turned },
            tick.input.dt,
        )
    }
}

impl Rig for FixedShot {
    fn info(&self) -> RigInfo<'_> {
        let tuning = self.tuned();
        let fov = tuning.own_fov.then(|| tuning.fov().to_radians());
        let collides = *tuning.collision.enabled || *tuning.dialogue.staging != Staging::Off;
        RigInfo {
            priority: *self.priority,
            target: *self.target,
            camera: *self.camera,
            zone: *self.zone,
            others: &self.others,
            companion: *self.partner,
            render: RenderValues::of(&tuning.render),
            eye_bounds: *self.eye_bounds,
            lens: LensOverride {
                fov,
                size: tuning.own_size.then(|| tuning.size()),
                max_horizontal_fov: fov_limit(tuning.max_horizontal_fov()),
            },
            ..RigInfo::new(RigKind::Shot, &tuning.blend)
                .with_collision(collides.then(|| tuning.collision.values()), &self.ignored)
        }
    }

    fn evaluate(&mut self, input: &RigInput, tick: &mut TickContext) -> Option<RigOutput> {
        self.state.switch_to(input.key);
        let placed = pose::drawn(tick.graph, tick.node)?;
        let lens = input.lens.unwrap_or_else(|| Lens::USUAL.with(self.info().lens));
        let speakers = [input.target, hierarchy::link_or(*self.partner, || input.player_body)];
        let staged = StagedShot::of(tick, self.tuned(), speakers, lens);
        let on_rail =
            staged.is_none().then(|| self.ride_rail(input, tick, placed.rotation)).flatten();
        let moved = on_rail.or(staged.map(|it| Pose { position: it.eye, ..placed }));
        let at = moved.unwrap_or(placed);
        let other = staged.and_then(|it| it.other);
        let State { look_at, group_aim, dolly, frustum, common, .. } = &mut self.state;
        let has_jumped = dolly.was_scrubbed(input.sequence_time, tick.input.dt)
            || on_rail.is_some() && dolly.has_jumped;
        if has_jumped {
            *look_at = LookAt::default();
        }
        let aim_input = GroupAimInput {
            tick,
            tuning: common.tuning(&self.tuning),
            others: if other.is_some() { other.as_slice() } else { &self.others },
            at,
            is_on_rail: on_rail.is_some(),
            lens,
        };
        let main = staged.map_or(input.target, |it| it.main);
        let (rotation, fov_factor) = group_aim.advance(aim_input, look_at, main);
        *frustum = Some(lens.frustum(fov_factor));

        let mut output = input.node_at(Pose { rotation, ..at });
        (output.camera.fov_factor, output.camera.is_cut) =
            (fov_factor, has_jumped || look_at.has_jumped());
        output.camera.watched = group_aim.group.spheres(0.0).last().map(|main| main.point);
        if moved.is_none() {
            output.node = if look_at.is_watching() {
                NodeMotion::Turn(rotation)
            } else {
                NodeMotion::Unchanged
            };
        }
        Some(output)
    }
}

impl CameraScript for FixedShot {
    fn on_message(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        match message.downcast_ref() {
            Some(ShotMessage::SetTarget(target)) => self.set_target(*target),
            Some(ShotMessage::Snap) => self.snap(),
            None => {}
        }
    }

    fn on_disabled(&mut self) {
        let state = &mut self.state;
        (state.look_at, state.dolly) = Default::default();
        state.group_aim = Default::default();
        state.other_views.clear();
    }

    fn shift_origin(&mut self, by: Vec3) {
        let State { look_at, dolly, group_aim, other_views, .. } = &mut self.state;
        let others =
            other_views.iter_mut().map(|it| (&mut it.look_at, &mut it.dolly, &mut it.group_aim));
        for (look_at, dolly, group_aim) in others.chain([(look_at, dolly, group_aim)]) {
            look_at.shift_origin(by);
            dolly.shift_origin(by);
            group_aim.group.shift_origin(by);
        }
    }

    fn draw_gizmo(&self, graph: &Graph, _: NodeHandle, lines: &mut SceneDrawingContext) {
        let (State { rig_state, group_aim, frustum, .. }, tuning) = (&self.state, self.tuned());
        if let Some(rail) = role::get::<dyn CameraScript>(graph, *self.rail)
            .filter(|_| role::get::<dyn SplineSource>(graph, *self.rail).is_some())
        {
            rail.draw_gizmo(graph, *self.rail, lines);
        }
        let Some((view, frustum)) =
            rig_state.view.zip(*frustum).filter(|_| !group_aim.group.is_empty())
        else {
            return;
        };
        gizmo::polyline(lines, [view.pose.position, group_aim.group.mean()], gizmo::TEAL);
        if *tuning.composes {
            let depth = (group_aim.group.mean() - view.pose.position).norm();
            gizmo::zones(lines, tuning.compose.screen_zones(), view.pose, frustum, depth);
        }
        for sphere in group_aim
            .group
            .spheres(1.0)
            .filter(|_| *tuning.zoom.hold_size || !self.others.is_empty())
        {
            lines.draw_wire_sphere(sphere.point, sphere.radius, 24, gizmo::CYAN);
        }
    }

    fn check_wiring(&self, check: &mut WiringCheck) {
        let tuning = self.active_tuning();
        check.screen_zones(&tuning.compose);
        let is_rail = role::get::<dyn SplineSource>(check.graph, *self.rail).is_some();
        check.report_if(self.rail.is_some() && !is_rail, Problem::NotARail);
        check.report_if(tuning.zoom.min_fov() > tuning.zoom.max_fov(), Problem::ReversedFov);
        check.report_if(tuning.zoom.min_size() > tuning.zoom.max_size(), Problem::ReversedSizes);
        let is_staged = *tuning.dialogue.staging != Staging::Off;
        check.report_if(is_staged && self.target.is_none(), Problem::NoSpeaker);
        check.outside_links([*self.rail, *self.partner]);
    }
}
