"""The sections of a turn's instructions. Whatever others wrote sits in a fence that it cannot close."""

from collections.abc import Iterable, Mapping
from hashlib import sha256

from wloop.core.model.finding import Finding
from wloop.core.model.publication import without_markers, written_by_wloop
from wloop.core.model.pull_request import Comment, PullRequest, Review, Thread
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Scope, Turn
from wloop.core.sync.conversation import conversation
from wloop.core.text.wording import code, code_block, counted, one_line, short
from wloop.core.turns.diff_pages import TurnDiff

LONGEST_COMMENT = 4_000
LONGEST_TEXT = 20_000
MOST_COMMENTS = 100


def section(title: str, *parts: str) -> str:
    body = "\n\n".join(part for part in parts if part)
    return f"# {title}\n\n{body}" if body else ""


def assemble(*sections: str) -> str:
    return "\n\n".join(part.strip("\n") for part in sections if part) + "\n"


def quoted(text: str, longest: int = LONGEST_TEXT) -> str:
    text = without_markers(text).replace("\r\n", "\n")
    cut = f"\n[{len(text) - longest:,} more characters]" if len(text) > longest else ""
    return code_block(text[:longest] + cut, "text") if text else ""


def profile_section(files: Iterable[tuple[str, str]]) -> str:
    return section("The reviewer's profile", *(text.strip() for _, text in files))


def rules_section(rules: Mapping[str, str]) -> str:
    files = [f"{code(path)}:\n{quoted(text, 2 * LONGEST_TEXT)}" for path, text in rules.items()]
    return section("The project's rules, from the base commit", *files)


def guidance_section(guidance: str) -> str:
    return section("Guidance from the person, in their own words", guidance)


def description_id(pr: PullRequest) -> str:
    """Stands among the ids of what has been said, so that an edited description counts as new."""
    return "description " + sha256(pr.description.encode()).hexdigest()[:16]


def pull_request_section(pr: PullRequest, scope: Scope, known: frozenset[str] = frozenset()) -> str:
    """`known` is what an earlier round was shown, and is left out."""
    revision = scope.revision
    facts = [
        f"Title: {one_line(pr.title)}",
        f"Address: {pr.url}",
        f"Author: {pr.author.login}" + ("" if pr.author.is_insider else " (not a member of the project)"),
        f"Branch: {pr.head_branch} at {revision.head}, into {pr.base_branch}",
        *([f"Labels: {', '.join(pr.labels)}"] if pr.labels else []),
    ]
    parts = [quoted("\n".join(facts))]
    if pr.description and description_id(pr) not in known:
        parts += ["## Description", quoted(pr.description)]
    for issue in () if known else pr.issues:
        parts += [f"## Linked issue #{issue.number}", quoted(f"{issue.title}\n\n{issue.body}")]
    if checks := [check for check in pr.checks if not known or check.result == "failed"]:
        parts += ["## Checks", quoted("\n".join(f"{check.result}: {one_line(check.name)}" for check in checks))]
    return section("The pull request", f"You review as {code(pr.viewer)}.", *parts)


def conversation_section(state: PullRequestState, known: frozenset[str] = frozenset()) -> str:
    pr = state.pr
    said = [
        (item, thread)
        for item, thread in conversation(pr)
        if item.id not in known and not written_by_wloop(item, pr) and (item.body or isinstance(item, Review))
    ]
    said.sort(key=lambda pair: pair[0].created_at)
    names = {thread.id: finding.name for finding in state.findings if (thread := state.thread_of(finding))}
    earlier = f"{counted(len(said) - MOST_COMMENTS, 'older comment')} left out." if len(said) > MOST_COMMENTS else ""
    entries = [
        f"{_speaker(item, thread, pr, names)}:\n{quoted(item.body, LONGEST_COMMENT)}".rstrip("\n:")
        for item, thread in said[-MOST_COMMENTS:]
    ]
    return section("What has been said since the last round" if known else "The conversation", earlier, *entries)


def _speaker(item: Comment | Review, thread: Thread | None, pr: PullRequest, names: Mapping[str, str]) -> str:
    login = item.author.login
    role = "the author" if login == pr.author.login else "the person you review for" if login == pr.viewer else ""
    who = code(login) + (f" ({role})" if role else " (a bot)" if item.author.is_bot else "")
    if isinstance(item, Review):
        return f"{who} reviewed, with the verdict {item.verdict}"
    if thread is None:
        return f"{who} commented"
    place = names.get(thread.id) or code(f"{thread.path}:{thread.line}" if thread.line else thread.path)
    return f"{who} wrote in the {'resolved thread' if thread.is_resolved else 'thread'} of {place}"


def finding_line(finding: Finding, standing: str = "") -> str:
    facts = f"{standing or finding.status}, {finding.severity}, {one_line(finding.place)}"
    return f"- {finding.name} {finding.title} ({facts})"


def finding_entry(finding: Finding, standing: str = "") -> str:
    body = [f"  {line}".rstrip() for line in finding.body[:LONGEST_COMMENT].splitlines()]
    return "\n".join([finding_line(finding, standing), *body])


def questions_of(state: PullRequestState, turn: Turn) -> list[str]:
    outcomes = {"replaced": "A push replaced it before the person answered. Ask again if it still matters."}
    return [
        f"It asked: {question.text}\n"
        + (f"The person answered: {question.answer}" if question.answer else outcomes.get(question.state, "No answer."))
        for question in state.questions
        if question.turn_id == turn.id
    ]


def diff_section(diffs: TurnDiff, scope: Scope, title: str = "") -> str:
    title = title or (f"The change since {short(scope.since.head)}, which you reviewed" if scope.since else "The diff")
    if not diffs.files:
        return section(title, "Nothing has changed.")
    parts = ["It includes files that earlier rounds left unread." if scope.carried else ""]
    if diffs.inline:
        parts += ["The margin has the new line numbers.", code_block("\n".join(part.text for part in diffs.inline))]
    if listing := diffs.listing():
        pages = counted(len(diffs.pages.pages), "page")
        parts += [f"Fetch these with the `diff` tool, by `path` or by `page` ({pages}):", code_block(listing)]
    return section(title, *parts)
