"""What must hold at every moment, judged from the forge, the disk and the agents' own journal."""

import re
from collections import Counter

from tests.reliability.reviewer import FILE, digest


def doubled(pr):
    """Whatever is on the forge twice: a marker, a turn's review, a finding's thread, or the answer to a reply."""
    bodies = [review.body for review in pr.reviews]
    bodies += [said.body for thread in pr.threads for said in thread.comments if said.author == "me"]
    said = Counter(re.findall(r"<!-- wloop:.*?-->|Turn \d+ read it|On reply-\d+", "\n".join(bodies)))
    said += Counter(re.search(r": (\S+)\*\*", thread.comments[0].body)[1] for thread in pr.threads)
    return [text for text, count in said.items() if count > 1]


def unread_approvals(pr, journal):
    read = {entry["read"] for entry in journal}
    approved = [review.commit for review in pr.reviews if "I approve" in review.body]
    return [commit for commit in approved if digest(pr.repo.storage.text(commit, FILE)) not in read]
