"""A production's keys. They derive from one secret in the user's settings, never in the .blend or a take."""

import base64
import hashlib
import hmac
import secrets

from ...saving import draft_of
from ...storyboards.folders import settings_folder

RANKS = ("director", "company", "audience")  # each is the name of a key


class Keys:
    def __init__(self, production_id: str) -> None:
        folder = settings_folder() / "secrets"
        folder.mkdir(mode=0o700, exist_ok=True)
        # Hashed, since the id comes from a file that anyone may have made.
        self._file = folder / hashlib.sha256(production_id.encode()).hexdigest()
        self._secret = self._file.read_bytes() if self._file.exists() else b""
        # A power cut can leave the file empty, or all zeros, and anyone could work out those keys.
        if not any(self._secret):
            self.renew()

    def renew(self) -> None:
        self._secret = secrets.token_bytes(32)
        with draft_of(self._file) as draft:
            draft.touch(0o600)
            draft.write_bytes(self._secret)

    def _derived(self, purpose: str, letters: int) -> str:
        return base64.b32encode(hmac.digest(self._secret, purpose.encode(), "sha256")).decode().lower()[:letters]

    @property
    def director(self) -> str:
        return self._derived("director", 24)

    @property
    def company(self) -> str:
        return self._derived("company", 12)

    @property
    def audience(self) -> str:
        return self._derived("audience", 12)

    @property
    def crew(self) -> str:
        """It moves props and shows pictures, and plays no role."""
        return self._derived("crew", 24)

    @property
    def room(self) -> str:
        """It records the room's sound, and does nothing else."""
        return self._derived("room", 24)

    def shared(self) -> dict[str, str]:
        """Those that belong to no one role, by name."""
        return {"director": self.director, "company": self.company, "audience": self.audience, "crew": self.crew}

    def role(self, slug: str) -> str:
        return self._derived(f"role {slug}", 12)

    def day_pass(self, sender: str, until: int) -> str:
        """Lets a page that was admitted at the door back in for the next take. It is good for that page alone."""
        return f"{until}-{self._derived(f'pass {sender} {until}', 24)}"

    def honours(self, day_pass: object, sender: str, now: float) -> bool:
        until = day_pass.partition("-")[0] if isinstance(day_pass, str) else ""
        dated = until.isdecimal() and len(until) < 12 and int(until) > now
        return dated and matches(day_pass, self.day_pass(sender, int(until)))


def matches(shown: object, key: str) -> bool:
    """Phones capitalize what is typed, so case does not count."""
    return isinstance(shown, str) and hmac.compare_digest(shown.strip().lower().encode(errors="replace"), key.encode())
