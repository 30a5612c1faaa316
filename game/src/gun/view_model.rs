//! Draws a gun that is held in view with a field of view of its own, and over everything else.

use super::GunKickback;
use crate::{engine::lens, prelude::*, render::mesh_effects::ViewModel};

/// Metres from the gun's eye. As a director's camera leaves that, the gun becomes a part of the world.
const HELD_WITHIN: (f32, f32) = (0.4, 1.2);

/// Where the gun was drawn in the last tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Appearance {
    camera: Pose,
    /// How many times further from the middle of the screen it is drawn than it really is.
    spread: f32,
    pub muzzle: Vec3,
}

impl Appearance {
    pub fn of(&self, point: Vec3) -> Vec3 {
        let seen = self.camera.inverse().apply(point);
        point + self.camera.rotation * (seen.xy() * (self.spread - 1.0)).push(0.0)
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        self.camera.position += by;
        self.muzzle += by;
    }
}

/// The camera that shows a gun's eye, and how nearly it stands there, from 0 to 1.
fn showing_camera(tick: &TickContext, eye: NodeHandle) -> Option<(NodeHandle, f32)> {
    let graph = &*tick.graph;
    let at = pose::drawn(graph, eye)?.position;
    if lens::is_shown(graph, eye) {
        return Some((eye, 1.0));
    }
    let player = tick.shared.views.player_of(graph, tick.shared.viewers.holding(graph, eye));
    let camera = tick.shared.views.of(player).camera;
    let distance = (pose::drawn(graph, camera)?.position - at).norm();
    Some((camera, 1.0 - inverse_lerp(HELD_WITHIN.0, HELD_WITHIN.1, distance)))
}

impl GunKickback {
    pub(super) fn draw_as_view_model(&mut self, tick: &mut TickContext) -> Option<()> {
        let model = self.model(tick.graph, &tick.shared.viewers, tick.node);
        let eye = self.eye(tick.graph, &tick.shared.viewers, tick.node);
        let origin = pose::drawn(tick.graph, Self::origin(tick.graph, tick.node, model))?;
        let muzzle =
            origin.apply(self.state.barrel.turn * Vec3::z() * self.model_settings().length);
        self.state.appearance = Some(Appearance { camera: Pose::default(), spread: 1.0, muzzle });
        let settings = &tuned!(self).view_model;
        if !*settings.own_fov && !*settings.on_top {
            return None;
        }
        let (camera, weight) = showing_camera(tick, eye).filter(|(_, weight)| *weight > 0.0)?;
        let lens = Lens::of(tick.graph, camera, None).filter(Lens::is_perspective)?;

        let fov = lerp(settings.fov(), settings.aiming_fov(), self.aim_weight());
        let view_model = ViewModel {
            slope: (fov.to_radians() / 2.0).tan(),
            fov_weight: if *settings.own_fov { weight } else { 0.0 },
            on_top: if *settings.on_top { weight } else { 0.0 },
        };
        hierarchy::each_mesh(tick.graph, model, &mut |mesh, _| {
            tick.shared.mesh_effects.of(mesh, camera, |effect| effect.view_model = view_model)
        });
        let of_camera = tick.shared.writer.lens(camera, lens).frustum(1.0).slope;
        let spread = lerp(1.0, of_camera / view_model.slope, view_model.fov_weight);
        self.state.appearance =
            Some(Appearance { camera: pose::drawn(tick.graph, camera)?, spread, muzzle });
        Some(())
    }
}
