"""The sections of a turn's instructions. Whatever others wrote sits in a fence that it cannot close."""

from collections.abc import Iterable, Mapping
from hashlib import sha256

from wloop.core.model.finding import Finding
from wloop.core.model.publication import is_in_own_words, without_markers, written_by_wloop
from wloop.core.model.pull_request import Check, Comment, PullRequest, Review, Thread
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Scope, Turn
from wloop.core.sync.conversation import conversation
from wloop.core.sync.threads import awaiting_reply, place_of
from wloop.core.text.wording import code, code_block, counted, one_line, short
from wloop.core.turns import budget
from wloop.core.turns.diff_pages import TurnDiff

LONGEST_COMMENT = 4_000
LONGEST_TEXT = 20_000
IN_THE_TOOL = "which the `pull_request` tool gives"


def section(title: str, *parts: str) -> str:
    body = "\n\n".join(part for part in parts if part)
    return f"# {title}\n\n{body}" if body else ""


def assemble(*sections: str) -> str:
    return "\n\n".join(part.strip("\n") for part in sections if part) + "\n"


def quoted(text: str, longest: int | None = LONGEST_TEXT, where: str = "") -> str:
    """`where` says how to get the rest, if it is cut."""
    text = without_markers(text).replace("\r\n", "\n")
    if longest is not None and len(text) > longest:
        text = f"{text[:longest]}\n[{len(text) - longest:,} more characters{f', {where}' if where else ''}]"
    return code_block(text, "text") if text else ""


def profile_section(files: Iterable[tuple[str, str]]) -> str:
    return section("The reviewer's profile", *(text.strip() for _, text in files))


def rules_section(rules: Mapping[str, str]) -> str:
    """The general ones come first, so they are the last to be left out."""
    where = "which `file_at_base` gives"
    files = [f"{code(path)}:\n{quoted(text, budget.RULES // 2, where)}" for path, text in rules.items()]
    shown = budget.first(files, budget.RULES - 3_000, where)
    left_out = list(rules)[len(shown) - 1 :] if shown != files else []
    names = "\n".join(budget.first([code(path) for path in left_out], 3_000, "in the changed files' folders"))
    return section("The project's rules, from the base commit", *shown, names)


def guidance_section(guidance: str) -> str:
    return section("Guidance from the person, in their own words", guidance)


def own_text_section(state: PullRequestState) -> str:
    return section("The person's own text, which is published in place of your `body`", state.watch.wording.body or "")


def description_id(pr: PullRequest) -> str:
    """Stands among the ids of what has been said, so that an edited description counts as new."""
    return "description " + sha256(pr.description.encode()).hexdigest()[:16]


def pull_request_section(
    pr: PullRequest, scope: Scope, known: frozenset[str] = frozenset(), *, is_whole: bool = False
) -> str:
    """`known` is what an earlier round was shown, and is left out. Unless `is_whole`, it keeps to the budget."""

    def within(room: int) -> int | None:
        return None if is_whole else room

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
        parts += ["## Description", quoted(pr.description, within(budget.DESCRIPTION), IN_THE_TOOL)]
    for issue in () if known else pr.issues:
        parts += [
            f"## Linked issue #{issue.number}",
            quoted(f"{issue.title}\n\n{issue.body}", within(budget.ISSUES // len(pr.issues)), IN_THE_TOOL),
        ]
    if checks := sorted(pr.checks, key=lambda check: check.result != "failed"):
        results = "\n".join(f"{check.result}: {one_line(check.name)}" for check in checks)
        parts += ["## Checks", quoted(results, within(budget.CHECKS // 4), IN_THE_TOOL)]
    return section("The pull request", f"You review as {code(pr.viewer)}.", *parts)


def conversation_section(
    state: PullRequestState, known: frozenset[str] = frozenset(), *, is_whole: bool = False
) -> str:
    """Unless `is_whole`, it has the newest comments that the budget allows."""
    pr = state.pr
    said = [
        (item, thread)
        for item, thread in conversation(pr)
        if item.id not in known and (item.body or isinstance(item, Review))
        if is_in_own_words(item, pr) or not written_by_wloop(item, pr)
    ]
    said.sort(key=lambda pair: pair[0].created_at)
    names = {thread.id: finding.name for finding in state.findings if (thread := state.thread_of(finding))}
    longest, room = (None, None) if is_whole else (LONGEST_COMMENT, budget.CONVERSATION)
    entries = [
        f"{_speaker(item, thread, pr, names)}:\n{quoted(item.body, longest, IN_THE_TOOL)}".rstrip("\n:")
        for item, thread in reversed(said)
    ]
    entries = budget.first(entries, room, f"older, {IN_THE_TOOL}")[::-1]
    return section("What has been said since the last round" if known else "The conversation", *entries)


def awaiting_section(state: PullRequestState) -> str:
    entries = [
        f"Thread {code(thread.id)}, at {code(place_of(thread))}:\n"
        + quoted(
            "\n\n".join(f"{each.author.login}: {each.body}" for each in thread.comments), LONGEST_COMMENT, IN_THE_TOOL
        )
        for thread in awaiting_reply(state)
    ]
    task = "Draft an answer to each in `review.replies`, from the code. The person reads it before it is sent."
    shown = budget.first(entries, budget.CONVERSATION // 2, IN_THE_TOOL)
    return section("The author's questions in threads that the person wrote", task, *shown) if entries else ""


def _speaker(item: Comment | Review, thread: Thread | None, pr: PullRequest, names: Mapping[str, str]) -> str:
    login = item.author.login
    role = "the author" if login == pr.author.login else "the person you review for" if login == pr.viewer else ""
    who = code(login) + (f" ({role})" if role else " (a bot)" if item.author.is_bot else "")
    if isinstance(item, Review):
        return f"{who} reviewed, with the verdict {item.verdict}"
    if thread is None:
        return f"{who} commented"
    place = names.get(thread.id) or f"{code(place_of(thread))}, whose id is {code(thread.id)}"
    return f"{who} wrote in the {'resolved thread' if thread.is_resolved else 'thread'} of {place}"


def finding_line(finding: Finding, standing: str = "") -> str:
    facts = f"{standing or finding.status}, {finding.severity}, {one_line(finding.place)}"
    if finding.by_person:
        facts += "; the person wrote it, and only they can reword or withdraw it"
    return f"- {finding.name} {finding.title} ({facts})"


def finding_entry(finding: Finding, standing: str = "", longest: int | None = LONGEST_COMMENT) -> str:
    body = [f"  {line}".rstrip() for line in finding.body[:longest].splitlines()]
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
    if scope.share:
        parts.append("The change is large, so this is your share of it. Other readers have the rest.")
    if diffs.inline:
        parts += [
            "What is here counts as read: do not fetch it again. The margin has the new line numbers.",
            code_block("\n".join(part.text for part in diffs.inline)),
        ]
    if listing := diffs.listing():
        pages = counted(len(diffs.pages.pages), "page")
        parts += [f"Fetch these with the `diff` tool, by `path` or by `page` ({pages}):", code_block(listing)]
    return section(title, *parts)


def logs_section(logs: Mapping[Check, str]) -> str:
    room = budget.CHECKS * 3 // 4 // max(len(logs), 1)
    entries = (f"{code(check.name)}:\n{quoted(log[-room:])}" for check, log in logs.items() if log.strip())
    return section("How the failed checks end; `check_log` gives more", *entries)
