"""Drive a rehearsal from a program of your own, on any computer. The manual is docs/drivers.md."""

from ..errors import TheaterError
from .theater import Actor, Event, Prop, Surface, Theater, connect

__all__ = ["Actor", "Event", "Prop", "Surface", "Theater", "TheaterError", "connect"]
