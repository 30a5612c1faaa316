//! A framing camera's tick while it is panned, and so has no targets.

use super::super::follow::{self, FramingSetup};
use super::super::{bounds::UnconfinedView, pan::FramingPan, zoom::FramingZoom};
use super::{FramingInput, FramingSolver};
use crate::math::frustum::Frustum;
use crate::runtime::prelude::*;

impl FramingSolver {
    /// `focus` is where the pan has got to.
    pub fn place_panned(
        &mut self,
        zoom: &mut FramingZoom,
        (pan, focus): (&mut FramingPan, Vec3),
        input: &FramingInput,
    ) -> CameraState {
        let FramingInput { tick, tuning, view, .. } = *input;
        let (graph, dt) = (&*tick.graph, tick.input.real_dt);
        let is_cut = self.middle.replace(focus).is_none() || self.setup.is_none();
        if is_cut {
            self.bounds.snap();
        }
        self.group.clear();
        (self.half_height, self.is_panned) = (0.0, true);
        let ground = input.ignore_set.ground_probe(graph, tuning.pan.ground_groups.0);
        let axes = follow::axes_of(view);
        if let Some(seen) = self.shown() {
            pan.take_hold(&input.pan, &seen, &ground);
            pan.turn_by(axes * seen.setup.axes.inverse());
        }

        let effects = self.volumes.advance(
            tick,
            focus,
            NodeHandle::NONE,
            angles::of_rotation(view).y,
            is_cut,
        );
        self.bounds.rooms.measure(
            tick,
            input.bounds,
            *tuning.follow.bounds_shape,
            axes * Vec3::z(),
        );
        let enclosure = self.bounds.rooms.choose(graph, [focus].into_iter());
        let (setup, lens, _) = self.set_up(zoom, input, &effects, enclosure, focus, is_cut);
        let focus = pan.travel(focus, &tuning.pan, &input.pan, (&setup, &ground), (dt, is_cut));
        let focus = pan.hold(focus, &input.pan, &setup, dt);

        // The edges of a tilted view could never reach the corners of its bounds, so only its middle is confined.
        let confiner = enclosure.map(|it| it.confiner(focus, setup.reach()));
        let gives_way = *tuning.follow.bounds_give_way
            && confiner.is_some_and(|it| super::is_tilted(&it, setup.view));
        let point = Frustum { size: 0.0, slope: 0.0, ..setup.frustum };
        let confined = if gives_way { FramingSetup { frustum: point, ..setup } } else { setup };
        let unconfined = UnconfinedView {
            setup: &confined,
            eye: confined.onto(focus),
            subject: focus,
            leader: (NodeHandle::NONE, focus),
            height: None,
        };
        let shift = self.bounds.advance(confiner, unconfined, tuning.follow.glide_half_life(), dt);
        pan.finish(focus, shift - self.bounds.glide.left, zoom.is_easing());

        let focus = focus + shift;
        CameraState { is_cut, ..self.finish(input, (setup, lens), setup.onto(focus), focus, focus) }
    }
}
