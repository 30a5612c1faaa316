//! Shows a sequence's shots and blends, on top of the game's own view.

use super::timeline::{TimelineSpan, TIME_SLACK};
use super::{settings::SequenceShot, CameraSequence};
use crate::prelude::*;
use crate::view::blend::{curve::BlendCurve, BlendEnd, BlendInput, BlendPose, BlendProgress};
use crate::view::{context::SharedState, player_views::PlayerView, player_views::Showing};

impl CameraSequence {
    pub(super) fn show(&mut self, tick: &mut TickContext) -> Option<()> {
        let camera = self.state.view.camera;
        let time = self.time();
        let span = self.span()?;
        let is_blending = time - span.start + TIME_SLACK < span.blend;
        let weight = if is_blending { eased(span, time) } else { 1.0 };
        let index = span.index;
        let lens = Lens::of(tick.graph, camera, tick.screen)?;
        let cover = span.cover(time, weight, lens.aspect);

        let game = self.games_view(tick, lens)?;
        // A shot whose rig is gone or disabled shows the game.
        let end_of = |shot: Option<&SequenceShot>| {
            shot.and_then(|shot| BlendEnd::of_rig(tick, shot.rig, Some(lens))).unwrap_or(game)
        };
        let from = end_of(span.from);
        let to = end_of(span.to);
        self.start_blend(index, from, wiring::up_frame(tick.graph, game.rig));

        let state = &mut self.state;
        wiring::ignored_by_rigs(tick.graph, &[game.rig, from.rig, to.rig], &mut state.ignore_set);
        let input = BlendInput {
            from: Some(from),
            to,
            player_body: state.view.body,
            arc: true,
            avoid_walls: *tuned!(self).avoid_walls,
            lens: Some(lens),
            probe: state.ignore_set.probe(tick.graph),
        };
        let progress = if is_blending { BlendProgress::At(weight) } else { BlendProgress::Arrived };
        let step = state.blender.step(&input, progress);

        let SharedState { writer, views, screen_effects, .. } = &mut *tick.shared;
        writer.show(camera, step.shown.lens);
        writer.take_over(camera, step.shown.pose);
        for (end, weight) in [(to, weight), (from, 1.0 - weight)] {
            if end.rig != game.rig {
                views.showings.push(Showing { rig: end.rig, viewer: tick.node, camera, weight });
            }
        }
        views.takeovers.mark_borrowed(camera, step.is_cut);
        if !views.takeovers.is_flying(*self.player) {
            screen_effects.show_shot(*self.player, cover);
        }
        Some(())
    }

    /// What the camera would show without the sequence.
    fn games_view(&self, tick: &TickContext, lens: Lens) -> Option<BlendEnd> {
        let PlayerView { camera, rig, .. } = self.state.view;
        let view = tick.shared.views.aim_of(tick.graph, tick.shared.viewers.of_camera(camera));
        let blend_pose = BlendPose {
            pose: tick.shared.writer.pose(tick.graph, camera)?,
            lens: tick.shared.writer.steady_lens(camera, lens),
            is_framed: view.is_some_and(|view| view.framing.is_some()),
        };
        Some(BlendEnd { rig, view, blend_pose })
    }

    /// Starts the blend to a shot, if the sequence has just come to it, or has jumped in time.
    fn start_blend(&mut self, index: usize, from: BlendEnd, up_frame: Quat) {
        let state = &mut self.state;
        if state.has_jumped {
            state.blender.note_jump();
        }
        if state.has_jumped || state.blended_shot != Some(index) {
            state.blender.start_from(from, state.was_cut_short, up_frame);
            state.blended_shot = Some(index);
        }
        state.has_jumped = false;
        state.was_cut_short = false;
    }
}

fn eased(span: TimelineSpan, time: f32) -> f32 {
    let fraction = ((time - span.start) / span.blend).max(0.0);
    span.to.map_or(smoothstep(fraction), |to| {
        BlendCurve::new(span.blend, to.easing, &to.curve).ease(fraction.min(1.0 - f32::EPSILON))
    })
}
