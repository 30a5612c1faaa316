//! Lets the editor's inspector show our settings.

use crate::tuning::*;
use crate::PresetTuning;
use fyrox::core::reflect::Reflect;
use fyrox::gui::inspector::editors::collection::VecCollectionPropertyEditorDefinition as List;
use fyrox::gui::inspector::editors::enumeration::EnumPropertyEditorDefinition as Choice;
use fyrox::gui::inspector::editors::inherit::InheritablePropertyEditorDefinition as Inheritable;
use fyrox::gui::inspector::editors::{inspectable::InspectablePropertyEditorDefinition, *};
use fyrox::gui::inspector::{InspectorError, PropertyChanged};
use fyrox::gui::message::UiMessage;
use std::any::TypeId;

/// Pixels. The inspector takes each level's indent out of the names, which would cut ours short.
const WIDER_NAMES: f32 = 22.0;

/// Makes every setting show in the inspector. Call it from `Plugin::register_property_editors`.
///
/// Calling it twice does no harm. The field for a preset comes with `fyrox-camera-rig-editor`.
pub fn register_property_editors(editors: &PropertyEditorDefinitionContainer) {
    // The container's own helpers panic on a second registration.
    macro_rules! groups {
        ($($group:ty),*) => {$(editors.insert(Group(InspectablePropertyEditorDefinition::<$group>::new()));)*};
    }
    macro_rules! choices {
        ($($choice:ty),*) => {$(
            editors.insert(Choice::<$choice>::new());
            editors.insert(Inheritable::<$choice>::new());
        )*};
    }
    groups!(
        OrbitTuning,
        ZoomSettings,
        PivotSettings,
        RotationSettings,
        InputSettings,
        FollowSettings
    );
    groups!(CollisionSettings, AimSettings, RecentreSettings, LockOnSettings, SpeedFovSettings);
    groups!(CloseUpSettings, FirstPersonTuning, HeadSettings, FixedShotTuning, DirectorTuning);
    groups!(ShakeTuning, ShakeKickSettings, TraumaSettings, SustainedSettings, ShakeLimitSettings);
    groups!(GunTuning, GunKickSettings, RecoilSettings, RecoilStep, SightsSettings, CarrySettings);
    groups!(WallSettings, ImpulseTuning);
    choices!(MouseMode, PatternEnd, Stacking, Facing, ProbeShape, RecentreOn, Easing);
    editors.insert(Choice::<PresetTuning>::new());
    editors.insert(List::<RecoilStep>::new());
    editors.insert(Inheritable::<Vec<RecoilStep>>::new());
}

#[derive(Debug)]
struct Group<T: Reflect>(InspectablePropertyEditorDefinition<T>);

impl<T: Reflect> PropertyEditorDefinition for Group<T> {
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
