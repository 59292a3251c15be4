"""`theater walk`"""

import argparse
import sys
from pathlib import Path

from ..errors import TheaterError
from ..rehearsal.walkers.logs import read_log
from ..rehearsal.walkers.pace import Pace

USUAL_LEG = 0.9
SHORTEST_LEG, LONGEST_LEG = 0.1, 3.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="CSV with the columns time_s, left_hip_deg, right_hip_deg, heading_deg")
    parser.add_argument(
        "--leg-length",
        type=float,
        metavar="M",
        help=f"from hip to floor, in metres (default: the log's `# leg_length_m=` line, or {USUAL_LEG})",
    )


def run(arguments: argparse.Namespace) -> None:
    log = read_log(arguments.file)
    leg = next(length for length in (arguments.leg_length, log.leg_length, USUAL_LEG) if length is not None)
    if not SHORTEST_LEG <= leg <= LONGEST_LEG:
        raise TheaterError(f"A leg is not {leg:g} m long. Give --leg-length in metres, such as {USUAL_LEG}.")
    pace, rows = Pace(), ["time_s,speed_m_s,heading_deg"]
    for sample in log:
        pace.feed(sample)
        rows.append(f"{sample.time:.4f},{pace.speed * leg:.3f},{round(pace.heading, 1) % 360:.1f}")
    print("\n".join(rows))
    if log.skipped:
        count, first = len(log.skipped), log.skipped[0]
        print(f"theater: lines without four plain numbers were skipped: {count}, from line {first}.", file=sys.stderr)
