import asyncio
import http.client
import signal
import socket
import urllib.request

import aiohttp
import pytest

from montybox.web import application
from tests.rig.browser import Served


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    db = tmp_path_factory.mktemp("server") / "plays.sqlite"
    with Served("play", "--db", db) as served:
        served.db = db
        yield served


def status(served, path="/", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", served.port, timeout=20)
    connection.request(
        "GET", path, headers={name: value.format(served.port) for name, value in headers.items()}
    )
    return connection.getresponse().status


@pytest.mark.parametrize("path", ["/", "/live/play", "/upload", "/download/backup.sqlite"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "school.example:{}"},
        {"Host": "127.0.0.1"},
        {"Origin": "http://school.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ],
)
def test_other_hosts_and_origins_are_refused(served, path, headers):
    assert status(served, path, **headers) == 403


def test_only_its_own_files_are_served(served):
    assert status(served, "/goat.svg", Host="localhost:{}", Origin="http://localhost:{}") == 200
    assert {status(served, path) for path in ("/server.py", "/../server.py", "/..%2Fserver.py")} == {404}


def test_nonsense_from_a_page_is_ignored(served):
    async def converse():
        async with aiohttp.ClientSession() as client, client.ws_connect(served.url + "live/play") as page:
            nonsense = ("[" * 900, "7", '{"held": [[], 9, "x"]}', '{"simulate": 1e12}', '{"change": {}}')
            for text in (*nonsense, '{"simulate": {"rounds": 1e12}}', '{"settings": {"wait": []}}'):
                await page.send_str(text)
            await page.send_json({"simulate": {"rounds": "10000"}})
            while not (news := await page.receive_json(timeout=60)).get("is_simulated"):
                pass
            return news["#simulated"]

    assert "10,000 simulated rounds" in asyncio.run(converse())


def test_a_busy_port_is_named_if_it_was_asked_for_and_avoided_if_not(run, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is in use" in run("play", "--no-browser", "--port", port, exit_code=1).stderr
        monkeypatch.setattr(application, "USUAL_PORT", port)
        with application.listen(None) as listener:
            assert listener.getsockname()[0] == "127.0.0.1"
            assert listener.getsockname()[1] != port


def test_a_second_play_on_one_archive_points_to_the_first(served, run):
    assert served.url in run("play", "--no-browser", "--port", 0, "--db", served.db, exit_code=1).stderr


def test_a_visitor_who_hangs_up_at_once_leaves_no_traceback():
    upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    upgrade += f"Sec-WebSocket-Key: {'A' * 22}==\r\n"
    with Served("play") as served:
        served.process.send_signal(signal.SIGSTOP)  # so that each has gone before the server reads it
        for request, more in (("GET /live/play", upgrade), ("POST /answer/guess", "")) * 10:
            with socket.create_connection(("127.0.0.1", served.port), timeout=20) as visitor:
                visitor.sendall(f"{request} HTTP/1.1\r\nHost: 127.0.0.1:{served.port}\r\n{more}\r\n".encode())
        served.process.send_signal(signal.SIGCONT)
        with urllib.request.urlopen(served.url, timeout=20) as page:
            assert page.status == 200
        assert "Traceback" not in served.stop()
