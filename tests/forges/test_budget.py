from wloop.forges.github.budget import Budget

NOON = "Fri, 02 Jan 2026 12:00:00 GMT"
AN_HOUR_LATER = 1767358800


def left(points):
    figures = {"remaining": points, "limit": 5000, "reset": AN_HOUR_LATER}
    return {"date": NOON} | {f"x-ratelimit-{name}": str(value) for name, value in figures.items()}


def test_slow_answers_space_the_polls_until_their_minute_has_passed(clock):
    budget = Budget(clock)
    for _ in range(5):
        budget.note_response_time(9)
    assert budget.spacing(5) == (20, "GitHub is answering slowly")
    clock.advance(61)
    assert budget.spacing(5) == (5, "")


def test_the_reset_is_timed_by_the_servers_clock_and_ends_the_slowdown(clock):
    budget = Budget(clock)
    budget.note_quota(left(10))
    assert round(budget.quota.resets_at.timestamp() - clock()) == 3600
    clock.advance(3600)
    assert budget.spacing(5) == (5, "")


def test_an_hour_of_the_costliest_polling_leaves_the_reserve(clock):
    budget, remaining, start = Budget(clock), 5000, clock()
    while (elapsed := int(clock() - start)) < 3600:
        remaining -= 5
        budget.note_poll(5)
        budget.note_quota(left(remaining) | {"x-ratelimit-reset": str(AN_HOUR_LATER - elapsed)})
        clock.advance(budget.spacing(1)[0])
    assert remaining >= 250
