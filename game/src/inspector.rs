//! Lets the editor's inspector show our settings.

use crate::tuning::*;
use crate::PresetTuning;
use fyrox::gui::inspector::editors::{
    collection::VecCollectionPropertyEditorDefinition as List,
    enumeration::EnumPropertyEditorDefinition as Choice,
    inherit::InheritablePropertyEditorDefinition as Inheritable,
    inspectable::InspectablePropertyEditorDefinition as Group, PropertyEditorDefinitionContainer,
};

/// Makes every setting show in the inspector. Call it from `Plugin::register_property_editors`.
///
/// Calling it twice does no harm. The field for a preset comes with `fyrox-camera-rig-editor`.
pub fn register_property_editors(editors: &PropertyEditorDefinitionContainer) {
    // The container's own helpers panic on a second registration.
    macro_rules! groups {
        ($($group:ty),*) => {$(editors.insert(Group::<$group>::new());)*};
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
