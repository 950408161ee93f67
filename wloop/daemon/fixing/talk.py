"""What a loop reads from the forge's conversation, and writes to its description."""

from wloop.core.fixing import feedback
from wloop.core.fixing.book import round_of, save, state_of
from wloop.core.fixing.description import lines_to_record, with_lines
from wloop.core.loop import Loop
from wloop.core.pull_request import Author
from wloop.core.reviewing import new_marker
from wloop.core.round import Write
from wloop.core.secrets import redact
from wloop.core.triggers import conversation
from wloop.daemon.fixing.changing import changing
from wloop.daemon.parts import Parts
from wloop.daemon.reader import Reader


class Talk:
    def __init__(self, parts: Parts, reader: Reader) -> None:
        self._parts, self._reader = parts, reader

    async def gather(self, loop: Loop) -> None:
        authors = {item.author for item, _ in conversation(loop.pr) if feedback.is_feedback(item, loop.pr)}
        heeded = frozenset([author.login for author in authors if await self._is_heeded(loop, author)])
        logs = {
            check: redact(await self._parts.forge(loop).check_log(loop.pr, check), self._parts.secrets())
            for check in feedback.failed_checks(loop)
        }
        async with changing(self._parts, loop) as change:
            feedback.gathered(change, list(feedback.unanswered(loop, heeded)), logs)

    async def describe(self, loop: Loop) -> None:
        await self._reader.refresh(loop.id)  # the write replaces all of it, the author's latest edit included
        async with changing(self._parts, loop) as change:
            state, before = state_of(change.loop), change.loop.pr.description
            lines = lines_to_record(change.loop, state)
            body = with_lines(before, lines, instead_of=state.described)
            change.add(Write(round_id=round_of(loop).id, kind="describe", marker=new_marker(), body=body))
            save(change, described=lines)

    async def _is_heeded(self, loop: Loop, author: Author) -> bool:
        """In a round that nobody asked for, a stranger's words would steer what is pushed in the person's name."""
        if round_of(loop).by_person:
            return True
        if author.is_bot:
            return feedback.is_listed(author, self._parts.config(loop).fix.allowed_bots)
        return author.is_insider and await self._parts.forge(loop).can_write(loop.pr, author.login)
