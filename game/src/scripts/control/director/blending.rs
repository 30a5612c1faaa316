//! The director's late stage: shows the live rig, or the blend to it.

use super::CameraDirector;
use crate::camera::blend::{BlendEnd, BlendInput, BlendPose};
use crate::camera::{blend::curve::BlendCurve, fov_factors, state::FramedView};
use crate::math::teleport::DEFAULT_SNAP_DISTANCE;
use crate::runtime::prelude::*;

impl CameraDirector {
    pub(super) fn show(&mut self, tick: &mut TickContext) {
        // Input that no rig has taken was given while a shot is live.
        self.state.relayed.take();
        let has_arrived = self.move_camera(tick).unwrap_or_else(|| {
            self.state.blend = None;
            self.hold_view(tick);
            false
        });
        let (change, is_blending) = (self.state.change.take(), self.is_blending());
        tick.shared.views.events.report_director(tick.node, change, is_blending, has_arrived);
    }

    /// With nothing to show, the camera stays where it is, and its zoom eases out.
    fn hold_view(&mut self, tick: &mut TickContext) {
        let camera = wiring::camera(tick.graph, tick.node, *self.camera);
        self.state.last.iter().for_each(|(shown, _)| shown.render.write(tick, camera));
        if let Some((shown, _)) = self.state.last.as_mut().filter(|(shown, _)| shown.fov != 1.0) {
            shown.fov = fov_factors::release(shown.fov, tick.input.dt);
            tick.shared.fov_factors.scale(camera, shown.fov);
        }
    }

    /// Returns whether a blend has just run to its end, or `None` if there is nothing to show.
    fn move_camera(&mut self, tick: &mut TickContext) -> Option<bool> {
        let has_jumped = self.has_player_jumped(tick);
        let camera = wiring::camera(tick.graph, tick.node, *self.camera);
        let lens = wiring::shaken_lens(tick, camera, self.steering_player(tick.graph));
        let to = BlendEnd::of_rig(tick, self.state.live, lens)?;
        let view = to.view?;
        let is_new = self.state.blend.is_some_and(|blend| blend.is_new());
        let between = (!has_jumped).then(|| self.blend(tick, to, lens)).flatten();
        let (state, end) = (&mut self.state, to.blend_pose);
        let ended = state.blend.take_if(|_| between.is_none());
        let is_cut = between.is_none()
            && (view.is_cut || state.has_cut || ended.is_some_and(|it| is_new || !it.is_over()));
        let is_kept_clear =
            between.map_or(view.is_kept_clear, |_| *state.common.tuning(&self.tuning).avoid_walls);
        let shown = between.unwrap_or(end);
        state.last = Some((shown, end));
        pose::write_world(tick.graph, tick.node, shown.pose);
        if shown.fov != 1.0 {
            tick.shared.fov_factors.scale(camera, shown.fov);
        }

        shown.render.write(tick, camera);

        let lean = wiring::camera_offset(tick.graph, tick.node, camera);
        let is_settled = between.is_none();
        let framing =
            view.framing.map(|it| FramedView { grid: it.grid.filter(|_| is_settled), ..it });
        state.aim = Some(CameraState {
            pose: shown.pose.then(lean),
            render: shown.render,
            is_cut,
            is_kept_clear,
            framing,
            ..view
        });
        if lean != Pose::default() {
            let in_world = view.pose.then(lean).then(view.pose.inverse());
            wiring::lean_aim(tick.graph, state.live, in_world);
        }
        Some(ended.is_some_and(|blend| blend.is_over()))
    }

    /// Whether the player teleported or respawned. Blending to the rig of another character, far
    /// away, is neither.
    fn has_player_jumped(&mut self, tick: &TickContext) -> bool {
        let (graph, state) = (&*tick.graph, &mut self.state);
        let rig = hierarchy::link_or(state.player_rig, || state.live);
        let body = wiring::subject_of(graph, rig);
        let Some(now) = pose::drawn(graph, body).map(|at| at.position) else { return false };
        let Some((last_body, last)) = state.body.replace((body, now)) else { return false };
        let far = wiring::rig_info(graph, rig).map_or(DEFAULT_SNAP_DISTANCE, |it| it.snap_distance);
        let is_source_gone =
            || state.blend.is_some_and(|it| BlendEnd::of_rig(tick, it.source, None).is_none());
        let is_same_player =
            body == last_body || hierarchy::node(graph, last_body).is_none() || is_source_gone();
        state.teleports.check(now - last, far, tick.input.dt) && is_same_player
    }

    /// Steps the blend. Returns `None` if there is none, or once it is over or blocked.
    fn blend(&mut self, tick: &TickContext, to: BlendEnd, lens: Option<Lens>) -> Option<BlendPose> {
        let state = &mut self.state;
        let tuning = state.common.tuning(&self.tuning);
        let blend = state.blend.as_mut()?;
        let weight = blend.advance(|| BlendCurve::of(tuning), tick.input.dt)?;
        wiring::ignored_by_rigs(
            tick.graph,
            &[state.steered_rig, to.rig, blend.source],
            &mut state.ignore_set,
        );
        let input = BlendInput {
            from: BlendEnd::of_rig(tick, blend.source, lens),
            to,
            player_body: state.body.map(|(body, _)| body).unwrap_or_default(),
            arc: *tuning.arc,
            avoid_walls: *tuning.avoid_walls,
            lens,
            probe: state.ignore_set.probe(tick.graph),
        };
        blend.step(&input, weight)
    }
}
