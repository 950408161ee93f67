"""When the person must see a draft before it is published, and what they are asked."""

from dataclasses import replace

from wloop.core.config.schema import ReviewConfig
from wloop.core.model.draft import Draft
from wloop.core.model.pull_request import Verdict
from wloop.core.model.record import AskedQuestion, Option
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.review.approval import blockers_after, objections, publishable
from wloop.core.review.draft import needs_review
from wloop.core.review.steps import Hold
from wloop.core.text.quoting import BOT_COMMAND
from wloop.core.text.wording import VERDICT_LABELS, code

_EVERY: list[Verdict] = ["approve", "comment", "request_changes"]


def agents_question(state: PullRequestState, round_: Round, config: ReviewConfig) -> Hold | None:
    """Readers that ask are heard one at a time."""
    for turn in state.turns_of(round_):
        if question := turn.unasked_question:
            options = tuple(
                replace(option, verdict=publishable(option.verdict, state.pr, config)) if option.verdict else option
                for option in question.options
            )
            return Hold("Preparing a question", "agent", replace(question, options=options), turn)
    return None


def own_question(state: PullRequestState, round_: Round, draft: Draft, config: ReviewConfig) -> Hold | None:
    if (held := _why_held(state, round_, draft, config)) is None:
        return None
    topic, text, verdicts, recommend = held
    allowed = dict.fromkeys(publishable(verdict, state.pr, config) for verdict in verdicts)
    options = tuple(Option(id=verdict, label=VERDICT_LABELS[verdict], verdict=verdict) for verdict in allowed)
    question = AskedQuestion(text=text, options=options, recommend=recommend if recommend in allowed else None)
    turn = next((turn for turn in state.turns_of(round_) if turn.state == "recorded"), None)
    return Hold("Preparing a question", topic, question, turn)


def _why_held(
    state: PullRequestState, round_: Round, draft: Draft, config: ReviewConfig
) -> tuple[str, str, list[Verdict], Verdict | None] | None:
    """Returns a topic, the question, its verdicts and the one that is recommended."""
    if draft.credential:
        text = f"The draft held {draft.credential}. It is cut out, but read the rest before you publish it."
        return "credential", text, _EVERY, None
    if command := _bot_command(state, draft):
        text = f"A bot may take this line of the draft as your command: {code(command)}. Publish it?"
        return "command", text, _EVERY, None
    if draft.verdict == "approve" and (reasons := objections(state, draft, config)):
        who = "The diff is the one that you approved" if round_.has_trigger("dismissal") else "The agent would approve"
        text = f"{who}, but this one needs you.\n\n" + "\n".join(f"- {reason}" for reason in reasons)
        return "approval", text, ["approve", "comment"], "comment" if blockers_after(state, draft) else "approve"
    if draft.verdict != "approve" and _leaves_author_blocked(state, draft):
        remedy = "Only you can lift it, on the forge." if config.approve == "never" else "Approve now?"
        text = f"Nothing blocks any more, but your request for changes still stands. {remedy}"
        return "approval", text, ["approve", "comment"], "approve"
    says_something = needs_review(state, round_, draft) or any(u.reply or u.status != "open" for u in draft.updates)
    if config.publish == "ask" and says_something:
        return "draft", "The draft is ready. Publish it?", _EVERY, draft.verdict
    return None


def _bot_command(state: PullRequestState, draft: Draft) -> str | None:
    texts = [draft.body, *(update.reply for update in draft.updates)]
    texts += [text for finding in state.new_findings(draft) for text in (finding.body, finding.suggestion or "")]
    found = BOT_COMMAND.search("\n".join(texts))
    return found[0].strip() if found else None


def _leaves_author_blocked(state: PullRequestState, draft: Draft) -> bool:
    stance = state.watch.stance
    if not (stance and stance.verdict == "request_changes" and stance.marker) or blockers_after(state, draft):
        return False
    return draft.verdict == "comment" or any(finding.blocks for finding in state.open_findings)
