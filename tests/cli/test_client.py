"""The client against a socket that plays a daemon, for the faults that a real one does not make on demand."""

import select
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from wloop.cli.client import Client, DaemonError, DaemonGone
from wloop.cli.live_command import _SelectableNews
from wloop.system.announcement import announced
from wloop.system.home import Home

STREAM = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"


def chunks(*texts):
    return b"".join(f"{len(text):x}\r\n{text}\r\n".encode() for text in texts)


@pytest.fixture
def answering(tmp_path):
    """Gives a client whose next request gets these bytes, in one piece."""
    home = Home(tmp_path, tmp_path)
    home.create()
    with socket.create_server(("127.0.0.1", 0)) as server, ExitStack() as stack, ThreadPoolExecutor(1) as pool:
        stack.enter_context(announced(home, server.getsockname()[1], "token"))
        server.settimeout(60)

        def answer(reply, hangs_up):
            connection = stack.enter_context(server.accept()[0])
            connection.recv(65_536)
            connection.sendall(reply)
            if hangs_up:
                connection.close()

        def answering(reply, *, hangs_up=False, patience=60):
            pool.submit(answer, reply, hangs_up)
            return Client(home, patience)

        yield answering


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (b"", "stopped before it answered"),
        (b'HTTP/1.1 200 OK\r\nContent-Length: 20\r\n\r\n{"half', "stopped before it answered"),
        (b"HTTP/1.1 500 Error\r\nContent-Length: 4\r\n\r\nOops", "answered with status 500"),
    ],
)
def test_a_broken_reply_is_explained(answering, reply, said):
    with pytest.raises(DaemonError, match=said):
        answering(reply, hangs_up=True).get("/status")


@pytest.mark.parametrize("call", [lambda client: client.get("/status"), Client.events])
def test_a_silent_daemon_is_given_up_on(answering, call):
    with pytest.raises(DaemonGone, match="does not answer"):
        call(answering(b"", patience=0.05))


def test_closing_the_stream_ends_another_threads_wait(answering):
    events = answering(STREAM + chunks("data: []\r\n\r\n")).events()
    assert next(events) == []
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(next, events)
        events.close()
        with pytest.raises(DaemonGone, match="has stopped"):
            waiting.result()


def test_select_sees_news_that_came_in_one_packet_with_the_greeting(answering):
    reply = STREAM + chunks("data: []\r\n\r\n", ": ping\r\n\r\n", 'data: [["ste', 'ps", 7]]\r\n\r\n')
    with closing(answering(reply).events()) as events:
        assert next(events) == []
        with closing(_SelectableNews(events)) as stream:
            assert select.select([stream], [], [], 60)[0]
            assert stream.read() == [("steps", 7)]
