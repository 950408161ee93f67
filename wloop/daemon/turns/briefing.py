"""The part of a turn's instructions that says how to judge: the profile, and the project's rules."""

from typing import Literal

from wloop.core.model.pull_request import PullRequest, Revision
from wloop.core.model.watch import Watch
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.prompts import profile_section, rules_section
from wloop.profile.layering import Profile, Subject
from wloop.system.git.history import project_rules
from wloop.system.git.repository import Repository

Occasion = Literal["first", "follow-up", "fix"]


def subject(project: str, pr: PullRequest, paths: set[str], occasion: Occasion) -> Subject:
    return Subject(project, tuple(sorted(paths)), pr.author.login, pr.labels, occasion)


async def briefing(
    profile: Profile, repo: Repository, watch: Watch, revision: Revision, diffs: TurnDiff, occasion: Occasion
) -> list[str]:
    paths = diffs.whole.paths
    files = profile.applying(subject(watch.project, watch.pull_request, paths, occasion))
    rules = await project_rules(repo, revision.base, paths)
    return [profile_section((file.name, file.text) for file in files), rules_section(rules)]
