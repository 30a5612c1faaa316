//! Every script's fields, as the form shows them.

use super::engine;
use crate::form::{outline, unused};
use crate::{fields, presets};
use fyrox::core::reflect::prelude::*;
use fyrox_camera_rig::{tooling, tuning::RecoilStep, OrbitCamera, Preset};
use fyroxed_base::message::MessageSender;

fn all_scripts() -> Vec<fyrox::script::Script> {
    let context = engine().serialization_context.clone();
    let all: Vec<_> =
        context.script_constructors.map().values_mut().map(|it| (it.constructor)()).collect();
    all.into_iter().filter(|script| tooling::describe(script).is_some()).collect()
}

#[test]
fn every_field_has_an_editor_and_a_tooltip_and_every_number_a_range_a_step_and_a_unit() {
    fn check(
        value: &dyn Reflect,
        path: &str,
        has_editor: &dyn Fn(std::any::TypeId) -> bool,
        seen: &mut usize,
    ) {
        value.fields_ref(&mut |fields| {
            for field in fields {
                let (path, value) =
                    (format!("{path}.{}", field.name), field.value.field_value_as_reflect());
                let mut inner = None;
                value.as_any(&mut |value| inner = Some(value.type_id()));
                assert!(
                    has_editor(field.value.field_value_as_any_ref().type_id())
                        && has_editor(inner.unwrap()),
                    "{path} has no editor"
                );
                assert!(!field.doc.is_empty() || field.name.contains('@'), "{path} has no tooltip");
                if ["f32", "u32", "i32"].contains(&value.type_name())
                    || value.type_name().contains("Matrix<f32")
                {
                    assert!(
                        field.min_value < field.max_value
                            && field.min_value.is_some()
                            && field.step.is_some(),
                        "{path} has no range"
                    );
                    let is_count = ["u32", "i32"].contains(&value.type_name());
                    assert!(is_count || !field.tag.is_empty(), "{path} has no unit");
                } else if value.type_name().starts_with("fyrox_camera_rig") {
                    check(value, &path, has_editor, seen);
                }
                *seen += 1;
            }
        });
    }
    let (engine, sender) = (engine(), MessageSender(std::sync::mpsc::channel().0));
    let editors = fyroxed_base::plugins::inspector::editors::make_property_editors_container(
        sender.clone(),
        engine.resource_manager.clone(),
    );
    presets::register_property_editors(&editors, sender);
    fyrox_camera_rig::register_property_editors(&editors);
    let (has_editor, mut seen) = (|kind| editors.definitions().contains_key(&kind), 0);
    for script in engine.serialization_context.script_constructors.map().values_mut() {
        check(&(script.constructor)(), &script.name, &has_editor, &mut seen);
    }
    check(&Preset::default(), "Preset", &has_editor, &mut seen);
    check(&RecoilStep::default(), "RecoilStep", &has_editor, &mut seen);
    check(&fyrox_camera_rig::tuning::BlendRule::default(), "BlendRule", &has_editor, &mut seen);
    check(&fyrox_camera_rig::tuning::StateRule::default(), "StateRule", &has_editor, &mut seen);
    check(
        &fyrox_camera_rig::tuning::FramedTarget::default(),
        "FramedTarget",
        &has_editor,
        &mut seen,
    );
    check(
        &fyrox_camera_rig::tuning::SequenceShot::default(),
        "SequenceShot",
        &has_editor,
        &mut seen,
    );
    assert!(seen > 200, "only {seen} fields were checked");
}

#[test]
fn the_form_has_every_field_of_every_script_and_fits_a_screen_when_folded() {
    for script in all_scripts() {
        let paths = |is_open: bool| -> Vec<String> {
            let lines = outline::lines(&script, &|_| is_open).into_iter();
            lines
                .filter_map(|it| {
                    if let outline::FormLine::Field { path, .. } = it {
                        Some(path)
                    } else {
                        None
                    }
                })
                .collect()
        };
        let (folded, mut all, mut expected) = (paths(false), paths(true), Vec::new());
        fields::each(&script, "", &mut |path, _| expected.push(path.to_owned()));
        expected.retain(|path| !path.ends_with(".curve"));
        [&mut all, &mut expected].into_iter().for_each(|paths| paths.sort());
        all.dedup();
        assert_eq!(all, expected);
        assert!(folded.len() <= 13, "{folded:?}");
    }
}

#[test]
fn every_rule_for_an_idle_field_names_fields_that_exist() {
    let mut paths = Vec::new();
    all_scripts()
        .iter()
        .for_each(|it| fields::each(it, ".", &mut |path, _| paths.push(format!("{path}."))));
    for (switch, _, names) in unused::RULES {
        let groups: Vec<&str> =
            paths.iter().filter_map(|it| it.strip_suffix(&format!(".{switch}."))).collect();
        for name in names.iter().map(|name| name.replace('*', switch)) {
            let is_beside =
                |group: &&str| paths.iter().any(|it| it.starts_with(&format!("{group}.{name}.")));
            assert!(groups.iter().any(is_beside), "no {name} is beside a {switch}");
        }
    }
}

#[test]
fn an_idle_field_names_the_switch_that_stills_it() {
    let mut orbit = OrbitCamera::default();
    let reason = |script: &dyn Reflect, path: &str| {
        unused::reason(script, &format!("tuning.{path}")).unwrap_or_default()
    };
    assert_eq!(reason(&orbit, "pivot.offset"), "Not used while From Collider is on");
    assert_eq!(reason(&orbit, "recentre.pitch"), "Not used while Enabled is off");
    assert_eq!(reason(&orbit, "recentre.enabled") + &reason(&orbit, "aim.fov_factor"), "");
    (*orbit.tuning.pivot.from_collider, *orbit.tuning.blend.enabled) = (false, true);
    assert_eq!(reason(&orbit, "pivot.offset"), "");
    assert_eq!(reason(&orbit, "blend.curve"), "Not used while Easing is InOut");
    assert_eq!(
        reason(&fyrox_camera_rig::FixedShot::default(), "ride.speed"),
        "Not used while Rail is empty"
    );
    assert_eq!(reason(&fyrox_camera_rig::LockTarget::default(), "offset"), "");
}
