//! Changes to the engine's own inspector.

use crate::{selection, widgets};
use fyrox::core::{algebra::Vector3, reflect::prelude::*, uuid::Uuid};
use fyrox::gui::grid::{Column, GridBuilder, Row};
use fyrox::gui::inspector::editors::*;
use fyrox::gui::inspector::{InspectorError, PropertyChanged, PropertyFilter};
use fyrox::gui::{message::UiMessage, widget::WidgetBuilder, Thickness, VerticalAlignment};
use fyrox::script::Script;
use fyrox_camera_rig::tooling;
use fyroxed_base::{plugins::inspector::InspectorPlugin, Editor, Message};
use std::any::TypeId;

/// Pixels.
const CAPTION_HEIGHT: f32 = 14.0;

/// Wraps the editors for scripts and for vectors.
pub fn wrap_editors(editors: &PropertyEditorDefinitionContainer) {
    for kind in [TypeId::of::<Option<Script>>(), TypeId::of::<Vector3<f32>>()] {
        let stock = editors.definitions_mut().remove(&kind);
        if let Some(entry) = stock {
            editors.insert(WrappedEditor(entry.property_editor));
        }
    }
}

#[derive(Debug)]
struct WrappedEditor(Box<dyn PropertyEditorDefinition>);

/// The form has our scripts' fields, so the list of scripts leaves them out.
fn filter(field: &FieldRef, usual: PropertyFilter) -> PropertyFilter {
    let script = field.cast_value::<Option<Script>>().ok().and_then(Option::as_ref);
    script.and_then(tooling::describe).map_or(usual, |_| PropertyFilter::new(|_| false))
}

impl PropertyEditorDefinition for WrappedEditor {
    fn value_type_id(&self) -> TypeId {
        self.0.value_type_id()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let (field, build) = (ctx.property_info, ctx.build_context);
        let filter = filter(field, ctx.filter);
        let instance = self.0.create_instance(PropertyEditorBuildContext {
            build_context: build,
            filter,
            ..ctx
        })?;
        if field.tag == tooling::ANGLES_TAG {
            let numbers = build[instance.editor()].children()[0];
            build[numbers].set_margin(Thickness::top(CAPTION_HEIGHT));
            let mut captions = WidgetBuilder::new().with_vertical_alignment(VerticalAlignment::Top);
            for (column, axis) in ["pitch", "yaw", "roll"].into_iter().enumerate() {
                let caption = widgets::label(axis, widgets::FAINT, 0.0)
                    .with_font_size(12.0.into())
                    .build(build);
                build[caption].set_column(column).set_margin(Thickness::left(6.0));
                captions = captions.with_child(caption);
            }
            let captions = GridBuilder::new(captions)
                .add_row(Row::auto())
                .add_columns(vec![Column::stretch(); 3])
                .build(build);
            build.link(captions, instance.editor());
        }
        Ok(instance)
    }

    fn create_message(
        &self,
        mut ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        ctx.filter = filter(ctx.property_info, ctx.filter);
        self.0.create_message(ctx)
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        self.0.translate_message(ctx)
    }
}

/// The inspector keeps its widgets from one node to the next, and never updates a Script drop-down.
#[derive(Default)]
pub struct ScriptNames(Vec<Uuid>);

impl ScriptNames {
    /// Has the inspector built anew if the selected node's scripts are other ones.
    pub fn refresh(&mut self, editor: &mut Editor) {
        let scripts = selection::node(editor).into_iter().flat_map(|(_, node)| node.scripts());
        let ids: Vec<Uuid> = scripts.map(|script| script.id()).collect();
        let before = std::mem::replace(&mut self.0, ids);
        let is_stale = before != self.0 && !before.is_empty();
        if let Some(plugin) = editor.plugins.try_get::<InspectorPlugin>().filter(|_| is_stale) {
            let ui = editor.engine.user_interfaces.first_mut();
            ui[plugin.inspector].context.object_type_id = TypeId::of::<()>();
            editor.message_sender.send(Message::ForceSync);
        }
    }
}
