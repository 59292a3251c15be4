"""Who may drive which role.

Over UDP a sender is an IP address, since apps send from changing ports. Several phones may share one address, so a
page is "web ID", and a TCP connection "tcp IP:PORT".
"""

from dataclasses import dataclass
from typing import Any

from .keys import Keys, matches

ADMISSION_SECONDS = 2 * 3600  # of silence
KNOCK_SECONDS = 120
LONGEST_QUEUE = 16
ROLE_QUOTA = 500  # messages a second
STRANGER_QUOTA = 10  # packets a second, from each
ALL_STRANGERS_QUOTA = 200
_STRANGERS_TRACKED = 1024


@dataclass
class Quota:
    """So many a second, with two seconds' worth in hand for a burst."""

    rate: float
    _debt: float = 0.0
    _when: float = 0.0

    def allows(self, now: float) -> bool:
        self._debt = max(self._debt - (now - self._when) * self.rate, 0.0)
        self._when = now
        allowed = self._debt + 1 <= 2 * self.rate
        self._debt += allowed
        return allowed


@dataclass
class Admission:
    sender: str
    heard: float
    quota: Quota


def is_local(sender: str) -> bool:
    return sender.startswith("127.")


class StageDoor:
    def __init__(self, keys: Keys) -> None:
        self.keys = keys
        self.admitted: dict[str, Admission] = {}  # by role
        self.waiting: dict[str, tuple[str, float]] = {}  # by sender: the role asked for, and when
        self.muted: set[str] = set()  # roles
        self.removed: dict[str, None] = {}  # senders whose keys count for nothing until the director admits them
        self.house_open = True  # a director's Blender keeps it shut until she invites an audience
        self._strangers: dict[str, Quota] = {}
        self._all_strangers = Quota(ALL_STRANGERS_QUOTA)

    def roles_of(self, sender: str) -> list[str]:
        return [role for role, admission in self.admitted.items() if admission.sender == sender]

    def lets_watch(self, key: object) -> bool:
        """The audience's key counts only while the house is open, so an old link shows no private rehearsal."""
        keys = self.keys
        return (
            (self.house_open and matches(key, keys.audience))
            or matches(key, keys.company)
            or matches(key, keys.director)
        )

    def hears(self, sender: str, now: float) -> bool:
        """Asked before a remote message costs any work. It also slows the guessing of keys."""
        if held := [admission for admission in self.admitted.values() if admission.sender == sender]:
            for admission in held:
                admission.heard = now
            return any(admission.quota.allows(now) for admission in held)
        if sender not in self._strangers:
            make_room(self._strangers, _STRANGERS_TRACKED)
            self._strangers[sender] = Quota(STRANGER_QUOTA)
        return self._strangers[sender].allows(now) and self._all_strangers.allows(now)

    def may_drive(self, sender: str, role: str) -> bool:
        holds = is_local(sender) or (role in self.admitted and self.admitted[role].sender == sender)
        return holds and role not in self.muted

    def why_not(self, sender: str, role: str) -> str:
        if role in self.muted and (is_local(sender) or role in self.roles_of(sender)):
            return f"The director has muted {role}. Wait, or ask to be heard again."
        return f"This device does not hold the role {role}. The director can admit it at the stage door."

    def join(self, sender: str, role: str, key: object, now: float) -> bool:
        """A role's own key always takes it; the company's key takes it only while it is free."""
        free = role not in self.admitted or self.admitted[role].sender == sender
        accepted = matches(key, self.keys.role(role)) or (free and matches(key, self.keys.company))
        if not accepted or sender in self.removed:
            return False
        self.admit(sender, role, now)
        return True

    def knock(self, sender: str, role: str, now: float) -> None:
        if role in self.roles_of(sender):
            return
        if sender not in self.waiting:
            make_room(self.waiting, LONGEST_QUEUE)
        self.waiting[sender] = (role or self.waiting.get(sender, ("",))[0], now)

    def admit(self, sender: str, role: str, now: float) -> None:
        """With no role, it only leaves the queue: a page then picks its own."""
        self.waiting.pop(sender, None)
        self.removed.pop(sender, None)
        if role and role not in self.roles_of(sender):
            self.admitted[role] = Admission(sender, now, Quota(ROLE_QUOTA))

    def leave(self, sender: str) -> list[str]:
        """Returns the roles that have become free."""
        self.waiting.pop(sender, None)
        freed = self.roles_of(sender)
        for role in freed:
            del self.admitted[role]
        return freed

    def remove(self, sender: str) -> None:
        self.muted -= set(self.leave(sender))
        make_room(self.removed, _STRANGERS_TRACKED)
        self.removed[sender] = None

    def expire(self, now: float) -> list[str]:
        """Returns the roles that have become free."""
        self.waiting = {sender: knock for sender, knock in self.waiting.items() if now - knock[1] < KNOCK_SECONDS}
        freed = [role for role, admission in self.admitted.items() if now - admission.heard > ADMISSION_SECONDS]
        for role in freed:
            del self.admitted[role]
        return freed


def make_room(table: dict[Any, Any], size: int) -> None:
    if len(table) >= size:
        del table[next(iter(table))]
