"""Which of a profile's files apply to a pull request, in which order, and why."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from wloop.core.model.pull_request import login_key
from wloop.core.text.globs import matches

Round = Literal["first", "follow-up", "fix"]


@dataclass(frozen=True)
class Subject:
    """What a profile is applied to. `repo` is `owner/name`, or the folder's name for a repository with no remote."""

    repo: str
    paths: tuple[str, ...]
    author: str
    labels: tuple[str, ...]
    round: Round


@dataclass(frozen=True)
class ProfileFile:
    name: str  # its path in the profile's folder; a bundled one starts with `default:`
    text: str  # without its front matter


@dataclass(frozen=True)
class Match:
    name: str
    applies: bool
    why: str


@dataclass(frozen=True)
class FrontMatter:
    """The conditions under which a file applies. Every key that is set must match at least one of its values."""

    paths: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    round: tuple[str, ...] = ()


@dataclass(frozen=True)
class Layer:
    """One of the person's files."""

    file: ProfileFile
    conditions: FrontMatter

    @property
    def scope(self) -> list[str]:
        """Returns the folders that limit the file: none, an owner, or an owner and a repository."""
        return self.file.name.split("/")[:-1][:2]

    def match(self, subject: Subject) -> Match:
        if not self.file.text:
            return Match(self.file.name, False, "it is empty")
        checks = list(self.checks(subject))
        if failed := [why for holds, why in checks if not holds]:
            return Match(self.file.name, False, failed[0])
        return Match(self.file.name, True, ", and ".join(why for _, why in checks) or "it always applies")

    def checks(self, subject: Subject) -> Iterator[tuple[bool, str]]:
        wanted = self.conditions
        if scope := "/".join(self.scope):
            holds = f"{subject.repo}/".casefold().startswith(f"{scope}/".casefold())
            yield holds, f"it is for {scope}" + ("" if holds else f", not {subject.repo}")
        if wanted.paths:
            path = next((path for path in subject.paths if matches(path, wanted.paths)), None)
            yield bool(path), f"{path or 'no changed path'} matches {_either(wanted.paths)}"
        if wanted.authors:
            holds = _login(subject.author) in map(_login, wanted.authors)
            yield holds, f"the author is {subject.author}" + ("" if holds else f", not {_either(wanted.authors)}")
        if wanted.labels:
            label = next((one for one in subject.labels if one.casefold() in map(str.casefold, wanted.labels)), None)
            yield bool(label), f"the label {label} is set" if label else f"no label is {_either(wanted.labels)}"
        if wanted.round:
            holds = subject.round in wanted.round
            yield holds, f"this is a {subject.round} round" + ("" if holds else f", not {_either(wanted.round)}")


@dataclass(frozen=True)
class Profile:
    defaults: tuple[ProfileFile, ...]
    layers: tuple[Layer, ...] = ()

    def applying(self, subject: Subject) -> list[ProfileFile]:
        """Returns the files that apply, general before specific, so that a later file overrides an earlier one."""
        return [file for file, match in self._judged(subject) if match.applies]

    def with_bundled(self, names: Collection[str]) -> "Profile":
        """Keeps only those of the bundled files."""
        return Profile(tuple(file for file in self.defaults if file.name in names), self.layers)

    def explain(self, subject: Subject) -> list[Match]:
        """Every file, in the same order, whether it applies or not."""
        return [match for _, match in self._judged(subject)]

    def _judged(self, subject: Subject) -> Iterator[tuple[ProfileFile, Match]]:
        own = {layer.file.name.casefold(): layer for layer in self.layers}
        replacements = []
        for default in self.defaults:
            file = ProfileFile(f"default:{default.name}", default.text)
            twin = own.get(default.name)
            if twin and all(holds for holds, _ in twin.checks(subject)):
                replacements.append(twin)
                yield file, Match(file.name, False, f"your {twin.file.name} replaces it")
                yield twin.file, twin.match(subject)
            else:
                yield file, Match(file.name, True, "it is part of the bundled default")
        for layer in sorted(self.layers, key=_specificity):
            if layer not in replacements:
                yield layer.file, layer.match(subject)


def _specificity(layer: Layer) -> tuple[int, bool, str]:
    return len(layer.scope), layer.conditions != FrontMatter(), layer.file.name.casefold()


def _login(name: str) -> str:
    return login_key(name.removeprefix("@"))


def _either(values: tuple[str, ...]) -> str:
    return " or ".join(values)
