//! Capturing the cursor.

use fyrox::window::CursorGrabMode;

/// The part of a window that holds a cursor.
pub(crate) trait CursorHost {
    fn grab(&self, mode: CursorGrabMode) -> bool;
    fn show(&self, visible: bool);
    fn centre(&self);

    /// Whether `centre` is added to the mouse's next motion, or the one after.
    fn reports_warps(&self) -> bool {
        cfg!(target_os = "macos")
    }

    /// Whether a browser has granted pointer lock, which it does some time after `grab`, if at all.
    /// `None` on a desktop.
    fn has_pointer_lock(&self) -> Option<bool> {
        None
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl CursorHost for fyrox::window::Window {
    fn grab(&self, mode: CursorGrabMode) -> bool {
        self.set_cursor_grab(mode).is_ok()
    }

    fn show(&self, visible: bool) {
        self.set_cursor_visible(visible);
    }

    fn centre(&self) {
        let size = self.inner_size();
        let middle = fyrox::dpi::PhysicalPosition::new(size.width / 2, size.height / 2);
        // Some desktops refuse, and the lock is then where the cursor stands.
        self.set_cursor_position(middle).ok();
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    held: Option<CursorGrabMode>,
    /// Something else may have released the cursor, so the next capture must not be skipped.
    in_doubt: bool,
    /// How many more motions may hold a warp.
    warped_motions: u8,
}

/// Releases a cursor whose scene is gone or disabled.
pub(crate) fn release(host: &dyn CursorHost) {
    host.grab(CursorGrabMode::None);
    host.show(true);
}

impl Cursor {
    /// Call every tick: a window that is not yet on screen refuses a grab, and X11 never locks.
    pub fn sync(&mut self, wanted: bool, host: &dyn CursorHost) {
        if wanted && (self.held.is_none() || self.in_doubt) {
            let was_held = self.held.is_some();
            let mut modes = [CursorGrabMode::Locked, CursorGrabMode::Confined].into_iter();
            self.held = modes.find(|mode| host.grab(*mode));
            if !was_held && self.held == Some(CursorGrabMode::Locked) {
                self.centre(host);
            }
            host.show(self.held.is_none());
        } else if !wanted && self.held.take().is_some() {
            release(host);
        }
        self.in_doubt = false;
    }

    /// Windows and macOS lock the cursor where it stands, which may be over a button. A confined one
    /// moves on anyway, and on X11 a warp would throw a window that is held by its title bar.
    fn centre(&mut self, host: &dyn CursorHost) {
        if host.has_pointer_lock().is_some() {
            return;
        }
        // A lock would keep it from moving, or else the move would end the lock.
        host.grab(CursorGrabMode::None);
        host.centre();
        host.grab(CursorGrabMode::Locked);
        self.warped_motions = if host.reports_warps() { 2 } else { 0 };
    }

    /// Call it for each motion of the mouse. Returns whether that may hold a warp.
    pub fn take_warp(&mut self) -> bool {
        let is_warped = self.warped_motions > 0;
        self.warped_motions = self.warped_motions.saturating_sub(1);
        is_warped
    }

    pub fn doubt(&mut self) {
        self.in_doubt = true;
    }

    pub fn is_confined(self) -> bool {
        self.held == Some(CursorGrabMode::Confined)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;

    struct Reluctant {
        refusals: Cell<u32>,
        visible: Cell<bool>,
    }

    impl CursorHost for Reluctant {
        fn grab(&self, mode: CursorGrabMode) -> bool {
            match mode {
                CursorGrabMode::Locked => false,
                CursorGrabMode::Confined => {
                    self.refusals.replace(self.refusals.get().saturating_sub(1)) == 0
                }
                CursorGrabMode::None => true,
            }
        }

        fn show(&self, visible: bool) {
            self.visible.set(visible);
        }

        fn centre(&self) {
            panic!("on X11, a warp can throw the window");
        }
    }

    #[test]
    fn a_refused_grab_falls_back_and_is_tried_again() {
        let window = Reluctant { refusals: Cell::new(2), visible: Cell::new(true) };
        let mut cursor = Cursor::default();
        let seen = [true, true, true, false].map(|wanted| {
            cursor.sync(wanted, &window);
            (cursor.is_confined(), window.visible.get())
        });
        assert_eq!(seen, [(false, true), (false, true), (true, false), (false, true)]);
    }
}
