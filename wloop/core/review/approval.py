"""An approval is the person's signature. These are the conditions on which wloop gives it unasked."""

from dataclasses import replace

from wloop.core.config.schema import ReviewConfig
from wloop.core.model.draft import Draft
from wloop.core.model.finding import Finding
from wloop.core.model.publication import written_by_wloop
from wloop.core.model.pull_request import PullRequest, Verdict
from wloop.core.model.state import PullRequestState
from wloop.core.text.wording import code, counted, listed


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


def outlives_blockers(state: PullRequestState, draft: Draft) -> bool:
    """A mere comment leaves an earlier approval standing, whatever it finds."""
    own = [review.verdict for review in state.pr.reviews if review.author.login == state.pr.viewer]
    standing = next((verdict for verdict in reversed(own) if verdict != "comment"), None)
    return (draft.verdict, standing) == ("comment", "approve") and bool(blockers_after(state, draft))


def objections(state: PullRequestState, draft: Draft, config: ReviewConfig) -> list[str]:
    """Why an approval of this draft needs the person. Their click overrides all of these."""
    pr = state.pr
    blockers = [f"{finding.name} ({finding.severity})" for finding in blockers_after(state, draft)]
    own_threads = _open_threads_by_hand(pr)
    conditions = [
        (config.approve != "trusted", f'Your settings say `approve = "{config.approve}"`.'),
        (not state.watch.started_by_person, "You did not start this review yourself."),
        (not pr.author.is_insider, f"The author, {code(pr.author.login)}, is not an owner, member or collaborator."),
        (blockers, f"Still open: {listed(blockers)}."),
        (_requested_changes_by_hand(pr), "You requested changes yourself."),
        (own_threads, f"You have {counted(own_threads, 'open thread')} that you wrote yourself."),
        (draft.unread, f"Left unread: {listed([code(path) for path in draft.unread])}."),
        (draft.risky, f"It touches a risky path: {listed([code(path) for path in draft.risky])}."),
        (draft.dismissal, f"Your last approval was dismissed, with the words {code(draft.dismissal or '')}."),
        (pr.auto_merge, "Auto-merge is on, so an approval may merge it."),
    ]
    return [text for applies, text in conditions if applies]


def _requested_changes_by_hand(pr: PullRequest) -> bool:
    for review in reversed(pr.reviews):
        if review.author.login != pr.viewer:
            continue
        if review.verdict == "approve":
            return False
        if review.verdict == "request_changes" and not written_by_wloop(review, pr):
            return True
    return False


def _open_threads_by_hand(pr: PullRequest) -> int:
    openings = (thread.comments[0] for thread in pr.threads if not thread.is_resolved)
    return sum(first.author.login == pr.viewer and not written_by_wloop(first, pr) for first in openings)
