//! Connects a shot to the scene.

use super::{dolly::DollyInput, group_aim::GroupAimInput, FixedShot, ShotMessage, State};
use super::{look_at::LookAt, placement::Placed, placement::PlacementInput, staging::StagedScene};
use crate::view::settings::{fov_limit, FramedTarget};
use crate::{engine::lens::LensOverride, extras::rail::CameraRail, prelude::*};

/// In distances from the nearer face: the most room that a two-shot keeps round a head, once it has had
/// to come close.
const CRAMPED_MARGIN: f32 = 0.2;

/// What a dialogue's shot is to show, and from where.
#[derive(Clone, Copy)]
struct StagedShot {
    placed: Placed,
    /// The one who is looked at comes first.
    speakers: [NodeHandle; 2],
    /// Only in a two-shot.
    second_target: Option<FramedTarget>,
    radius_scale: f32,
    widening: f32,
}

impl FixedShot {
    /// `None` unless it is a dialogue's, and has both its speakers.
    fn stage(&mut self, input: &RigInput, tick: &TickContext, lens: Lens) -> Option<StagedShot> {
        let tuning = tuned!(self);
        let State { rig_state, placement, .. } = &mut self.state;
        let probe = rig_state.ignore_set.probe(tick.graph);
        let Some(scene) = &StagedScene::of(tuning, input, *self.partner, lens, probe) else {
            *placement = Default::default();
            return None;
        };
        let settings = &tuning.collision;
        let placed = placement.advance(
            PlacementInput { scene, settings, eye_bounds: *self.eye_bounds },
            tick.time.real_dt,
        );
        let radius = tuning.group.radius();
        let second = FramedTarget { node: scene.other.node, weight: tuning.group.weight(), radius };
        let mut shot = StagedShot {
            placed,
            speakers: [scene.subject.node, scene.other.node],
            second_target: scene.is_two_shot.then_some(second),
            radius_scale: scene.scale,
            widening: 1.0,
        };
        if placed.is_displaced {
            let [a, b] = [scene.subject, scene.other].map(|it| (it.face - placed.eye).norm());
            shot.radius_scale = scene.scale.min(a.min(b) * CRAMPED_MARGIN / radius.max(1e-6));
            shot.widening = scene.widening(placed.eye);
        }
        Some(shot)
    }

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
        let collides = *tuning.collision.enabled || tuning.is_staged();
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
        let staged = self.stage(input, tick, lens);
        let on_rail =
            if staged.is_none() { self.ride_rail(input, tick, placed.rotation) } else { None };
        let moved = on_rail.or(staged.map(|it| Pose { position: it.placed.eye, ..placed }));
        let at = moved.unwrap_or(placed);
        let other = staged.and_then(|it| it.second_target);
        let State { look_at, group_aim, dolly, frustum, .. } = &mut self.state;
        let has_jumped = dolly.was_scrubbed(input.sequence_time, tick.time.dt)
            || on_rail.is_some() && dolly.has_jumped
            || staged.is_some_and(|it| it.placed.is_cut);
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
            letterbox: input.letterbox,
            radius_scale: staged.map_or(1.0, |it| it.radius_scale),
            least_zoom: staged.map(|it| it.widening).filter(|widening| *widening > 1.0),
        };
        let main = staged.map_or(input.target, |it| it.speakers[0]);
        let (rotation, fov_factor) = group_aim.advance(aim_input, look_at, main);
        *frustum = Some(lens.frustum(fov_factor));

        let mut output = input.node_at(Pose { rotation, ..at });
        output.camera.fov_factor = fov_factor;
        output.camera.is_cut = has_jumped || look_at.has_jumped();
        output.camera.watched = group_aim.group.spheres(0.0).last().map(|main| main.point);
        output.camera.speakers = staged.map(|it| it.speakers);
        output.camera.collides = staged.is_some() && lens.is_perspective();
        output.camera.is_kept_clear = output.camera.collides;
        if moved.is_none() {
            output.node = if look_at.is_watching() {
                NodeMotion::Turn(rotation)
            } else {
                NodeMotion::Unchanged
            };
        }
        Some(output)
    }

    fn fall_asleep(&mut self) {
        self.snap();
        self.state.dolly = Default::default();
        self.state.other_views.clear();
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
        self.fall_asleep();
    }

    fn shift_origin(&mut self, by: Vec3) {
        let State { look_at, dolly, group_aim, placement, other_views, .. } = &mut self.state;
        placement.shift_origin(by);
        for other in other_views.iter_mut() {
            other.placement.shift_origin(by);
        }
        let others =
            other_views.iter_mut().map(|it| (&mut it.look_at, &mut it.dolly, &mut it.group_aim));
        for (look_at, dolly, group_aim) in others.chain([(look_at, dolly, group_aim)]) {
            look_at.shift_origin(by);
            dolly.shift_origin(by);
            group_aim.group.shift_origin(by);
        }
    }
}
