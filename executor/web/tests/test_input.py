"""How far the mouse, fingers and a gamepad turn and zoom the view."""

import os
import subprocess

from demo_page import BrowserTest, DemoPage

NO_POINTER_LOCK = """
delete Element.prototype.requestPointerLock;
delete Document.prototype.exitPointerLock;
delete Document.prototype.pointerLockElement;
"""
# winit then treats the mouse as it does in Safari.
AS_SAFARI = """
delete Navigator.prototype.userAgentData;
Object.defineProperty(navigator, "userAgent", { value: "AppleWebKit/605.1.15 Safari/605.1.15" });
"""
# The first device is never touched.
GAMEPADS = """
window.pads = ["Pedals", "Gamepad"].map((id, index) => ({
    id, index, connected: true, mapping: "standard", axes: [0, 0, 0, 0],
    buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })),
}));
navigator.getGamepads = () => pads;
"""
FIRST_PERSON = "&scene=data/prefabs/first_person_rig.rgs"


class MouseTest(BrowserTest):
    def lock(self, demo: DemoPage) -> None:
        """One click, straight after the pointer's first move."""
        demo.page.mouse.click(300, 150)
        demo.wait(1)
        self.assertTrue(demo.page.evaluate("!!document.pointerLockElement"))
        demo.wait(0.1)

    def test_a_click_locks_the_pointer_and_the_mouse_looks_zooms_and_fires(self) -> None:
        demo = self.play_courtyard(self.open())
        mouse = demo.page.mouse
        mouse.move(200, 100)
        mouse.move(300, 150)
        demo.expect("cursor free")
        self.lock(demo)
        mouse.move(400, 100)
        mouse.wheel(0, -100)
        self.assertEqual(demo.settled("yaw", "pitch", "arm", "shots"), [-10, 5, 4, 0])
        demo.screenshot("mouse")
        # Only the rifle's preset gives it a recoil.
        mouse.down()
        demo.wait_until("recoil", lambda: demo.number("pitch") < 4)
        mouse.up()

    def test_a_disabled_scene_lets_go_of_the_pointer(self) -> None:
        demo = self.play_courtyard(self.open())
        self.lock(demo)
        demo.page.keyboard.press("Pause")
        demo.wait_until("a free pointer", lambda: demo.page.evaluate("!document.pointerLockElement"))

    def test_with_no_pointer_lock_the_view_is_dragged(self) -> None:
        demo = self.play_courtyard(self.open(NO_POINTER_LOCK))
        mouse = demo.page.mouse
        mouse.move(300, 150)
        mouse.down()
        mouse.move(400, 150)
        mouse.up()
        mouse.move(350, 100)
        mouse.wheel(0, -100)
        self.assertEqual(demo.settled("yaw", "pitch", "arm"), [-10, 10, 4])
        demo.page.keyboard.press("p")
        demo.expect("paused", "cursor free")

    def test_look_speed_is_the_same_at_any_pixel_ratio(self) -> None:
        for script in ["", AS_SAFARI]:
            demo = self.play(self.open(script, pixel_ratio=2), FIRST_PERSON)
            self.lock(demo)
            demo.page.mouse.move(400, 150)
            self.assertEqual(demo.settled("drawn"), [-10])
            demo.page.close()

    def test_the_mouse_turns_the_drawn_view_between_two_ticks(self) -> None:
        demo = self.play(self.open(viewport={"width": 320, "height": 180}), f"{FIRST_PERSON}&tick-rate=2")
        self.lock(demo)
        demo.wait(2)
        demo.lines.clear()
        for x in range(290, 90, -10):
            demo.page.mouse.move(x, 150)
            demo.page.wait_for_timeout(100)
        # A frame is printed if its tick or its yaw is new, so two of one tick differ in yaw.
        ticks = [line.split()[2] for line in demo.lines if line.startswith("frame:")]
        self.assertLess(len(set(ticks)), len(ticks))


class WindowTest(BrowserTest):
    """Only in a real window does the browser itself take Escape, and scale a real mouse."""

    def start(self, *command: str, display: str = "") -> str:
        """Returns the first line that it prints."""
        environment = os.environ | {"DISPLAY": display}
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=environment)
        self.enterContext(process)
        self.addCleanup(process.terminate)
        assert process.stdout
        return process.stdout.readline().strip()

    def test_on_a_dense_display_escape_opens_the_menu_and_a_click_resumes(self) -> None:
        display = ":" + self.start("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x800x24")
        self.start("openbox", "--startup", "echo ready", display=display)

        def xdotool(arguments: str) -> None:
            subprocess.run(["xdotool", *arguments.split()], env=os.environ | {"DISPLAY": display}, check=True)

        flags = ["--window-position=0,0", "--window-size=500,330"]
        demo = self.play_courtyard(self.open(flags=flags, display=display, pixel_ratio=2))
        self.assertEqual(demo.page.evaluate("devicePixelRatio"), 2)
        xdotool("mousemove 700 500 click 1")
        demo.expect("cursor captured")
        demo.wait(0.5)
        xdotool("mousemove_relative -- 100 0")
        self.assertEqual(demo.settled("yaw"), [-5])
        demo.screenshot("dense")

        xdotool("key Escape")
        demo.expect("paused", "cursor free")
        xdotool("mousemove_relative -- 60 0")
        self.assertEqual(demo.settled("yaw"), [-5])
        demo.screenshot("escape")
        left, top, width = demo.page.evaluate("[screenX, screenY + outerHeight - innerHeight, innerWidth]")
        xdotool(f"mousemove {2 * left + width} {2 * top + 30} click 1")
        demo.expect("third person", "cursor captured", "shots 0")


class TouchTest(BrowserTest):
    def test_fingers_look_zoom_and_walk_once_each_and_not_through_the_ui(self) -> None:
        phone = self.open(NO_POINTER_LOCK, has_touch=True, pixel_ratio=2)
        demo = self.play_courtyard(phone)
        for yaw in [-25, -50]:
            demo.swipe([(200, 100)], [(300, 100)])
            self.assertEqual(demo.settled("yaw", "pitch"), [yaw, 10])
        demo.swipe([(300, 100)], [(100, 100)])
        # Spreading by e to the quarter is one notch.
        demo.swipe([(200, 100), (300, 100)], [(200, 100), (328.4, 100)])
        self.assertEqual(demo.settled("yaw", "arm"), [0, 4])
        demo.screenshot("touch")

        stick, stick_up, jump = (89, 181), (89, 100), (354, 216)
        menu, resume = (426, 72), (240, 20)
        start = demo.number("z")
        demo.touch("Start", stick)
        demo.touch("Move", stick_up)
        demo.wait_until("a walk", lambda: demo.number("z") > start + 1)
        demo.touch("End")
        self.assertEqual(demo.settled("yaw", "pitch"), [0, 10])

        # A finger that holds a button makes no pinch with one that looks.
        demo.touch("Start", jump)
        demo.wait(0.1)
        demo.swipe([jump, (200, 100)], [jump, (240, 100)])
        self.assertEqual(demo.settled("yaw"), [-10])
        demo.tap(menu)
        demo.expect("paused")
        demo.wait(0.1)
        demo.screenshot("touch-menu")
        demo.tap(resume)
        demo.expect("third person")

    def test_a_finger_never_locks_the_pointer(self) -> None:
        demo = self.play(self.open(has_touch=True), FIRST_PERSON)
        demo.tap((200, 100))
        demo.swipe([(200, 100)], [(300, 100)])
        self.assertEqual(demo.settled("drawn"), [-25])
        self.assertFalse(demo.page.evaluate("!!document.pointerLockElement"))


class GamepadTest(BrowserTest):
    def test_the_pad_that_is_used_first_turns_the_view_with_one_dead_zone(self) -> None:
        demo = self.play(self.open(GAMEPADS), FIRST_PERSON)
        # The default dead zone is 0.15 and the top speed 180° a second.
        for tilt, speed in [(0.32, -36), (-0.235, 18), (0.14, 0)]:
            demo.page.evaluate(f"pads[1].axes[2] = {tilt}")
            demo.wait(0.5)
            time, yaw = demo.number("at"), demo.number("drawn")
            demo.wait(2)
            turn = (demo.number("drawn") - yaw + 180) % 360 - 180
            self.assertAlmostEqual(turn / (demo.number("at") - time), speed, delta=1)
