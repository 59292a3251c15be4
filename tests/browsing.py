"""Phone-sized pages in a real Chromium."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright
from serving import eventually

PORTRAIT, LANDSCAPE = (390, 664), (750, 342)  # what an iPhone 13's browser leaves for the page
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# No name resolves, so nothing can leave this computer. `rebound.test` plays a foreign site that points at us.
_NAMES = "--host-resolver-rules=MAP rebound.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# Without a graphics card a 3D picture takes a second, so pages draw only when `draw` says.
_ON_DEMAND = """
    window.wanted = [];
    window.requestAnimationFrame = (draw) => wanted.push(draw);
"""
expect.set_options(timeout=20_000)


class Phones:
    def __init__(self, browser):
        self.browser, self.faults, self._contexts = browser, [], []

    def open(self, url, key="", size=PORTRAIT, scale=1, touch=True, before="", **options):
        """Each has storage of its own, and all share one address. `before` is a script to run ahead of the page's."""
        context = self.browser.new_context(
            reduced_motion="reduce",  # without a graphics card, an animation takes a whole core
            viewport=dict(zip(("width", "height"), size)),
            device_scale_factor=scale,
            is_mobile=touch,
            has_touch=touch,
            **options,
        )
        self._contexts.append(context)
        context.add_init_script(_ON_DEMAND + before)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda message: "Security Policy" in message.text and self.faults.append(message.text))
        page.goto(url + (f"#key={key}" if key else ""))
        return page

    def cast(self, url, key, role, name="", **options):
        page = self.open(url, key, **options)
        if name:
            page.locator("#casting .my-name").fill(name)
        page.locator(f"#roles [data-role={role}]").click()
        expect(page.locator("#line")).not_to_be_empty()
        return page

    def hang_up(self):
        while self._contexts:
            self._contexts.pop().close()
        faults, self.faults = self.faults, []
        assert not faults, faults


@contextmanager
def chromium(*options):
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        arguments = [*QUIET, _NAMES, "--disable-gpu", *options]
        browser = playwright.chromium.launch(executable_path=program, args=arguments)
        phones = Phones(browser)
        yield phones
        phones.hang_up()
        browser.close()


class Fingers:
    """Several real touches at once, which Playwright's own touchscreen cannot make."""

    def __init__(self, page):
        self._page, self._session, self._down = page, page.context.new_cdp_session(page), {}

    def press(self, selector, x=0.0, y=0.0):
        """`x` and `y` run from -1 to 1 across the element, right and up."""
        box = self._page.locator(selector).bounding_box()
        at = {"x": box["x"] + box["width"] * (1 + x) / 2, "y": box["y"] + box["height"] * (1 - y) / 2}
        self._down[selector] = at | {"id": max((one["id"] for one in self._down.values()), default=0) + 1}
        self._send("touchStart", list(self._down.values()))

    def lift(self, selector):
        self._send("touchEnd", [self._down.pop(selector)])

    def _send(self, kind, points):
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def draw(page, seconds=0.03, canvas="#picture"):
    """Has the 3D view draw a picture, so long after its last, and returns it as a data URL."""
    eventually(lambda: page.evaluate("wanted.length"))
    return page.evaluate(
        """([seconds, canvas]) => {
            window.drawnAt = (window.drawnAt ?? 0) + 1000 * seconds;
            for (const draw of wanted.splice(0)) draw(drawnAt);
            return document.querySelector(canvas).toDataURL();
        }""",
        [seconds, canvas],
    )


def turn(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size)))


def lock(page, locked=True):
    """What a page sees when its phone is locked. A headless browser is never hidden by itself."""
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        locked,
    )
