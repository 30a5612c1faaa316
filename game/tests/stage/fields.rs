//! Walks every setting of a script by reflection.

use fyrox::core::reflect::Reflect;

/// Calls `visit` with the path and the value of each field that isn't a group of ours.
pub fn each_leaf(
    value: &mut dyn Reflect,
    path: &str,
    visit: &mut dyn FnMut(&str, &mut dyn Reflect),
) {
    value.fields_mut(&mut |fields| {
        for field in fields {
            let path = format!("{path}.{}", field.name);
            let value = field.value.field_value_as_reflect_mut();
            let kind = value.type_name();
            if kind.starts_with("fyrox_camera_rig")
                && (kind.ends_with("Tuning") || kind.ends_with("Settings"))
            {
                each_leaf(value, &path, visit);
            } else {
                visit(&path, value);
            }
        }
    });
}

/// Runs `change` if the value is a `T`.
pub fn if_a<T: Reflect>(value: &mut dyn Reflect, mut change: impl FnMut(&mut T)) {
    value.downcast_mut::<T>(&mut |value| value.map(&mut change).unwrap_or_default());
}
