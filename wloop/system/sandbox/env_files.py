"""The `.env` files that the person lets a command read, and the secrets in them."""

import re
from collections.abc import Iterable
from pathlib import Path

ENV_FILE = re.compile(r"\.env(\..*)?|.*\.env|\.envrc")
_SETTINGS_FILE = re.compile(rf"{ENV_FILE.pattern}|\.npmrc|\.pypirc|pip\.conf")
_EXAMPLES = (".env.example", ".env.sample", ".env.dist", ".env.template")
_SETTING = re.compile(r"""^[ \t]*(?:export[ \t]+)?[^\s#=]+[ \t]*=[ \t]*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|(.*))""", re.M)
_PASSWORD = re.compile(r"://[^\s/:@]*:([^\s/@]+)@")
# As secrets, these would hold back every commit and reply that mentions them.
_COMMONPLACE = re.compile(r"development|production|postgres(ql)?|(https?://)?(localhost|127\.0\.0\.1)(:\d+)?/?")


def secret_values(files: Iterable[Path]) -> set[str]:
    """Leaves out what the project's example file beside it also says."""
    secrets = set()
    for file in files:
        if _SETTINGS_FILE.fullmatch(file.name):
            examples = (file.with_name(name) for name in _EXAMPLES)
            secrets |= _values(file).difference(*map(_values, examples))
    return {secret for secret in secrets if secret and not _COMMONPLACE.fullmatch(secret)}


def _values(file: Path) -> set[str]:
    try:
        text = file.read_text("utf-8-sig", errors="replace") if file.is_file() else ""
    except OSError:
        return set()
    values = [double or single or re.sub(r"\s+#.*", "", bare) for double, single, bare in _SETTING.findall(text)]
    lines = [line.strip() for value in values for line in value.replace("\\n", "\n").splitlines()]
    return {*lines, *_PASSWORD.findall(text)}
