"""An approval is the person's signature. These are the conditions on which wloop gives it unasked."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache, partial

from wloop.core.config.schema import ReviewConfig
from wloop.core.model.concern import Concern
from wloop.core.model.draft import Draft
from wloop.core.model.finding import Finding
from wloop.core.model.publication import is_in_own_words, written_by_wloop
from wloop.core.model.pull_request import Comment, PullRequest, Review, Thread, Verdict
from wloop.core.model.state import PullRequestState
from wloop.core.review import history
from wloop.core.text.globs import matches
from wloop.core.text.wording import code, counted, listed, one_line


def publishable(verdict: Verdict, pr: PullRequest, config: ReviewConfig) -> Verdict:
    """The verdict that would really go out."""
    return "comment" if pr.is_own or (verdict == "approve" and config.approve == "never") else verdict


def open_after(state: PullRequestState, draft: Draft) -> list[Finding]:
    """The findings that would be open once the draft is published."""
    updates = {update.number: update for update in draft.updates}
    earlier = [
        replace(finding, status=update.status, severity=update.severity)
        if (update := updates.get(finding.number)) and finding.status != "dismissed"
        else finding
        for finding in state.findings
        if finding.number not in draft.findings and not finding.in_fix_loop
    ]
    return [finding for finding in earlier if finding.status == "open"] + state.new_findings(draft)


def blockers_after(state: PullRequestState, draft: Draft) -> list[Finding]:
    return [finding for finding in open_after(state, draft) if finding.blocks]


def approval_stands_over_blockers(state: PullRequestState, draft: Draft) -> bool:
    """A mere comment leaves an earlier approval standing, whatever it finds."""
    own = own_standing_review(state.pr)
    return bool(own and (draft.verdict, own.verdict) == ("comment", "approve") and blockers_after(state, draft))


def objections(state: PullRequestState, draft: Draft, config: ReviewConfig) -> list[Concern]:
    """Why an approval of this draft needs the person."""
    pr = state.pr
    blockers = [f"{finding.name} ({finding.severity})" for finding in blockers_after(state, draft)]
    failing = Counter(sorted(check.name for check in pr.checks if check.result == "failed"))
    failures = [f"{name} {nth}" for name, count in failing.items() for nth in range(count)]  # jobs may share a name
    opposed = [review for review in _standing_reviews(pr) if review.verdict == "request_changes"]
    others = [review for review in opposed if review.author.login != pr.viewer]
    logins = listed([code(review.author.login) for review in others])
    threads = _open_threads_by_hand(state, draft)
    claims, doubts = draft.failed_claims, draft.blocking_suspicions
    overruled = draft.overruled if draft.verdict == "approve" and not draft.is_chosen else ()
    dissent = draft.opinion.objection if draft.opinion else ""
    reopened = _reopened(state, draft)
    risky = _matching(draft.paths, config.risky_paths)
    stranger = f"The author, {code(pr.author.login)}, is not an owner, member or collaborator."
    conditions = [
        _grave("blocker", blockers, f"Still open: {listed(blockers, 10)}."),
        _grave("check", failures, f"Failing: {listed([code(name) for name in failing])}."),
        _grave("opposed", [review.id for review in others], f"Changes are requested by {logins}."),
        _grave("own request", _requested_changes_by_hand(pr), "You requested changes yourself."),
        _grave("thread", threads, f"You have {counted(len(threads), 'open thread')} in which you wrote yourself."),
        _grave(
            "unread", _under_one_key(draft.unread), f"Left unread: {listed([code(path) for path in draft.unread])}."
        ),
        _grave("claim", claims, f"A claim does not hold: {listed([code(claim) for claim in claims])}."),
        _grave(
            "doubt", doubts, f"It could not settle something that would block: {listed([code(d) for d in doubts])}."
        ),
        _grave("shortfall", draft.shortfalls, f"{'. '.join(draft.shortfalls)}."),
        _grave("overruled", overruled, f"A judge or second look overruled {listed([code(o) for o in overruled])}."),
        _grave("reopened", reopened, f"Somebody has reopened the thread of {listed(reopened)}."),
        _grave("opinion", bool(dissent), dissent),
        *_left_by_earlier_rounds(state, draft),
        _grave("auto-merge", pr.auto_merge, "Auto-merge is on, so an approval may merge it."),
        _grave(
            "dismissal",
            bool(draft.dismissal),
            f"Your last verdict was dismissed, with the words {code(draft.dismissal or '')}.",
        ),
        _formal(
            "risky",
            _under_one_key(risky),
            f"It touches a risky path: {listed([code(path) for path in risky])}.",
        ),
        _formal("unreviewed", draft.is_own and not state.watch.is_reviewed, "No agent has read this diff."),
        _formal("stranger", not pr.author.is_insider, stranger),
        _formal("unasked", not state.watch.started_by_person, "You did not start this review yourself."),
        _formal("settings", config.approve != "trusted", f'Your settings say `approve = "{config.approve}"`.'),
    ]
    return [concern for concern in conditions if concern.keys]


_grave, _formal = partial(Concern.about, is_grave=True), partial(Concern.about, is_grave=False)


def _left_by_earlier_rounds(state: PullRequestState, draft: Draft) -> list[Concern]:
    doubts, dissent = history.open_doubts(state, draft), history.earlier_objections(state)
    reverses = history.reverses_choice(state, replace(draft, verdict="approve"))
    choices = history.unpublished_choices(state)
    asked = listed([code(one_line(question.text)[:80]) for question in choices])
    return [
        _grave("choice", [str(each.id) for each in choices], f"You chose to request changes, when asked: {asked}."),
        _grave("old doubt", doubts, f"An earlier round left open: {listed([code(doubt) for doubt in doubts])}."),
        _grave("old opinion", dissent, f"In an earlier round: {' '.join(dissent[:1])}"),
        _formal(
            "own choice", reverses, "It would overturn your request for changes, though no push has mended a blocker."
        ),
    ]


def _called_fixed(state: PullRequestState, draft: Draft) -> list[Finding]:
    return [state.finding(update.number) for update in draft.updates if update.status == "fixed"]


def _reopened(state: PullRequestState, draft: Draft) -> list[str]:
    """Blockers that an agent settled, whose thread wloop resolved, and which is open on the forge again."""
    resolved = {write.thread for write in state.writes if (write.kind, write.state) == ("resolve", "done")}
    raised_again = {update.number for update in draft.updates if update.status == "open"}
    return [
        finding.name
        for finding in state.findings
        if finding.status in ("fixed", "withdrawn") and finding.blocks and finding.number not in raised_again
        if (thread := state.thread_of(finding)) and thread.id in resolved and not thread.is_resolved
    ]


def _standing_reviews(pr: PullRequest) -> list[Review]:
    """Each reviewer's last verdict. A mere comment leaves it standing."""
    return list({review.author.login: review for review in pr.reviews if review.verdict != "comment"}.values())


def own_standing_review(pr: PullRequest) -> Review | None:
    return next((review for review in _standing_reviews(pr) if review.author.login == pr.viewer), None)


def _requested_changes_by_hand(pr: PullRequest) -> bool:
    for review in reversed(pr.reviews):
        if review.author.login != pr.viewer:
            continue
        if review.verdict == "approve":
            return False
        if review.verdict == "request_changes" and is_in_own_words(review, pr):
            return True
    return False


def _open_threads_by_hand(state: PullRequestState, draft: Draft) -> list[str]:
    """A reply through wloop counts too, unless it is on a finding that the agent, who has read it, calls fixed."""
    pr = state.pr
    mended = {thread.id for finding in _called_fixed(state, draft) if (thread := state.thread_of(finding))}

    def counts(said: Comment, thread: Thread) -> bool:
        return is_in_own_words(said, pr) and not (thread.id in mended and written_by_wloop(said, pr))

    unresolved = (thread for thread in pr.threads if not thread.is_resolved)
    return [thread.comments[0].id for thread in unresolved if any(counts(said, thread) for said in thread.comments)]


def _under_one_key(paths: tuple[str, ...]) -> list[str]:
    """Paths can be thousands, so the whole list gets one key."""
    return ["\n".join(paths)] if paths else []


@lru_cache(maxsize=64)  # the planner asks after every commit
def _matching(paths: tuple[str, ...], patterns: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(path for path in paths if matches(path, patterns))
