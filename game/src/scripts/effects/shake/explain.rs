//! Says where a shake comes from.

use super::{CameraShake, State};
use crate::runtime::prelude::*;

/// Degrees, and millimetres, below which nobody sees a shake.
const UNSEEN: f32 = 0.01;

impl CameraShake {
    pub(super) fn explain_sources(&self, explainer: &mut Explainer) {
        let State { sources, noise, steady, last_gun, last_impulse, .. } = &self.state;
        let kicker =
            explainer.named(*last_gun).map_or("a call".to_owned(), |it| format!("the gun {it}"));
        let trauma_source = last_impulse.map_or("a call".to_owned(), |origin| {
            let [x, y, z]: [f32; 3] = origin.impulse.position.into();
            let place = format!("an impulse at ({x:.1}, {y:.1}, {z:.1})");
            explainer.named(origin.source).map_or(place, |it| format!("the impulse of {it}"))
        });
        let (kick, hit) = (sources.kick.shown.norm(), noise.tip.norm());
        let (trauma, sustained) = (sources.trauma, sources.sustain.weight());
        let (bob, lean) = (noise.steps.norm() * 1e3, steady.offset.position.norm() * 1e3);
        let turn = steady.offset.rotation.angle().to_degrees();
        let all = [
            (kick, format!("a kick of {kick:.1}° from {kicker}")),
            (hit, format!("a hit of {hit:.1}° from kick_from")),
            (trauma, format!("trauma of {trauma:.2} from {trauma_source}")),
            (sustained, format!("the sustained shake of {}", explainer.own_name())),
            (bob, format!("bob of {bob:.0} mm from walking")),
            (lean + turn, format!("{lean:.0} mm and {turn:.1}° from add_offset")),
        ];
        let seen = all.into_iter().filter(|(size, _)| *size >= UNSEEN);
        explainer.explanation.shakes.extend(seen.map(|(_, words)| words));

        let (punch, of_trauma) = noise.fov_factors(&explainer.preferences);
        explainer.fov_factor("scale_fov", steady.fov_factor);
        explainer.fov_factor("a punch", punch);
        explainer.fov_factor("trauma", of_trauma);
    }
}
