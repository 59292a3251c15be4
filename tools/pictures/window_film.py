"""Six frames of the demo's film."""

import subprocess
import tempfile

from serving import theater
from virtual_theater.cli.extension import PACKAGE

SECONDS = (0.8, 6.5, 11.0, 18.0, 23.8, 28.4)

with tempfile.TemporaryDirectory() as folder:
    theater("demo", "--out", folder).check_returncode()
    chosen = "+".join(rf"eq(n\,{round(15 * second)})" for second in SECONDS)
    tiling = ["-vf", f"select={chosen},tile=3x2:padding=4", "-frames:v", "1", "-q:v", "3"]
    film, picture = f"{folder}/interview.mp4", PACKAGE / "docs/images/film.jpg"
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", film, *tiling, picture], check=True)
