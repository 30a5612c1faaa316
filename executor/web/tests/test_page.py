"""The page around the demo, and what the demo draws in it."""

from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import Route

from demo_page import BrowserTest, DemoPage

NO_WEBGL = """
const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    return kind === "webgl2" ? null : getContext.call(this, kind, ...rest);
};
"""
RECORD_PROGRESS = """
window.shownProgress = [];
new MutationObserver(() => shownProgress.push(document.querySelector("progress").value))
    .observe(document, { subtree: true, attributeFilter: ["value"] });
"""
CANVAS_SIZES = """() => {
    const canvas = document.querySelector("canvas");
    return [canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height];
}"""


def difference(first: Image.Image, second: Image.Image) -> float:
    return ImageStat.Stat(ImageChops.difference(first, second)).mean[0]


def brightness(picture: Image.Image) -> float:
    return ImageStat.Stat(picture).mean[0]


class PageTest(BrowserTest):
    def move_player(self, demo: DemoPage, scene: str, start: str, end: str) -> None:
        def serve_edited(route: Route) -> None:
            route.fulfill(body=route.fetch().text().replace(f"vec3f32:{start}>", f"vec3f32:{end}>"))

        demo.page.route(f"**/{scene}", serve_edited)

    def test_it_says_why_it_cannot_start(self) -> None:
        demo = self.open(NO_WEBGL)
        demo.page.goto(self.address)
        self.assertIn("needs WebGL 2", demo.page.inner_text(".failed #message"))
        demo.screenshot("no-webgl")

        demo = self.open()
        demo.page.route("**/demo.wasm.gzip", lambda route: route.fulfill(status=404))
        reasons = {
            "": "404 for demo.wasm.gzip",
            "?scene=data/gone.rgs": "no scene at data/gone.rgs",
            "?tick-rate=fast": "tick-rate must be a number",
        }
        for query, reason in reasons.items():
            demo.page.goto(self.address + query)
            self.assertIn(reason, demo.page.inner_text(".failed #message"))

    def test_a_preset_that_the_server_lacks_is_called_missing(self) -> None:
        demo = self.open()
        demo.page.route("**/rifle.camrig", lambda route: route.fulfill(status=404, body="<html>"))
        with demo.page.expect_console_message(lambda line: "Camera preset" in line.text) as line:
            demo.page.goto(self.address)
        self.assertRegex(line.value.text, "rifle.camrig: .*not found")

    def test_it_shows_progress_and_then_fills_the_window_at_any_size(self) -> None:
        demo = self.play(self.open(RECORD_PROGRESS, pixel_ratio=2), "&scene=data/platformer.rgs")
        self.assertEqual(max(demo.page.evaluate("shownProgress")), 1)
        self.assertFalse(demo.page.is_visible("#notice"))
        for width, height in [(480, 270), (300, 500)]:
            demo.page.set_viewport_size({"width": width, "height": height})
            demo.wait_until("the size", lambda: demo.page.evaluate(CANVAS_SIZES) == [width, height, 2 * width, 2 * height])
        demo.wait(0.2)
        self.assertGreater(brightness(demo.screenshot("resized").crop((500, 0, 600, 1000))), 60)

    def test_a_banner_fades_and_split_screen_draws_two_true_pictures(self) -> None:
        demo = self.open()
        self.move_player(demo, "scene.rgs", "0; 0; -6", "0.3; 0; -12")
        self.play_courtyard(demo).wait(1)
        whole = demo.screenshot("fade")
        # A banner hangs between the camera and the player. It is dark, and the floor is light.
        self.assertGreater(brightness(whole.crop((255, 165, 285, 210))), 130)

        demo.page.keyboard.press("m")
        demo.wait(1)
        split = demo.screenshot("split-screen")
        left, middle = (10, 80, 230, 210), (130, 80, 350, 210)
        self.assertLess(difference(split.crop(left), whole.crop(middle)), 10)
        self.assertGreater(difference(whole.crop(left), whole.crop(middle)), 16)
        self.assertGreater(brightness(split.crop((250, 70, 470, 210))), 60)

    def test_a_canopy_gets_a_hole_and_a_finger_drags_the_strategy_view(self) -> None:
        demo = self.open(has_touch=True)
        under_the_tree = "-4; 0; -2.6"
        self.move_player(demo, "top_down.rgs", "0; 0; -2", under_the_tree)
        self.play(demo, "&scene=data/top_down.rgs").wait(1)
        cut_out = demo.screenshot("cut-out")
        # The floor shows beside the player, and the leaves below the hole are darker.
        self.assertGreater(brightness(cut_out.crop((255, 125, 265, 145))), brightness(cut_out.crop((220, 185, 260, 205))) + 30)

        demo.page.keyboard.press("v")
        demo.expect("Strategy view=on", "Follow the player=on")
        [start] = demo.settled("x")
        demo.touch("Start", (260, 135))
        demo.touch("Move", (320, 135))
        # The view is 20.7 m high where it meets the ground, and right is −X.
        self.assertAlmostEqual(demo.settled("x")[0] - start, 60 / 270 * 20.7, delta=1)
        demo.touch("End")
        demo.expect("Follow the player=off")
        demo.screenshot("strategy")

    def test_the_platformer_shows_only_the_touch_buttons_that_it_uses(self) -> None:
        demo = self.play(self.open(has_touch=True), "&scene=data/platformer.rgs")
        demo.wait(2)
        before = demo.screenshot("platformer")
        demo.tap((240, 60))
        demo.wait(0.5)
        after = demo.screenshot("platformer")
        corners = {"Jump": (324, 186), "Fire": (396, 186), "View": (396, 114), "Menu": (396, 42)}
        boxes = {name: (x, y, x + 60, y + 60) for name, (x, y) in corners.items()}
        shown = [name for name, box in boxes.items() if difference(before.crop(box), after.crop(box)) > 2]
        self.assertEqual(shown, ["Jump", "Menu"])

    def test_preferences_outlast_a_visit(self) -> None:
        demo = self.play(self.open(), "&scene=data/platformer.rgs")
        demo.page.keyboard.press("c")
        demo.expect("Camera motion=reduced")
        self.play(demo, "&scene=data/platformer.rgs").expect("Camera motion=reduced")
