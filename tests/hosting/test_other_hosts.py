"""Game panels, poolers, Macs and systems without our speed-ups."""

import asyncio
import ssl
import subprocess
import sys
import tomllib

import pytest

from tests.support import ROOT, postgres
from tests.support.processes.hand import Hand
from tests.support.processes.host import Host


def test_the_bot_runs_as_a_file_from_anywhere_and_knows_its_version(tmp_path):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    command = [sys.executable, "-S", ROOT / "bot/__main__.py", "--version"]
    result = subprocess.run(command, cwd=tmp_path, env={}, capture_output=True, text=True)
    assert result.stdout == f"holecard {version}\n", result.stderr


async def test_two_processes_start_at_once_and_play_through_pgbouncer(standin, pooled_url):
    host = Host(standin, f"{pooled_url}?pool_timeout=9&channel_binding=require")
    bots = [host.launch(SHARD_COUNT=2, SHARD_IDS=shard, LOG_LEVEL="DEBUG") for shard in (0, 1)]
    await asyncio.gather(*(bot.ready() for bot in bots))

    async def play(shard):
        hand = await Hand.deal(standin, standin.guild(shard=shard, of=2))
        hand.player.press("Hit")
        await hand.assert_one_hit_wins()

    await asyncio.gather(*map(play, (0, 1, 0, 1)))
    for bot in bots:
        assert bot.log.count("pool_timeout") == bot.log.count("channel_binding") == 1
        assert "ERROR" not in bot.log
        assert "p@ss" not in bot.log
        assert "p%40ss" not in bot.log


async def test_it_plays_with_pictures_where_the_speed_ups_have_no_wheel(host, standin):
    await host.start(prelude="tests.support.processes.preludes.no_speed_ups", forked=False)
    hand = await Hand.deal(standin)
    (picture,) = hand.channel.latest.files
    assert picture.data.startswith(b"\x89PNG")


@pytest.mark.parametrize(("certificates", "status"), [("none", 78), ("others", 75)])
async def test_a_certificate_that_cannot_be_checked_is_explained(
    host, tmp_path, certificates, status
):
    postgres.make_certificate(tmp_path / "key", tmp_path / "own")
    postgres.make_certificate(tmp_path / "other-key", tmp_path / "others")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "own", tmp_path / "key")
    async with await asyncio.start_server(print, "127.0.0.1", 0, ssl=context) as server:
        bot = host.launch(
            prelude="tests.support.processes.preludes.discord_over_tls",
            forked=False,
            TLS_PORT=server.sockets[0].getsockname()[1],
            SSL_CERT_FILE=tmp_path / certificates,
            SSL_CERT_DIR=tmp_path / "none",
        )
        assert await bot.exited() == status
    assert "Install Certificates.command" in bot.log.splitlines()[-1]
    assert "Traceback" not in bot.log


def test_sigterm_stops_a_demo_in_the_background_and_clears_it_away(tmp_path):
    ignoring_ctrl_c = ["sh", "-c", "trap '' INT; exec \"$@\"", "-"]  # As a script's jobs start.
    with subprocess.Popen(
        [*ignoring_ctrl_c, sys.executable, ROOT / "bot/__main__.py", "demo", "--no-browser"],
        cwd=tmp_path,
        env={"TMPDIR": tmp_path},
        stdout=subprocess.PIPE,
        text=True,
    ) as demo:
        try:
            assert demo.stdout.readline().startswith("The demo is at")
            assert list(tmp_path.glob("holecard-demo-*"))
            demo.terminate()
            assert demo.wait(30) == 0
        finally:
            demo.kill()
    assert not list(tmp_path.glob("holecard-demo-*"))
