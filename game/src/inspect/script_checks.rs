//! Each script's checks of its wiring, and of settings that contradict each other.

use super::{check::WiringCheck, problem::Problem, tooling::links};
use crate::extras::first_person::{FirstPersonLook, FirstPersonTuning};
use crate::extras::framing::{rooms, FramingCamera};
use crate::extras::shot::FixedShot;
use crate::extras::{director::CameraDirector, fade::CameraFade, free_camera::FreeCamera};
use crate::extras::{impulse_source::ImpulseSource, rail, rail::CameraRail};
use crate::extras::{sequence::CameraSequence, smooth_frames::SmoothFrames};
use crate::extras::{split_screen::SplitScreen, volume::CameraVolume};
use crate::orbit::{lock_on::target::LockTarget, settings::OrbitTuning, OrbitCamera};
use crate::view::look::{settings::MouseMode, settings::TurnWith};
use crate::view::{viewers::Viewer, volumes::VolumeShape};
use crate::{gun::GunKickback, input::pointer::PanButton, prelude::*, shake::CameraShake};

/// A script's own checks. Those that all rigs or all presets get are in [`WiringCheck`].
pub(super) trait CheckWiring {
    fn check_wiring(&self, _check: &mut WiringCheck) {}
}

impl CheckWiring for SmoothFrames {}
impl CheckWiring for SplitScreen {}
impl CheckWiring for LockTarget {}
#[cfg(test)]
impl CheckWiring for crate::HoverCamera {}

impl CheckWiring for OrbitCamera {
    fn check_wiring(&self, check: &mut WiringCheck) {
        check.links(&[*self.up]);
        let is_empty = || extent::mesh_bounds(check.graph, *self.model).is_none();
        check.report_if(
            hierarchy::is_enabled(check.graph, *self.model) && is_empty(),
            Problem::NothingToFit,
        );
        check.report_if(
            self.first_person.is_some() && !self.can_hand_over(check),
            Problem::NoHandOver,
        );
        let OrbitTuning { rotation, zoom, speed_fov, close_up, heading, pan, input, .. } =
            tuned!(self);
        let is_taken =
            *input.mouse == MouseMode::Captured || input.capture_mode() == pan.drag.capture_mode();
        let drags = *pan.enabled && *pan.drag != PanButton::Off;
        check.report_if(drags && is_taken, Problem::PanNeedsCursor);
        check.report_if(rotation.min_pitch() > rotation.max_pitch(), Problem::ReversedPitch);
        check.report_if(zoom.min_distance() > zoom.max_distance(), Problem::ReversedZoom);
        check.report_if(speed_fov.start_speed() > speed_fov.full_speed(), Problem::ReversedSpeeds);
        let is_reversed = close_up.hide_distance() > close_up.fade_distance();
        check.report_if(is_reversed, Problem::ReversedCloseUp);
        check.report_if(heading.min_yaw() > heading.max_yaw(), Problem::ReversedYaw);
    }
}

impl OrbitCamera {
    fn can_hand_over(&self, check: &WiringCheck) -> bool {
        let graph = check.graph;
        let eyes = *self.first_person;
        let mut directors = check
            .script_nodes
            .iter()
            .filter_map(|it| hierarchy::script::<CameraDirector>(graph, *it));
        hierarchy::node(graph, eyes).is_some_and(wiring::is_first_person)
            && directors.any(|it| it.lists(graph, eyes) && it.lists(graph, check.node))
    }
}

impl CheckWiring for CameraShake {
    fn check_wiring(&self, check: &mut WiringCheck) {
        let kick = &tuned!(self).kick;
        let is_reversed = (kick.max() - kick.min()).min() < 0.0;
        check.report_if(is_reversed, Problem::ReversedKick);
    }
}

impl CheckWiring for GunKickback {
    fn check_wiring(&self, check: &mut WiringCheck) {
        let has_rig = hierarchy::node(check.graph, *self.rig).is_some_and(wiring::is_viewer);
        let has_shake = hierarchy::script::<CameraShake>(check.graph, *self.shake).is_some();
        let is_dead = (self.rig.is_some() && !has_rig) || (self.shake.is_some() && !has_shake);
        check.report_if(is_dead, Problem::DeadLink);
        check.links(&[*self.model]);
        let eye = self.eye(check.graph, check.viewers, check.node);
        let is_orbits = |viewer: Viewer| {
            viewer.kind == Some(RigKind::ThirdPerson) && eye.is_some() && viewer.camera == eye
        };
        check.report_if(check.viewers.enabled().any(is_orbits), Problem::GunOnOrbitsCamera);
    }
}

impl CheckWiring for FirstPersonLook {
    fn check_wiring(&self, check: &mut WiringCheck) {
        let FirstPersonTuning { rotation: head, heading, .. } = tuned!(self);
        check.report_if(head.min_pitch() > head.max_pitch(), Problem::ReversedPitch);
        let has_body = self.info().subject(check.graph, check.node).is_some();
        check.report_if(*head.turn_body && !has_body, Problem::BodyNotAbove);
        check.report_if(
            *head.turn_body && *heading.turn_with == TurnWith::Body,
            Problem::TurnsBothWays,
        );
        check.report_if(heading.min_yaw() > heading.max_yaw(), Problem::ReversedYaw);
    }
}

impl CheckWiring for FramingCamera {
    fn check_wiring(&self, check: &mut WiringCheck) {
        let graph = check.graph;
        let node = check.node;
        let tuning = tuned!(self);
        check.screen_zones(&tuning.compose);
        let is_empty = |room: &NodeHandle| {
            let is_disabled =
                hierarchy::node(graph, *room).is_some() && !hierarchy::is_enabled(graph, *room);
            !is_disabled
                && rooms::local_box(graph, *room, *tuning.follow.bounds_shape)
                    .and_then(|it| it.region(graph))
                    .is_none()
        };
        check.report_if(self.bounds.iter().any(is_empty), Problem::EmptyBounds);
        let lens = Lens::of(graph, links::camera_showing(graph, check.viewers, node), None);
        check.report_if(
            *tuning.pixels.snap && lens.is_some_and(|it| it.is_perspective()),
            Problem::PixelsInPerspective,
        );
    }
}

impl CheckWiring for FixedShot {
    fn check_wiring(&self, check: &mut WiringCheck) {
        let tuning = tuned!(self);
        check.screen_zones(&tuning.compose);
        let is_rail = hierarchy::script::<CameraRail>(check.graph, *self.rail).is_some();
        check.report_if(self.rail.is_some() && !is_rail, Problem::NotARail);
        check.report_if(tuning.zoom.min_fov() > tuning.zoom.max_fov(), Problem::ReversedFov);
        check.report_if(tuning.zoom.min_size() > tuning.zoom.max_size(), Problem::ReversedSizes);
        check.report_if(tuning.is_staged() && self.target.is_none(), Problem::NoSpeaker);
    }
}

impl CheckWiring for CameraDirector {
    fn check_wiring(&self, check: &mut WiringCheck) {
        let graph = check.graph;
        let is_rig = |node: &NodeHandle| wiring::rig(graph, *node).is_some();
        check.links(&[*self.camera]);
        check.report_if(!check.has_camera(), Problem::NoCamera);
        check.report_if(!self.rigs.iter().all(is_rig), Problem::NotARig);
        let mut ruled = self.blends.iter().flat_map(|rule| [rule.from, rule.to]);
        check.report_if(ruled.any(|rig| rig.is_some() && !is_rig(&rig)), Problem::DeadLink);
        let has_rig = check.script_nodes.iter().any(|rig| is_rig(rig) && self.lists(graph, *rig));
        check.report_if(self.rigs.is_empty() && !has_rig, Problem::NoRigs);
        let machine = self.find_state_machine(graph, check.script_nodes);
        for rule in self.animation_states.iter() {
            check.animation_states(machine, &rule.states);
            let can_show = is_rig(&rule.rig) && self.lists(graph, rule.rig);
            check.report_if(!can_show, Problem::StateWithoutRig);
        }
    }
}

impl CheckWiring for CameraSequence {
    fn check_wiring(&self, check: &mut WiringCheck) {
        check.report_if(self.shots.is_empty(), Problem::NoShots);
        for (shot, place) in self.shots.iter().zip(1..) {
            let has_rig = wiring::rig(check.graph, shot.rig).is_some();
            check.report_if(!has_rig, Problem::ShotWithoutRig(place));
        }
        check.links(&[*self.zone]);
        check.zone(*self.zone);
        check.can_borrow(*self.camera, *self.player);
    }
}

impl CheckWiring for FreeCamera {
    fn check_wiring(&self, check: &mut WiringCheck) {
        check.can_borrow(*self.camera, *self.player);
    }
}

impl CheckWiring for CameraFade {
    fn check_wiring(&self, check: &mut WiringCheck) {
        let mesh = hierarchy::below(check.graph, check.node, hierarchy::is_drawn_solid);
        check.report_if(mesh.is_none() && !*self.whole_scene, Problem::NoMesh);
        let tuning = tuned!(self);
        check.report_if(tuning.hide_distance() > tuning.fade_distance(), Problem::ReversedCloseUp);
    }
}

impl CheckWiring for ImpulseSource {
    fn check_wiring(&self, check: &mut WiringCheck) {
        let has_body = hierarchy::body_above(check.graph, check.node).is_some();
        check.report_if(*tuned!(self).on_collision && !has_body, Problem::NoBodyToHit);
    }
}

impl CheckWiring for CameraVolume {
    fn check_wiring(&self, check: &mut WiringCheck) {
        let graph = check.graph;
        let change = &tuned!(self).change;
        let kind = wiring::rig_info(graph, *self.rig).map(|info| info.kind);
        let takes_volumes = matches!(kind, Some(RigKind::ThirdPerson | RigKind::Follow));
        check.report_if(self.rig.is_some() && !takes_volumes, Problem::NoOrbit);
        let flags = [
            &change.set_distance,
            &change.set_shoulder,
            &change.set_height,
            &change.set_pitch,
            &change.set_fov,
            &change.set_heading,
        ];
        check.report_if(!flags.into_iter().any(|flag| **flag), Problem::NoChange);
        let is_empty = self.to_active(graph, check.node).is_some_and(|it| match it.shape {
            VolumeShape::Box => it.half_size.min() == 0.0,
            VolumeShape::Ball => it.half_size.x == 0.0,
            VolumeShape::Everywhere => false,
        });
        check.report_if(is_empty, Problem::EmptyVolume);
        check.report_if(change.min_pitch() > change.max_pitch(), Problem::ReversedPitch);
        let machine = self.find_state_machine(graph, check.script_nodes);
        check.animation_states(machine, &self.animation_states);
    }
}

impl CheckWiring for CameraRail {
    fn check_wiring(&self, check: &mut WiringCheck) {
        let graph = check.graph;
        let mut all = rail::points(graph, check.node).map(|point| point.position);
        let has_two = all.next().is_some_and(|first| all.any(|other| other != first));
        check.report_if(!has_two, Problem::TooFewPoints);
    }
}
