"""How the daemon's time and memory grow with its input: `python -m tests.reliability.scaling [case...]`.

Time is the daemon's own CPU time, without git and the agent. Memory is how far its peak rises over an idle daemon's.
"""

import sys

from tests.reliability.reviewer import FILE
from tests.reliability.rig import code, rigs
from tests.reliability.stories import finish


def bugs(count):
    return [f"bug{number}" for number in range(count)]


def two_rounds(rig, first, second, prepare=lambda pr: None):
    pr = rig.pull(first)
    prepare(pr)
    rig.review(pr)
    for thread in pr.threads:
        thread.line = None  # the double's way of following a line is too slow for files of this size
    pr.push(second)
    finish(rig, pr, 2)
    assert rig.turns(pr)[0] == "done" and len(pr.reviews) >= 1 and not rig.row(pr)["problem"]


def findings(rig, size):
    """They are published, and then all fixed and resolved."""
    two_rounds(rig, code(*bugs(size)), code("last"))


def lines(rig, size):
    """In one file, with a finding to every 400 lines. The push moves them all."""
    body = "".join(f"value_{n} = {n}{f'  # BUG bug{n}' * (n % 400 == 0)}\n" for n in range(size))
    two_rounds(rig, {FILE: body}, {FILE: f"import os\n{body}"})


def files(rig, size):
    sources = {f"src/{n // 100}/module_{n}.py": f"value = {n}\n" * 10 for n in range(size)}
    two_rounds(rig, code("leak") | sources, code("race"))


def comments(rig, size):
    def talk(pr):
        for number in range(size):
            pr.comment(f"Remark {number}. " * 20, author="bob")

    two_rounds(rig, code("leak"), code("race"), talk)


def rounds(rig, size):
    pr = rig.reviewed("bug0")
    for number in range(1, size):
        pr.push(code(f"bug{number}"))
        rig.jump(5)
        rig.act(pr, "start")
    assert len(pr.reviews) == size


def guidance(rig, size):
    pr = rig.pull(code("leak"))
    rig.request("review", pr, guidance="mind this " * (size // 10))
    assert len(pr.reviews) == 1


SIZES = {
    findings: (50, 500),
    lines: (2_000, 20_000, 200_000),
    files: (80, 800, 8_000),
    comments: (100, 1_000),
    rounds: (10, 100),
    guidance: (10_000, 100_000),
}


def main(wanted):
    print("| Input | Size | CPU seconds | Megabytes |\n|---|---|---|---|")
    with rigs() as open_rig:
        for case, sizes in SIZES.items():
            for size in sizes if case.__name__ in wanted or not wanted else ():
                with open_rig() as rig:
                    before = rig.ask("usage")
                    case(rig, size)
                    after = rig.ask("usage")
                seconds, megabytes = (after[key] - before[key] for key in ("cpu_seconds", "peak_megabytes"))
                print(f"| {case.__name__} | {size:,} | {seconds:.2f} | {megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
