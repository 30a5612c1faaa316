//! One field of the form: the engine's own editor for it, and a note under that.

use crate::widgets;
use fyrox::core::{log::Log, math::curve::Curve, pool::Handle, reflect::prelude::*};
use fyrox::gui::grid::{Column, GridBuilder, Row as GridRow};
use fyrox::gui::inspector::editors::*;
use fyrox::gui::inspector::{
    make_property_margin, InspectorEnvironment, PropertyChanged, PropertyFilter,
};
use fyrox::gui::message::{DeliveryMode, UiMessage};
use fyrox::gui::text::{Text, TextBuilder, TextMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{brush::Brush, HorizontalAlignment};
use fyrox::gui::{formatted_text::WrapMode, utils::make_simple_tooltip};
use fyrox::gui::{BuildContext, Thickness, UiNode, UserInterface, VerticalAlignment};
use fyrox_camera_rig::tooling;
use fyroxed_base::{plugins::inspector::EditorEnvironment, Editor};
use std::{any::TypeId, sync::Arc};

const NAME_WIDTH: f32 = 176.0;
const UNUSED_OPACITY: f32 = 0.45;

/// What the engine's editors need.
pub struct EditorResources {
    editors: Arc<PropertyEditorDefinitionContainer>,
    environment: Option<Arc<dyn InspectorEnvironment>>,
    /// Whether the node is a prefab's, whose fields can be reverted.
    pub inherits: bool,
}

impl EditorResources {
    pub fn new(editor: &Editor, inherits: bool) -> Self {
        let environment = EditorEnvironment {
            resource_manager: editor.engine.resource_manager.clone(),
            serialization_context: editor.engine.serialization_context.clone(),
            dyn_type_constructors: editor.engine.dyn_type_constructors.clone(),
            available_animations: Vec::new(),
            sender: editor.message_sender.clone(),
            icon_request_sender: editor.asset_browser.preview_sender.clone(),
            style: None,
        };
        Self {
            editors: editor.property_editors.clone(),
            environment: Some(Arc::new(environment)),
            inherits,
        }
    }
}

#[derive(Default)]
pub struct RowStatus {
    pub note: Option<String>,
    /// Whether it differs from its default.
    pub is_changed: bool,
    pub is_unused: bool,
    pub is_locked: bool,
}

pub struct FormRow {
    /// Its path in the node.
    path: String,
    pub label: String,
    kind: TypeId,
    filter: PropertyFilter,
    editor: Handle<UiNode>,
    pub frame: Handle<UiNode>,
    pub note: Handle<Text>,
}

fn without_curves() -> PropertyFilter {
    PropertyFilter::new(|value: &dyn Reflect| !value.is::<Curve>())
}

/// A number's unit, which stands just before it.
fn unit(field: &FieldRef, ctx: &mut BuildContext) -> Handle<UiNode> {
    // The axes of a vector of angles have captions of their own. A degree sign alone is too small to see.
    let words = if field.tag == tooling::ANGLES_TAG {
        "deg".to_owned()
    } else {
        field.tag.replace('°', "deg")
    };
    let unit = widgets::coloured(widgets::FAINT)
        .with_margin(Thickness::right(4.0))
        .with_hit_test_visibility(false);
    let unit = TextBuilder::new(unit)
        .with_text(words)
        .with_font_size(12.0.into())
        .with_horizontal_text_alignment(HorizontalAlignment::Right)
        .with_vertical_text_alignment(VerticalAlignment::Center);
    unit.build(ctx).to_base()
}

impl FormRow {
    /// Without `is_labelled`, its frame is only the editor.
    pub fn build(
        (path, label, has_curves): (String, &str, bool),
        is_labelled: bool,
        field: &FieldRef,
        resources: &EditorResources,
        ctx: &mut BuildContext,
    ) -> Option<Self> {
        let kind = field.value.field_value_as_any_ref().type_id();
        let filter = if has_curves { PropertyFilter::default() } else { without_curves() };
        let instance = resources.editors.definitions().get(&kind)?.property_editor.create_instance(
            PropertyEditorBuildContext {
                build_context: ctx,
                property_info: field,
                environment: resources.environment.clone(),
                definition_container: resources.editors.clone(),
                layer_index: 0,
                generate_property_string_values: false,
                filter: filter.clone(),
                name_column_width: NAME_WIDTH,
                base_path: path.clone(),
                has_parent_object: resources.inherits,
            },
        );
        let instance = instance
            .inspect_err(|cause| Log::err(format!("{path} can't be shown: {cause}")))
            .ok()?;
        let frame = match instance {
            PropertyEditorInstance::Custom { container, .. } => container,
            PropertyEditorInstance::Simple { editor } if !is_labelled => {
                widgets::with_tip(editor, field.doc, ctx)
            }
            PropertyEditorInstance::Simple { editor } => {
                let tip = make_simple_tooltip(ctx, field.doc.trim());
                let name =
                    WidgetBuilder::new().with_margin(make_property_margin(0)).with_tooltip(tip);
                let name = TextBuilder::new(name)
                    .with_text(label)
                    .with_vertical_text_alignment(VerticalAlignment::Center)
                    .build(ctx);
                ctx[editor].set_column(1);
                let cells = [name.to_base(), unit(field, ctx), editor];
                GridBuilder::new(WidgetBuilder::new().with_children(cells))
                    .add_row(GridRow::auto())
                    .add_columns(vec![Column::strict(NAME_WIDTH), Column::stretch()])
                    .build(ctx)
                    .to_base()
            }
        };
        ctx[frame].set_name(&path);
        let note = widgets::coloured(widgets::FAINT).with_visibility(false);
        let note = note.with_margin(Thickness { left: 24.0, top: 0.0, right: 4.0, bottom: 2.0 });
        let note =
            TextBuilder::new(note).with_font_size(12.0.into()).with_wrap(WrapMode::Word).build(ctx);
        Some(Self {
            path,
            label: label.to_owned(),
            kind,
            filter,
            editor: instance.editor(),
            frame,
            note,
        })
    }

    pub fn sync(&self, field: &FieldRef, resources: &EditorResources, ui: &mut UserInterface) {
        let editors = resources.editors.definitions();
        let Some(entry) = editors.get(&self.kind) else { return };
        let message = entry.property_editor.create_message(PropertyEditorMessageContext {
            instance: self.editor,
            ui,
            property_info: field,
            definition_container: resources.editors.clone(),
            layer_index: 0,
            environment: resources.environment.clone(),
            generate_property_string_values: false,
            filter: self.filter.clone(),
            name_column_width: NAME_WIDTH,
            base_path: self.path.clone(),
            has_parent_object: resources.inherits,
        });
        match message {
            Ok(Some(message)) => {
                ui.send_message(message.with_delivery_mode(DeliveryMode::SyncOnly))
            }
            Ok(None) => {}
            Err(cause) => Log::err(format!("{} can't be shown: {cause}", self.path)),
        }
    }

    pub fn mark(&self, status: RowStatus, ui: &UserInterface) {
        ui.send(self.frame, WidgetMessage::Enabled(!status.is_locked));
        ui.send(self.frame, WidgetMessage::Opacity(status.is_unused.then_some(UNUSED_OPACITY)));
        let color = if status.is_changed { widgets::CHANGED } else { widgets::FAINT };
        ui.send(self.note, WidgetMessage::Foreground(Brush::Solid(color).into()));
        ui.send(self.note, WidgetMessage::Visibility(status.note.is_some()));
        ui.send(self.note, TextMessage::Text(status.note.unwrap_or_default()));
    }

    pub fn handle_message(
        &self,
        message: &UiMessage,
        resources: &EditorResources,
    ) -> Option<PropertyChanged> {
        if message.destination() != self.editor || message.delivery_mode == DeliveryMode::SyncOnly {
            return None;
        }
        resources.editors.definitions().get(&self.kind)?.property_editor.translate_message(
            PropertyEditorTranslationContext {
                environment: resources.environment.clone(),
                name: &self.path,
                message,
                definition_container: resources.editors.clone(),
            },
        )
    }
}
