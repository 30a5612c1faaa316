//! Framing cameras, orthographic views and 2D bodies.

use super::{at, v, Node, Quat, Stage, Vec3};
use fyrox::core::algebra::Vector2;
use fyrox::resource::texture::{TextureResource, TextureResourceExtension};
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::camera::{OrthographicProjection, Projection};
use fyrox::scene::dim2::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::{dim2::rigidbody::RigidBodyBuilder, rigidbody::RigidBodyType};
use fyrox_camera_rig::FramingCamera;

pub type Vec2 = Vector2<f32>;

/// From a person's feet to the middle of their collider.
pub const MIDDLE: Vec3 = v(0.0, 0.9, 0.0);

impl Stage {
    /// A person under a framing camera, on a screen of 1280 by 720.
    pub fn framed(yaw: f32, pitch: f32) -> Self {
        let mut stage = Self::empty();
        stage.player = stage.person(RigidBodyType::KinematicPositionBased, Vec3::zeros());
        stage.add_framing();
        let rig = stage.rig;
        let turn = Quat::from_euler_angles(pitch.to_radians(), yaw.to_radians(), 0.0);
        stage.graph_mut()[rig].set_rotation(turn);
        stage
    }

    /// A 2D box of one metre, in a view that is 10 m high, at 72 pixels to the metre.
    pub fn two_d() -> Self {
        let mut stage = Self::empty();
        let kind = RigidBodyType::KinematicPositionBased;
        stage.player = stage.body_2d(kind, Vec3::zeros(), [1.0, 1.0], false);
        stage.add_framing();
        stage.orthographic(5.0);
        stage
    }

    fn add_framing(&mut self) {
        self.rig = self.scripted(Node::NONE, Vec3::zeros(), FramingCamera::following(self.player));
        self.add_camera(self.rig);
        self.screen(1280, 720);
    }

    pub fn body_2d(
        &mut self,
        kind: RigidBodyType,
        centre: Vec3,
        size: [f32; 2],
        is_sensor: bool,
    ) -> Node {
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::cuboid(size[0] / 2.0, size[1] / 2.0))
            .with_sensor(is_sensor)
            .build(self.graph_mut());
        let body = RigidBodyBuilder::new(at(centre).with_child(collider)).with_body_type(kind);
        body.with_rotation_locked(true).with_can_sleep(false).build(self.graph_mut()).to_base()
    }

    /// A scaled pivot.
    pub fn room(&mut self, centre: Vec3, size: Vec3) -> Node {
        let room = self.pivot(Node::NONE, centre);
        self.graph_mut()[room].set_scale(size);
        room
    }

    pub fn screen(&mut self, width: u32, height: u32) {
        let target = TextureResource::new_render_target(width, height);
        self.engine.scenes[self.scene].rendering_options.render_target = Some(target);
    }

    pub fn orthographic(&mut self, vertical_size: f32) {
        let lens = OrthographicProjection { vertical_size, z_near: 0.0, z_far: 200.0 };
        self.camera_mut(self.camera).set_projection(Projection::Orthographic(lens));
    }

    pub fn framing(&mut self) -> &mut FramingCamera {
        self.script(self.rig)
    }

    /// Half the height of an orthographic view, by the camera's own matrix.
    pub fn size(&self) -> f32 {
        self.graph()[self.camera].as_camera().projection_matrix()[(1, 1)].recip()
    }

    /// Where the camera's own matrices draw a point, from −1 to 1, right and up.
    pub fn place(&self, point: Vec3) -> Vec2 {
        let drawn =
            self.graph()[self.camera].as_camera().view_projection_matrix() * point.push(1.0);
        drawn.xy() / drawn.w.max(1e-6)
    }

    /// What those show at the view's corners, in the plane where one coordinate is zero.
    pub fn corners(&self, axis: usize) -> [Vec3; 4] {
        let camera = self.graph()[self.camera].as_camera();
        let back = camera.view_projection_matrix().cast::<f64>().try_inverse().unwrap();
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
            let [near, far] = [-1.0, 0.9].map(|z| back.transform_point(&[x, y, z].into()).coords);
            near.lerp(&far, near[axis] / (near[axis] - far[axis])).cast()
        })
    }
}
