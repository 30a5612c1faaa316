//! Every migration of stored data. Each only reads: a new file holds none of these forms.

use crate::engine::node_property::{flag, NodeProperty};
use crate::{extras::free_camera::FlightKey, prelude::*, scripts::PresetTuning};

/// A field that is loaded if the file has it, and never saved.
#[derive(Clone, Debug, Default)]
pub(crate) struct LoadOnly<T>(T);

impl<T: Visit> Visit for LoadOnly<T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        if visitor.is_reading() {
            self.0.visit(name, visitor)?;
        }
        Ok(())
    }
}

// The first saved games hold what a script had overridden in its own state, and not in the node's
// properties.

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct SavedPose {
    is_offset: bool,
    position: Vec3,
    rotation: Quat,
    written_position: Vec3,
    written_rotation: Quat,
}

impl LoadOnly<SavedPose> {
    pub fn migrate(&mut self, graph: &mut Graph, overrides: &mut Overrides, node: NodeHandle) {
        let saved = std::mem::take(&mut self.0);
        if saved.is_offset {
            let positions = [saved.position, saved.written_position].map(|it| it.push(0.0).into());
            let rotations = [saved.rotation, saved.written_rotation].map(|it| it.coords.into());
            overrides.adopt_unrecorded(graph, node, NodeProperty::Position, positions);
            overrides.adopt_unrecorded(graph, node, NodeProperty::Rotation, rotations);
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct SavedFov {
    authored: f32,
    written: f32,
}

impl LoadOnly<SavedFov> {
    pub fn migrate(
        &mut self,
        graph: &mut Graph,
        overrides: &mut Overrides,
        find_camera: impl FnOnce(&Graph) -> NodeHandle,
    ) {
        let SavedFov { authored, written } = std::mem::take(&mut self.0);
        if authored != written {
            let values = [authored, written].map(|fov| [fov, 0.0, 0.0, 0.0]);
            overrides.adopt_unrecorded(graph, find_camera(graph), NodeProperty::Fov, values);
        }
    }
}

/// The nodes that an orbit had hidden.
pub(crate) type SavedHidden = Vec<NodeHandle>;

impl LoadOnly<SavedHidden> {
    /// Returns whether there were any.
    pub fn migrate(&mut self, graph: &mut Graph, overrides: &mut Overrides) -> bool {
        let hidden = std::mem::take(&mut self.0);
        for node in &hidden {
            let values = [flag(true), flag(false)];
            overrides.adopt_unrecorded(graph, *node, NodeProperty::Visibility, values);
        }
        !hidden.is_empty()
    }
}

/// Replaces each value that was once the default by today's. A scene stores every setting, so this
/// is how a script that nobody has edited is told from one that somebody has.
pub(crate) fn forget_former_defaults(tuning: &mut PresetTuning) {
    fn forget<T: Clone + PartialEq>(
        setting: &mut InheritableVariable<T>,
        former: T,
        today: &InheritableVariable<T>,
    ) {
        if **setting == former {
            *setting = today.clone();
        }
    }
    macro_rules! former_defaults {
        ($($kind:ident($type:ident) { $($($path:ident).+ = $former:expr;)* })*) => {
            match tuning {
                $(PresetTuning::$kind(tuning) => {
                    let today = crate::tuning::$type::default();
                    $(forget(&mut tuning.$($path).+, $former, &today.$($path).+);)*
                })*
                _ => {}
            }
        };
    }
    former_defaults! {
        Orbit(OrbitTuning) {
            collision.look_ahead = 0.42;
            collision.max_speed = 12.0;
            collision.dwell = 1.3;
            collision.slowing = 1.8;
            aim.max_correction = 0.0;
            lock_on.prefer_near = 0.0;
            lock_on.keep_distance = 0.0;
            lens.max_horizontal_fov = 180.0;
        }
        FirstPerson(FirstPersonTuning) { lens.max_horizontal_fov = 180.0; }
        FixedShot(FixedShotTuning) { max_horizontal_fov = 180.0; }
        Framing(FramingTuning) {
            lens.max_horizontal_fov = 180.0;
            collision.enabled = false;
            pan.ride_ground = false;
        }
        Sequence(SequenceTuning) { any_key_advances = false; }
        FreeCamera(FreeCameraTuning) { flight.key = FlightKey::F8; }
    }
}
