"""Other people's comments and failing checks as findings, and the answers that go back to them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from wloop.core.change import Change
from wloop.core.composing import signed
from wloop.core.finding import Finding
from wloop.core.fixing.book import round_of, save, save_case, say
from wloop.core.fixing.state import DECLINED, Case, Origin, Source
from wloop.core.instructions import LONGEST_COMMENT, quoted
from wloop.core.loop import Loop
from wloop.core.publication import without_markers
from wloop.core.pull_request import Author, Check, Comment, PullRequest, Review, Thread, login_key
from wloop.core.reviewing import new_marker
from wloop.core.round import Write
from wloop.core.triggers import conversation
from wloop.core.wording import code, counted, one_line, short

LONGEST_TITLE = 200


@dataclass(frozen=True)
class Feedback:
    said: tuple[Comment | Review, ...]  # a thread's comments, or one remark
    thread: Thread | None = None


def is_feedback(item: Comment | Review, pr: PullRequest) -> bool:
    is_approval = isinstance(item, Review) and item.verdict in ("approve", "dismissed")
    text = item.body.strip()
    return item.author.login != pr.viewer and bool(text) and not is_approval and not text.startswith("/wloop")


def is_listed(author: Author, logins: Sequence[str]) -> bool:
    return login_key(author.login) in map(login_key, logins)


def unanswered(loop: Loop, heeded: frozenset[str]) -> Iterator[Feedback]:
    """What those logins have said that neither the person nor an earlier round has answered."""
    pr, handled = loop.pr, _handled(loop)
    for thread in pr.threads:
        said = tuple(item for item in thread.comments if item.author.login in (*heeded, pr.viewer))
        if said and not thread.is_resolved and is_feedback(said[-1], pr) and said[-1].id not in handled:
            yield Feedback(said, thread)
    remarks: list[Comment | Review] = [*pr.reviews, *pr.comments]
    for item in remarks:
        if item.author.login in heeded and is_feedback(item, pr) and item.id not in handled:
            yield Feedback((item,))


def failed_checks(loop: Loop) -> list[Check]:
    handled = set() if round_of(loop).by_person else _handled(loop)
    return [check for check in loop.pr.checks if check.result == "failed" and _id_of(loop, check) not in handled]


def gathered(change: Change, feedback: Sequence[Feedback], logs: Mapping[Check, str]) -> None:
    for entry in feedback:
        last, thread = entry.said[-1], entry.thread
        body = "\n\n".join(f"{_speaker(item.author)}:\n{quoted(item.body, LONGEST_COMMENT)}" for item in entry.said)
        is_human = any(not item.author.is_bot for item in entry.said if item.author.login != change.loop.pr.viewer)
        origin = Origin(last.id, last.author.login, is_human, thread.id if thread else None)
        opening = next(item for item in entry.said if is_feedback(item, change.loop.pr))
        place = {"path": thread.path, "line": thread.line} if thread else {}
        _add(change, "thread" if thread else "remark", origin, without_markers(opening.body), body, **place)
    for check, log in logs.items():
        body = f"The end of its log:\n{quoted(log)}" if log.strip() else "The forge gives no log."
        _add(change, "check", Origin(_id_of(change.loop, check)), f"The check {check.name} fails", body)
    save(change, is_gathered=True, pushes=True)
    say(change, f"To address: {counted(len(feedback), 'comment')} and {counted(len(logs), 'failing check')}")


def reply(change: Change, signature: str) -> None:
    round_, state = round_of(change.loop), save(change, has_replied=True)
    answered = [(case, case.origin) for case in state.having("applied", *DECLINED) if case.origin and case.origin.login]
    remarks = []
    for case, origin in answered:
        if origin.thread is None:
            remarks.append(f"> {change.loop.finding(case.number).title}\n\n@{origin.login} {reply_text(case)}")
            continue
        own = new_marker()
        body = signed(own, reply_text(case), signature)
        change.add(Write(round_id=round_.id, kind="reply", marker=own, thread=origin.thread, body=body))
        if case.standing == "applied":
            change.add(Write(round_id=round_.id, kind="resolve", marker=new_marker(), thread=origin.thread))
    if remarks:
        own = new_marker()
        change.add(
            Write(round_id=round_.id, kind="comment", marker=own, body=signed(own, "\n\n".join(remarks), signature))
        )
    # A forge refuses the whole request over one login that it cannot ask.
    authors = [item.author for item, thread in conversation(change.loop.pr) if thread or isinstance(item, Review)]
    reviewers = {author.login for author in authors if author.is_insider and not author.is_bot}
    if logins := sorted({origin.login for _, origin in answered} & reviewers):
        change.add(Write(round_id=round_.id, kind="request_reviews", marker=new_marker(), logins=tuple(logins)))


def reply_text(case: Case) -> str:
    assert case.decision
    if case.standing == "applied":
        return f"Fixed in {short(case.commit)}. {case.decision.reply or ''}".strip()
    return case.decision.reply or case.decision.evidence


def _add(change: Change, source: Source, origin: Origin, title: str, body: str, **place: Any) -> None:
    loop, title = change.loop, one_line(title)[:LONGEST_TITLE]
    number, round_id = len(loop.findings) + 1, round_of(loop).id
    words: dict[str, Any] = {"severity": "important", "title": title, "body": body}
    change.add(Finding(number=number, round_id=round_id, is_of_loop=True, head=loop.pr.head, **(words | place)))
    save_case(change, Case(number, source, "important", "waiting", origin=origin))


def _speaker(author: Author) -> str:
    return code(author.login) + (" (a bot)" if author.is_bot else "" if author.is_insider else " (not a member)")


def _id_of(loop: Loop, check: Check) -> str:
    return f"{loop.pr.head} {check.id}"


def _handled(loop: Loop) -> set[str]:
    states = [round_.fixing for round_ in loop.rounds if round_.fixing and round_.fixing.has_replied]
    return {case.origin.id for state in states for case in state.cases if case.origin}
