//! What a running game does to its scene, and what it then sees.

use super::{camera, v, Node, Stage, Vec3};
use fyrox::core::algebra::Vector2;
use fyrox::graph::SceneGraph;
use fyrox::resource::texture::{TextureResource, TextureResourceExtension};
use fyrox::scene::{camera::Camera, Scene};
use fyrox_camera_rig::{
    look_of, tuning::FlightKey, FixedShot, FreeCamera, LookControls, SceneCameras,
};

impl Stage {
    pub fn remove(&mut self, node: Node) {
        self.graph_mut().remove_node(node);
    }

    pub fn enable(&mut self, node: Node, is_enabled: bool) {
        self.graph_mut()[node].set_enabled(is_enabled);
    }

    pub fn link(&mut self, node: Node, parent: Node) {
        self.graph_mut().link_nodes(node, parent);
    }

    /// The engine's `copy_node_inplace` scatters grandchildren, so this goes by a second scene.
    pub fn copy(&mut self, node: Node) -> Node {
        let (source, _) = self.engine.scenes[self.scene].clone_one_to_one();
        let (all, before, after) =
            (&mut |_, _: &_| true, &mut |_, _: &mut _| {}, &mut |_, _, _: &mut _| {});
        source.graph.copy_node(node, self.graph_mut(), false, all, before, after).0
    }

    pub fn nodes_where(&self, is_wanted: impl Fn(&fyrox::scene::node::Node) -> bool) -> Vec<Node> {
        self.graph()
            .pair_iter()
            .filter(|(_, node)| is_wanted(node))
            .map(|(handle, _)| handle)
            .collect()
    }

    pub fn find_script<T: fyrox::script::ScriptTrait>(&self, node: Node) -> Option<&T> {
        self.graph().try_get_node(node).ok()?.try_get_script()
    }

    /// The root's children.
    pub fn top_nodes(&self) -> Vec<Node> {
        self.graph()[self.graph().get_root()].children().to_vec()
    }

    pub fn move_by(&mut self, node: Node, offset: Vec3) {
        self.graph_mut()[node].local_transform_mut().offset(offset);
    }

    pub fn reload(&mut self) {
        let saved = self.save();
        self.load(&saved);
    }

    pub fn cameras(&mut self) -> &mut SceneCameras {
        SceneCameras::of(self.graph_mut())
    }

    pub fn look_of(&mut self, node: Node) -> LookControls<'_> {
        look_of(self.graph_mut(), node).expect("the node has no look")
    }

    pub fn shot(&mut self, position: Vec3) -> Node {
        self.scripted(Node::NONE, position, FixedShot::default())
    }

    pub fn free_camera_on_f8(&mut self) -> Node {
        let mut free = FreeCamera::default();
        *free.tuning.flight.key = FlightKey::F8;
        self.scripted(Node::NONE, Vec3::zeros(), free)
    }

    /// A model of the player, which the orbit hides as it is put right against a wall.
    pub fn close_up(&mut self) -> Node {
        let model = self.pivot(self.player, v(0.0, 1.0, 0.0));
        *self.orbit().hidden_when_close = vec![model];
        *self.orbit().tuning.zoom.distance = 0.1;
        model
    }

    pub fn camera_mut(&mut self, node: Node) -> &mut Camera {
        self.graph_mut()[node].as_camera_mut()
    }

    /// A camera that draws into a texture.
    pub fn scope(&mut self, parent: Node) -> Node {
        let scope = self.attach(parent, camera());
        self.camera_mut(scope).set_render_target(Some(TextureResource::new_render_target(64, 64)));
        scope
    }

    /// The cameras that the renderer would draw to the window.
    pub fn showing(&self) -> Vec<Node> {
        let shows = |camera: &Camera| {
            camera.is_enabled() && camera.is_globally_enabled() && camera.render_target().is_none()
        };
        let cameras = self.graph().pair_iter().filter(|(_, node)| node.cast().is_some_and(shows));
        cameras.map(|(handle, _)| handle).collect()
    }

    pub fn fov(&mut self) -> f32 {
        self.lens().fov.to_degrees()
    }

    /// Where a point is in the view, from −1 to 1 each way on a 16:9 screen.
    pub fn on_screen(&mut self, point: Vec3) -> Vector2<f32> {
        let local = self.view().inverse() * (point - self.eye());
        let height = (self.lens().fov / 2.0).tan() * local.z.max(1e-6);
        Vector2::new(-local.x / height * 9.0 / 16.0, local.y / height)
    }

    /// Adds an empty scene, which becomes the stage's.
    pub fn next_level(&mut self) {
        self.scene = self.engine.scenes.add(Scene::new());
        self.engine.register_scripted_scene(self.scene);
        self.gameplay = Node::NONE;
    }
}
