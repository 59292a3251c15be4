"""Why a phone cannot connect: the likeliest cause, from what has and has not arrived."""

from ..admission.stage_door import is_local
from .ports import LOOPBACK

_PATIENCE = 30.0  # seconds of silence after the invitation
_REMEMBERED = 30.0
_CAUSES = {
    "https": "A phone at {sender} asked for https. Have it scan the code, or type http:// before the address.",
    "osc on web": "Wrong port: {sender} sends OSC to the web port. Set its app to port {osc_port}.",
    "wrong key": "A phone at {sender} showed a wrong or revoked key. Have it scan today's code, or admit it.",
    "distrust": "A phone at {sender} does not trust the certificate. Install it there, or use a public one.",
    "unknown name": "Someone came through a proxy or tunnel by another name. Enter it as the public address.",
    "in the clear": "{sender} was refused: its key would cross the internet unencrypted. See Over the Internet.",
}


class Trouble:
    def __init__(self, public_url: str = "") -> None:
        self._public_url = public_url
        self._invited: float | None = None
        self._reached = False
        self._newest = ("", "", -_REMEMBERED)

    def notice(self, sender: str, kind: str, now: float) -> None:
        self._reached |= not is_local(sender)
        if kind in _CAUSES:
            self._newest = (sender, kind, now)
        elif (sender, "https") == self._newest[:2] or (sender, kind) == (self._newest[0], "admitted"):
            self._newest = ("", "", -_REMEMBERED)

    def advice(self, invited: bool, addresses: list[str], osc_port: int, senders: list[str], now: float) -> str:
        """`senders` are the OSC apps that hold a role or wait at the door."""
        self._invited = (self._invited or now) if invited else None
        self._reached = invited and (self._reached or not all(map(is_local, senders)))
        sender, kind, when = self._newest
        if kind and now - when < _REMEMBERED and not (kind == "osc on web" and sender in senders):
            return _CAUSES[kind].format(sender=sender, osc_port=osc_port)
        if invited and addresses == [LOOPBACK] and not self._public_url:
            return "No network: this computer is not on one. Join the phones' Wi-Fi, then invite them again."
        if self._invited and not self._reached and now - self._invited > _PATIENCE:
            if self._public_url:
                return f"No one has come by {self._public_url} yet. If it does not open, check the proxy or tunnel."
            network = addresses[0].rpartition(".")[0]
            return (
                f"No phone has reached this computer yet. Wrong network? A phone's address should begin {network}. "
                "If it does, suspect this computer's firewall, or a guest Wi-Fi that keeps devices apart."
            )
        return ""
