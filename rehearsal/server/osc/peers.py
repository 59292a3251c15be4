"""The other end of an OSC packet."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ...admission.stage_door import is_local


@dataclass(eq=False, slots=True)
class Peer:
    sender: str  # as the stage door knows it
    host: str
    source_port: int
    port: int  # ours, which it sends to
    send: Callable[[bytes, int], None]  # to a port of that host; a TCP connection has only one way back
    is_tcp: bool = False
    local: bool = field(init=False)  # whether it may drive every role

    def __post_init__(self) -> None:
        self.local = is_local(self.sender)


def host_of(sender: str) -> str:
    return sender.rpartition(" ")[2].partition(":")[0]
