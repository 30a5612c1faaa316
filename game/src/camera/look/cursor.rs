//! Passes cursor requests from a rig to the scene, and the cursor's state back. A rig's calls have
//! no graph to reach the scene by.

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CursorLink {
    /// A request to free or capture the cursor, until the scene collects it.
    request: Option<bool>,
    is_captured: bool,
    /// Whether it would be captured, if nothing had released it.
    is_wanted: bool,
}

impl CursorLink {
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
