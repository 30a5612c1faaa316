//! What all our scripts have in common.

use crate::camera::{context::TickStage, player_views::TakeoverKind, prelude::*};
use crate::diagnostics::problem::{Problem, WarnOnce};
use crate::diagnostics::{check::WiringCheck, explainer::Explainer, gizmo_handle::GizmoHandle};
use crate::files::kinds::{PresetKind, PresetTuning};
use crate::files::{preset::PresetResource, preset_cache::PresetCache};
use crate::settings::inspector::Editors;
use fyrox::scene::debug::SceneDrawingContext;
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};

/// The half of a script that the `script!` macro writes.
pub(crate) trait ScriptBasics {
    fn name(&self) -> &'static str;
    /// The stages in which it has work to do.
    fn stages(&self) -> &'static [TickStage];
    /// Called in every tick, as the engine may unsubscribe a node at any time.
    fn subscribe(&self, ctx: &mut ScriptContext);
    fn lifecycle(&mut self) -> &mut Lifecycle;
    fn register_editors(&self, editors: &Editors);
    fn preset(&self) -> Option<&PresetResource>;
    /// Copies the preset's values for this tick.
    fn read_preset(&mut self);
    fn check_preset(&self, check: &mut WiringCheck);
    fn to_preset(&self) -> PresetTuning;

    fn moves_its_node(&self) -> bool {
        self.stages().iter().any(|stage| stage.moves_node())
    }
}

/// What the scheduler calls on each of our scripts.
pub(crate) trait CameraScript: ScriptBasics {
    /// Does the script's work in one of its stages. A rig has [`Rig::evaluate`] instead.
    fn run(&mut self, _stage: TickStage, _tick: &mut TickContext) {}

    /// While it wants to take over a view: as what, for which player, and the camera that it moved last.
    fn view_request(&self) -> Option<(TakeoverKind, u32, NodeHandle)> {
        None
    }

    /// Reports bad wiring and settings that contradict each other.
    fn check_wiring(&self, _check: &mut WiringCheck) {}

    /// Says what it is doing to a view that it has a part in.
    fn explain(&self, _explainer: &mut Explainer) {}

    /// The paths of the settings in its own tuning that a preset doesn't replace.
    fn kept_settings(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn on_message(&mut self, _message: &dyn ScriptMessagePayload, _ctx: &mut ScriptMessageContext) {
    }

    /// Called once before any stage, for a script that is new, copied or loaded.
    fn on_attach(&mut self, _graph: &mut Graph, _node: NodeHandle, _overrides: &mut Overrides) {}

    /// Visits the handles in its private state, which must follow it into a copy.
    fn private_links(&mut self, _visit: &mut dyn FnMut(&mut NodeHandle)) {}

    /// The game has moved its whole world. It should move the world positions that it remembers.
    fn shift_origin(&mut self, _by: Vec3) {}

    /// Called in each tick that its node is disabled. It should drop any motion that is under way.
    fn on_disabled(&mut self) {}

    /// Called in each tick that it is disabled or paused. It should drop the calls made for that tick.
    fn discard_input(&mut self) {}

    /// Draws its debug lines in the running game.
    fn draw_debug_lines(&self, _lines: &mut SceneDrawingContext) {}
    /// Draws its gizmo in the editor.
    fn draw_gizmo(&self, _graph: &Graph, _node: NodeHandle, _lines: &mut SceneDrawingContext) {}
    /// The handles of that gizmo.
    fn gizmo_handles(&self, _graph: &Graph, _node: NodeHandle) -> Option<Vec<GizmoHandle>> {
        None
    }
}

/// The private state that every script has, as `state.common`. None of it is saved.
#[derive(Clone, Debug, Default)]
pub(crate) struct CommonState<T> {
    pub preset_cache: PresetCache<T>,
    pub lifecycle: Lifecycle,
}

impl<T: PresetKind> CommonState<T> {
    /// This tick's tuning: the preset's, or else the script's own. Unlike the script's `tuned()`,
    /// it leaves the rest of the state free to be changed.
    pub fn tuning<'a>(&'a self, own_tuning: &'a T) -> &'a T {
        self.preset_cache.or(own_tuning)
    }
}

/// Per-scene bookkeeping. It is reset on clone, so that a copied script registers again.
#[derive(Debug, Default)]
pub(crate) struct Lifecycle {
    pub is_attached: bool,
    pub warnings: WarnOnce,
}

impl Clone for Lifecycle {
    fn clone(&self) -> Self {
        Self::default()
    }
}

pub(crate) fn is_on(node: &Node) -> bool {
    role::has::<dyn CameraScript>(node)
}

/// Whether one of our scripts moves a node.
pub(crate) fn is_moved(node: &Node) -> bool {
    (0..node.script_count())
        .any(|script_index| at(node, script_index).is_some_and(|it| it.moves_its_node()))
}

pub(crate) fn at(node: &Node, script_index: usize) -> Option<&(dyn CameraScript + 'static)> {
    role::of_script(node.script(script_index)?)
}

/// Whether an earlier script already moves the node, so that this one must leave it alone.
pub(crate) fn is_second_writer(node: &Node, script_index: usize) -> bool {
    let writes = |script_index: usize| at(node, script_index).is_some_and(|it| it.moves_its_node());
    (0..script_index).any(writes) && writes(script_index)
}

/// Reports all that is wrong with one of a node's scripts.
pub(crate) fn check(script_index: usize, check: &mut WiringCheck) {
    let node = &check.graph[check.node];
    if let Some(script) = at(node, script_index) {
        check.report_if(is_second_writer(node, script_index), Problem::SharedNode);
        script.check_preset(check);
        if let Some(rig) = node.script(script_index).and_then(role::of_script::<dyn Rig>) {
            check.rig(rig);
        }
        script.check_wiring(check);
    }
}
