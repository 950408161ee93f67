"""What holds for any settings, and whatever the agents and the checks do."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.fix.simulation import FAILS, Simulation, declined, fault, fixes, item, raises
from wloop.core.model.record import SEVERITIES, at_least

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
    sim = Simulation(kind, passes=lambda *_: random.random() < 0.85, **config)
    sim.drivers = set()
    zeal = random.choice([0.2, 0.5, 1])

    def reviewer(turn):
        titles = random.sample(["A", "B", f"New {len(sim.events)}"], random.randint(1, 2) * (random.random() < zeal))
        findings = [
            fault(title, random.choice(SEVERITIES), path=f"{title}.py", evidence="Seen", confidence=90)
            for title in titles
        ]
        items = [item("fail")] * (random.random() < zeal / 5)
        sim.drivers |= {f["title"] for f in findings if at_least(f["severity"], config["verdict_severity_threshold"])}
        sim.drivers |= {failed["claim"] for failed in items}
        return raises(*findings, checklist=items)

    def fixer(turn):
        ways = random.choice([["applied"], ["applied", "pushed_back", "deferred", "calibrated"]])
        waiting = sim.loop.having("waiting")
        decisions = [declined(f"F{case.number}", random.choice(ways), severity="suggestion") for case in waiting]
        return fixes(*decisions, writes=random.choice([None, None, None, {}, {"A.py": random.choice("xy")}]))

    def agent(turn):
        if random.random() < 0.05:
            return FAILS
        return {} if turn.kind == "criteria" else fixer(turn) if turn.may_edit else reviewer(turn)

    sim.default = agent
    return sim.run()


@seeded
@given(st.sampled_from(["fix", "loopfix"]), configs, st.randoms(use_true_random=True))
def test_it_ends_within_the_cap_and_its_last_commit_is_reviewed(kind, config, random):
    sim = played(kind, config, random)
    cap = config["max_iterations"]
    assert sim.events.count("commit") <= cap
    assert len(sim.loop.passes) <= cap + max(cap, 2)
    if "commit" in sim.events and not sim.state.question:
        assert "fix-review" in since(sim.events, "commit")


@seeded
@given(configs, st.randoms(use_true_random=True))
def test_no_settings_hide_what_drives_a_reject(config, random):
    sim = played("fix", config, random)
    for title in sim.drivers:
        (case,) = (case for case in sim.loop.cases if sim.state.finding(case.number).title == title)
        assert case.decision or case.standing == "waiting"
        if sim.round.state == "done":
            assert case.decision and case.standing not in ("waiting", "contested")
        elif case.standing == "waiting" and case.rejects and " open after " in sim.headline:
            assert sim.headline.startswith("REJECT")


@seeded
@given(st.sampled_from(["fix", "loopfix"]), configs, st.randoms(use_true_random=True))
def test_no_pass_is_older_than_the_last_edit(kind, config, random):
    sim = played(kind, config, random)
    if sim.round.state == "done":
        assert sim.folder.files == sim.folder.committed
        assert {"fix-review", *["shadow"] * (kind == "fix")} <= set(since(sim.events, "commit"))
        assert all(sim.loop.check(command, sim.loop.tree).passed for command in config["verify"])
        assert not sim.loop.having("waiting")


def since(events, last):
    return events[len(events) - events[::-1].index(last) :] if last in events else events
