"""What holds for any settings, and whatever the agents and the checks do."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.fixing.simulation import FAILS, Simulation, declined, fault, fixes, item, raises
from wloop.core.record import SEVERITIES, at_least

severities = st.sampled_from(SEVERITIES)
configs = st.fixed_dictionaries(
    {
        "max_iterations": st.integers(1, 3),
        "fix_severity_threshold": severities,
        "verdict_severity_threshold": severities,
        "verify": st.sampled_from([[], ["test"], ["lint", "test"]]),
        "lenses": st.sampled_from([["correctness"], ["correctness", "tests"]]),
    }
)
seeded = settings(max_examples=100, deadline=None, derandomize=True, database=None)


def played(kind, config, random):
    """To its end or its first question, against agents that are as contrary as chance makes them."""
    loop = Simulation(kind, passes=lambda *_: random.random() < 0.85, **config)
    loop.drivers = set()
    zeal = random.choice([0.2, 0.5, 1])

    def reviewer(turn):
        titles = random.sample(["A", "B", f"New {len(loop.events)}"], random.randint(1, 2) * (random.random() < zeal))
        findings = [
            fault(title, random.choice(SEVERITIES), path=f"{title}.py", evidence="Seen", confidence=90)
            for title in titles
        ]
        items = [item("fail")] * (random.random() < zeal / 5)
        loop.drivers |= {f["title"] for f in findings if at_least(f["severity"], config["verdict_severity_threshold"])}
        loop.drivers |= {failed["claim"] for failed in items}
        return raises(*findings, checklist=items)

    def fixer(turn):
        ways = random.choice([["applied"], ["applied", "pushed_back", "deferred", "calibrated"]])
        waiting = loop.state.having("waiting")
        decisions = [declined(f"F{case.number}", random.choice(ways), severity="suggestion") for case in waiting]
        return fixes(*decisions, writes=random.choice([None, None, None, {}, {"A.py": random.choice("xy")}]))

    def agent(turn):
        if random.random() < 0.05:
            return FAILS
        return {} if turn.kind == "criteria" else fixer(turn) if turn.may_edit else reviewer(turn)

    loop.default = agent
    return loop.run()


@seeded
@given(st.sampled_from(["fix", "loopfix"]), configs, st.randoms(use_true_random=True))
def test_it_ends_within_the_cap_and_its_last_commit_is_reviewed(kind, config, random):
    loop = played(kind, config, random)
    cap = config["max_iterations"]
    assert loop.events.count("commit") <= cap
    assert len(loop.state.passes) <= cap + max(cap, 2)
    if "commit" in loop.events and not loop.loop.question:
        assert "fix-review" in since(loop.events, "commit")


@seeded
@given(configs, st.randoms(use_true_random=True))
def test_no_settings_hide_what_drives_a_reject(config, random):
    loop = played("fix", config, random)
    for title in loop.drivers:
        (case,) = (case for case in loop.state.cases if loop.loop.finding(case.number).title == title)
        assert case.decision or case.standing == "waiting"
        if loop.round.state == "done":
            assert case.decision and case.standing not in ("waiting", "contested")
        elif case.standing == "waiting" and case.rejects and " open after " in loop.headline:
            assert loop.headline.startswith("REJECT")


@seeded
@given(st.sampled_from(["fix", "loopfix"]), configs, st.randoms(use_true_random=True))
def test_no_pass_is_older_than_the_last_edit(kind, config, random):
    loop = played(kind, config, random)
    if loop.round.state == "done":
        assert loop.files == loop.committed
        assert {"fix-review", *["shadow"] * (kind == "fix")} <= set(since(loop.events, "commit"))
        assert all(loop.state.check(command, loop.state.tree).passed for command in config["verify"])
        assert not loop.state.having("waiting")


def since(events, last):
    return events[len(events) - events[::-1].index(last) :] if last in events else events
