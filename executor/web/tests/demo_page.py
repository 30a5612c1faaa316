"""The built demo, served from this machine and played in a real Chromium."""

import functools
import io
import os
import re
import shutil
import threading
import time
import unittest
from collections.abc import Callable
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

# Software rendering on a busy machine takes seconds for a frame.
PATIENCE_SECONDS = 90
FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"]
VIEWPORT = {"width": 480, "height": 270}

Point = tuple[float, float]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


class DemoPage:
    """One visit. The demo prints its status, and each frame's view, when they change."""

    def __init__(self, browser: Browser, **context: Any) -> None:
        self.context = browser.new_context(**context)
        self.context.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page = self.context.new_page()
        self.devtools = self.context.new_cdp_session(self.page)
        self.lines: list[str] = []
        self.page.on("console", lambda message: self.lines.append(message.text))
        self.page.on("pageerror", lambda error: self.lines.append(f"[ERROR] {error}"))

    def last(self, start: str) -> str:
        return next((line for line in reversed(self.lines) if line.startswith(start)), "")

    def number(self, name: str) -> float:
        """A number of the status line, or else of the last frame."""
        found = re.search(rf"\b{name} (-?[\d.]+)", self.last("status:") + " " + self.last("frame:"))
        return float(found[1]) if found else float("nan")

    def complaints(self) -> list[str]:
        pattern = r"\[ERROR\]|\[WARNING\]|panicked|Uncaught|Failed to load"
        return [line for line in self.lines if re.search(pattern, line)]

    def wait_until(self, what: str, is_done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_done():
            if self.complaints() or time.monotonic() > deadline:
                raise AssertionError(f"never saw {what}: {self.complaints()[:3]} {self.last('status:')} {self.last('frame:')}")
            self.page.wait_for_timeout(50)

    def expect(self, *words: str) -> None:
        self.wait_until(str(words), lambda: all(word in self.last("status:") for word in words))

    def wait(self, seconds: float) -> None:
        """Lets the game's own time pass, so that all input has had its effect."""
        for part in (0.01, seconds):
            end = self.number("at") + part
            self.wait_until("time pass", lambda: self.number("at") >= end)

    def settled(self, *names: str) -> list[float]:
        self.wait(1.5)
        return [self.number(name) for name in names]

    def touch(self, kind: str, *fingers: Point) -> None:
        """`kind` is Start, Move or End. `fingers` are all that are then down."""
        points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(fingers)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def swipe(self, start: list[Point], end: list[Point]) -> None:
        self.touch("Start", *start)
        self.touch("Move", *end)
        self.touch("End")

    def tap(self, at: Point) -> None:
        self.touch("Start", at)
        self.touch("End")

    def screenshot(self, name: str) -> Image.Image:
        """In grey. It is kept in colour too, to be looked at."""
        path = Path(os.environ["SCREENSHOTS"]) / f"{name}.png"
        return Image.open(io.BytesIO(self.page.screenshot(path=path))).convert("L")


class BrowserTest(unittest.TestCase):
    def setUp(self) -> None:
        handler = functools.partial(QuietHandler, directory=os.environ["SITE"])
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.address = f"http://127.0.0.1:{server.server_port}/"
        self.playwright = self.enterContext(sync_playwright())

    def open(
        self, script: str = "", flags: list[str] | None = None, display: str | None = None, pixel_ratio: int = 1, **context: Any
    ) -> DemoPage:
        """`script` runs before the page's own. With a `display`, the browser has a real window."""
        browser = self.playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            # Playwright's own ratio alone would leave the canvas with too few pixels.
            args=[*FLAGS, f"--force-device-scale-factor={pixel_ratio}", *(flags or [])],
            headless=display is None,
            env=os.environ | {"DISPLAY": display or ""},
        )
        self.addCleanup(browser.close)
        screen = {"no_viewport": True} if display else {"viewport": VIEWPORT, "device_scale_factor": pixel_ratio}
        demo = DemoPage(browser, **screen | context)
        demo.page.add_init_script(script)
        return demo

    def play(self, demo: DemoPage, query: str = "") -> DemoPage:
        demo.lines.clear()
        demo.page.goto(f"{self.address}?trace{query}")
        demo.wait_until("a frame", lambda: bool(demo.last("frame:")))
        demo.wait(0.1)
        self.addCleanup(lambda: self.assertEqual(demo.complaints(), []))
        return demo

    def play_courtyard(self, demo: DemoPage) -> DemoPage:
        self.play(demo).expect("third person", "yaw 0.0", "pitch 10.0", "arm 5.0")
        return demo
