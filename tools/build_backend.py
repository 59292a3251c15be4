"""setuptools, after making the files that a wheel ships and git does not hold."""

from typing import Any

import assets
from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403


def build_wheel(*arguments: Any, **options: Any) -> str:
    assets.prepare()
    return build_meta.build_wheel(*arguments, **options)
