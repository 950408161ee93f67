import functools

from wloop.core.model.publication import InlineComment, Publication, marker
from wloop.core.model.pull_request import Address

MARKER = marker("review-1")
BASE = {"db.py": "".join(f"line {number}\n" for number in range(1, 41))}
CHANGE = {"db.py": BASE["db.py"].replace("line 5\n", "five\n").replace("line 30\n", "thirty\n")}


@functools.cache
def shared_repo(gitea):
    """A push to Gitea starts its binary again, so tests share what they can."""
    return gitea.repo("contract/api", BASE)


def address(pull):
    return Address(pull.repo.url.removesuffix(f"/{pull.repo.name}"), pull.repo.name, pull.number)


def finding(line=5, words="This scans the table.", **place):
    return InlineComment("db.py", f"{marker('finding')}\n\n{words}", line, **place)


def note(line=5, body="Why?"):
    return {"path": "db.py", "line": line, "body": body}


def publication(pr, *comments, verdict="comment"):
    return Publication(pr.head, verdict, f"{MARKER}\n\nOne thing to look at.", comments)


async def publish(forge, pr, *comments, verdict="comment"):
    review = publication(pr, *comments, verdict=verdict)
    await forge.submit_review(pr, await forge.begin_review(pr, review), review)
    return review
