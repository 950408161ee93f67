"""Authors who move at known times, and how long each waits until a round is planned."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

PATIENCE = 90


def play(station, moves, period):
    """Spreads the moves evenly over the period, so that no poll is met only at a lucky moment.

    A move is a proposal and a function. Returns when each was made, and when the API first showed its round.
    """
    ids = [station.row(proposal)["id"] for proposal, _ in moves]
    planned = {}
    with closing(station.client.events()) as events, ThreadPoolExecutor(1) as authors:
        next(events)
        deadline = time.monotonic() + period + PATIENCE
        made = authors.submit(_make, [move for _, move in moves], period)
        while len(planned) < len(moves):
            assert time.monotonic() < deadline, f"{len(moves) - len(planned)} moves were never noticed"
            for watch_id in {number for kind, number in next(events) if kind == "state"} & set(ids) - set(planned):
                if station.row(moves[ids.index(watch_id)][0])["planned"]:
                    planned[watch_id] = time.monotonic()
    return made.result(), [planned[watch_id] for watch_id in ids]


def _make(moves, period):
    began, made = time.monotonic(), []
    for index, move in enumerate(moves):
        time.sleep(max(began + (index + 0.5) * period / len(moves) - time.monotonic(), 0))
        move()
        made.append(time.monotonic())
    return made
