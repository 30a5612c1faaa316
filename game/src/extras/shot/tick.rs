//! Connects a shot to the scene.

use super::{dolly::DollyInput, group_aim::GroupAimInput, FixedShot, ShotMessage, State};
use super::{look_at::LookAt, settings::Staging, staging::StagedShot};
use crate::view::settings::fov_limit;
use crate::{engine::lens::LensOverride, extras::rail::CameraRail, prelude::*};

impl FixedShot {
    /// Where it is on its rail, if it has one.
    fn ride_rail(&mut self, input: &RigInput, tick: &TickContext, turned: Quat) -> Option<Pose> {
        let graph = &*tick.graph;
        let rail = hierarchy::script::<CameraRail>(graph, *self.rail);
        let spline = rail.filter(|_| hierarchy::is_enabled(graph, *self.rail))?.spline();
        let subject = hierarchy::link_or(input.target, || input.player_body);
        let subject = extent::centre(graph, subject, Vec3::y());
        let settings = &tuned!(self).ride;
        let fraction = *self.rail_position;
        self.state.dolly.advance(
            DollyInput { settings, spline, rig: input, fraction, subject, turned },
            tick.time.dt,
        )
    }
}

impl Rig for FixedShot {
    fn info(&self) -> RigInfo<'_> {
        let tuning = tuned!(self);
        let fov = tuning.own_fov.then(|| tuning.fov().to_radians());
        let collides = *tuning.collision.enabled || *tuning.dialogue.staging != Staging::Off;
        RigInfo {
            priority: *self.priority,
            target: *self.target,
            camera: *self.camera,
            zone: *self.zone,
            others: &self.others,
            companion: *self.partner,
            guide: *self.rail,
            render: RenderValues::of(&tuning.render),
            eye_bounds: *self.eye_bounds,
            lens: LensOverride {
                fov,
                size: tuning.own_size.then(|| tuning.size()),
                max_horizontal_fov: fov_limit(tuning.max_horizontal_fov()),
            },
            ..RigInfo::new(RigKind::Shot)
                .with_collision(collides.then(|| tuning.collision.values()), &self.ignored)
        }
    }

    fn evaluate(&mut self, input: &RigInput, tick: &mut TickContext) -> Option<RigOutput> {
        self.state.switch_to(input.key);
        let placed = pose::drawn(tick.graph, input.authored)?;
        let lens = input.lens.unwrap_or_else(|| Lens::USUAL.with(self.info().lens));
        let speakers = [input.target, hierarchy::link_or(*self.partner, || input.player_body)];
        let staged = StagedShot::of(tick, tuned!(self), speakers, lens);
        let on_rail =
            staged.is_none().then(|| self.ride_rail(input, tick, placed.rotation)).flatten();
        let moved = on_rail.or(staged.map(|it| Pose { position: it.eye, ..placed }));
        let at = moved.unwrap_or(placed);
        let other = staged.and_then(|it| it.other);
        let State { look_at, group_aim, dolly, frustum, .. } = &mut self.state;
        let has_jumped = dolly.was_scrubbed(input.sequence_time, tick.time.dt)
            || on_rail.is_some() && dolly.has_jumped;
        if has_jumped {
            *look_at = LookAt::default();
        }
        let aim_input = GroupAimInput {
            tick,
            tuning: tuned!(self),
            others: if other.is_some() { other.as_slice() } else { &self.others },
            at,
            is_on_rail: on_rail.is_some(),
            lens,
        };
        let main = staged.map_or(input.target, |it| it.main);
        let (rotation, fov_factor) = group_aim.advance(aim_input, look_at, main);
        *frustum = Some(lens.frustum(fov_factor));

        let mut output = input.node_at(Pose { rotation, ..at });
        output.camera.fov_factor = fov_factor;
        output.camera.is_cut = has_jumped || look_at.has_jumped();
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
        state.look_at = Default::default();
        state.dolly = Default::default();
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
}
