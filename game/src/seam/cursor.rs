//! Capturing the cursor.

use fyrox::window::{CursorGrabMode, Window};

/// The part of a window that holds a cursor.
pub(crate) trait CursorHost {
    fn grab(&self, mode: CursorGrabMode) -> bool;
    fn show(&self, visible: bool);
}

impl CursorHost for Window {
    fn grab(&self, mode: CursorGrabMode) -> bool {
        self.set_cursor_grab(mode).is_ok()
    }

    fn show(&self, visible: bool) {
        self.set_cursor_visible(visible);
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    held: Option<CursorGrabMode>,
    /// Someone else may have let go of it, so the next capture must not be skipped.
    in_doubt: bool,
}

impl Cursor {
    /// Call every tick: a window that is not yet on screen refuses a grab, and X11 never locks.
    pub fn sync(&mut self, wanted: bool, host: &dyn CursorHost) {
        if wanted && (self.held.is_none() || self.in_doubt) {
            let mut modes = [CursorGrabMode::Locked, CursorGrabMode::Confined].into_iter();
            self.held = modes.find(|mode| host.grab(*mode));
            host.show(self.held.is_none());
        } else if !wanted && self.held.take().is_some() {
            host.grab(CursorGrabMode::None);
            host.show(true);
        }
        self.in_doubt = false;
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
