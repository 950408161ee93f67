"""The kinds of value in `config.toml`, each read as people type it. No error here repeats a value: it may be secret."""

import re
import shlex
from datetime import timedelta
from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator

from wloop.core.text.globs import check_patterns
from wloop.core.text.secrets import holds_credential
from wloop.core.text.spelling import split_list

_SECONDS = {
    unit: seconds
    for units, seconds in {
        "ms": 0.001,
        "s sec secs second seconds": 1,
        "m min mins minute minutes": 60,
        "h hr hrs hour hours": 3600,
        "d day days": 86400,
    }.items()
    for unit in units.split()
}
_NUMBER = r"\d*\.?\d++"
_PART = rf"({_NUMBER})\s*([a-z]++)\s*"
_LONGEST = timedelta(days=365)
_SHORTEST_WAIT = timedelta(milliseconds=50)


def _seconds(text: str) -> float:
    if re.fullmatch(_NUMBER, text):
        return float(text)
    parts = re.findall(_PART, text)
    if re.fullmatch(f"(?:{_PART})+", text) and all(unit in _SECONDS for _, unit in parts):
        return sum(float(number) * _SECONDS[unit] for number, unit in parts)
    raise ValueError('Write a duration such as 90, "90s", "2m" or "1h30m".')


def _duration(value: object) -> timedelta:
    if isinstance(value, timedelta):
        return value
    seconds = _seconds(str(value).strip().lower())
    if seconds > _LONGEST.total_seconds():
        raise ValueError(f'Write a duration of at most "{_LONGEST.days}d".')
    return timedelta(seconds=seconds)


def _long_enough(wait: timedelta) -> timedelta:
    if wait < _SHORTEST_WAIT:
        raise ValueError('Write a duration of at least "50ms".')
    return wait


def _words(value: object) -> object:
    try:
        return shlex.split(value) if isinstance(value, str) else value
    except ValueError:
        raise ValueError('Close its quotes, or write a list such as ["claude", "--flag"].') from None


def _one_or_many(value: object) -> object:
    if isinstance(value, str):
        return [value] if value.strip() else []
    return [value] if isinstance(value, dict) else value


def _listed(value: object) -> object:
    return split_list(value) if isinstance(value, str) else value


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _forge_url(text: str) -> str:
    """The one spelling of a forge's URL, since it decides where a token goes."""
    text = text.strip()
    if "@" in text:
        raise ValueError("Take the login out of it, and name the token's variable in `token_env`.")
    unreadable = ValueError('Write the address of the forge, such as "https://git.example.com".')
    try:
        url = urlsplit(text if "://" in text else f"https://{text}")
        host, port = url.hostname or "", url.port
    except ValueError:
        raise unreadable from None
    if url.scheme not in ("http", "https") or not re.fullmatch(r"[\w.:-]+", host) or re.search(r"[\s?#\\]", text):
        raise unreadable
    if url.scheme == "http" and not _is_loopback(host):
        raise ValueError("Use https: over http, which is for loopback only, the token would travel in the clear.")
    if host in ("github.com", "www.github.com", "api.github.com"):
        return "https://github.com"
    place = f"[{host}]" if ":" in host else host
    if port not in (None, 443 if url.scheme == "https" else 80):
        place += f":{port}"
    path = re.sub(r"/api/(v1|v3|graphql)$", "", url.path.rstrip("/"), flags=re.IGNORECASE)
    return f"{url.scheme}://{place}{path}"


def _variable_name(text: str) -> str:
    name = text.strip().removeprefix("$").strip("{}")
    if holds_credential(name, ()) or not re.fullmatch(r"(?![0-9a-f]{40}$)[A-Za-z_]\w*", name):
        raise ValueError('Give the name of the variable that holds the token, such as "MY_TOKEN", and not the token.')
    return name


OneOrMany = BeforeValidator(_one_or_many)
Listed = BeforeValidator(_listed)

Duration = Annotated[timedelta, BeforeValidator(_duration)]
Wait = Annotated[Duration, AfterValidator(_long_enough)]
Command = Annotated[tuple[str, ...], BeforeValidator(_words)]
Lines = Annotated[tuple[str, ...], OneOrMany]
Names = Annotated[tuple[str, ...], Listed]
Logins = Annotated[Names, AfterValidator(lambda logins: tuple(login.strip().removeprefix("@") for login in logins))]
Patterns = Annotated[Names, AfterValidator(check_patterns)]
ForgeUrl = Annotated[str, AfterValidator(_forge_url)]
VariableName = Annotated[str, AfterValidator(_variable_name)]
