"""Which repository a git remote's URL names."""

import re

_WITH_SCHEME = re.compile(r"(?:https?|ssh|git|git\+ssh|ssh\+git)://(?:[^/]*@)?(\[.+\]|[^/:]+)(?::\d*)?/(.+)", re.I)
_SCP_LIKE = re.compile(r"(?:[^/:]*@)?(\[.+\]|[^/:]+):(?!//)(.+)")
_ALIASES = {"ssh.github.com": "github.com", "www.github.com": "github.com"}


def parse_remote_url(url: str) -> tuple[str, str] | None:
    """The host, in lower case and without a port (SSH has its own), and `owner/name`. None for a folder."""
    match = _WITH_SCHEME.fullmatch(url.strip()) or _SCP_LIKE.fullmatch(url.strip())
    if match is None:
        return None
    host = match[1].strip("[]").lower()
    parts = re.sub(r"(?i)\.git$", "", match[2].strip("/")).split("/")[-2:]
    return (_ALIASES.get(host, host), "/".join(parts)) if len(parts) == 2 and all(parts) else None
