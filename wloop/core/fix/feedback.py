"""Other people's comments and failing checks as findings, and the answers that go back to them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from wloop.core.fix.updates import enter_phase, loop_of, round_of, save, save_case, say
from wloop.core.model.finding import Finding
from wloop.core.model.fix_loop import DECLINED, Case, Origin, Source
from wloop.core.model.publication import without_markers
from wloop.core.model.pull_request import Author, Check, Comment, PullRequest, Review, Thread, login_key
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.write import Write
from wloop.core.sync.conversation import conversation
from wloop.core.sync.writes import new_marker, signed
from wloop.core.text.wording import code, counted, one_line, short
from wloop.core.turns.prompts import LONGEST_COMMENT, quoted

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


def unanswered(state: PullRequestState, heeded: frozenset[str]) -> Iterator[Feedback]:
    """What those logins have said that neither the person nor an earlier round has answered."""
    pr, handled = state.pr, _handled(state)
    for thread in pr.threads:
        said = tuple(item for item in thread.comments if item.author.login in (*heeded, pr.viewer))
        if said and not thread.is_resolved and is_feedback(said[-1], pr) and said[-1].id not in handled:
            yield Feedback(said, thread)
    remarks: list[Comment | Review] = [*pr.reviews, *pr.comments]
    for item in remarks:
        if item.author.login in heeded and is_feedback(item, pr) and item.id not in handled:
            yield Feedback((item,))


def failed_checks(state: PullRequestState) -> list[Check]:
    handled = set() if round_of(state).by_person else _handled(state)
    return [check for check in state.pr.checks if check.result == "failed" and _id_of(state, check) not in handled]


def gathered(tx: Transaction, feedback: Sequence[Feedback], logs: Mapping[Check, str]) -> None:
    for entry in feedback:
        last, thread = entry.said[-1], entry.thread
        body = "\n\n".join(f"{_speaker(item.author)}:\n{quoted(item.body, LONGEST_COMMENT)}" for item in entry.said)
        is_human = any(not item.author.is_bot for item in entry.said if item.author.login != tx.state.pr.viewer)
        origin = Origin(last.id, last.author.login, is_human, thread.id if thread else None)
        opening = next(item for item in entry.said if is_feedback(item, tx.state.pr))
        place = {"path": thread.path, "line": thread.line} if thread else {}
        _add(tx, "thread" if thread else "remark", origin, without_markers(opening.body), body, **place)
    for check, log in logs.items():
        body = f"The end of its log:\n{quoted(log)}" if log.strip() else "The forge gives no log."
        _add(tx, "check", Origin(_id_of(tx.state, check)), f"The check {check.name} fails", body)
    save(tx, pushes=True)
    enter_phase(tx, "gathered")
    say(tx, f"To address: {counted(len(feedback), 'comment')} and {counted(len(logs), 'failing check')}")


def reply(tx: Transaction, signature: str) -> None:
    enter_phase(tx, "answered")
    round_, loop = round_of(tx.state), loop_of(tx.state)
    answered = [(case, case.origin) for case in loop.having("applied", *DECLINED) if case.origin and case.origin.login]
    remarks = []
    for case, origin in answered:
        if origin.thread is None:
            remarks.append(f"> {tx.state.finding(case.number).title}\n\n@{origin.login} {reply_text(case)}")
            continue
        own = new_marker()
        body = signed(own, reply_text(case), signature)
        tx.add(Write(round_id=round_.id, kind="reply", marker=own, thread=origin.thread, body=body))
        if case.standing == "applied":
            tx.add(Write(round_id=round_.id, kind="resolve", marker=new_marker(), thread=origin.thread))
    if remarks:
        own = new_marker()
        tx.add(Write(round_id=round_.id, kind="comment", marker=own, body=signed(own, "\n\n".join(remarks), signature)))
    # A forge refuses the whole request over one login that it cannot ask.
    authors = [item.author for item, thread in conversation(tx.state.pr) if thread or isinstance(item, Review)]
    reviewers = {author.login for author in authors if author.is_insider and not author.is_bot}
    if logins := sorted({origin.login for _, origin in answered} & reviewers):
        tx.add(Write(round_id=round_.id, kind="request_reviews", marker=new_marker(), logins=tuple(logins)))


def reply_text(case: Case) -> str:
    assert case.decision
    if case.standing == "applied":
        return f"Fixed in {short(case.commit)}. {case.decision.reply or ''}".strip()
    return case.decision.reply or case.decision.evidence


def _add(tx: Transaction, source: Source, origin: Origin, title: str, body: str, **place: Any) -> None:
    state, title = tx.state, one_line(title)[:LONGEST_TITLE]
    number, round_id = len(state.findings) + 1, round_of(state).id
    words: dict[str, Any] = {"severity": "important", "title": title, "body": body}
    tx.add(Finding(number=number, round_id=round_id, in_fix_loop=True, head=state.pr.head, **(words | place)))
    save_case(tx, Case(number, source, "important", "waiting", origin=origin))


def _speaker(author: Author) -> str:
    return code(author.login) + (" (a bot)" if author.is_bot else "" if author.is_insider else " (not a member)")


def _id_of(state: PullRequestState, check: Check) -> str:
    return f"{state.pr.head} {check.id}"


def _handled(state: PullRequestState) -> set[str]:
    loops = [round_.loop for round_ in state.rounds if round_.loop and round_.phase == "answered"]
    return {case.origin.id for loop in loops for case in loop.cases if case.origin}
