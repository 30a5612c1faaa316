//! Prints each new status and frame, for the tests that play the demo in a window or a browser.

use fyrox::scene::camera::Camera;

#[derive(Clone, Debug, Default)]
pub struct Trace {
    printer: Option<fn(&str)>,
    last: String,
}

impl Trace {
    pub fn new(printer: Option<fn(&str)>) -> Self {
        Self { printer, last: String::new() }
    }

    pub fn print(&mut self, line: String) {
        if let Some(printer) = self.printer.filter(|_| line != self.last) {
            printer(&line);
            self.last = line;
        }
    }

    /// `time` is that of the last tick.
    pub fn frame(&mut self, camera: &Camera, time: f32) {
        let back = camera.view_matrix().row(2).into_owned();
        let (yaw, eye) = ((-back.x).atan2(-back.z).to_degrees(), camera.global_position());
        self.print(format!("frame: at {time} drawn {yaw:.2} z {:.2} from x {:.0}", eye.z, eye.x));
    }
}
