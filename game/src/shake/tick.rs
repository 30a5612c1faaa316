//! Puts the shake on its node, short of any wall.

use super::{clearance, clearance::ShakeClearance, CameraShake, GameOffset, ShakeMessage};
use super::{impulse::Impulse, sources::ShakeOffset};
use crate::engine::{lens, overrides};
use crate::math::{angles::offset_rotation, head_bob::HeadBobParams};
use crate::{prelude::*, view::state::FramedView};

/// The view that a shake is a part of.
struct ShakenView {
    camera: NodeHandle,
    viewer: NodeHandle,
    player: u32,
    framing: Option<FramedView>,
}

struct Displacement {
    /// From where the node rests, in its own axes.
    offset: Pose,
    fov_factor: f32,
    /// The part that the aim follows, in world space.
    lean: Option<Pose>,
}

impl CameraShake {
    fn advance(&mut self, tick: &TickContext, viewer: NodeHandle) {
        let left = self.advance_through_impulses(tick);
        self.advance_sources(left);
        self.state.offset.steps = self.walk(tick, viewer).unwrap_or_default();
        self.state.steady = std::mem::take(&mut self.state.asked);
    }

    pub(super) fn advance_sources(&mut self, dt: f32) {
        let tuning = tuned!(self);
        let state = &mut self.state;
        let is_sustained = state.sustained.unwrap_or(*tuning.sustained.autoplay);
        state.offset = state.sources.advance(tuning, is_sustained, *self.seed, dt);
    }

    /// Under a director, only a first-person view bobs.
    fn walk(&mut self, tick: &TickContext, viewer: NodeHandle) -> Option<Vec3> {
        let graph = &*tick.graph;
        let walk = &tuned!(self).walk;
        let steps = (walk.bob() > 0.0 || walk.dip() > 0.0).then(|| HeadBobParams {
            bob: walk.bob(),
            stride: walk.stride(),
            bob_speed: walk.bob_speed(),
            dip: walk.dip(),
            max_dip: walk.max_dip(),
        })?;
        let body = wiring::subject_of(graph, tick.shared.views.rig_of(viewer));
        let body = hierarchy::link_or(body, || hierarchy::parent(graph, tick.node));
        let at = pose::drawn(graph, body)?;
        wiring::collect_ignored(tick, viewer, &mut self.state.ignore_set);
        let probe = self.state.ignore_set.probe(graph);
        let up = at.rotation * Vec3::y();
        let shift = self.state.walker.advance(&steps, &probe, body, at.position, up, tick.time.dt);
        let Some(directed) = tick.shared.views.directed(viewer) else { return Some(shift) };
        let is_first_person =
            hierarchy::node(graph, directed.live).is_some_and(wiring::is_first_person);
        is_first_person.then(|| shift * directed.weight)
    }

    /// Finds how far the view is moved: first by the game's lean, and then by the shake.
    fn displace(&mut self, tick: &TickContext, view: &ShakenView, rest: Pose) -> Displacement {
        let graph = &*tick.graph;
        wiring::collect_ignored(tick, view.viewer, &mut self.state.ignore_set);
        let above = pose::drawn_matrix(graph, hierarchy::parent(graph, tick.node));
        let resting = Pose {
            position: above.transform_point(&rest.position.into()).coords,
            rotation: pose::without_scale(&above).rotation * rest.rotation,
        };
        let lens = Lens::of(graph, view.camera, tick.screen)
            .map(|own| tick.shared.writer.lens(view.camera, own));
        let lever = wiring::camera_offset(graph, tick.node, view.camera);
        let probe = self.state.ignore_set.probe(graph);
        let clearance = lens.filter(Lens::is_perspective).map(|lens| ShakeClearance {
            probe,
            lens,
            lever: lever.position,
        });
        let preferences = tick.preferences(view.player);

        let (lean, punched_fov) = self.lean_and_punch(resting, clearance.as_ref(), &preferences);
        let leaning = resting.then(lean);
        let (shift, turn) = self.shift_and_turn(leaning, lens, &preferences);
        let (_, of_trauma) = self.state.offset.fov_factors(&preferences);
        let mut fov_factor = punched_fov * of_trauma;
        let mut shake = Pose { position: shift, rotation: offset_rotation(turn) };
        if let (true, Some(clearance)) =
            (shake != Pose::default() || fov_factor != punched_fov, clearance)
        {
            let has_room;
            (shake, has_room) = clearance.shake(leaning, shift, turn, fov_factor.max(punched_fov));
            if !has_room {
                fov_factor = fov_factor.min(punched_fov);
            }
        }

        let mut offset = lean.then(shake);
        if let (Some(framing), Some(lens)) = (view.framing, lens) {
            let shaken = resting.then(offset).then(lever);
            let eye;
            (eye, fov_factor) =
                clearance::confine(framing, lens, resting.then(lever), shaken, fov_factor);
            offset = resting.inverse().then(eye).then(lever.inverse());
        }
        offset.position /= pose::unit_length(graph, tick.node);
        let lean = (lean != Pose::default()).then(|| leaning.then(resting.inverse()));
        Displacement { offset, fov_factor, lean }
    }

    /// The game's own offset, and its factor for the field of view with any punch, as far as they fit.
    fn lean_and_punch(
        &self,
        resting: Pose,
        clearance: Option<&ShakeClearance>,
        preferences: &Preferences,
    ) -> (Pose, f32) {
        let GameOffset { offset: mut lean, fov_factor } = self.state.steady;
        if !preferences.roll {
            lean.rotation = angles::rotation(angles::of_direction(lean.forward()));
        }
        let (punch, _) = self.state.offset.fov_factors(preferences);
        let mut fov_factor = fov_factor * punch;
        if let Some(clearance) = clearance {
            fov_factor = clearance.widen(resting, fov_factor);
            if lean != Pose::default() {
                lean = clearance.lean(resting, lean, fov_factor);
            }
        }
        (lean, fov_factor)
    }

    /// The shake's shift in metres and turn in degrees, within its limits and the player's wishes.
    fn shift_and_turn(
        &self,
        node: Pose,
        lens: Option<Lens>,
        preferences: &Preferences,
    ) -> (Vec3, Vec3) {
        let offset = self.state.offset;
        let limits = &tuned!(self).limits;
        // Pushed from the front, the head goes up. Pushed to the left, it turns and rolls that way.
        let away = node.rotation.inverse() * offset.tip;
        let tip = Vec3::new(away.z - away.y, away.x / 2.0, -away.x);
        let mut turn = ((offset.turn + tip) * preferences.shake).cap_magnitude(limits.max_angle());
        if !preferences.roll {
            turn.z = 0.0;
        }
        let shift = (offset.shift + node.rotation.inverse() * offset.push) * preferences.shake;
        let shift = (shift + offset.steps * preferences.bob).cap_magnitude(limits.max_distance());
        match lens.and_then(|lens| lens.size) {
            Some(size) => clearance::flatten(shift, turn, size),
            None => (shift, turn),
        }
    }
}

impl CameraScript for CameraShake {
    fn run(&mut self, _: TickStage, tick: &mut TickContext) {
        let viewer = wiring::viewer_above(tick.graph, tick.node);
        let view = ShakenView {
            camera: lens::camera_below(tick.graph, tick.node),
            viewer,
            player: tick.shared.views.player_of(tick.graph, viewer),
            framing: tick.shared.views.aim_of(tick.graph, viewer).and_then(|aim| aim.framing),
        };
        self.state.framed_point = view.framing.map(|framing| framing.subject);
        if !tick.time.is_paused {
            self.advance(tick, viewer);
        }

        let mut shown = overrides::original_pose(&tick.graph[tick.node]);
        let mut fov_factor = 1.0;
        if self.state.offset != ShakeOffset::default() || self.state.steady != GameOffset::default()
        {
            let displacement = self.displace(tick, &view, shown);
            shown = shown.then(displacement.offset);
            fov_factor = displacement.fov_factor;
            // A rig's own camera isn't seen while a director shows the rig.
            let is_seen = tick.shared.views.driven_camera_link(tick.graph, viewer).is_some();
            if let (true, Some(lean)) = (is_seen, displacement.lean) {
                tick.shared.views.lean_aim(tick.graph, viewer, lean);
            }
        }
        // The overrides stay open at rest too, as opening one allocates.
        tick.shared.overrides.set_pose(tick.graph, tick.node, shown);
        tick.shared.writer.shake(view.camera, fov_factor);

        // Only a shake that a player looks through is felt.
        let motors = self.state.sources.motors(tuned!(self));
        if motors != Vec2::zeros() && lens::is_shown(tick.graph, view.camera) {
            tick.shared.rumble.push((view.player, motors));
        }
    }

    fn on_message(&mut self, message: &dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) {
        match message.downcast_ref() {
            Some(ShakeMessage::Kick) => self.kick(),
            Some(ShakeMessage::KickBy(degrees)) => self.kick_by(*degrees),
            Some(ShakeMessage::AddTrauma(amount)) => self.add_trauma(*amount),
            Some(ShakeMessage::SetSustained(playing)) => self.set_sustained(*playing),
            Some(ShakeMessage::AddOffset(metres, turn)) => self.add_offset(*metres, *turn),
            Some(ShakeMessage::ScaleFov(factor)) => self.scale_fov(*factor),
            Some(ShakeMessage::KickFrom(direction, strength)) => {
                self.kick_from(*direction, *strength)
            }
            Some(ShakeMessage::PunchFov(fraction)) => self.punch_fov(*fraction),
            None => {}
        }
        if let Some(impulse) = message.downcast_ref::<Impulse>() {
            if let Some(at) = self.listening_position(impulse, &ctx.scene.graph, ctx.handle) {
                self.receive(*impulse, at, NodeHandle::NONE);
            }
        }
    }

    fn on_attach(&mut self, graph: &mut Graph, node: NodeHandle, overrides: &mut Overrides) {
        self.state.legacy_pose.migrate(graph, overrides, node);
        self.state.legacy_fov.migrate(graph, overrides, |graph| lens::camera_below(graph, node));
    }

    fn on_disabled(&mut self) {
        let state = &mut self.state;
        state.sources = Default::default();
        state.walker = Default::default();
        state.offset = Default::default();
        state.steady = Default::default();
        state.travelling.clear();
    }

    fn shift_origin(&mut self, by: Vec3) {
        self.state.walker.shift_origin(by);
        if let Some(point) = &mut self.state.framed_point {
            *point += by;
        }
        for sent in &mut self.state.travelling {
            sent.impulse.position += by;
        }
    }

    fn discard_input(&mut self) {
        self.state.asked = GameOffset::default();
    }
}
