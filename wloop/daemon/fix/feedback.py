"""What a loop reads from the forge's conversation, and writes to its description."""

from wloop.core.fix import feedback
from wloop.core.fix.description import lines_to_record, with_lines
from wloop.core.fix.updates import loop_of, round_of, save
from wloop.core.model.pull_request import Author
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.write import Write
from wloop.core.sync.conversation import conversation
from wloop.core.sync.writes import new_marker
from wloop.core.text.secrets import redact
from wloop.daemon.rounds.effects import Outcome
from wloop.daemon.services import Services
from wloop.daemon.sync.refresh import Refresher


class ForgeFeedback:
    def __init__(self, services: Services, refresher: Refresher) -> None:
        self._services, self._refresher = services, refresher

    async def gather(self, state: PullRequestState) -> Outcome:
        authors = {item.author for item, _ in conversation(state.pr) if feedback.is_feedback(item, state.pr)}
        heeded = frozenset([author.login for author in authors if await self._is_heeded(state, author)])
        logs = {
            check: redact(await self._services.forge(state).check_log(state.pr, check), self._services.secrets())
            for check in feedback.failed_checks(state)
        }
        return lambda tx: feedback.gathered(tx, list(feedback.unanswered(state, heeded)), logs)

    async def describe(self, state: PullRequestState) -> Outcome:
        await self._refresher.refresh(state.id)  # the write replaces all of it, the author's latest edit included

        def store(tx: Transaction) -> None:
            loop, before = loop_of(tx.state), tx.state.pr.description
            lines = lines_to_record(tx.state, loop)
            body = with_lines(before, lines, instead_of=loop.described)
            tx.add(Write(round_id=round_of(state).id, kind="describe", marker=new_marker(), body=body))
            save(tx, described=lines)

        return store

    async def _is_heeded(self, state: PullRequestState, author: Author) -> bool:
        """In a round that nobody asked for, a stranger's words would steer what is pushed in the person's name."""
        if round_of(state).by_person:
            return True
        if author.is_bot:
            return feedback.is_listed(author, self._services.config(state).fix.allowed_bots)
        return author.is_insider and await self._services.forge(state).can_write(state.pr, author.login)
