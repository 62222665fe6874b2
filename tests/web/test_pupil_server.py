"""What the pupils' listener serves, refuses and keeps, with scripted pupils on loopback."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from types import SimpleNamespace

import aiohttp

from montybox.live import admission, classroom
from montybox.live.recorder import Recorder
from montybox.live.register import Register
from montybox.web.classroom import pupil_server
from montybox.web.server import listening
from montybox.web.server.static_files import FILES
from tests.rig.boxes import archived
from tests.rig.pupils import joined, serve_class


def in_a_class(db, visit):
    async def run():
        register = Register(Recorder(db))
        register.start("7B")
        register.note_activity(register.running.id, code=admission.new_code(), key=admission.new_key())
        open_class = classroom.Classroom(register, register.running)
        way_in = pupil_server.PupilServer(open_class, listening.open_port("127.0.0.1", 0), None)
        async with way_in.open(), aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as client:
            playing = asyncio.gather(open_class.run(), register.recorder.run())
            try:
                await asyncio.wait_for(visit(open_class, way_in.links[0], client), 90)
            finally:
                playing.cancel()
                register.close()

    asyncio.run(run())


def test_it_serves_the_pupils_page_and_nothing_else(db):
    async def visit(_, link, client):
        root = link.partition("/join")[0]
        for path in (
            "reports",
            "live",
            "live/class",
            "class",
            "box",
            "download/backup.sqlite",
            "class.js",
            "join/WRONG",
        ):
            assert (await client.get(f"{root}/{path}")).status == 404, path
        assert (await client.post(f"{root}/upload")).status == 405
        page = await client.get(link.lower())
        assert page.status == 200
        assert len(await page.read()) + sum(len(FILES[name]) for name in pupil_server.PUPILS_FILES) < 200_000
        for address, cookie in (
            (link, "made.up"),
            (f"{root}/join/OLDER", page.cookies[pupil_server.COOKIE].value),
        ):
            async with client.ws_connect(
                f"{address}/live", headers={"Cookie": f"{pupil_server.COOKIE}={cookie}"}
            ) as socket:
                assert await socket.receive_json() == {"notice": "That class has closed.", "ended": "ended"}
        elsewhere = {
            "Cookie": f"{pupil_server.COOKIE}={page.cookies[pupil_server.COOKIE].value}",
            "Origin": "http://school.example",
        }
        assert (await client.get(f"{link}/live", headers=elsewhere)).status == 403

    in_a_class(db, visit)


def test_any_other_address_asks_for_the_code_and_the_code_alone_will_do(db):
    async def visit(_, link, client):
        root, _, code = link.partition("/join/")
        for path in ("", "join", "JOIN/", "jion", "index.html", "join/AB", "a/b/c", "join?code="):
            assert "The class&#39;s code" in await (await client.get(f"{root}/{path}")).text(), path
        for path in (code, f"jion/{code.lower()}/", f"join?code=+{code}+"):
            page = await client.get(f"{root}/{path}")
            assert pupil_server.COOKIE in page.cookies, path
        assert f"ws://{root.removeprefix('http://')};" in page.headers["Content-Security-Policy"]

    in_a_class(db, visit)


def test_wrong_codes_queue_and_a_pupil_who_is_in_does_not(db, monkeypatch):
    monkeypatch.setattr(admission, "time", SimpleNamespace(monotonic=lambda: 0))
    monkeypatch.setattr(admission, "SLOWED_S", 600)
    monkeypatch.setattr(admission, "LONGEST_QUEUE", 1)

    async def visit(_, link, client):
        cookie = (await client.get(link)).cookies[pupil_server.COOKIE].value
        for _ in range(admission.FREE_MISTAKES):
            assert (await client.get(f"{link[:-1]}0")).status == 404
        guesses = [asyncio.ensure_future(client.get(address)) for address in (f"{link[:-1]}0", link)]
        (refused,), (queued,) = await asyncio.wait(guesses, return_when=asyncio.FIRST_COMPLETED)
        assert refused.result().status == 429
        assert (await client.get(link, headers={"Cookie": f"{pupil_server.COOKIE}={cookie}"})).status == 200
        assert queued.cancel()

    in_a_class(db, visit)


def test_the_limits_hold_and_a_flood_stops_nobody_else(db, monkeypatch):
    monkeypatch.setattr(classroom, "MOST_PLAYERS", 2)

    async def visit(open_class, link, _):
        async with joined(link) as noisy, joined(link) as quiet, joined(link) as late:
            assert (await late.socket.receive_json())["notice"] == "This class is full."
            for text in ['{"press": 9, "seen": "ready"}', "[", '{"press": true, "vote": []}'] * 1000:
                await noisy.socket.send_str(text)
            await quiet.play_round()
            assert len(open_class.tally.points["switch"]) == 1
            await quiet.socket.send_str("x" * (pupil_server.LONGEST_MESSAGE + 1))
            async for _ in quiet.socket:
                pass
            assert quiet.socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
            with suppress(TimeoutError):  # Its goodbye would wait behind its own flood.
                await asyncio.wait_for(noisy.socket.close(), 0.1)

    in_a_class(db, visit)


def test_no_result_is_shown_until_the_archive_has_it(db):
    async def visit(open_class, link, _):
        async with joined(link) as pupil:
            await pupil.play_round()
            await pupil.wait_for("ready")
            with closing(sqlite3.connect(db)) as other_program:
                other_program.execute("BEGIN EXCLUSIVE")
                playing = asyncio.create_task(pupil.play_round())
                while not open_class.register.recorder.trouble:
                    await asyncio.sleep(0.1)
                assert (pupil.parts["box"]["phase"], max(pupil.parts["box"]["swings"])) == ("offer", 0)
            await playing
            assert archived(db, "seq, label") == [(1, "7B"), (2, "7B")]

    in_a_class(db, visit)


def test_each_game_has_its_own_votes_and_starting_again_clears_every_tally(db):
    async def visit(open_class, link, _):
        async with joined(link) as pupil:
            await pupil.play_round()
            (player,) = open_class.players
            for mode, answer in (("classic", "switch"), ("bertrand", "neither")):
                open_class.start_game(mode)
                assert not open_class.closed_votes
                open_class.set_vote("before")
                open_class.vote(player, answer)
                assert not open_class.closed_votes
                open_class.set_vote("")
                player.run(0)
                assert player.shown["score"] == [0] * 5
            open_class.start_game("classic")
            assert open_class.closed_votes == {"before": {"stick": 0, "switch": 1, "neither": 0}}

    in_a_class(db, visit)


def test_a_tap_that_arrives_late_never_answers_an_offer_that_was_not_seen(db):
    async def visit(_, link, __):
        async with joined(link) as pupil:
            await pupil.wait_for("ready")
            await pupil.press(1, "offer")
            for seen in ("ready", "host"):  # At the offer, the picked door's button would stick.
                await pupil.socket.send_json({"press": 1, "seen": seen})
            await pupil.press(5, "reveal")
            assert archived(db, "pick, choice") == [(1, "switch")]

    in_a_class(db, visit)


def test_a_pause_stops_the_clock_on_a_choice(db):
    async def visit(open_class, link, _):
        async with joined(link) as pupil:
            await pupil.wait_for("ready")
            await pupil.press(1, "offer")
            open_class.pause(True)
            clock = open_class.players[0]._box.circuit
            before = clock.ms
            await asyncio.sleep(0.5)
            assert clock.ms == before

    in_a_class(db, visit)


def test_everyone_faces_one_mystery_and_none_is_told_its_id(db):
    async def visit(open_class, link, _):
        open_class.start_game("mystery")
        async with joined(link) as one, joined(link) as other:
            for pupil in (one, other):
                await pupil.wait_for("ready")
                await pupil.press(1, "offer", "void")
                await pupil.press(4, "reveal", "void")
            (mystery,) = set(archived(db, "rule"))
            assert len(archived(db)) == 2
            assert mystery not in str([one.parts, other.parts])

    in_a_class(db, visit)


def test_a_result_that_was_shown_outlives_a_killed_server(db):
    async def play(served):
        async with joined(served.link) as pupil:
            await pupil.play_round()
            served.process.kill()
            return pupil.parts["box"]["swings"]

    served = serve_class("--label", "7B")
    try:
        swings = asyncio.run(play(served))
    finally:
        served.process.kill()
        served.process.communicate()
    ((label, source, car),) = archived(db, "label, source, car")
    assert (label, source, car != 1) == ("7B", "class", 1 in swings)
