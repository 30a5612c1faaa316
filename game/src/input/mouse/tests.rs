use super::*;
use fyrox::window::CursorGrabMode;

/// A desktop that grants one kind of grab.
struct Grants(CursorGrabMode);

impl CursorHost for Grants {
    fn grab(&self, mode: CursorGrabMode) -> bool {
        mode == self.0
    }
    fn show(&self, _: bool) {}
    fn centre(&self) {}
}

fn captured(mode: CursorGrabMode) -> Mouse {
    let mut mouse = Mouse::default();
    mouse.capture(true, Some(&Grants(mode)));
    mouse
}

#[test]
#[cfg(unix)]
fn echoed_motion_counts_once_and_repeated_motion_counts_each_time() {
    for (mode, copies) in [(CursorGrabMode::Confined, 2), (CursorGrabMode::Locked, 1)] {
        let mut mouse = captured(mode);
        for delta in [(3.0, 1.0), (3.0, 1.0), (4.0, 0.0)] {
            (0..copies).for_each(|_| mouse.handle_motion(delta, CursorRelease::None));
        }
        assert_eq!(mouse.delta(CaptureMode::Captured).counts, Vec2::new(10.0, 2.0));
    }
}

#[test]
fn in_a_browser_the_mouse_looks_while_it_is_locked_or_dragged_and_a_lost_lock_is_an_escape() {
    let (mut mouse, mut release) = (captured(CursorGrabMode::Locked), CursorRelease::None);
    let steps = [(false, false), (false, true), (true, false), (false, false)];
    let seen = steps.map(|(has_lock, is_pressed)| {
        mouse.end_tick(release, 0.1);
        mouse.set_pointer_lock(Some(has_lock), &mut release);
        mouse.handle_button(InputButton::Mouse(MouseButton::Left), is_pressed, &mut release);
        mouse.handle_motion((5.0, 0.0), release);
        (mouse.delta(CaptureMode::Captured).counts.x, mouse.is_captured())
    });
    assert_eq!(seen, [(0.0, false), (5.0, false), (5.0, true), (0.0, false)]);
    assert_eq!(release, CursorRelease::UntilClick);
}

#[test]
fn a_dense_touchpad_zooms_as_far_as_a_plain_one() {
    for density in [1.0, 2.0] {
        let mut mouse = Mouse::default();
        mouse.set_density(density);
        let event = WindowEvent::MouseWheel {
            device_id: fyrox::event::DeviceId::dummy(),
            delta: MouseScrollDelta::PixelDelta(PhysicalPosition::new(0.0, 50.0 * density)),
            phase: TouchPhase::Moved,
        };
        mouse.handle_window_event(&event, &mut CursorRelease::None, &|_| false);
        assert_eq!(mouse.delta(CaptureMode::Captured).notches, 1.0);
    }
}

#[test]
fn the_escape_that_resumes_a_game_leaves_the_cursor_captured() {
    let (mut mouse, mut release) = (Mouse::default(), CursorRelease::UntilClick);
    mouse.resume(&mut release);
    mouse.escape(&mut release);
    assert_eq!(release, CursorRelease::None);
    mouse.end_tick(release, 0.1);
    mouse.escape(&mut release);
    assert_eq!(release, CursorRelease::UntilClick);
}

#[test]
fn escape_and_the_look_button_can_be_moved_to_other_keys_or_unbound() {
    let (mut mouse, mut release) = (Mouse::default(), CursorRelease::None);
    let [escape, tab, alt] =
        [KeyCode::Escape, KeyCode::Tab, KeyCode::AltLeft].map(InputButton::Key);
    mouse.keys.bind(CameraAction::HoldToLook, alt);
    mouse.handle_button(alt, true, &mut release);
    assert!(mouse.wants_cursor(CaptureMode::Right, release));
    mouse.handle_button(alt, false, &mut release);
    assert!(!mouse.wants_cursor(CaptureMode::Right, release));

    let frees = |mouse: &mut Mouse, key: InputButton| {
        let mut release = CursorRelease::None;
        mouse.handle_button(key, true, &mut release);
        release == CursorRelease::UntilClick
    };
    assert!(frees(&mut mouse, escape) && !frees(&mut mouse, tab));
    mouse.keys.bind(CameraAction::FreeCursor, tab);
    assert!(!frees(&mut mouse, escape) && frees(&mut mouse, tab));
    mouse.keys.unbind(CameraAction::FreeCursor);
    assert!(!frees(&mut mouse, escape) && !frees(&mut mouse, tab));
}
