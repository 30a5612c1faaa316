//! With `DEMO_TRACE` set, each new status and frame is printed, for the executor's tests.

use fyrox::scene::camera::Camera;

#[derive(Debug, Default)]
pub struct Trace(String);

impl Trace {
    pub fn print(&mut self, line: String) {
        if line != self.0 && std::env::var_os("DEMO_TRACE").is_some() {
            println!("{line}");
            self.0 = line;
        }
    }

    /// `time` is that of the last tick.
    pub fn frame(&mut self, camera: &Camera, time: f32) {
        let back = camera.view_matrix().row(2).into_owned();
        let (yaw, eye) = ((-back.x).atan2(-back.z).to_degrees(), camera.global_position());
        self.print(format!("frame: at {time} drawn {yaw:.2} from x {:.0}", eye.x));
    }
}
