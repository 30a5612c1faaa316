//! The executor's loop, on made-up times: wake, run the ticks that are due, read input, draw.

use super::{Node, Quat, Stage, Vec3, DT};
use fastrand::Rng;
use fyrox::event::{DeviceEvent, DeviceId, ElementState, Event, MouseButton, WindowEvent};
use fyrox::scene::camera::Camera;
use fyrox::window::WindowId;
use fyrox_camera_rig::{tooling, SmoothFrames};

/// What a camera's own matrices draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawnView {
    pub eye: Vec3,
    pub view: Quat,
    /// In radians.
    pub fov: f32,
}

impl DrawnView {
    pub fn forward(&self) -> Vec3 {
        self.view * Vec3::z()
    }

    pub fn yaw(&self) -> f32 {
        self.forward().x.atan2(self.forward().z).to_degrees()
    }

    pub fn pitch(&self) -> f32 {
        (-self.forward().y).atan2(self.forward().xz().norm()).to_degrees()
    }

    /// A point, in the view's axes.
    pub fn sees(&self, point: Vec3) -> Vec3 {
        self.view.inverse() * (point - self.eye)
    }
}

pub struct Display {
    pub stage: Stage,
    pub hz: f64,
    pub ticks: u32,
    time: f64,
    left: f64,
    /// Set for a display that holds each frame back: it times the input that comes meanwhile.
    input_times: Option<Rng>,
}

impl Stage {
    /// With interpolation switched off.
    pub fn unsmoothed(mut self) -> Self {
        let mut smooth = SmoothFrames::default();
        *smooth.tuning.enabled = false;
        self.scripted(Node::NONE, Vec3::zeros(), smooth);
        self
    }

    /// Its loop starts part of the way into a tick, as scripts find a real one.
    pub fn on_display(self, hz: f64) -> Display {
        Display { stage: self, hz, ticks: 0, time: 0.0, left: 0.006, input_times: None }
    }
}

impl Display {
    /// As on Wayland and the web: the loop wakes just after each frame, and for input at any time,
    /// but not when the display asks for the next frame.
    pub fn holding_frames(self) -> Self {
        Self { input_times: Some(Rng::with_seed(1)), ..self }
    }

    /// The next frame's time comes. `game` runs before each tick, with the time at which that ends.
    pub fn wake(&mut self, mut game: impl FnMut(&mut Stage, f32)) {
        let mut to_frame = 1.0 / self.hz;
        let Some(rng) = &mut self.input_times else { return self.run_loop(to_frame, &mut game) };
        let inputs: Vec<f64> = (0..rng.usize(..3)).map(|_| rng.f64()).collect();
        for fraction in [0.0].into_iter().chain(inputs) {
            self.run_loop(to_frame * fraction, &mut game);
            to_frame *= 1.0 - fraction;
        }
        self.pass(to_frame);
    }

    fn pass(&mut self, seconds: f64) {
        (self.time, self.left) = (self.time + seconds, self.left + seconds);
    }

    fn run_loop(&mut self, after_seconds: f64, game: &mut impl FnMut(&mut Stage, f32)) {
        self.pass(after_seconds);
        self.send_event(Event::AboutToWait);
        while self.left >= f64::from(DT) {
            (self.left, self.ticks) = (self.left - f64::from(DT), self.ticks + 1);
            game(&mut self.stage, self.ticks as f32 * DT);
            self.stage.tick(DT);
        }
    }

    pub fn draw(&mut self) -> DrawnView {
        self.redraw();
        let camera: &Camera = self.stage.graph()[self.stage.camera].cast().unwrap();
        let axis = |row: usize| camera.view_matrix().fixed_view::<1, 3>(row, 0).transpose();
        let to_world = camera.view_matrix().try_inverse().unwrap();
        DrawnView {
            eye: to_world.column(3).xyz(),
            view: Quat::face_towards(&-axis(2), &axis(1)),
            fov: 2.0 * camera.projection_matrix()[(1, 1)].recip().atan(),
        }
    }

    pub fn redraw(&mut self) {
        self.window_event(WindowEvent::RedrawRequested);
    }

    /// One frame, in which the mouse moves by these counts a second.
    pub fn frame(&mut self, mouse: [f64; 2], game: impl FnMut(&mut Stage, f32)) -> DrawnView {
        self.wake(game);
        self.mouse(mouse[0] / self.hz, mouse[1] / self.hz);
        self.draw()
    }

    pub fn play(
        &mut self,
        seconds: f64,
        mouse: [f64; 2],
        mut game: impl FnMut(&mut Stage, f32),
    ) -> Vec<DrawnView> {
        (0..(seconds * self.hz) as u32).map(|_| self.frame(mouse, &mut game)).collect()
    }

    pub fn wait(&mut self, seconds: f64) -> DrawnView {
        *self.play(seconds, [0.0; 2], |_, _| {}).last().unwrap()
    }

    pub fn mouse(&mut self, right: f64, down: f64) {
        let event = DeviceEvent::MouseMotion { delta: (right, down) };
        self.send_event(Event::DeviceEvent { device_id: DeviceId::dummy(), event });
    }

    pub fn click(&mut self) {
        for state in [ElementState::Pressed, ElementState::Released] {
            let (device_id, button) = (DeviceId::dummy(), MouseButton::Left);
            self.window_event(WindowEvent::MouseInput { device_id, state, button });
        }
    }

    fn window_event(&mut self, event: WindowEvent) {
        self.send_event(Event::WindowEvent { window_id: WindowId::dummy(), event });
    }

    pub fn send_event(&mut self, event: Event<()>) {
        tooling::hear(self.stage.graph_mut(), &event, self.time, DT);
    }
}

/// How uneven the steps of a steady motion are.
#[derive(Clone, Copy, Debug)]
pub struct Evenness {
    /// The fraction of frames with no motion.
    pub still: f32,
    /// The largest difference from the mean step, as a fraction of it.
    pub error: f32,
}

impl Evenness {
    pub fn of(steps: &[f32]) -> Self {
        let mean = steps.iter().sum::<f32>() / steps.len() as f32;
        assert!(mean > 0.0, "nothing moved");
        let still = steps.iter().filter(|step| **step < mean / 100.0).count();
        let error = steps.iter().map(|step| (step / mean - 1.0).abs()).fold(0.0, f32::max);
        Self { still: still as f32 / steps.len() as f32, error }
    }
}

pub fn moves(points: impl IntoIterator<Item = Vec3>) -> Vec<f32> {
    let points: Vec<Vec3> = points.into_iter().collect();
    points.windows(2).map(|pair| (pair[1] - pair[0]).norm()).collect()
}
