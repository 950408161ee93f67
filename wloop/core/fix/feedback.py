"""Other people's comments and failing checks as findings, and the answers that go back to them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import chain, takewhile, zip_longest
from typing import Any

from wloop.core.fix.description import lines_to_record, write_body
from wloop.core.fix.updates import add_finding, enter_phase, loop_of, round_of, save, save_case, say
from wloop.core.model.fix_loop import DECLINED, Case, FixLoop, Origin, Source
from wloop.core.model.publication import without_markers, written_by_wloop
from wloop.core.model.pull_request import Author, Check, Comment, PullRequest, Review, Thread, login_key
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.write import Write
from wloop.core.sync.conversation import conversation, wording_id
from wloop.core.sync.writes import add_message, new_marker
from wloop.core.text.quoting import as_text
from wloop.core.text.wording import code, counted, one_line, short
from wloop.core.turns.prompts import LONGEST_COMMENT, quoted

LONGEST_TITLE = 200
MOST_EDITS_OF_A_BOT = 3  # that start a round, for one comment

_LINE = re.compile(r"^((?:[-*] |\d+\. )?)(.+)$", re.MULTILINE)  # with the mark of a list's item
_FENCED = re.compile(r"((?<=\n)```\w*\n[^`]*\n```$)", re.MULTILINE)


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
        theirs = [item for item in said if item.author.login != pr.viewer]
        if not theirs or (thread.is_resolved and not is_taken_up_again(state, thread)):
            continue
        if _has_unread(said, pr, handled) or any(_is_edited(item, handled) for item in theirs):
            yield Feedback(said, thread)
    remarks: list[Comment | Review] = [*pr.reviews, *pr.comments]
    for item in remarks:
        if (
            item.author.login in heeded
            and is_feedback(item, pr)
            and (item.id not in handled or _is_edited(item, handled))
        ):
            yield Feedback((item,))


def is_taken_up_again(state: PullRequestState, thread: Thread) -> bool:
    """Whether someone has answered since wloop resolved it. A forge leaves such a thread resolved."""
    resolves = [write for write in state.writes if (write.kind, write.thread) == ("resolve", thread.id)]
    if not resolves or resolves[-1].state != "done" or resolves[-1].item == thread.comments[-1].id:
        return False
    return _has_unread(thread.comments, state.pr, _handled(state))


def failed_checks(state: PullRequestState) -> list[Check]:
    handled = {} if round_of(state).by_person else _handled(state)
    return [check for check in state.pr.checks if check.result == "failed" and _id_of(state, check) not in handled]


def edited(state: PullRequestState) -> list[Comment | Review]:
    """The comments whose new wording calls for a round. A status bot edits for ever, so a bot's edits run out."""
    cases = _cases_by_origin(round_ for round_ in state.rounds if round_.state != "skipped")

    def calls_for_a_round(item: Comment | Review) -> bool:
        _, *edits = cases[item.id]
        has_run_out = len(edits) >= MOST_EDITS_OF_A_BOT or any(case.standing == "noted" for case in edits)
        return wording_id(item) not in state.watch.seen.wordings and not (item.author.is_bot and has_run_out)

    said = (item for item, thread in conversation(state.pr) if not (thread and thread.is_resolved))
    return [item for item in said if _is_edited(item, cases) and calls_for_a_round(item)]


def gathered(tx: Transaction, feedback: Sequence[Feedback], logs: Mapping[Check, str], outsiders: Set[str]) -> None:
    for entry in feedback:
        theirs = [item for item in entry.said if item.author.login != tx.state.pr.viewer]
        last, thread = theirs[-1], entry.thread
        body = "\n\n".join(f"{_speaker(item.author)}:\n{quoted(item.body, LONGEST_COMMENT)}" for item in entry.said)
        is_human = any(not item.author.is_bot for item in theirs)
        is_outsider = any(item.author.login in outsiders for item in theirs)
        earlier = tuple((item.id, wording_id(item)) for item in theirs[:-1])
        origin = Origin(
            last.id, last.author.login, is_human, thread.id if thread else None, wording_id(last), is_outsider, earlier
        )
        opening = next((item for item in theirs if is_feedback(item, tx.state.pr)), last)
        place = {"path": thread.path, "line": thread.line} if thread else {}
        _add(tx, "thread" if thread else "remark", origin, without_markers(opening.body), body, **place)
    for check, log in logs.items():
        body = f"The end of its log:\n{quoted(log)}" if log.strip() else "The forge gives no log."
        _add(tx, "check", Origin(_id_of(tx.state, check)), f"The check {check.name} fails", body)
    save(tx, pushes=True)
    enter_phase(tx, "gathered")
    say(tx, f"To address: {counted(len(feedback), 'comment')} and {counted(len(logs), 'failing check')}")


def to_answer(loop: FixLoop) -> list[tuple[Case, Origin]]:
    decided = [case for case in loop.having("applied", *DECLINED) if case.reply != "withheld"]
    return [(case, case.origin) for case in decided if case.origin and case.origin.login]


def reply(tx: Transaction, signature: str, reverted: Set[str] = frozenset()) -> None:
    enter_phase(tx, "answered")
    for case in loop_of(tx.state).having("applied"):
        if case.commit in reverted:
            save_case(tx, case, standing="waiting", commit="", decision=None)
            say(tx, f"F{case.number} gets no reply, since its fix, {short(case.commit)}, was taken back")
    round_, answered = round_of(tx.state), to_answer(loop_of(tx.state))
    remarks, said = [], {item.id: item for item, _ in conversation(tx.state.pr)}
    for case, origin in answered:
        if origin.thread is None:
            if (remark := said.get(origin.id)) is None:
                say(tx, f"F{case.number} gets no reply, since its comment was deleted")
            else:  # quoted as it stands now, since its author may have taken words back
                quote = as_text(one_line(without_markers(remark.body))[:LONGEST_TITLE])
                remarks.append(f"> {quote}\n\n@{origin.login} {reply_text(case)}")
            continue
        add_message(tx, round_, reply_text(case), signature, origin.thread)
        if case.standing != "applied":
            continue
        if has_changed(tx.state.pr, origin):
            say(tx, f"The thread of F{case.number} stays open, since it has words that the fixer has not read")
        else:
            tx.add(Write(round_id=round_.id, kind="resolve", marker=new_marker(), thread=origin.thread))
    if remarks:
        add_message(tx, round_, "\n\n".join(remarks), signature)
    # A forge refuses the whole request over one login that it cannot ask.
    authors = [item.author for item, thread in conversation(tx.state.pr) if thread or isinstance(item, Review)]
    reviewers = {author.login for author in authors if author.is_insider and not author.is_bot}
    if logins := sorted({origin.login for _, origin in answered} & reviewers):
        tx.add(Write(round_id=round_.id, kind="request_reviews", marker=new_marker(), logins=tuple(logins)))


def has_changed(pr: PullRequest, origin: Origin) -> bool:
    """Whether its thread has words that the loop has not read."""
    said = (item for item, thread in conversation(pr) if thread and thread.id == origin.thread)
    return any(is_feedback(item, pr) and not _was_read(item, origin) for item in said)


def describe(tx: Transaction) -> None:
    loop = loop_of(tx.state)
    lines = lines_to_record(tx.state, loop)
    body = write_body(lines, instead_of=loop.described)
    tx.add(Write(round_id=round_of(tx.state).id, kind="describe", marker=new_marker(), body=body))
    save(tx, described=lines)


def reply_text(case: Case) -> str:
    assert case.decision
    if case.standing == "applied":
        return f"Fixed in {short(case.commit)}. {_harmless(case.decision.reply or '')}".strip()
    return _harmless(case.decision.reply or case.decision.evidence)


def _harmless(markdown: str) -> str:
    """Lists and code blocks stay as they are, since a forge obeys nothing in a code block."""
    parts = _FENCED.split(markdown.strip())
    prose = [_LINE.sub(lambda line: line[1] + as_text(line[2]), part) for part in parts[::2]]
    return "".join(chain.from_iterable(zip_longest(prose, parts[1::2], fillvalue="")))


def _add(tx: Transaction, source: Source, origin: Origin, title: str, body: str, **place: Any) -> None:
    words = {"severity": "important", "title": one_line(title)[:LONGEST_TITLE], "body": body}
    number = add_finding(tx, head=tx.state.pr.head, **(words | place))
    save_case(tx, Case(number, source, "important", "waiting", origin=origin))


def _speaker(author: Author) -> str:
    return code(author.login) + (" (a bot)" if author.is_bot else "" if author.is_insider else " (not a member)")


def _id_of(state: PullRequestState, check: Check) -> str:
    return f"{state.pr.head} {check.id}"


def _handled(state: PullRequestState) -> dict[str, list[Case]]:
    return _cases_by_origin(round_ for round_ in state.rounds if round_.phase == "answered")


def _cases_by_origin(rounds: Iterable[Round]) -> dict[str, list[Case]]:
    cases = defaultdict(list)
    for round_ in rounds:
        for case in round_.loop.cases if round_.loop else ():
            for id_ in case.origin.wordings if case.origin else ():
                cases[id_].append(case)
    return dict(cases)


def _is_edited(item: Comment | Review, cases: Mapping[str, list[Case]]) -> bool:
    """Since a loop last read it."""
    origin = cases[item.id][-1].origin if item.id in cases else None
    return origin is not None and not _was_read(item, origin)


def _was_read(item: Comment | Review, origin: Origin) -> bool:
    """wloop 0.1.0 kept no wording, so what it answered stays answered."""
    return not origin.wording or origin.wordings.get(item.id) == wording_id(item)


def _has_unread(said: Sequence[Comment], pr: PullRequest, handled: Mapping[str, list[Case]]) -> bool:
    """A loop's reply answers only the comments that it read. Any other reply answers all before it."""
    is_loops = any(item.id in handled for item in said)

    def leaves_open(item: Comment) -> bool:
        is_answer = item.author.login == pr.viewer and not (is_loops and written_by_wloop(item, pr))
        return not is_answer and item.id not in handled

    return any(is_feedback(item, pr) for item in takewhile(leaves_open, reversed(said)))


def doubt(tx: Transaction, cases: Sequence[Case]) -> None:
    for case in cases:
        save_case(tx, case, is_overwritten=True)
