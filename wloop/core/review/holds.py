"""When the person must see a draft before it is published, and what they are asked."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from wloop.core.config.schema import ReviewConfig
from wloop.core.model.concern import Concern
from wloop.core.model.draft import Draft
from wloop.core.model.publication import written_by_wloop
from wloop.core.model.pull_request import Verdict
from wloop.core.model.question import OpenQuestion, Question
from wloop.core.model.record import AskedQuestion, Option
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.review.approval import blockers_after, objections, publishable
from wloop.core.review.doubted_fixes import doubted, kept_open, warning
from wloop.core.review.dropped_blockers import dropped_blockers
from wloop.core.review.history import is_held_by_request, reverses_choice
from wloop.core.review.proofs import as_markdown
from wloop.core.review.publishing import needs_review
from wloop.core.review.readers import authors_of
from wloop.core.review.steps import Hold
from wloop.core.sync.threads import asks_in, awaiting_reply
from wloop.core.text.quoting import BOT_COMMAND, as_text
from wloop.core.text.wording import VERDICT_LABELS, code, listed

_EVERY: list[Verdict] = ["approve", "comment", "request_changes"]

SEND_REPLIES = Option(id="send", label="Send the replies, and no review", verdict="comment")
ACCEPT = "accept-claim"
_AGENTS = "agent"  # the topic of a question that an agent asked


def concerns(state: PullRequestState, draft: Draft, config: ReviewConfig, verdict: Verdict) -> list[Concern]:
    """All that speaks against publishing the draft with that verdict, as things stand now."""
    any_verdict = partial(Concern.about, is_grave=True, is_about_approval=False)
    commands = _bot_commands(state, draft)
    quoted = listed([code(command) for command in commands], 10)
    disputed = [f.name for f in map(state.finding, draft.disputed) if f.status != "dismissed"]
    held = f"The draft held {draft.credential}. It is cut out, but read the rest before you publish it."
    # A draft that approves has its objections even if the settings have come to forbid approvals since.
    approves = publishable(verdict, state.pr, config) == "approve" or verdict == draft.verdict == "approve"
    found = [
        any_verdict("credential", bool(draft.credential), held),
        any_verdict("command", commands, f"A bot may take a line of the draft as your command: {quoted}."),
        any_verdict("by hand", _verdicts_by_hand(state), "You gave a verdict yourself while this was being written."),
        any_verdict("disputed", disputed, f"Only you can take back {listed(disputed)}, and the agent would."),
        *(any_verdict("fix", [str(update.number)], warning(state, update)) for update in doubted(state, draft)),
        any_verdict("config", config.has_mistake, "`config.toml` has a mistake, so no draft goes out unasked."),
        *(objections(state, draft, config) if approves else ()),
        *dropped_blockers(state),
    ]
    return [concern for concern in found if concern.keys and (approves or not concern.is_about_approval)]


def not_overridden(state: PullRequestState, draft: Draft, config: ReviewConfig) -> list[Concern]:
    if draft.overridden is None:  # a click under 0.1.0, which overrode everything
        return []
    return [concern for concern in concerns(state, draft, config, draft.verdict) if concern.keys - draft.overridden]


def own_question(state: PullRequestState, round_: Round, draft: Draft, config: ReviewConfig) -> Hold | None:
    says_something = needs_review(state, round_, draft) or draft.speaks_in_threads or bool(draft.disputed)
    found = not_overridden(state, draft, config)
    is_held = any(says_something or concern.is_about_approval for concern in found)
    if not (is_held or draft.is_chosen):
        is_held = (
            _leaves_author_blocked(state, draft)
            or reverses_choice(state, draft)
            or is_held_by_request(state, round_)
            or _outdates_own_text(state, draft)
            or bool(draft.replies)
            or (config.publish == "ask" and says_something)
        )
    if not is_held:
        return None
    turn = next((turn for turn in authors_of(state, round_) if turn.state == "recorded"), None)
    return Hold("Preparing a question", "draft", _own_wording(state, round_, draft, config), turn)


def as_it_stands(state: PullRequestState, question: Question, config: ReviewConfig) -> OpenQuestion:
    """What the question says and recommends follows the draft and the forge, for as long as it is open."""
    round_ = state.round(question.round_id)
    if (draft := round_.draft) is None:
        return OpenQuestion(question, question.text)
    if question.topic != _AGENTS:
        now = _own_wording(state, round_, draft, config)
        question = replace(question, text=now.text, options=now.options, recommend=now.recommend)
    verdicts = _verdict_options(state, config, question.options)
    if accept := accepting(state, draft, config):
        others = [option for option in question.options if option.id != ACCEPT]
        # Clients leave out a verdict that an option gives, and this one must not pass for the plain verdict.
        plain = [option for option in verdicts if option.verdict not in {each.verdict for each in others}]
        question = replace(question, options=(*others, *plain, accept))
    found = concerns(state, draft, config, "approve")
    favourite = next((option.verdict for option in question.options if option.id == question.recommend), None)
    if favourite and state.is_overtaken(round_):  # it would be refused
        question = replace(question, recommend=None)
    if question.topic != _AGENTS:
        return OpenQuestion(question, _lead(state, round_, draft, config), tuple(found), verdicts)
    if favourite == "approve" and _agent_did_not_know(state, draft, found):
        question = replace(question, recommend=None)
    return OpenQuestion(question, question.text, tuple(found), verdicts)


def agents_question(state: PullRequestState, round_: Round, config: ReviewConfig) -> Hold | None:
    """Readers that ask are heard one at a time. A verdict answers a reader for good, and no other reader."""
    latest = {question.turn_id: question.option for question in state.questions}
    for turn in authors_of(state, round_):
        if (question := turn.unasked_question) and not ((chosen := latest.get(turn.id)) and chosen.verdict):
            options = tuple(
                replace(option, verdict=publishable(option.verdict, state.pr, config)) if option.verdict else option
                for option in question.options
            )
            return Hold("Preparing a question", _AGENTS, replace(question, options=options), turn)
    return None


def accepting(state: PullRequestState, draft: Draft, config: ReviewConfig) -> Option | None:
    """The option that closes the blockers in doubt, and approves nothing."""
    if not (claims := [f"{state.finding(each.number).name} as {each.status}" for each in doubted(state, draft)]):
        return None
    verdict: Verdict = "request_changes" if blockers_after(state, draft) else "comment"
    return Option(id=ACCEPT, label=f"Accept {listed(claims)}", verdict=publishable(verdict, state.pr, config))


def _verdict_options(
    state: PullRequestState, config: ReviewConfig, offered: Sequence[Option] = ()
) -> tuple[Option, ...]:
    """Each has its verdict as its id, unless the agent gave that id another meaning."""
    taken = {option.id for option in offered if option.id != option.verdict}
    return tuple(
        Option(id=f"publish-{verdict}" if verdict in taken else verdict, label=VERDICT_LABELS[verdict], verdict=verdict)
        for verdict in dict.fromkeys(publishable(verdict, state.pr, config) for verdict in _EVERY)
    )


def _own_wording(state: PullRequestState, round_: Round, draft: Draft, config: ReviewConfig) -> AskedQuestion:
    options = _verdict_options(state, config)
    allowed = [option.verdict for option in options]
    favourite: Verdict | None = "approve" if _leaves_author_blocked(state, draft) else draft.verdict
    assert favourite
    found = concerns(state, draft, config, favourite)
    text = "\n\n".join(filter(None, [_lead(state, round_, draft, config), "\n".join(f"- {c.text}" for c in found)]))
    if (favourite == "approve" or draft.is_own) and blockers_after(state, draft):
        favourite = "request_changes"
    elif any(concern.is_grave for concern in found):
        favourite = None
    recommend: str | None = favourite if favourite in allowed else None
    if kept_open(state, draft).speaks_in_threads and not needs_review(state, round_, replace(draft, is_chosen=False)):
        options = (SEND_REPLIES, *options)
        if draft.replies or not (draft.is_own or _leaves_author_blocked(state, draft)):
            recommend = None if concerns(state, draft, config, "comment") else SEND_REPLIES.id
    return AskedQuestion(text=text, options=options, recommend=recommend)


def _lead(state: PullRequestState, round_: Round, draft: Draft, config: ReviewConfig) -> str:
    if _leaves_author_blocked(state, draft):
        if config.approve == "never":
            remedy = "Only you can lift it, on the forge."
        elif state.is_overtaken(round_):
            remedy = "A new round must read the last push first."
        else:
            remedy = "Approve now?"
        premise = "If the agent is right, nothing" if doubted(state, draft) else "Nothing"
        return f"{premise} blocks any more, but your request for changes still stands. {remedy}"
    drafted = {reply.thread for reply in draft.replies}
    if threads := [thread for thread in awaiting_reply(state) if thread.id in drafted]:
        return f"{as_text(asks_in(state.pr, threads))}. A reply is drafted."
    if draft.verdict == "request_changes" and reverses_choice(state, draft):
        return "You approved this yourself, and the agent would request changes."
    if _outdates_own_text(state, draft):
        return "The verdict has changed since you wrote the review's text. Does it still fit?"
    if not concerns(state, draft, config, draft.verdict):
        return "The draft is ready. Publish it?"
    answers = [
        question for question in state.questions if (question.round_id, question.state) == (round_.id, "answered")
    ]
    if answers and answers[-1].option and answers[-1].option.verdict:
        return "Something has come up since you chose, so nothing is published yet."
    if draft.verdict != "approve":
        return "The draft needs you before it is published."
    who = "The diff is the one that you approved" if round_.has_trigger("dismissal") else "The agent would approve"
    is_opposed = draft.opinion and draft.opinion.is_against and draft.opinion.findings
    how = " No verdict sends the second reader's findings: answer in words to have them raised." if is_opposed else ""
    return f"{who}, but this one needs you.{how}"


def _agent_did_not_know(state: PullRequestState, draft: Draft, found: list[Concern]) -> bool:
    """The agent weighed its own findings when it recommended an approval, but not the person's grades or the rest."""
    blockers, grave = blockers_after(state, draft), [concern for concern in found if concern.is_grave]
    beyond_blockers = grave[1:] if blockers else grave  # one of them lists the blockers
    return bool(beyond_blockers) or any(finding.edited for finding in blockers)


def _verdicts_by_hand(state: PullRequestState) -> list[str]:
    pr, before = state.pr, state.active.conversation if state.active else frozenset()
    own = (review for review in pr.reviews if review.author.login == pr.viewer and not written_by_wloop(review, pr))
    return [review.id for review in own if review.verdict in ("approve", "request_changes") and review.id not in before]


def _bot_commands(state: PullRequestState, draft: Draft) -> list[str]:
    texts = [draft.body, *(update.reply for update in draft.updates), *(reply.body for reply in draft.replies)]
    texts += [text for finding in state.new_findings(draft) for text in (finding.body, finding.suggestion or "")]
    texts += [as_markdown(finding.proof) for finding in state.new_findings(draft) if finding.proof]
    return list(dict.fromkeys(found[0].strip() for found in BOT_COMMAND.finditer("\n".join(texts))))


def _outdates_own_text(state: PullRequestState, draft: Draft) -> bool:
    wording = state.watch.wording
    return bool(wording.body) and wording.verdict not in (None, draft.verdict) and not draft.is_chosen


def _leaves_author_blocked(state: PullRequestState, draft: Draft) -> bool:
    stance = state.watch.stance
    if draft.verdict == "approve":
        return False
    if not (stance and stance.verdict == "request_changes" and stance.marker) or blockers_after(state, draft):
        return False
    return draft.verdict == "comment" or any(finding.blocks for finding in state.open_findings)
