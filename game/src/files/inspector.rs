//! Lets the editor's inspector show our settings.
//!
//! Editors are added with `insert`, as the container's own helpers panic on a second registration.

use crate::prelude::*;
use fyrox::gui::inspector::editors::inspectable::InspectablePropertyEditorDefinition;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::gui::inspector::{editors::*, InspectorError, PropertyChanged};
use fyrox::gui::message::UiMessage;
use fyrox::scene::collider::BitMask;
use std::any::TypeId;

pub(crate) use collection::VecCollectionPropertyEditorDefinition as ListEditor;
pub(crate) use enumeration::EnumPropertyEditorDefinition as EnumEditor;
pub(crate) use inherit::InheritablePropertyEditorDefinition as InheritableEditor;

pub(crate) type Editors = PropertyEditorDefinitionContainer;

/// Pixels. The inspector takes each level's indent out of the names, which would cut ours short.
const WIDER_NAMES: f32 = 22.0;

pub(crate) trait Inspectable {
    /// Adds the editors that the engine lacks for this type.
    fn register_editors(_: &Editors) {}
}

impl Inspectable for f32 {}
impl Inspectable for bool {}
impl Inspectable for Vec3 {}
impl Inspectable for BitMask {}

pub(crate) fn group<T: Reflect>(editors: &Editors) {
    editors.insert(GroupEditor(InspectablePropertyEditorDefinition::<T>::new()));
}

/// For a field that holds a list of structs.
pub(crate) fn list<T: collection::CollectionItem + PartialEq>(editors: &Editors) {
    group::<T>(editors);
    editors.insert(ListEditor::<T>::new());
    editors.insert(InheritableEditor::<Vec<T>>::new());
}

#[derive(Debug)]
struct GroupEditor<T: Reflect>(InspectablePropertyEditorDefinition<T>);

impl<T: Reflect> PropertyEditorDefinition for GroupEditor<T> {
    fn value_type_id(&self) -> TypeId {
        self.0.value_type_id()
    }

    fn create_instance(
        &self,
        mut ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        ctx.name_column_width += WIDER_NAMES;
        self.0.create_instance(ctx)
    }

    fn create_message(
        &self,
        mut ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        ctx.name_column_width += WIDER_NAMES;
        self.0.create_message(ctx)
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        self.0.translate_message(ctx)
    }
}
