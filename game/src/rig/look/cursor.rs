//! A rig's line to the scene's cursor, as its calls have no graph to reach that by.

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CursorLine {
    /// Whether to be free, until the scene takes it in.
    request: Option<bool>,
    is_captured: bool,
    /// Whether it would be, had nobody set it free.
    is_wanted: bool,
}

impl CursorLine {
    pub fn request(&mut self, is_free: bool) {
        self.request = Some(is_free);
        self.is_captured = self.is_wanted && !is_free;
    }

    pub fn take_request(&mut self) -> Option<bool> {
        self.request.take()
    }

    pub fn report(&mut self, is_captured: bool, is_wanted: bool) {
        (self.is_captured, self.is_wanted) = (is_captured, is_wanted);
    }

    pub fn is_captured(&self) -> bool {
        self.is_captured
    }
}
