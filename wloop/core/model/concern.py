"""A reason for the person to look before a draft goes out."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256


@dataclass(frozen=True)
class Concern:
    """It has a key for each thing that it is about, so that a click over one failing check overrides no other."""

    keys: frozenset[str]  # empty if it does not apply
    text: str  # Markdown
    is_grave: bool  # it speaks against the verdict; any other only asks for the person's own signature
    is_about_approval: bool = True  # otherwise it bears on every verdict

    @classmethod
    def about(
        cls, subject: str, things: Iterable[str] | bool, text: str, *, is_grave: bool, is_about_approval: bool = True
    ) -> "Concern":
        names = ([""] if things else []) if isinstance(things, bool) else things
        keys = frozenset(sha256(ascii((subject, name)).encode()).hexdigest()[:10] for name in names)
        return cls(keys, text, is_grave, is_about_approval)


def keys_of(concerns: Iterable[Concern]) -> frozenset[str]:
    return frozenset(key for concern in concerns for key in concern.keys)
