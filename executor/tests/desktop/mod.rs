//! Runs a real program on a virtual desktop of its own, with a copy of the demo's data.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{channel, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Software rendering on a busy machine takes seconds for a frame.
const PATIENCE: Duration = Duration::from_secs(180);

const SOCKET: &str = "wayland-demo";

/// Software rendering takes every core, so desktops take turns.
static TURN: Mutex<()> = Mutex::new(());

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn start(command: &mut Command) -> Process {
    let started =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    Process(started.unwrap_or_else(|cause| {
        panic!("{command:?} did not start ({cause}); `./dev` installs what it needs")
    }))
}

fn forward(stream: impl Read + Send + 'static, lines: Sender<String>) {
    std::thread::spawn(move || {
        BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|line| lines.send(line))
    });
}

fn start_weston(display: &str, folder: &Path) -> Process {
    let weston = start(
        Command::new("weston")
            .args(["--backend=x11-backend.so", "--shell=kiosk-shell.so", "--use-pixman"])
            .args(["--no-config", "--width=640", "--height=360", "--log=/dev/null"])
            .arg(format!("--socket={SOCKET}"))
            .env("DISPLAY", display)
            .env("XDG_RUNTIME_DIR", folder),
    );
    let deadline = Instant::now() + PATIENCE;
    while !folder.join(SOCKET).exists() {
        assert!(Instant::now() < deadline, "Weston made no socket");
        std::thread::sleep(Duration::from_millis(50));
    }
    weston
}

pub struct Desktop {
    /// The program first, so that it ends before its display.
    _processes: Vec<Process>,
    folder: tempfile::TempDir,
    _turn: MutexGuard<'static, ()>,
    display: String,
    lines: Receiver<String>,
    log: Vec<String>,
}

impl Desktop {
    pub fn run(program: &str, arguments: &[&str]) -> Self {
        Self::run_edited(program, arguments, |scene| scene)
    }

    /// With a change to the text of the demo's scene.
    pub fn run_edited(program: &str, arguments: &[&str], edit: fn(String) -> String) -> Self {
        Self::start(program, arguments, edit, false)
    }

    /// Under Weston, whose one window is on the virtual desktop and takes its input.
    #[allow(dead_code, reason = "the editor's test is on X11")]
    pub fn run_on_wayland(program: &str, arguments: &[&str]) -> Self {
        Self::start(program, arguments, |scene| scene, true)
    }

    fn start(
        program: &str,
        arguments: &[&str],
        edit: fn(String) -> String,
        is_wayland: bool,
    ) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = tempfile::tempdir().unwrap();
        assert!(Command::new("cp")
            .args(["-r", "../data"])
            .arg(folder.path())
            .status()
            .unwrap()
            .success());
        let scene = folder.path().join("data/scene.rgs");
        std::fs::write(&scene, edit(std::fs::read_to_string(&scene).unwrap())).unwrap();
        let mut server = start(Command::new("Xvfb").args([
            "-displayfd",
            "1",
            "-noreset",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            "1600x900x24",
        ]));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap())
            .lines()
            .next()
            .expect("Xvfb gave no display");
        let display = format!(":{}", number.unwrap());
        // Without a window manager, no window gets the focus.
        let mut manager = start(
            Command::new("openbox").args(["--startup", "echo ready"]).env("DISPLAY", &display),
        );
        BufReader::new(manager.0.stdout.as_mut().unwrap())
            .lines()
            .map_while(Result::ok)
            .find(|line| line == "ready");

        let mut command = Command::new(program);
        command.args(arguments).current_dir(folder.path()).env_remove("WAYLAND_DISPLAY");
        let compositor = is_wayland.then(|| start_weston(&display, folder.path()));
        if is_wayland {
            command.env_remove("DISPLAY").env("WAYLAND_DISPLAY", folder.path().join(SOCKET));
        } else {
            command.env("DISPLAY", &display);
        }
        let mut program =
            start(command.envs([("LIBGL_ALWAYS_SOFTWARE", "1"), ("DEMO_TRACE", "1")]));
        let (sender, lines) = channel();
        forward(program.0.stdout.take().unwrap(), sender.clone());
        forward(program.0.stderr.take().unwrap(), sender);
        Self {
            _processes: [program].into_iter().chain(compositor).chain([manager, server]).collect(),
            folder,
            _turn: turn,
            display,
            lines,
            log: Vec::new(),
        }
    }

    /// A file that the program has written to its folder.
    #[allow(dead_code, reason = "the editor's test reads no files")]
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "xdotool {arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// A screenshot of the window, scaled to 320 by 180 grey pixels.
    #[allow(dead_code, reason = "the editor's test takes no screenshots")]
    pub fn screenshot(&self) -> Vec<u8> {
        let window = self.xdotool("getactivewindow");
        let output = Command::new("import")
            .args(["-window", window.trim(), "-resize", "320x180!", "-depth", "8", "gray:-"])
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    /// Waits for the program to print a line with all of these words, and gives it.
    pub fn expect(&mut self, words: &[&str]) -> String {
        let deadline = Instant::now() + PATIENCE;
        while let Ok(line) =
            self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            let is_found = words.iter().all(|word| line.contains(word));
            self.log.push(line.clone());
            if is_found {
                return line;
            }
        }
        panic!(
            "no line had {words:?}; the last ones were {:#?}",
            &self.log[self.log.len().saturating_sub(20)..]
        );
    }

    /// A machine may have no sound device, and a new folder has no editor settings.
    pub fn complaints(&mut self) -> Vec<String> {
        self.log.extend(self.lines.try_iter());
        let has = |line: &str, words: &[&str]| words.iter().any(|word| line.contains(word));
        let complaints = self.log.iter().filter(|line| {
            has(line, &["[ERROR]", "[WARNING]", "panicked"])
                && !has(line, &["audio output", "load settings"])
        });
        complaints.cloned().collect()
    }

    pub fn assert_no_complaints(&mut self) {
        assert_eq!(self.complaints(), Vec::<String>::new());
    }
}
