"""What reaches the forge is what was meant: whole, once, and on the right lines."""

from tests.world import MENDED, QUERY, done, earlier, finding


def everything_said(pr):
    said = [*pr.reviews, *pr.comments, *(comment for thread in pr.threads for comment in thread.comments)]
    return "\n".join(item.body for item in said)


async def test_a_suggestion_whose_lines_are_in_doubt_and_a_path_that_does_not_exist_go_back(world):
    doubtful = finding(start_line=15, line=17, quote="def find(db, name):", suggestion="pass")
    missing = {"severity": "important", "title": "No tests", "path": "test_db.py"}
    exact = finding(start_line=16, line=17, quote=f"def find(db, name):\n{QUERY}", suggestion="pass")
    pr = await world.reviewed(done("comment", [doubtful, missing]), done("comment", [exact]))
    assert "unclear which lines its suggestion replaces: its quote is at line 16" in world.refusals[0]
    assert "test_db.py does not exist" in world.refusals[0]
    assert [(comment.start_line, comment.line) for comment in pr.reviews[0].comments] == [(16, 17)]


async def test_a_refusal_for_another_cause_takes_no_finding_off_its_line(world):
    pr = world.pull()
    pr.is_locked = True
    await world.review(pr, done("comment", [finding()]))
    assert "lock prevents review" in (await world.row(pr)).problem.cause
    pr.is_locked = False
    await world.act(pr, "retry")
    assert [thread.line for thread in pr.threads] == [17]


async def test_what_does_not_fit_goes_on_in_further_comments(world):
    outside = [finding(title=f"Fault {n}", body=f"{'word ' * 400}end-{n}.", path=None) for n in range(40)]
    huge = finding(body="long\n" * 7_900 + "end-body.", evidence="more " * 7_900 + "end-evidence.", suggestion="pass")
    pr = await world.reviewed(done("request_changes", [*outside, huge]))
    said = everything_said(pr)
    assert all(f"end-{name}." in said for name in [*range(40), "body", "evidence"])
    assert (len(pr.reviews), len(pr.threads), len(pr.comments), "```suggestion" in said) == (1, 1, 2, False)

    pr.push({"db.py": MENDED})
    await world.follow_up(
        done("comment", earlier=[earlier("open", f"F{n}", reply=f"{'so ' * 900}re-{n}.") for n in range(1, 42)])
    )
    assert all(f"re-{n}." in everything_said(pr) for n in range(1, 42))


async def test_a_blocker_that_the_author_resolved_without_a_fix_is_opened_again(world):
    pr = await world.reviewed(
        done("request_changes", [finding(), finding(title="Rename", severity="suggestion", line=16, quote=None)])
    )
    for thread in pr.threads:
        pr.resolve(thread)
    pr.push({"NEWS": "Done"})
    await world.follow_up(done("request_changes", earlier=[earlier("open", reply="Not yet."), earlier("open", "F2")]))
    assert [thread.resolved for thread in pr.threads] == [False, True]


async def test_the_agents_words_notify_only_the_author_and_hide_nothing(world):
    body = 'Thanks @alice. Ask @acme/security about `@cache`, List<T> and [this](https://a.example "hidden").'
    pr = await world.reviewed(done("comment", [finding(title="Rename __init__", body="```suggestion\nrm\n```")], body))
    assert "Thanks @alice. Ask `@acme/security` about `@cache`, List\\<T> and [this]\\(https" in pr.reviews[0].body
    assert "**Important: Rename \\_\\_init\\_\\_**\n\n```\nrm" in pr.threads[0].comments[0].body


async def answering(world):
    pr = await world.reviewed()
    pr.reply(pr.threads[0], "Why?")
    store = world.github.fail_and_store_later("/replies$")
    await world.follow_up(done("comment", earlier=[earlier("open", reply="Because.")]))
    return pr, store


async def test_a_reply_that_the_forge_takes_forty_seconds_to_store_is_sent_once(world):
    pr, store = await answering(world)
    await world.advance(40)
    store()
    await world.advance(120)
    assert sum(request.path.endswith("/replies") for request in world.github.writes) == 1
    assert (len(pr.threads[0].comments), (await world.row(pr)).card) == (3, "reviewed")


async def test_one_that_it_stores_after_the_repeat_is_removed_and_the_persons_quote_of_it_is_not(world):
    pr, store = await answering(world)
    await world.advance(120)
    quote = pr.reply(pr.threads[0], f"> {pr.threads[0].comments[-1].body}\n\nAnd more.", author="me")
    store()
    await world.advance(10)
    assert (len(pr.threads[0].comments), pr.threads[0].comments[-1]) == (4, quote)


async def test_a_late_copy_of_a_comment_is_removed_too(world):
    store = world.github.fail_and_store_later("POST .*/issues/.*/comments$")
    pr = await world.reviewed(
        done("comment", [finding(title=f"F{n}", body="word " * 7_000, path=None) for n in range(2)])
    )
    await world.advance(120)
    store()
    await world.advance(10)
    assert len(pr.comments) == 1
