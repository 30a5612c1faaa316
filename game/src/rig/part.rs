//! What all our scripts have in common.

use super::check::Check;
use super::frame::{Frame, Stage};
use super::knob::Knob;
use super::problem::{Complaints, Problem};
use crate::files::preset::{PresetResource, PresetTuning};
use crate::seam::{loan::Loans, role, NodeHandle};
use crate::settings::shown::Editors;
use fyrox::engine::input::InputState;
use fyrox::scene::{debug::SceneDrawingContext, graph::Graph, node::Node};
use fyrox::script::{
    ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptMessageSender,
};

/// The `script!` macro writes this half.
pub(crate) trait Basics {
    fn name(&self) -> &'static str;
    fn presence(&mut self) -> &mut Presence;
    fn show_settings(&self, editors: &Editors);
    /// Its preset, whose file is then watched.
    fn preset(&self) -> Option<&PresetResource>;
    /// Takes over the preset's values, for this tick.
    fn read_preset(&mut self);
    fn check_preset(&self, report: &mut dyn FnMut(Problem));
    fn to_preset(&self) -> PresetTuning;
}

pub(crate) trait Part: Basics {
    /// The stages in which it has work to do.
    fn stages(&self) -> &'static [Stage];
    fn run(&mut self, stage: Stage, frame: &mut Frame);

    fn moves_its_node(&self) -> bool {
        true
    }

    fn problems(&self, _check: &mut Check) {}

    /// It is called in every tick, as the engine may unsubscribe a node at any time.
    fn subscribe(&self, _ctx: &mut ScriptContext) {}
    /// Comes in each `on_update`.
    fn hear_keys(&mut self, _input: &InputState) {}
    fn obey(&mut self, _message: &dyn ScriptMessagePayload, _ctx: &mut ScriptMessageContext) {}

    /// Comes once, before any stage, for a script that is new, copied or loaded.
    fn arrive(&mut self, _graph: &mut Graph, _node: NodeHandle, _loans: &mut Loans) {}
    /// Comes in each tick that its node is disabled. Motion under way is dropped.
    fn rest(&mut self) {}
    /// Comes in each tick that it is disabled or paused. What was asked of that tick is dropped.
    fn drop_orders(&mut self) {}

    /// Sends what the tick has to tell.
    fn announce(&mut self, _node: NodeHandle, _sender: &ScriptMessageSender) {}
    /// Draws its debug lines in the running game, if it is asked to.
    fn draw(&self, _lines: &mut SceneDrawingContext) {}
    /// Draws its gizmo in the editor.
    fn sketch(&self, _graph: &Graph, _node: NodeHandle, _lines: &mut SceneDrawingContext) {}
    /// The handles of that gizmo.
    fn knobs(&self, _graph: &Graph, _node: NodeHandle) -> Option<Vec<Knob>> {
        None
    }
}

/// What the scene knows of a script. A copy is a stranger.
#[derive(Debug, Default)]
pub(crate) struct Presence {
    pub has_arrived: bool,
    pub complaints: Complaints,
}

impl Clone for Presence {
    fn clone(&self) -> Self {
        Self::default()
    }
}

pub(crate) fn is_on(node: &Node) -> bool {
    role::has::<dyn Part>(node)
}

/// Whether one of our scripts moves a node.
pub(crate) fn is_moved(node: &Node) -> bool {
    (0..node.script_count()).any(|slot| at(node, slot).is_some_and(Part::moves_its_node))
}

pub(crate) fn at(node: &Node, slot: usize) -> Option<&(dyn Part + 'static)> {
    role::of_script(node.script(slot)?)
}

/// Whether an earlier script already moves the node, so that this one must leave it alone.
pub(crate) fn is_second_writer(node: &Node, slot: usize) -> bool {
    let writes = |slot: usize| at(node, slot).is_some_and(Part::moves_its_node);
    (0..slot).any(writes) && writes(slot)
}

/// Reports all that is wrong with the script in a slot.
pub(crate) fn check(slot: usize, check: &mut Check) {
    let node = &check.graph[check.node];
    if let Some(part) = at(node, slot) {
        check.report_if(is_second_writer(node, slot), Problem::SharedNode);
        part.check_preset(check.report);
        part.problems(check);
    }
}
