"""Open Sound Control without sockets: packets, streams, addresses, learned controls, VMC and the monitor."""

from .addresses import ERROR, ROOT
from .packets import Message, decode, encode

__all__ = ["ERROR", "ROOT", "Message", "decode", "encode"]
