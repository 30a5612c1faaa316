//! Declares tuning once, for the inspector, prefabs, scenes and RON alike.

use crate::prelude::*;
use fyrox::{core::reflect::ResolvePath, scene::collider::BitMask};
use serde::{de::DeserializeOwned, Deserialize, Deserializer, Serialize, Serializer};

/// A group of settings: `name: Type = default, [min, max, step, unit];`. Inner groups may follow, each as
/// `+ name: Type;`, and then the settings that old presets may still hold, each as `- name;`.
///
/// Only the inspector's widgets keep a number in its range, so each ranged setting also gets a
/// private reader that does, and that takes NaN as the default.
macro_rules! settings {
    ($(
        $(#[$($about:tt)*])*
        $group:ident {$(
            $(#[$($tip:tt)*])*
            $name:ident: $kind:ty = $default:expr $(, [$min:literal, $max:literal, $step:literal, $unit:literal])?;
        )*}
        $(+ $(#[$($part_tip:tt)*])* $part:ident: $part_kind:ty;)*
        $(- $removed:ident;)*
    )*) => {$(
        $(#[$($about)*])*
        #[derive(Clone, Debug, PartialEq, Reflect, Visit, serde::Serialize, serde::Deserialize)]
        #[visit(optional, pre_visit_method = "before_visit")]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $group {$(
            $(#[$($tip)*])*
            $(#[reflect(min_value = $min, max_value = $max, step = $step, tag = $unit)])?
            #[serde(with = "crate::files::settings")]
            pub $name: InheritableVariable<$kind>,
        )* $(
            $(#[$($part_tip)*])*
            pub $part: $part_kind,
        )* $(
            #[reflect(hidden)]
            #[visit(skip)]
            #[serde(skip_serializing)]
            $removed: serde::de::IgnoredAny,
        )*}

        impl Default for $group {
            fn default() -> Self {
                Self {
                    $($name: InheritableVariable::new_modified($default),)*
                    $($part: Default::default(),)*
                    $($removed: serde::de::IgnoredAny,)*
                }
            }
        }

        $crate::files::settings::group!($group: $($kind),* $(, $part_kind)*);

        impl $group {
            /// A group that a prefab's instance has not stored must be inherited, as a missing
            /// setting is. Loading marks those that are stored as modified again.
            fn before_visit(&mut self, visitor: &Visitor) {
                if visitor.is_reading() {
                    fyrox::core::variable::mark_inheritable_properties_non_modified(self, &[]);
                }
            }

            $($crate::files::settings::reader!($name: $kind = $default $(, $min, $max)?);)*
        }
    )*};
}

macro_rules! reader {
    ($name:ident: $kind:ty = $default:expr) => {};
    ($name:ident: $kind:ty = $default:expr, $min:literal, $max:literal) => {
        pub(crate) fn $name(&self) -> $kind {
            $crate::files::settings::Ranged::within(*self.$name, $default, $min, $max)
        }
    };
}

/// A script's whole tuning: a struct of groups.
macro_rules! tuning_groups {
    ($(#[$($about:tt)*])* $tuning:ident {$($(#[$($tip:tt)*])* $name:ident: $group:ident,)*}) => {
        $(#[$($about)*])*
        #[derive(Clone, Debug, Default, PartialEq, Reflect, Visit, serde::Serialize, serde::Deserialize)]
        #[visit(optional)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $tuning {$($(#[$($tip)*])* pub $name: $group,)*}

        $crate::files::settings::group!($tuning: $($group),*);
    };
}

/// Lets the inspector show a struct and everything in it.
macro_rules! group {
    ($group:ident: $($field:ty),*) => {
        impl $crate::files::inspector::Inspectable for $group {
            fn register_editors(editors: &$crate::files::inspector::Editors) {
                $crate::files::inspector::group::<Self>(editors);
                $(<$field as $crate::files::inspector::Inspectable>::register_editors(editors);)*
            }
        }
    };
}

/// A setting with a few named values. Scenes store the position in this list, so only append.
macro_rules! choice {
    ($(#[$($about:tt)*])* $choice:ident $id:literal {$($variants:tt)*}) => {
        $(#[$($about)*])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Visit, TypeUuidProvider)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[derive(strum_macros::AsRefStr, strum_macros::EnumString, strum_macros::VariantNames)]
        #[type_uuid(id = $id)]
        #[non_exhaustive]
        pub enum $choice {$($variants)*}

        $crate::files::settings::written_as_is!($choice);

        impl $crate::files::inspector::Inspectable for $choice {
            fn register_editors(editors: &$crate::files::inspector::Editors) {
                use $crate::files::inspector::{EnumEditor, InheritableEditor};
                editors.insert(EnumEditor::<Self>::new());
                editors.insert(InheritableEditor::<Self>::new());
            }
        }
    };
}

macro_rules! written_as_is {
    ($($kind:ty),*) => {$(
        impl $crate::files::settings::FileValue for $kind {
            type Form = Self;

            fn to_form(&self) -> Self {
                self.clone()
            }

            fn from_form(form: Self) -> Result<Self, String> {
                Ok(form)
            }
        }
    )*};
}

pub(crate) use {choice, group, reader, settings, tuning_groups, written_as_is};

/// Copies the settings at some paths from one tuning to another of its type.
pub fn copy_settings(from: &dyn Reflect, to: &mut dyn Reflect, paths: &[&str]) {
    for path in paths {
        let mut value = None;
        from.resolve_path(path, &mut |found| value = found.ok().and_then(Reflect::try_clone_box));
        to.resolve_path_mut(path, &mut |found| {
            found.ok().zip(value.take()).map(|(setting, value)| setting.set(value));
        });
    }
}

/// Keeps a setting in its range. NaN counts as its default.
pub(crate) trait Ranged {
    fn within(self, default: Self, min: f32, max: f32) -> Self;
}

impl Ranged for f32 {
    fn within(self, default: Self, min: f32, max: f32) -> Self {
        if self.is_nan() {
            default
        } else {
            self.clamp(min, max)
        }
    }
}

impl Ranged for Vec3 {
    fn within(self, default: Self, min: f32, max: f32) -> Self {
        self.zip_map(&default, |axis, default| axis.within(default, min, max))
    }
}

/// How a setting's value is written in a file.
pub(crate) trait FileValue: Sized {
    type Form: Serialize + DeserializeOwned;

    fn to_form(&self) -> Self::Form;
    fn from_form(form: Self::Form) -> Result<Self, String>;
}

written_as_is!(f32, bool);

impl FileValue for Vec3 {
    type Form = (f32, f32, f32);

    fn to_form(&self) -> Self::Form {
        (self.x, self.y, self.z)
    }

    fn from_form((x, y, z): Self::Form) -> Result<Self, String> {
        Ok(Self::new(x, y, z))
    }
}

impl FileValue for BitMask {
    type Form = u32;

    fn to_form(&self) -> u32 {
        self.0
    }

    fn from_form(bits: u32) -> Result<Self, String> {
        Ok(Self(bits))
    }
}

pub(crate) fn serialize<T: FileValue, S: Serializer>(
    setting: &InheritableVariable<T>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    setting.to_form().serialize(serializer)
}

pub(crate) fn deserialize<'de, T: FileValue, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<InheritableVariable<T>, D::Error> {
    let form = T::Form::deserialize(deserializer)?;
    T::from_form(form).map(InheritableVariable::new_modified).map_err(serde::de::Error::custom)
}
