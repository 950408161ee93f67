"""What a loop reads from the forge's conversation."""

from wloop.core.fix import feedback
from wloop.core.fix.updates import round_of
from wloop.core.model.pull_request import Author
from wloop.core.model.state import PullRequestState
from wloop.core.sync.conversation import conversation
from wloop.core.text.secrets import redact
from wloop.daemon.rounds.effects import Outcome
from wloop.daemon.services import Services


class ForgeFeedback:
    def __init__(self, services: Services) -> None:
        self._services = services

    async def gather(self, state: PullRequestState) -> Outcome:
        authors = {item.author for item, _ in conversation(state.pr) if feedback.is_feedback(item, state.pr)}
        outsiders = {author.login for author in authors if await self._is_outsider(state, author)}
        heeded = frozenset(author.login for author in authors if self._is_heeded(state, author, outsiders))
        logs = {
            check: redact(await self._services.forge(state).check_log(state.pr, check), self._services.secrets())
            for check in feedback.failed_checks(state)
        }
        return lambda tx: feedback.gathered(tx, list(feedback.unanswered(state, heeded)), logs, outsiders)

    def _is_heeded(self, state: PullRequestState, author: Author, outsiders: set[str]) -> bool:
        """In a round that nobody asked for, a stranger's words would steer what is pushed in the person's name."""
        if round_of(state).by_person:
            return True
        if author.is_bot:
            return feedback.is_listed(author, self._services.config(state).fix.allowed_bots)
        return author.login not in outsiders

    async def _is_outsider(self, state: PullRequestState, author: Author) -> bool:
        """A bot is none, since only the repository's owners can install one."""
        if author.is_bot:
            return False
        return not (author.is_insider and await self._services.forge(state).can_write(state.pr, author.login))
