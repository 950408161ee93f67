from tests.doubles.model import turn_end
from tests.world import HEAD, done


def test_a_person_reads_asks_comments_and_replies_from_the_command_line(wloop, serve_here, on_terminal):
    serve_here()
    pr = wloop.pull()
    assert wloop.run("diff", pr).stdout.startswith("diff --git a/db.py b/db.py\n")
    wloop.model.script(turn_end(state="done", summary="Answered.", answer="Nobody calls it."))
    assert wloop.run("ask", pr, "who", "calls", "--find").stdout == "Nobody calls it.\n"
    assert "Added F1" in wloop.run("comment", pr, "--at", "db.py:16-17", "--severity", "important", "Unused").stdout
    wloop.until_card(pr, "needs-me")
    shown = wloop.run("show", pr).stdout
    assert "who calls --find" in shown and "F1 important Unused  db.py:17" in shown
    wloop.run("answer", pr, "request_changes")
    wloop.until_card(pr, "reviewed")
    wloop.run("dismiss", pr, "F1", "it", "is", "public")
    wloop.until(lambda: pr.threads[0].resolved)
    assert "it is public" in pr.threads[0].comments[1].body
    wloop.github.fail("POST .*/replies$", 403)
    wloop.run("reply", pr, "F1", "One more thing", code=None)
    wloop.until_card(pr, "needs-me")
    assert "me (not sent yet): One more thing" in wloop.run("show", pr).stdout

    pr = wloop.pull()
    wloop.model.script(done(body="Fine."))
    wloop.run("review", pr, "--quick")
    wloop.until_card(pr, "reviewed")
    wloop.repo.commit({"db.py": "# Users.\n"})
    pr.rebase({"db.py": f"# Users.\n{HEAD}"})
    shown = on_terminal("diff", pr, "--new").finish()
    assert "\x1b[32m+def find" in shown.raw and "more is shown than what is new: db.py" in shown.text
