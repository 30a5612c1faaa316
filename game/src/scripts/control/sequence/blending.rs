//! Shows a sequence's shots and blends, on top of the game's own view.

use super::timeline::{TimelineSpan, TIME_SLACK};
use super::CameraSequence;
use crate::camera::blend::{ActiveBlend, BlendEnd, BlendInput, BlendPose};
use crate::camera::{blend::curve::BlendCurve, takeover};
use crate::engine::overrides;
use crate::math::easing::smoothstep;
use crate::runtime::prelude::*;
use crate::settings::sequence::SequenceShot;

/// The blend to one shot.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShotBlend {
    index: usize,
    /// None once it is over, or blocked.
    pub blend: Option<ActiveBlend>,
}

/// Where a camera is, with no shake or lean.
fn steady_pose(graph: &Graph, camera: NodeHandle) -> Pose {
    let matrices =
        hierarchy::upward(graph, camera).map(|(_, node)| overrides::original_matrix(node));
    pose::without_scale(&matrices.reduce(|below, above| above * below).unwrap_or_default())
}

impl CameraSequence {
    pub(super) fn show(&mut self, tick: &mut TickContext) -> Option<()> {
        let (graph, camera, time) = (&*tick.graph, self.state.camera, self.time());
        let span = self.span()?;
        let is_blending = time - span.start + TIME_SLACK < span.blend;
        let (index, weight) = (span.index, if is_blending { eased(span, time) } else { 1.0 });
        let cover = span.cover(time, weight);
        let (lens, shaken) =
            (Lens::of(graph, camera, tick.input.screen)?, pose::drawn(graph, camera)?);
        let view = wiring::shown(graph, wiring::viewer_above(graph, camera));
        let (pose, fov) = (steady_pose(graph, camera), tick.shared.fov_factors.steady(camera));
        let is_framed = view.is_some_and(|view| view.framing.is_some());
        let render = view.map(|view| view.render).unwrap_or_default();
        let game = BlendEnd {
            rig: self.state.rig,
            view,
            blend_pose: BlendPose { pose, fov, render, is_framed },
        };
        // A shot whose rig is gone or disabled shows the game.
        let end_of = |shot: Option<&SequenceShot>| {
            shot.and_then(|shot| BlendEnd::of_rig(tick, shot.rig, Some(lens))).unwrap_or(game)
        };
        let (from, to) = (end_of(span.from), end_of(span.to));

        let state = &mut self.state;
        wiring::ignored_by_rigs(graph, &[game.rig, from.rig, to.rig], &mut state.ignore_set);
        let input = BlendInput {
            from: Some(from),
            to,
            player_body: wiring::subject_of(graph, game.rig),
            arc: true,
            avoid_walls: *state.common.tuning(&self.tuning).avoid_walls,
            lens: Some(lens),
            probe: state.ignore_set.probe(graph),
        };
        let has_jumped = std::mem::take(&mut state.has_jumped);
        let is_new = state.shot_blend.take_if(|it| has_jumped || it.index != index).is_some()
            || state.shot_blend.is_none();
        let start = state.shown.filter(|_| std::mem::take(&mut state.was_cut_short));
        let shot_blend = state.shot_blend.get_or_insert_with(|| {
            let up_frame = wiring::up_frame(graph, game.rig);
            let start = start.unwrap_or(from.blend_pose);
            ShotBlend {
                index,
                blend: Some(ActiveBlend::new(from.rig, start, from.blend_pose, up_frame, None)),
            }
        });
        let blend = shot_blend.blend.as_mut().filter(|_| is_blending);
        let between = blend.and_then(|blend| blend.step(&input, weight));
        let is_blocked = shot_blend.blend.take_if(|_| between.is_none()).is_some() && is_blending;
        let is_cut = has_jumped
            || is_blocked
            || between.is_none() && (is_new || to.view.is_some_and(|it| it.is_cut));
        let shown = *state.shown.insert(between.unwrap_or(to.blend_pose));

        // The player's shake is applied on top, and stopped short of any wall here.
        let mut eye = shown.pose.then(game.blend_pose.pose.inverse().then(shaken));
        if eye.position != shown.pose.position && lens.is_perspective() {
            let fraction = input.probe.clear_fraction(
                shown.pose.position,
                eye.position,
                input.radius(shown.fov),
            );
            eye.position = shown.pose.position.lerp(&eye.position, fraction);
        }
        tick.shared.fov_factors.scale(camera, shown.fov / game.blend_pose.fov);
        tick.shared.views.mark_borrowed(camera, is_cut);
        takeover::move_camera(tick, camera, eye);
        shown.render.write(tick, camera);
        if tick.shared.views.flight_capture_mode(*self.player).is_none() {
            tick.shared.screen_effects.show_shot(*self.player, cover);
        }
        Some(())
    }
}

fn eased(span: TimelineSpan, time: f32) -> f32 {
    let fraction = ((time - span.start) / span.blend).max(0.0);
    span.to.map_or(smoothstep(fraction), |to| {
        BlendCurve::new(span.blend, to.easing, &to.curve).ease(fraction.min(1.0 - f32::EPSILON))
    })
}
