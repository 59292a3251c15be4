"""A screen for Blender's window on a machine that has none."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch


@contextmanager
def virtual_screen(width: int = 1400, height: int = 900) -> Iterator[list[str]]:
    """Sets `$DISPLAY`, and gives the arguments that make Blender fill the screen."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{width}x{height}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        try:
            with patch.dict(os.environ, DISPLAY=f":{server.stdout.readline().strip()}", WAYLAND_DISPLAY=""):
                yield ["--window-geometry", "0", "0", str(width), str(height)]
        finally:
            server.terminate()
