//! Aims and zooms a shot, to keep its group of targets on the screen.

use super::look_at::{Composer, LookAt};
use super::settings::FixedShotTuning;
use crate::extras::group::{self, BoundingSphere, GroupInput, GroupMotion, TargetGroup};
use crate::math::{frustum::Frustum, teleport::DEFAULT_SNAP_DISTANCE};
use crate::{prelude::*, view::settings::FramedTarget};

/// The half-life in seconds of the glide to a target that has teleported or been replaced.
const GLIDE: f32 = 0.2;
/// The cosine of the widest angle that a target is taken to be from the others.
const WIDEST: f32 = 0.1;

#[derive(Clone, Debug, Default)]
pub(crate) struct GroupAim {
    pub group: TargetGroup,
    compose: Composer,
    /// The logarithm of the factor that it is zooming to, and how far it is behind.
    zoom: Option<(f32, f32)>,
    /// The rotation and the factor that it last returned, while it had a target.
    last: Option<(Quat, f32)>,
    /// Once the targets are gone: the turn, as a rotation vector, and the logarithm of the zoom that
    /// it has yet to let go of.
    turn_left: Spring<3>,
    zoom_left: Spring<1>,
}

/// What a shot reads from the scene in one tick.
#[derive(Clone, Copy)]
pub(super) struct GroupAimInput<'a, 'b> {
    pub tick: &'a TickContext<'b>,
    pub tuning: &'a FixedShotTuning,
    pub others: &'a [FramedTarget],
    pub at: Pose,
    /// Off a rail, the node keeps the rotation that it was last given.
    pub is_on_rail: bool,
    pub lens: Lens,
    /// The height of each bar that covers the view.
    pub letterbox: f32,
    /// A dialogue's shot scales the targets' radii, and may need a wider lens than they do.
    pub radius_scale: f32,
    pub least_zoom: Option<f32>,
}

impl GroupAim {
    /// Returns the shot's rotation and the factor of its field of view. When its targets are gone,
    /// it glides to the rotation of `at`, and to no zoom.
    pub(super) fn advance(
        &mut self,
        input: GroupAimInput,
        look_at: &mut LookAt,
        main: NodeHandle,
    ) -> (Quat, f32) {
        let aimed = self.aim(input, look_at, main);
        let last = std::mem::replace(&mut self.last, aimed);
        if let Some(aimed) = aimed {
            return aimed;
        }
        if let Some((rotation, factor)) = last {
            self.turn_left = Default::default();
            self.zoom_left = Default::default();
            self.zoom_left.left.x = factor.ln();
            if input.is_on_rail {
                self.turn_left.left =
                    angles::rotation_vector(rotation * input.at.rotation.inverse());
            }
        }
        let dt = input.tick.time.dt;
        let turn = Quat::from_scaled_axis(self.turn_left.advance(GLIDE, dt));
        (turn * input.at.rotation, self.zoom_left.advance(GLIDE, dt).x.exp())
    }

    fn aim(
        &mut self,
        aim_input: GroupAimInput,
        look_at: &mut LookAt,
        main: NodeHandle,
    ) -> Option<(Quat, f32)> {
        let GroupAimInput { tick, tuning, others, at, lens, .. } = aim_input;
        let dt = tick.time.dt;
        let composes = *tuning.composes;
        let glide_half_life = if composes || !others.is_empty() { GLIDE } else { 0.0 };
        let targets = GroupInput {
            main,
            others,
            settings: &tuning.group,
            height: tuning.aim_height(),
            snap_distance: DEFAULT_SNAP_DISTANCE,
            glide_half_life,
        };
        let motion = self.group.advance(tick.graph, targets, dt);
        if motion == GroupMotion::Empty {
            *look_at = LookAt::default();
            self.group.clear();
            return None;
        }
        let point = self.middle(at.position, aim_input.radius_scale, lens);
        let half_life = if composes { 0.0 } else { tuning.half_life() };
        let facing = look_at.advance(at.position, at.rotation, point, half_life, dt);
        if look_at.has_jumped() {
            self.compose = Default::default();
            self.zoom = None;
        }
        let factor = self.zoom(aim_input, point);
        let depth = (point - at.position).norm().max(1e-3);
        let slopes = lens.frustum(factor).half(depth) / depth;
        Some((
            if composes {
                self.compose.advance(&tuning.compose, facing, slopes, dt)
            } else {
                facing
            },
            factor,
        ))
    }

    /// The targets, projected from the camera onto the depth of one point. An orthographic camera
    /// needs no projection.
    fn flattened(
        &self,
        eye: Vec3,
        point: Vec3,
        radius_scale: f32,
        lens: Lens,
    ) -> impl Iterator<Item = BoundingSphere> + Clone + '_ {
        let depth = (point - eye).norm();
        let forward = (point - eye).try_normalize(1e-6).unwrap_or(Vec3::z());
        self.group.spheres(radius_scale).map(move |sphere| {
            if !lens.is_perspective() {
                return sphere;
            }
            let direction = sphere.point - eye;
            let scale = depth / direction.dot(&forward).max(direction.norm() * WIDEST).max(1e-6);
            BoundingSphere { point: eye + direction * scale, radius: sphere.radius * scale }
        })
    }

    fn middle(&self, eye: Vec3, radius_scale: f32, lens: Lens) -> Vec3 {
        if self.group.plurality() == 0.0 {
            return self.group.mean();
        }
        // Turning to the new centre changes the projection a little, so it is refined twice.
        (0..2).fold(self.group.mean(), |point, _| {
            let view = angles::rotation(angles::of_direction(point - eye));
            let middle = view.inverse()
                * (group::middle(self.flattened(eye, point, radius_scale, lens), view) - point);
            point + view * middle.xy().push(0.0)
        })
    }

    fn zoom(&mut self, input: GroupAimInput, point: Vec3) -> f32 {
        let GroupAimInput { tick, tuning, at, lens, .. } = input;
        let holds = *tuning.zoom.hold_size;
        let radii = if holds { 1.0 } else { self.group.plurality() };
        let rotation = angles::rotation(angles::of_direction(point - at.position));
        let height = group::half_height_to_fit(
            self.flattened(at.position, point, radii * input.radius_scale, lens),
            Pose { position: point, rotation },
            tuning.room(input.letterbox),
            Frustum { slope: 0.0, ..lens.frustum(1.0) },
        );
        let needed = match lens.size {
            Some(size) => height / size,
            None => 2.0 * height.atan2((point - at.position).norm()) / lens.fov,
        };
        let (low, high) = match lens.size {
            Some(_) => ordered(tuning.zoom.min_size(), tuning.zoom.max_size()),
            None => ordered(tuning.zoom.min_fov().to_radians(), tuning.zoom.max_fov().to_radians()),
        };
        let [low, high] = [low, high].map(|limit| limit / lens.fov_or_size());
        let least = if holds { low } else { input.least_zoom.unwrap_or(1.0) };
        let goal = needed.min(high).max(least).ln();
        let trail = |(last, lag)| {
            Damping::new(tuning.zoom.half_life(), tick.time.dt).lag_after(lag, goal - last)
        };
        let lag = self.zoom.map_or(0.0, |last| settle(trail(last)));
        self.zoom = Some((goal, lag));
        (goal - lag).exp()
    }
}
