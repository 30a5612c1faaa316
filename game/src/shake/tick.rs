//! Puts the shake on its camera, about the eye and short of any wall.

use super::{clearance, clearance::ShakeClearance, CameraShake, GameOffset, ShakeMessage};
use super::{impulse::Impulse, impulse::Listening, sources::ShakeOffset};
use crate::engine::lens;
use crate::math::{angles::offset_rotation, head_bob::HeadBobParams};
use crate::prelude::*;
use crate::view::{player_views::Showing, state::FramedView, viewers::ShakeSeat};

/// A camera that a shake moves.
#[derive(Clone, Copy)]
struct ShakenView {
    seat: ShakeSeat,
    player: u32,
    framing: Option<FramedView>,
    /// Less than 1 while a director or a sequence blends to or from the shake's rig.
    weight: f32,
}

impl ShakenView {
    fn new(tick: &TickContext, seat: ShakeSeat, weight: f32) -> Self {
        let views = &tick.shared.views;
        let mut framing = views.aim_of(tick.graph, seat.viewer).and_then(|aim| aim.framing);
        if views.takeovers.moves(seat.camera) {
            framing = None;
        }
        let shown = views.cameras().iter().find(|view| view.camera == seat.camera);
        let player = shown.map_or_else(|| views.player_of(tick.graph, seat.viewer), |it| it.player);
        Self { seat, player, framing, weight }
    }
}

/// Both poses are from where the camera rests, in its own axes.
struct Displacement {
    offset: Pose,
    /// The part that the aim follows.
    lean: Pose,
    fov_factor: f32,
}

impl CameraShake {
    /// Shakes its own camera, and each through which a director or a sequence shows its rig.
    pub(super) fn run_in_seat(&mut self, tick: &mut TickContext, seat: ShakeSeat) {
        let own = ShakenView::new(tick, seat, 1.0);
        let shows_its_rig = |it: &Showing| it.rig == seat.viewer && it.camera != seat.camera;
        let shown_through = tick.shared.views.showings.iter().find(|it| shows_its_rig(it));
        let camera = shown_through.map_or(seat.camera, |it| it.camera);
        let is_bound =
            wiring::rig_state(tick.graph, seat.viewer).is_some_and(|it| !it.bindings.is_empty());
        self.state.listening = Listening {
            camera,
            is_moved: tick.shared.writer.has_moved(camera),
            is_taken_over: tick.shared.views.takeovers.moves(camera),
            framed_point: own.framing.map(|framing| framing.subject),
            is_deaf: is_bound && tick.shared.shake_of_player(own.player) != seat.node,
        };
        if !tick.time.is_paused {
            self.advance(tick, seat);
        }

        self.shake_camera(tick, own);
        for index in 0..tick.shared.views.showings.len() {
            let showing = tick.shared.views.showings[index];
            if shows_its_rig(&showing) {
                let Showing { viewer, camera, weight, .. } = showing;
                let seat = ShakeSeat { viewer, camera, moved: camera, ..seat };
                self.shake_camera(tick, ShakenView::new(tick, seat, weight));
            }
        }

        // Only a shake that a player looks through is felt.
        let motors = self.state.sources.motors(tuned!(self));
        if motors != Vec2::zeros() && lens::is_shown(tick.graph, camera) {
            tick.shared.rumble.push((own.player, motors));
        }
    }

    fn shake_camera(&mut self, tick: &mut TickContext, view: ShakenView) {
        let ShakeSeat { node, viewer, camera, moved } = view.seat;
        let is_at_rest = self.state.offset == ShakeOffset::default()
            && self.state.steady == GameOffset::default();
        if is_at_rest {
            // A script's overrides stay open, as opening one allocates.
            if node.is_some() && moved == node {
                let at_rest = pose::local(tick.graph, moved);
                tick.shared.overrides.set_pose(tick.graph, moved, at_rest);
                tick.shared.writer.shake(camera, 1.0);
            }
            return;
        }
        let eye = hierarchy::link_or(camera, || moved);
        let Some(rest) = tick.shared.writer.pose(tick.graph, eye) else { return };
        let lever = pose::rest_below(tick.graph, moved, eye);
        let Displacement { offset, lean, fov_factor } = self.displace(tick, view, rest, lever);
        if tick.shared.writer.is_taken_over(camera) {
            tick.shared.writer.take_over(camera, rest.then(offset));
        } else {
            let of_node = lever.then(offset).then(lever.inverse());
            let local = pose::offset_local(tick.graph, moved, of_node);
            tick.shared.overrides.set_pose(tick.graph, moved, local);
        }
        tick.shared.writer.shake(camera, fov_factor);
        // A rig's own camera isn't seen while a director shows the rig.
        if lean != Pose::default() && tick.shared.views.drives_camera(tick.graph, viewer) {
            tick.shared.views.lean_aim(tick.graph, viewer, lean);
        }
    }

    fn advance(&mut self, tick: &TickContext, seat: ShakeSeat) {
        let left = self.advance_through_impulses(tick);
        self.advance_sources(left);
        self.state.offset.steps = self.walk(tick, seat).unwrap_or_default();
        self.state.steady = std::mem::take(&mut self.state.asked);
    }

    pub(super) fn advance_sources(&mut self, dt: f32) {
        let tuning = tuned!(self);
        let state = &mut self.state;
        let is_sustained = state.sustained.unwrap_or(*tuning.sustained.autoplay);
        state.offset = state.sources.advance(tuning, is_sustained, *self.seed, dt);
    }

    /// Under a director, only a first-person view bobs.
    fn walk(&mut self, tick: &TickContext, seat: ShakeSeat) -> Option<Vec3> {
        let viewer = seat.viewer;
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
        let body = hierarchy::link_or(body, || hierarchy::parent(graph, seat.moved));
        let at = pose::drawn(graph, body)?;
        wiring::collect_ignored(tick, viewer, seat.moved, &mut self.state.ignore_set);
        let probe = self.state.ignore_set.probe(graph);
        let up = at.rotation * Vec3::y();
        let shift = self.state.walker.advance(&steps, &probe, body, at.position, up, tick.time.dt);
        let Some(directed) = tick.shared.views.directed(viewer) else { return Some(shift) };
        let is_first_person =
            hierarchy::node(graph, directed.live).is_some_and(wiring::is_first_person);
        is_first_person.then(|| shift * directed.weight)
    }

    /// Finds how far the view is moved: first by the game's lean, and then by the shake. `lever` is from
    /// the node that is moved to the camera.
    fn displace(
        &mut self,
        tick: &TickContext,
        view: ShakenView,
        rest: Pose,
        lever: Pose,
    ) -> Displacement {
        let graph = &*tick.graph;
        let ShakeSeat { viewer, camera, moved, .. } = view.seat;
        wiring::collect_ignored(tick, viewer, moved, &mut self.state.ignore_set);
        let lens =
            Lens::of(graph, camera, tick.screen).map(|own| tick.shared.writer.lens(camera, own));
        let probe = self.state.ignore_set.probe(graph);
        let clearance =
            lens.filter(Lens::is_perspective).map(|lens| ShakeClearance { probe, lens });
        let preferences = tick.preferences(view.player);
        let (punch, of_trauma) = self.state.offset.fov_factors(&preferences);

        let mut lean = self.lean(lever, view.weight, &preferences);
        let mut punched_fov = lerp(1.0, self.state.steady.fov_factor * punch, view.weight);
        if let Some(clearance) = &clearance {
            punched_fov = clearance.widen(rest, punched_fov);
            if lean != Pose::default() {
                lean = clearance.limit(rest, lean, punched_fov).0;
            }
        }

        let leaning = rest.then(lean);
        let unzoom = self.unzoom(tick, view.seat).unwrap_or(1.0);
        let (shift, turn) = self.shift_and_turn(leaning, lens, unzoom, &preferences);
        let mut shake =
            Pose { position: shift * view.weight, rotation: offset_rotation(turn * view.weight) };
        let mut fov_factor = punched_fov * lerp(1.0, of_trauma, view.weight);
        let is_shaken = shake != Pose::default() || fov_factor != punched_fov;
        if let (true, Some(clearance)) = (is_shaken, &clearance) {
            let has_room;
            (shake, has_room) = clearance.limit(leaning, shake, fov_factor.max(punched_fov));
            if !has_room {
                fov_factor = fov_factor.min(punched_fov);
            }
        }

        let mut offset = lean.then(shake);
        if let (Some(framing), Some(lens)) = (view.framing, lens) {
            let eye;
            (eye, fov_factor) =
                clearance::confine(framing, lens, rest, rest.then(offset), fov_factor);
            offset = rest.inverse().then(eye);
        }
        Displacement { offset, lean, fov_factor }
    }

    /// The game's own offset, in the camera's axes. It is given in those of the node that is moved.
    fn lean(&self, lever: Pose, weight: f32, preferences: &Preferences) -> Pose {
        let mut lean = self.state.steady.offset;
        if lean == Pose::default() {
            return lean;
        }
        if !preferences.roll {
            lean.rotation = angles::rotation(angles::of_direction(lean.forward()));
        }
        if weight < 1.0 {
            lean.position *= weight;
            lean.rotation = slerp(Quat::identity(), lean.rotation, weight);
        }
        lever.inverse().then(lean).then(lever)
    }

    /// What a shake is multiplied by in a view that is zoomed in, as by a scope, so that it moves the
    /// picture by no more pixels.
    fn unzoom(&self, tick: &TickContext, seat: ShakeSeat) -> Option<f32> {
        let own = Lens::of(tick.graph, seat.camera, tick.screen).filter(Lens::is_perspective)?;
        let is_taken_over = tick.shared.views.takeovers.moves(seat.camera);
        let (shown, of_rig) = match tick.shared.views.aim_of(tick.graph, seat.viewer) {
            Some(aim) if !is_taken_over => (aim.shown_through(own), aim.fov_factor),
            _ => (tick.shared.writer.steady_lens(seat.camera, own), 1.0),
        };
        let of_game = self.state.steady.fov_factor;
        let zoom = bounded(of_rig * of_game * own.fov / own.resting_fov, 1e-3, 1.0);
        let shown = shown.fov_or_size * of_game;
        let slope = |fov: f32| Lens { fov, ..own }.frustum(1.0).slope;
        Some(slope(shown) / slope(shown / zoom))
    }

    /// The shake's shift in metres and turn in degrees, within its limits and the player's wishes.
    fn shift_and_turn(
        &self,
        eye: Pose,
        lens: Option<Lens>,
        unzoom: f32,
        preferences: &Preferences,
    ) -> (Vec3, Vec3) {
        let offset = self.state.offset;
        let limits = &tuned!(self).limits;
        // Pushed from the front, the head goes up. Pushed to the left, it turns and rolls that way.
        let away = eye.rotation.inverse() * offset.tip;
        let tip = Vec3::new(away.z - away.y, away.x / 2.0, -away.x);
        let mut turn = offset.turn + tip;
        if unzoom < 1.0 {
            // A gun's kick is tuned for its own sights, and no zoom magnifies a roll.
            let kick = self.state.sources.kick.shown;
            turn = kick + (turn - kick).component_mul(&Vec3::new(unzoom, unzoom, 1.0));
        }
        turn = (turn * preferences.shake).cap_magnitude(limits.max_angle());
        if !preferences.roll {
            turn.z = 0.0;
        }
        let shift =
            (offset.shift + eye.rotation.inverse() * offset.push) * preferences.shake * unzoom;
        let shift = (shift + offset.steps * preferences.bob).cap_magnitude(limits.max_distance());
        match lens.and_then(|lens| lens.size) {
            Some(size) => clearance::flatten(shift, turn, size),
            None => (shift, turn),
        }
    }
}

impl CameraScript for CameraShake {
    fn run(&mut self, _: TickStage, tick: &mut TickContext) {
        let seats = &tick.shared.viewers.shakes;
        if let Some(seat) = seats.iter().find(|seat| seat.node == tick.node).copied() {
            self.run_in_seat(tick, seat);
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
            Some(ShakeMessage::Stop) => self.stop(),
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
        if let Some(point) = &mut self.state.listening.framed_point {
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
