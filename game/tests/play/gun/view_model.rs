//! Where a gun with its own field of view appears. The executor's tests look at the view.

use crate::extras::fading::{mesh, red};
use crate::near;
use crate::stage::{v, Stage, Vec3, GUN_REST};
use fyrox_camera_rig::GunKickback;

fn muzzle_on_screen(stage: &mut Stage) -> [f32; 2] {
    stage.wait(1.0);
    let muzzle = stage.gun().muzzle_position().unwrap();
    stage.on_screen(muzzle).into()
}

#[test]
fn the_muzzle_appears_in_one_place_at_any_field_of_view_and_the_sights_stay_on_the_crosshair() {
    let mut directed = Stage::directed();
    directed.gun = directed.scripted(directed.head, GUN_REST, GunKickback::default());
    let head = directed.head;
    directed.director().cut_to(head);
    for mut stage in [Stage::first_person(), directed] {
        *stage.gun().tuning.sights.offset = v(0.15, 0.15, 0.0);
        let at_75 = muzzle_on_screen(&mut stage);
        stage.prefer(|it| it.fov = Some(100.0));
        assert!(muzzle_on_screen(&mut stage)[0] < 0.7 * at_75[0]);
        *stage.gun().tuning.view_model.own_fov = true;
        for fov in [60.0, 100.0] {
            stage.prefer(|it| it.fov = Some(fov));
            stage.mouse(300.0, 50.0);
            for (is_aiming, expected) in [(false, at_75), (true, [0.0, 0.0])] {
                stage.gun().set_aiming(is_aiming);
                let [right, up] = muzzle_on_screen(&mut stage);
                near!((right - expected[0]).hypot(up - expected[1]), 0.0, 1e-3, "at {fov}°");
            }
        }
    }
}

#[test]
fn seen_from_outside_it_is_where_it_is_and_its_material_is_swapped_only_while_a_frame_is_drawn() {
    let (mut stage, material) = (Stage::directed(), red());
    stage.gun = stage.scripted(stage.head, GUN_REST, GunKickback::default());
    let (gun, head) = (stage.gun, stage.head);
    let model = mesh(&mut stage, gun, Vec3::zeros(), Vec3::repeat(0.1), &material);
    (*stage.gun().tuning.view_model.own_fov, *stage.gun().tuning.view_model.fov) = (true, 40.0);
    let mut display = stage.on_display(60.0);
    let is_swapped =
        |stage: &Stage| *stage.graph()[model].as_mesh().surfaces()[0].material() != material;
    display.wait(0.2);
    let origin = display.stage.position(gun);
    assert!(!is_swapped(&display.stage) && display.stage.gun().apparent_position(origin) == origin);
    display.stage.director().blend_to(head);
    display.wait(1.0);
    assert!(is_swapped(&display.stage) && display.stage.gun().apparent_position(origin) != origin);
    display.wake(|_, _| {});
    assert!(!is_swapped(&display.stage));
    display.stage.enable(gun, false);
    display.wait(0.1);
    assert!(!is_swapped(&display.stage) && display.stage.gun().muzzle_position().is_none());
}
