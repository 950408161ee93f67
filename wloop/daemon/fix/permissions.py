"""The person's standing permissions to push without checks. Each is an answer that they once gave."""

from dataclasses import dataclass
from datetime import datetime

from wloop.core.errors import NotFound
from wloop.core.fix.questions import UNCHECKED, unchecked_topic
from wloop.core.model.question import Question
from wloop.core.model.state import PullRequestState
from wloop.store.store import Store


@dataclass(frozen=True)
class Permission:
    forge: str
    repo: str
    since: datetime


async def granted(store: Store) -> list[Permission]:
    return list({(p.forge, p.repo): p for p in map(_permission, reversed(await _answers(store)))}.values())


async def may_push_unchecked(store: Store, state: PullRequestState) -> bool:
    return any(answer.topic == unchecked_topic(state) for answer in await _answers(store))


async def revoke(store: Store, repo: str) -> str:
    answers = [answer for answer in await _answers(store) if _permission(answer).repo.casefold() == repo.casefold()]
    if not answers:
        raise NotFound(f"wloop may not push to {repo} without checks.", "`wloop permissions` lists where it may.")
    for answer in answers:
        async with store.transaction(answer.watch_id) as tx:
            tx.update(answer, topic=f"revoked {answer.topic}")
            tx.note("You took back the permission to push without checks")
    return f"wloop asks again before it pushes to {repo} without checks."


async def _answers(store: Store) -> list[Question]:
    return [
        question for question in await store.lookups.answered_with("push") if question.topic.startswith(f"{UNCHECKED} ")
    ]


def _permission(answer: Question) -> Permission:
    _, forge, repo = answer.topic.split(" ", 2)
    return Permission(forge, repo, answer.created_at)
