"""`theater blender`"""

import argparse

from .profile import own_profile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("blender_arguments", nargs="*", metavar="-- ARGS", help="passed on to Blender")


def run(arguments: argparse.Namespace) -> int:
    return own_profile().open(arguments.blender_arguments)
