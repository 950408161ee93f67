"""From what the forge shows, what the store holds and the time: what to do next, and why."""

from datetime import datetime, timedelta

from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.planning.decisions import (
    Advance,
    Clear,
    Conditions,
    Decision,
    Dismissed,
    Drop,
    Examine,
    Forget,
    Recall,
    Refresh,
    Retire,
    Send,
    SetWindow,
    Start,
    Tidy,
    Wait,
    Weigh,
    Withdraw,
)
from wloop.core.planning.policies import open_question, policy_of
from wloop.core.planning.undoing import undoable
from wloop.core.review.approval import own_standing_review
from wloop.core.review.recall import unknown_words
from wloop.core.rounds.lifecycle import is_unstarted
from wloop.core.sync.conversation import seen_now
from wloop.core.sync.review_requests import asked_of
from wloop.core.sync.threads import asks_in, awaiting_reply
from wloop.core.text.wording import counted, one_line, sentence, short
from wloop.core.together.waiting import next_count

DAY = timedelta(days=1)
IDLE_WORKSPACE = timedelta(days=2)
DONE_IS_LISTED = timedelta(days=30)
CAP_RECHECK = timedelta(minutes=1)
# A window that ended this long ago ended while the machine slept or the daemon was down: nobody saw it.
WINDOW_UNSEEN = timedelta(seconds=30)


def plan(state: PullRequestState, given: Conditions) -> Decision:
    watch, pr = state.watch, state.pr
    if problem := watch.problem or state.other_login:
        return Wait(problem.cause, "needs-me", "you")
    if withdrawn := next((write for write in state.writes if write.state == "withdrawing"), None):
        return Send("Taking back an unfinished review", withdrawn)
    if pr.state != "open":
        return _closed(state, given)
    if not state.is_examined and (state.planned or state.active or (watch.revision and watch.state == "watched")):
        return Examine(f"Fetching {short(pr.head)}")
    if watch.state != "untracked" and seen_now(pr, watch.revision) != watch.seen:
        return Weigh("Looking at what is new")
    if watch.state == "watched" and unknown_words(state):
        return Recall("Reading what wloop published from elsewhere")
    if not state.active and _is_dismissed(state, given):
        return Dismissed("Your review was dismissed")
    work = _work(state, given)
    if state.planned and (next_round := _next_round(state, state.planned, given, work)):
        return next_round
    return work or _rest(state, given)


def is_at_rest(state: PullRequestState, given: Conditions) -> bool:
    is_busy = state.active or state.planned or state.asking or any(turn.process for turn in state.turns)
    return not is_busy and isinstance(plan(state, given), Wait)


def waits_behind_question(state: PullRequestState) -> bool:
    """Whether the planned round must wait for the answer. It need not if a push has outdated the question."""
    active, planned = state.active, state.planned
    if not (state.question and active and planned):
        return False
    return not policy_of(active).is_outdated(state, active)


def turns_hold(state: PullRequestState, all_paused: bool) -> str | None:
    """Returns why its queued turns get no agent for now."""
    if state.watch.attached:
        return "Held while you are attached to the session"
    return f"Paused; {state.active.cause}" if state.active and is_paused_in_queue(state, all_paused) else None


def is_paused_in_queue(state: PullRequestState, all_paused: bool) -> bool:
    return (state.watch.paused or all_paused) and is_unstarted(state)


def _closed(state: PullRequestState, given: Conditions) -> Decision:
    watch, reason = state.watch, sentence(state.pr.state)
    if state.active or state.planned or state.unsent or watch.retired_as != state.pr.state:
        return Retire(reason)
    if watch.workspace and not (watch.kept or watch.attached or state.asking):
        return Tidy(reason)
    if _has_leftovers(state):
        return Clear(reason)
    if watch.state == "untracked":
        return Wait(reason, "completed", "nobody")
    if watch.state == "requested" or given.now >= watch.rest_since + DONE_IS_LISTED:
        return Forget(reason)
    kept = f". The workspace is kept: {watch.kept}" if watch.kept else ""
    return Wait(reason + kept, "completed", "nobody", until=watch.rest_since + DONE_IS_LISTED)


def _has_leftovers(state: PullRequestState) -> bool:
    """Of a pull request that is finished. A workspace that is kept may hold work that builds on its commits."""
    watch = state.watch
    is_in_use = watch.workspace or watch.attached or state.asking or any(turn.process for turn in state.turns)
    return not (watch.is_cleared or is_in_use)


def _is_dismissed(state: PullRequestState, given: Conditions) -> bool:
    stance = state.watch.stance
    ours = [review for review in state.pr.reviews if review.author.login == state.pr.viewer]
    if not stance or not ours:
        return False
    if (state.watch.paused or given.all_paused) and stance.commit != state.pr.head:
        return False  # it waits for the resume, since a rebase would be approved again at once
    standing = [review for review in ours if stance.marker in review.body and review.verdict != "comment"]
    return bool(standing) and standing[-1].verdict == "dismissed"


def _work(state: PullRequestState, given: Conditions) -> Decision | None:
    """What the active round, or the outbox, needs."""
    if problem := state.problem:
        if state.unsent:  # a round that is stuck does not hold up the person's own messages
            return Send("Publishing", state.unsent[0])
        return Wait(problem.cause, "needs-me", "you")
    if write := next((write for write in state.writes if write.state == "pending"), None):
        if (round_ := state.round_of(write)) and not policy_of(round_).may_send(state, write, given.repo):
            return Withdraw("Something has changed since the review was written", write)
        return Send("Publishing", write)
    if (active := state.active) is None:
        return None
    if asked := open_question(state, given.repo):
        return Wait(one_line(asked.question.text), "needs-me", "you")
    turns = state.turns_of(active)
    if waiting := [turn for turn in turns if turn.awaits_record]:
        if any(turn.process for turn in waiting):
            return Wait("The agent is working", move="agent")
        if hold := turns_hold(state, given.all_paused):
            return Wait(hold, "reviewed", "you")
        if given.limit_reached_until:
            return Wait("Waiting for the agent's usage limit to reset", until=given.limit_reached_until)
        if any(turn.interruptions for turn in waiting):
            return Wait("The agent lost its connection, and will carry on by itself")
        return Wait("Queued for an agent")
    policy = policy_of(active)
    if policy.waits_for_agents_exit and any(turn.process for turn in turns):
        return Wait("The agent is finishing", move="agent")
    step = policy.next_step(state, active, given.repo)
    return Advance(step.reason, active, step)


def _next_round(state: PullRequestState, round_: Round, given: Conditions, work: Decision | None) -> Decision | None:
    """Returns None if the planned round must wait for the active one."""
    if work and not _gives_way(state, round_, work):
        return SetWindow("Waiting for the current round", round_, None) if round_.due_at else None
    if not round_.by_person:
        if _is_undone(state, round_) and not state.question:  # an overtaken question still needs replacing
            return Drop("The diff is back to what was reviewed", round_)
        if hold := _hold(state, round_, given):
            shown = Wait(hold.reason, "needs-me", "you", hold.until) if state.question else work or hold
            return SetWindow(hold.reason, round_, None) if round_.due_at else shown
    window = timedelta(0) if round_.by_person else given.watch.approval_window
    is_unseen = round_.due_at and not round_.by_person and given.now > round_.due_at + WINDOW_UNSEEN
    clock_went_back = round_.due_at and round_.due_at > given.now + window
    if round_.due_at is None or is_unseen or clock_went_back:
        return SetWindow(sentence(round_.cause), round_, given.now + window)
    if given.now < round_.due_at:
        if isinstance(work, Wait):
            return Wait(work.reason, work.card, work.move, until=round_.due_at)
        return Wait(sentence(round_.cause), until=round_.due_at)
    if state.watch.read_at < round_.due_at:  # replies often follow a push by seconds
        return Refresh("Reading the conversation again")
    return Start(sentence(round_.cause), round_)


def _gives_way(state: PullRequestState, planned: Round, work: Decision) -> bool:
    """Whether the planned round may take the active one's place."""
    active = state.active
    if not (active and isinstance(work, Wait) and work.card == "needs-me") or waits_behind_question(state):
        return False
    if active.is_published:  # the rest of what it has to say must follow
        return False
    if state.question or planned.by_person:
        return True
    return not policy_of(active).holds_work(state, active)


def _is_undone(state: PullRequestState, round_: Round) -> bool:
    return state.watch.is_reviewed and all(trigger.kind == "push" for trigger in round_.triggers)


def _hold(state: PullRequestState, round_: Round, given: Conditions) -> Wait | None:
    """Why an automatic round may not start."""
    watch, limits, cause = state.watch, given.watch, round_.cause
    if watch.paused or given.all_paused:
        return Wait(f"Paused; {cause}", "reviewed", "you")
    if watch.attached:
        return Wait(f"Held while you are attached to the session; {cause}", "reviewed", "you")
    if until := given.writing_until:
        return Wait(f"Held while you write; {cause}", "reviewed", "you", until=until)
    if state.pr.is_draft and policy_of(round_).waits_while_draft:
        return Wait("Waiting until the draft is ready for review", "reviewed", "author")
    if until := given.limit_reached_until:
        return Wait(f"Waiting for the agent's usage limit to reset; {cause}", until=until)
    if until := given.limit_near_until:
        return Wait(f"Waiting, since the agent's usage limit is near; {cause}", until=until)
    today = sum(is_automatic(earlier, given.now) for earlier in state.rounds)
    if today >= limits.max_rounds_per_day:
        cap = f"{counted(limits.max_rounds_per_day, 'automatic round')} on this pull request"
    elif given.automatic_rounds_today >= limits.max_total_rounds_per_day:
        cap = f"{counted(limits.max_total_rounds_per_day, 'automatic round')} in all"
    elif limits.daily_budget_usd is not None and given.cost_today >= limits.daily_budget_usd:
        cap = f"${limits.daily_budget_usd:.2f}"
    else:
        return None
    return Wait(f"Reached the daily cap of {cap}; {cause}", "needs-me", "you", until=given.now + CAP_RECHECK)


def is_automatic(round_: Round, now: datetime) -> bool:
    """It counts toward today's caps. Approving a pure rebase again runs no agent."""
    started_today = round_.started_at is not None and round_.started_at > now - DAY
    return started_today and not round_.by_person and not round_.has_trigger("dismissal")


def _rest(state: PullRequestState, given: Conditions) -> Decision:
    watch, pr = state.watch, state.pr
    asked = None if watch.state == "untracked" else asked_of(watch)
    if watch.state == "requested" and not asked:
        return Forget("The request for your review is gone")
    idle_at = None
    if watch.workspace and not (watch.kept or watch.attached or state.asking):
        idle_at = watch.rest_since + IDLE_WORKSPACE
        if watch.state == "untracked" or given.now >= idle_at:
            return Tidy(watch.rest)
    if watch.state == "untracked" and _has_leftovers(state):
        idle_at = watch.rest_since + IDLE_WORKSPACE
        may_bring_draft_back = (undo := undoable(state)) and undo.round_id
        if not may_bring_draft_back or given.now >= idle_at:
            return Clear(watch.rest)
    if watch.state == "watched" and (threads := awaiting_reply(state)):
        return Wait(asks_in(pr, threads), "needs-me", "you", until=idle_at)
    if asked:
        whose = "your" if asked == "you" else "your team's"
        return Wait(f"@{pr.author.login} asks for {whose} review", "requested", "you", until=idle_at)
    is_paused = watch.paused or given.all_paused
    if is_paused and watch.is_approved and (own := own_standing_review(pr)) and own.verdict == "dismissed":
        return Wait("Paused; a rebase dismissed your approval", "reviewed", "you", until=idle_at)
    if watch.is_approved:
        return Wait(watch.rest, "completed", "nobody", until=idle_at)
    until = min(filter(None, [idle_at, next_count(state, given.now)]), default=None)
    paused = "Paused. " if is_paused else ""
    return Wait(paused + watch.rest, "reviewed", "author" if watch.follows else "nobody", until=until)
