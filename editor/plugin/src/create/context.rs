//! Where new nodes go, and what else changes in the same step.

use fyrox::core::algebra::{Isometry3, Vector3};
use fyrox::core::{log::Log, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::scene::camera::{CameraBuilder, Projection};
use fyrox::scene::sound::listener::{Listener, ListenerBuilder};
use fyrox::scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder};
use fyrox::script::ScriptTrait;
use fyrox_camera_rig::{tooling, CameraShake, SmoothFrames};
use fyroxed_base::command::{CommandContext, CommandTrait};
use fyroxed_base::scene::commands::GameSceneContext;

/// An undoable change to an existing node. Applying it a second time undoes it.
pub struct Toggle(pub Box<dyn FnMut(&mut Graph)>);

impl std::fmt::Debug for Toggle {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Swap")
    }
}

impl CommandTrait for Toggle {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Wire up".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        (self.0)(&mut context.get_mut::<GameSceneContext>().scene.graph);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

pub struct CreateContext<'a> {
    pub graph: &'a mut Graph,
    /// The top of the user's own nodes.
    pub root: Handle<Node>,
    pub selected: Option<Handle<Node>>,
    /// The pose of the editor's own camera.
    pub view: Isometry3<f32>,
    pub toggles: Vec<Toggle>,
}

pub fn scripted(name: &str, script: impl ScriptTrait) -> Node {
    PivotBuilder::new(BaseBuilder::new().with_name(name).with_script(script)).build_node()
}

impl CreateContext<'_> {
    pub fn has(&self, is_wanted: impl Fn(&Node) -> bool) -> bool {
        self.graph.traverse_iter(self.root).any(|(_, node)| is_wanted(node))
    }

    /// Adds a node at its parent's place.
    pub fn add(&mut self, parent: Handle<Node>, node: Node) -> Handle<Node> {
        let node = self.graph.add_node(node);
        self.graph.link_nodes(node, parent);
        self.graph.update_hierarchical_data_for_descendants(node);
        node
    }

    /// Adds a node at a point in the world.
    pub fn add_at(
        &mut self,
        parent: Handle<Node>,
        mut node: Node,
        point: Vector3<f32>,
    ) -> Handle<Node> {
        let to_local = self.graph[parent].global_transform().try_inverse().unwrap_or_default();
        node.set_position(to_local.transform_point(&point.into()).coords);
        self.add(parent, node)
    }

    /// Adds a node with a place and a turn in the world.
    pub fn add_posed(
        &mut self,
        parent: Handle<Node>,
        mut node: Node,
        pose: Isometry3<f32>,
    ) -> Handle<Node> {
        node.set_rotation(self.graph.global_rotation(parent).inverse() * pose.rotation);
        self.add_at(parent, node, pose.translation.vector)
    }

    /// Where the selected node is, or else a little way into the view.
    pub fn spot(&self) -> Vector3<f32> {
        let ahead = self.view.translation.vector + self.view * Vector3::z() * 5.0;
        self.selected.map_or(ahead, |node| self.graph[node].global_position())
    }

    /// Adds a shake with a camera, which takes over from the cameras that are in no rig.
    pub fn add_camera(&mut self, rig: Handle<Node>, projection: Projection) -> Handle<Node> {
        for camera in tooling::full_window_cameras(self.graph, self.root) {
            if tooling::viewer_of(self.graph, camera).is_none() {
                let name = self.graph[camera].name();
                Log::warn(format!(
                    "The camera \"{name}\" was switched off, as it would draw over the new one."
                ));
                self.toggles.push(Toggle(Box::new(move |graph| {
                    let camera = graph[camera].as_camera_mut();
                    camera.set_enabled(!camera.is_enabled());
                })));
            }
        }
        let shake = self.add(rig, scripted("Shake", CameraShake::default()));
        let camera =
            CameraBuilder::new(BaseBuilder::new().with_name("Camera")).with_projection(projection);
        let camera = self.add(shake, camera.build_node());
        if !self.has(|node| node.cast::<Listener>().is_some()) {
            self.add(
                camera,
                ListenerBuilder::new(BaseBuilder::new().with_name("Listener")).build_node(),
            );
        }
        if !self.has(|it: &Node| it.has_script::<SmoothFrames>()) {
            self.add(rig, scripted("Smooth Frames", SmoothFrames::default()));
        }
        camera
    }
}
