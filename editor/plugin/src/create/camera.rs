//! Gives a new rig its camera. The scene's own is linked where it is, so this works in any prefab.

use super::context::{above, holds, is_within, scripted, CreateContext};
use crate::steps::Toggle;
use fyrox::core::{algebra::Vector3, pool::Handle};
use fyrox::scene::camera::{CameraBuilder, Projection};
use fyrox::scene::sound::listener::{Listener, ListenerBuilder};
use fyrox::scene::{base::BaseBuilder, node::Node};
use fyrox_camera_rig::{tooling, CameraShake, FirstPersonLook, FramingCamera, OrbitCamera};

/// The sine of the pitch beyond which a camera looks straight down.
const STRAIGHT_DOWN: f32 = 0.98;

fn is_listener(node: &Node) -> bool {
    node.cast::<Listener>().is_some()
}

impl CreateContext<'_> {
    /// The camera that a new rig is to drive: the game's own, and of several the one that is nearest the
    /// selected node in the tree, or else the one that hears.
    pub fn games_camera(&self) -> Option<Handle<Node>> {
        let graph = &*self.graph;
        let selected = self.selected.unwrap_or_default();
        let cameras = tooling::games_cameras(graph, self.root).into_iter();
        cameras.filter(|it| *it == selected || !self.is_minimap(*it)).min_by_key(|camera| {
            let is_near =
                is_within(graph, *camera, selected) || is_within(graph, selected, *camera);
            (!is_near, !holds(graph, *camera, is_listener))
        })
    }

    /// A minimap gets its texture from the game's code, so here it can only be told by how it looks.
    fn is_minimap(&self, camera: Handle<Node>) -> bool {
        let looks_down = (self.pose(camera) * Vector3::z()).y < -STRAIGHT_DOWN;
        let is_flat = self.graph[camera].as_camera().projection().is_orthographic();
        let name = self.graph[camera].name().to_lowercase();
        looks_down && is_flat && !holds(self.graph, camera, is_listener) || name.contains("minimap")
    }

    /// The selected node. If that is the game's camera or hangs below it, it is what carries that. So it
    /// is with nothing selected, if a body does, as in a prefab whose root is the player.
    pub fn player(&self) -> Option<Handle<Node>> {
        let graph = &*self.graph;
        let camera = self.games_camera();
        let Some(selected) = self.selected else {
            return tooling::body_above(graph, camera.unwrap_or(self.root));
        };
        let Some(camera) = camera.filter(|it| is_within(graph, selected, *it)) else {
            return Some(selected);
        };
        let top = above(graph, camera, |it| it.parent() == self.root).filter(|top| *top != camera);
        tooling::body_above(graph, camera).or(top)
    }

    /// Gives a rig a shake and a camera. `own` is the game's, as found before the rig was added.
    /// `projection` is for a scene that has none.
    pub fn add_camera(
        &mut self,
        rig: Handle<Node>,
        own: Option<Handle<Node>>,
        projection: Projection,
    ) -> Handle<Node> {
        let camera = match own {
            Some(camera) => {
                self.adopt(camera, rig);
                camera
            }
            None => {
                let shake = self.add(rig, scripted("Shake", CameraShake::default()));
                let new = CameraBuilder::new(BaseBuilder::new().with_name("Camera"));
                self.add(shake, new.with_projection(projection).build_node())
            }
        };
        if !self.has(is_listener) {
            let listener = ListenerBuilder::new(BaseBuilder::new().with_name("Listener"));
            self.add_below(rig, camera, listener.build_node());
        }
        camera
    }

    fn adopt(&mut self, camera: Handle<Node>, rig: Handle<Node>) {
        let node = &mut self.graph[rig];
        if let Some(orbit) = node.try_get_script_mut::<OrbitCamera>() {
            *orbit.camera = camera;
        } else if let Some(look) = node.try_get_script_mut::<FirstPersonLook>() {
            *look.camera = camera;
        } else if let Some(framing) = node.try_get_script_mut::<FramingCamera>() {
            *framing.camera = camera;
        }
        if tooling::shake_of(self.graph, camera).is_none() {
            self.add(rig, scripted("Shake", CameraShake::default()));
        }
        self.notes.push(format!(
            "The rig drives the camera \"{}\" where it is, with its settings and children. Your own code \
            need no longer move or turn it: see \"Replacing your own camera\" in the manual.",
            self.graph[camera].name()
        ));
    }

    /// Gives the rig's camera a new child. It waits in the rig until the step is done, where undo will
    /// find it.
    pub fn add_below(&mut self, rig: Handle<Node>, camera: Handle<Node>, node: Node) {
        if is_within(self.graph, camera, rig) {
            self.add(camera, node);
        } else {
            let child = self.add(rig, node);
            self.toggles.push(Toggle::relink(child, camera, usize::MAX));
        }
    }
}
