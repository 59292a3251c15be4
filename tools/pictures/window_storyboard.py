"""The restaurant's storyboard in a browser."""

import tempfile
from pathlib import Path

from browsing import chromium
from serving import theater
from virtual_theater.cli.extension import PACKAGE

with tempfile.TemporaryDirectory() as folder, chromium() as browser:
    theater("storyboard", "restaurant", "--out", folder).check_returncode()
    page = browser.open(Path(folder, "index.html").as_uri(), size=(1200, 940), touch=False)
    page.get_by_text("Nadia, I am doing this now").evaluate("line => line.closest('.row').scrollIntoView()")
    page.screenshot(path=PACKAGE / "docs/images/storyboard.jpg", quality=85)
