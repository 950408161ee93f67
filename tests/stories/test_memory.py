from tests.doubles.model import turn_end, wloop
from tests.world import HEAD, MENDED, QUERY, done, earlier, finding


def material(prompt):
    return prompt[prompt.index("# The pull request\n") :]


async def test_a_fixed_finding_resolves_its_thread_and_nobody_elses(world):
    pr = await world.reviewed()
    pr.review("COMMENT", "", author="bob", comments=[{"path": "db.py", "line": 17, "body": "Same worry."}])
    workspace = (await world.row(pr)).workspace
    pr.push({"db.py": MENDED})
    await world.follow_up(
        turn_end(state="done", summary="Fine."),
        done("approve"),
        done("approve", earlier=[earlier("fixed", reply="That does it.")]),
    )

    assert ["F1 (SQL injection)" in refusal for refusal in world.refusals] == [True, True]
    ours, theirs = pr.threads
    assert (ours.resolved, theirs.resolved) == (True, False)
    assert ours.comments[1].body.endswith("That does it.\n\nReviewed with wloop")
    assert "- Fixed: SQL injection" in pr.reviews[-1].body
    assert len({request.session for request in world.model.requests if not request.is_second_opinion}) == 2
    shown = await world.show(pr)
    assert (shown.row.workspace, shown.findings[0].status) == (workspace, "fixed")
    first, second = shown.rounds
    assert (first.published, first.read, first.usage.output_tokens > 0) == (("F1",), ("db.py",), True)
    assert (second.head, second.cause, second.usage.cost_usd > 0) == (pr.head, f"@alice pushed {pr.head[:7]}", True)


async def test_one_finding_has_one_thread_through_a_shift_a_rebase_and_a_rename(world):
    pr = await world.reviewed()
    pr.push({"db.py": "# Users.\n\n" + HEAD})
    again = finding(title="Unescaped input", line=19)
    await world.follow_up(done(findings=[again], earlier=[earlier("open")]), done(findings=[again | {"same_as": "F1"}]))
    assert 'same_as: "F1"' in world.refusals[0]

    world.repo.commit({"unrelated.py": "x = 1\n"})
    pr.rebase({"db.py": None, "users.py": "# Users.\n# Queries.\n\n" + HEAD})
    other = finding(title="Returns a cursor", path="users.py", line=20, distinct_from=["F1"])
    await world.follow_up(done(findings=[other], earlier=[earlier("open")]))

    assert "- F1 SQL injection (open, important, users.py:20)" in world.prompt
    assert "unrelated.py" not in world.prompt
    assert [thread.comments[0].body.split("**")[1] for thread in pr.threads] == [
        "Important: SQL injection",
        "Important: Returns a cursor",
    ]


async def test_a_withdrawn_finding_is_not_published_again_on_unchanged_code(world):
    pr = await world.reviewed(done(findings=[finding()]))
    pr.reply(pr.threads[0], "`name` comes from our own enum.")
    await world.follow_up(done(earlier=[earlier("withdrawn", reply="Agreed.")]))
    assert "wrote in the thread of F1" in world.prompt
    assert len(pr.reviews) == 1  # an answer in the thread needs no review around it

    pr.push({"other.py": "x = 1\n"})
    await world.follow_up(done(findings=[finding()]), done(findings=[finding(same_as="F1")]))

    assert "our own enum" not in world.prompt
    assert (len(pr.threads), len(pr.threads[0].comments)) == (1, 3)
    assert await world.findings(pr) == {"F1": "withdrawn"}
    assert (await world.show(pr)).rounds[-1].withheld[0].why == "repeats F1, which was withdrawn"


async def test_a_follow_up_withholds_suggestions_on_untouched_code_but_not_blockers(world):
    pr = await world.reviewed(done())
    pr.push({"db.py": HEAD + "\n\nLIMIT = 5\n"})
    await world.follow_up(
        done(
            findings=[
                finding(title="Old nit", severity="suggestion", line=16, quote="def find"),
                finding(title="Old fault"),
                finding(title="New nit", severity="suggestion", line=20, quote="LIMIT = 5"),
            ]
        )
    )

    assert [thread.line for thread in pr.threads] == [17, 20]
    (withheld,) = (await world.show(pr)).rounds[-1].withheld
    assert (withheld.what, withheld.why) == ("F1 Old nit", "a suggestion on code that no push touched")


async def test_a_small_push_to_a_large_pull_request_hands_over_a_tenth_at_most(world):
    files = {f"m{n}.py": "".join(f"value_{n}_{i} = compute({i})\n" for i in range(100)) for n in range(20)}
    pr = world.pull(files, body="The plan, at length. " * 50)
    pr.comment("An old remark.", author="bob")
    await world.review(pr, wloop("diff", page=1), wloop("diff", page=2), done("approve"))
    pages = [result.text for result in world.latest.tool_results[:2]]
    first = len(material(world.prompt)) + sum(map(len, pages))
    assert pr.reviews[0].state == "APPROVED"

    pr.push({"m3.py": files["m3.py"] + "".join(f"extra_{i} = {i}\n" for i in range(10))})
    await world.follow_up(wloop("diff", path="m7.py"), wloop("pull_request"), done("approve"))

    assert len(material(world.prompt)) <= first / 10
    assert "extra_9" in world.prompt
    assert all(old not in world.prompt for old in ("value_7_0", "An old remark.", "The plan"))
    whole, context, _ = world.latest.tool_results
    assert "value_7_0" in whole.text
    assert "An old remark." in context.text


async def test_only_the_authors_own_edit_is_read_however_it_arrives(world):
    pr = await world.reviewed(done())
    moves = {
        "in_a_rebase": pr.rebase,
        "in_a_merge": pr.merge_base_in,
        "in_an_amend": pr.amend,
    }
    for word, move in moves.items():
        world.repo.commit({"base.py": f"moved_{word} = 1\n"})
        move({f"{word}.py": f"{word} = 1\n"})
        await world.follow_up(done())
        assert [name for name in moves if f"+{name} = 1" in world.prompt] == [word]
        assert "moved_" not in world.prompt
        assert QUERY not in world.prompt


async def test_a_retargeted_pull_request_is_read_whole(world):
    pr = await world.reviewed(done())
    pr.retarget("release")
    await world.follow_up(done())
    assert await world.turns(pr) == ["done", "done"]
    assert QUERY in world.prompt
