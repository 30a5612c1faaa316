//! Gives a new rig its camera. That is the scene's own, wherever it can be.

use super::context::{above, is_inside_prefab, is_within, scripted, CreateContext};
use crate::steps::Toggle;
use fyrox::core::{pool::Handle, variable::mark_inheritable_properties_modified};
use fyrox::graph::SceneGraph;
use fyrox::resource::texture::TextureResource;
use fyrox::scene::camera::{CameraBuilder, Projection};
use fyrox::scene::sound::listener::{Listener, ListenerBuilder};
use fyrox::scene::{base::BaseBuilder, node::Node, transform::Transform};
use fyrox_camera_rig::{tooling, CameraShake, SmoothFrames};
use std::any::TypeId;

fn is_listener(node: &Node) -> bool {
    node.cast::<Listener>().is_some()
}

impl CreateContext<'_> {
    /// The cameras that draw the whole window and are in no rig. The one that is nearest the
    /// selected node in the tree comes first.
    fn games_cameras(&self) -> Vec<Handle<Node>> {
        let mut cameras = tooling::full_window_cameras(self.graph, self.root);
        cameras.retain(|camera| tooling::viewer_of(self.graph, *camera).is_none());
        let selected = self.selected.unwrap_or_default();
        cameras.sort_by_key(|camera| {
            !is_within(self.graph, *camera, selected) && !is_within(self.graph, selected, *camera)
        });
        cameras
    }

    /// The camera that a new rig is built round.
    pub fn games_camera(&self) -> Option<Handle<Node>> {
        self.games_cameras().first().copied()
    }

    /// The selected node. If that is the game's camera or hangs below it, it is what carries that.
    pub fn player(&self) -> Option<Handle<Node>> {
        let (graph, selected) = (&*self.graph, self.selected?);
        let Some(camera) = self.games_camera().filter(|it| is_within(graph, selected, *it)) else {
            return Some(selected);
        };
        let top = above(graph, camera, |it| it.parent() == self.root).filter(|top| *top != camera);
        tooling::body_above(graph, camera).or(top)
    }

    /// A camera, or the shake that it already has. That is what moves into a rig.
    pub fn with_its_shake(&self, camera: Handle<Node>) -> Handle<Node> {
        let parent = &self.graph[self.graph[camera].parent()];
        let has_shake = parent.has_script::<CameraShake>() && !is_inside_prefab(parent);
        if has_shake && Some(parent.handle()) != self.player() {
            parent.handle()
        } else {
            camera
        }
    }

    /// Gives a rig a shake and a camera. `projection` is for a scene that has no camera to adopt.
    pub fn add_camera(&mut self, rig: Handle<Node>, projection: Projection) -> Handle<Node> {
        let mut cameras = self.games_cameras();
        let camera = match cameras.first().copied() {
            Some(old) if !is_inside_prefab(&self.graph[old]) => {
                self.adopt(old, rig);
                cameras.remove(0)
            }
            Some(old) => {
                self.notes.push(format!(
                    "The camera \"{}\" can't be adopted, as it is inside a prefab. The rig has a copy of its \
                    settings, without its children. To keep those, undo this, open that prefab's own \
                    file, and create the rig there.",
                    self.graph[old].name()
                ));
                self.add_copy(old, rig)
            }
            None => {
                let new = CameraBuilder::new(BaseBuilder::new()).with_projection(projection);
                self.add_new(new.build_node(), rig)
            }
        };
        cameras.into_iter().for_each(|rival| self.switch_off(rival));
        self.add_extras(rig, camera);
        camera
    }

    /// A director switches off the cameras of its rigs, so it takes over one's settings and listener.
    pub fn add_directors_camera(&mut self, director: Handle<Node>) {
        let of_rig = tooling::full_window_cameras(self.graph, self.root).first().copied();
        let Some(of_rig) = of_rig.filter(|_| self.games_camera().is_none()) else {
            self.add_camera(director, Projection::default());
            return;
        };
        let camera = self.add_copy(of_rig, director);
        let is_movable = |it: &Node| is_listener(it) && !is_inside_prefab(it);
        let is_in_rig = |it: Handle<Node>| tooling::viewer_of(self.graph, it).is_some();
        let mut nodes = self.graph.traverse_iter(self.root);
        let listener = nodes.find(|(it, node)| is_movable(node) && is_in_rig(*it)).map(|it| it.0);
        drop(nodes);
        listener.into_iter().for_each(|it| self.move_below(it, camera, Transform::identity()));
        self.add_extras(director, camera);
    }

    fn adopt(&mut self, camera: Handle<Node>, rig: Handle<Node>) {
        let mut shake = self.with_its_shake(camera);
        if shake == camera {
            shake = self.add(rig, scripted("Shake", CameraShake::default()));
        } else {
            self.move_below(shake, rig, Transform::identity());
        }
        // Its children keep their size.
        let mut transform = Transform::identity();
        let scale = self.graph.global_scale(camera).component_div(&self.graph.global_scale(rig));
        transform.set_scale(scale.map(|it| if it.is_normal() { it } else { 1.0 }));
        self.move_below(camera, shake, transform);
        self.notes.push(format!(
            "The rig has adopted the camera \"{}\", with its settings and children. Your own code must no \
            longer move or turn it: see \"Replacing your own camera\" in the manual.",
            self.graph[camera].name()
        ));
    }

    fn add_copy(&mut self, original: Handle<Node>, rig: Handle<Node>) -> Handle<Node> {
        let mut copy = self.graph[original].as_camera().clone();
        *copy = BaseBuilder::new().build_base();
        // Only modified values are saved, and the copy has no prefab to get the rest from.
        mark_inheritable_properties_modified(&mut copy, &[TypeId::of::<TextureResource>()]);
        self.add_new(Node::new(copy), rig)
    }

    fn add_new(&mut self, mut camera: Node, rig: Handle<Node>) -> Handle<Node> {
        camera.set_name("Camera");
        let shake = self.add(rig, scripted("Shake", CameraShake::default()));
        self.add(shake, camera)
    }

    fn switch_off(&mut self, camera: Handle<Node>) {
        let name = self.graph[camera].name();
        self.notes.push(format!(
            "The camera \"{name}\" was switched off, as it would draw over the rig's."
        ));
        self.toggles.push(Toggle(Box::new(move |graph| {
            let camera = graph[camera].as_camera_mut();
            camera.set_enabled(!camera.is_enabled());
        })));
    }

    /// A scene needs one listener and one `SmoothFrames`.
    fn add_extras(&mut self, rig: Handle<Node>, camera: Handle<Node>) {
        if !self.has(is_listener) {
            let listener = ListenerBuilder::new(BaseBuilder::new().with_name("Listener"));
            self.add_below(rig, camera, listener.build_node());
        }
        if !self.has(|it: &Node| it.has_script::<SmoothFrames>()) {
            self.add(rig, scripted("Smooth Frames", SmoothFrames::default()));
        }
    }

    /// Gives the rig's camera a new child. An adopted camera is not in the rig until the step is
    /// done, so the child waits in the rig, where undo will find it.
    pub fn add_below(&mut self, rig: Handle<Node>, camera: Handle<Node>, node: Node) {
        let is_in_rig = is_within(self.graph, camera, rig);
        let child = self.add(if is_in_rig { camera } else { rig }, node);
        self.toggles.extend((!is_in_rig).then(|| Toggle::relink(child, camera, usize::MAX)));
    }
}
