import re
import threading

import httpx2
import pytest
from starlette.routing import Mount

from tests.doubles.model import hold
from tests.world import asked
from wloop.server.access import LARGEST_REQUEST


def routes(table, prefix=""):
    for route in table:
        path = prefix + re.sub(r"\{[^}]+\}", "1", route.path)
        if isinstance(route, Mount):
            yield from routes(route.routes, path) if route.routes else [("GET", f"{path}/anything")]
        else:
            yield from ((method, path) for method in route.methods)


@pytest.fixture
async def stranger(world):
    async with httpx2.AsyncClient(base_url=world.access.url, verify=False, trust_env=False) as client:
        yield client


async def call(client, token, tool, **arguments):
    headers = {"authorization": f"Bearer {token}", "accept": "application/json, text/event-stream"}
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
    return await client.post("/mcp", json=message, headers=headers)


async def test_every_route_wants_its_own_credential_and_a_turns_token_dies_with_its_record(world, stranger):
    mine, other, release = world.pull(title="Mine"), world.pull(title="Other"), threading.Event()
    await world.working(mine, hold(release))
    (token,) = world.daemon.services.own_tokens - {world.access.token, world.access.cookie}
    await world.working(other, hold(release), asked(), asked())
    credentials = {
        "/api/": {"authorization": f"Bearer {world.access.token}"},
        "/mcp": {"authorization": f"Bearer {token}"},
        world.access.cockpit_path: {"cookie": f"wloop={world.access.cookie}"},
    }

    table = list(routes(world.served.app.routes))
    assert {door for door in credentials for _, path in table if path.startswith(door)} == set(credentials)
    for method, path in [*table, ("GET", "/"), ("GET", "/sign-in?key=guess"), ("GET", "/api/../mcp")]:
        wrong = [headers for door, headers in credentials.items() if not path.startswith(door)]
        for headers in [{}, {"authorization": "Bearer"}, *wrong[: None if ".." not in path else 0]]:
            reply = await stranger.request(method, path, headers=headers | {"origin": world.access.url})
            assert reply.status_code == 401, (method, path, headers)

    assert "Title: Mine" in (await call(stranger, token, "instructions")).text
    release.set()
    await world.settle()
    assert (await call(stranger, token, "instructions")).status_code == 401


@pytest.mark.parametrize(
    "headers",
    [{"host": "attacker.example"}, {"host": "127.0.0.1:1"}, {"origin": "http://127.0.0.1:1"}, {"origin": "null"}],
)
async def test_a_foreign_host_or_origin_is_refused_even_with_the_token(world, headers):
    assert (await world.api.get("/api/status")).status_code == 200
    assert (await world.api.get("/api/status", headers=headers)).status_code == 403


async def test_a_link_sets_a_cookie_for_the_secret_path_alone_and_tabs_survive_a_restart(world, stranger):
    once, lasting = [(await world.api.post("/api/links", json={"once": once})).json()["url"] for once in (True, False)]
    reply = await stranger.get(once)

    path = world.access.cockpit_path
    assert len(path) > 20
    assert (reply.status_code, reply.headers["location"]) == (303, f"{path}/")
    assert {f"Path={path}", "HttpOnly", "SameSite=strict"} <= set(reply.headers["set-cookie"].split("; "))
    assert [(await stranger.get(url)).status_code for url in (once, lasting, lasting)] == [401, 303, 303]
    assert (await stranger.post(f"{path}/anything")).status_code == 403  # no Origin

    before = world.access
    await world.restart()
    assert (world.access.cockpit_path, world.access.cookie) == (path, before.cookie)
    assert world.access.token != before.token


async def test_state_files_are_the_persons_alone(world):
    await world.track(world.pull())
    files = [world.home.state_dir, *world.home.state_dir.iterdir()]
    assert world.home.database in files
    assert [path for path in files if path.stat().st_mode & 0o077] == []


async def test_a_request_that_is_too_large_or_malformed_is_refused_by_name(world):
    for body, status, cause in [
        (b" " * (LARGEST_REQUEST + 1), 413, "over the limit of 8 MB"),
        (b"{", 400, "Invalid JSON"),
        (b'{"kind": "dance"}', 400, "kind"),
        (b'{"kind": "review", "guidance": "\\ud800"}', 400, "Invalid JSON"),
        (b'{"kind": "review", "guidance": "%s"}' % (b"x" * 100_001), 400, "100,000 characters"),
    ]:
        reply = await world.api.post("/api/intakes", content=body)
        assert (reply.status_code, cause in reply.json()["problem"]["cause"]) == (status, True)
    for path in ("/api/intakes/5", f"/api/intakes/{10**30}", "/api/pull-requests/5"):
        assert (await world.api.get(path)).status_code == 404
