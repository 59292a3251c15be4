"""Hosts on bad lines. The benchmarks need them too, and so hold the code."""

from virtual_theater.benchmarks.networks import available, network

__all__ = ["available", "network"]
