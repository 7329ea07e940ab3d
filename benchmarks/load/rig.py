"""A bot's process with a stand-in, players and database of its own, and the checks on its work."""

import asyncio
import re
import signal
import tempfile
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.load.players import BrokenRun, FloorPlayer, Player
from benchmarks.profile import shares_of_work
from bot.services.bank.transaction import BankTransaction
from bot.services.caller import Person
from bot.services.servers.settings import ServerSettings
from bot.storage import rounds
from bot.storage.opening import open_database, open_writable
from tests.support.postgres import Cluster
from tests.support.standin.driver import StandIn

# So that 10,000 tables stay under the 2,500 servers that one shard may hold.
TABLES_PER_SERVER = 5
DEEP_POCKETS = ServerSettings(starting_bankroll=1_000_000)
QUIET_SECONDS = 0.1
CATCH_UP_SECONDS = 120
LOG_SHOWN = 4000


@dataclass(frozen=True)
class Setup:
    scale: float = 1.0
    cluster: Cluster | None = None
    profile_folder: Path | None = None
    beside: Path | None = None
    """Another checkout of the bot, to compare this one with."""

    def scaled(self, count, *, least=1):
        return max(round(count * self.scale), least)


class Rig:
    """As it stands, this runs the floor."""

    module = "benchmarks.floor"

    def __init__(self, standin, tables, player_class=FloorPlayer):
        self.standin = standin
        self.process = None
        self.environment = {}
        self.players = []
        for number in range(tables):
            if number % TABLES_PER_SERVER == 0:
                guild = standin.guild()
            self.players.append(player_class(guild.channel(), f"Player {number}"))

    @property
    def requests(self):
        return self.standin.rest.counts.total()

    async def start(self, *, real_waits=False):
        """Returns once it can be sent interactions."""
        self.process = self.standin.launch(self.module, real_waits=real_waits, **self.environment)
        print(f"  {self.module} is process {self.process.pid}")
        await (self.process.connected() if real_waits else self.process.ready())

    async def catch_up(self):
        """Wait for the work that goes on after the last answer."""
        async with asyncio.timeout(CATCH_UP_SECONDS):
            before = None
            while before != (before := (self.process.cpu_seconds, self.requests)):  # noqa: ASYNC110
                await asyncio.sleep(QUIET_SECONDS)

    async def check(self, *, overloaded=False):
        """Under overload, late answers are a figure to report and no reason to stop."""
        levels = "ERROR|Traceback" if overloaded else "WARNING.* bot\\.|ERROR|Traceback"
        if re.search(levels, self.process.log) or not self.process.running:
            raise BrokenRun(f"{self.module} had trouble:\n{self.process.log[-LOG_SHOWN:]}")
        if self.standin.rest.errors and not overloaded:
            raise BrokenRun(f"requests were rejected: {self.standin.rest.errors}")


class BotRig(Rig):
    module = "bot"

    def __init__(self, standin, tables, environment, player_class):
        super().__init__(standin, tables, player_class)
        self.database = None
        self.audited = True
        self.environment = {"DEFAULT_RULES": "casino", **environment}

    async def open_accounts(self):
        """With enough money that nobody goes broke, and no change to any server's settings."""
        async with self.database.hold(write=True) as transaction:
            for player in self.players:
                bank = BankTransaction(transaction, player.channel.guild_id, DEEP_POCKETS, now=0)
                await bank.accounts_of(Person(player.user.id, player.user.name))

    async def rounds_settled(self):
        return await self.count("SELECT SUM(hands) FROM stats")

    async def rounds_under_way(self):
        return await self.count("SELECT COUNT(*) FROM accounts WHERE held_cents > 0")

    async def count(self, sql):
        ((number,),) = await self.database.read(lambda tx: tx.run(sql))
        return int(number or 0)

    async def catch_up(self):
        async with asyncio.timeout(CATCH_UP_SECONDS):
            while await self.database.read(rounds.ungraded):  # noqa: ASYNC110
                await asyncio.sleep(QUIET_SECONDS)
        await super().catch_up()

    async def check(self, *, overloaded=False):
        await super().check(overloaded=overloaded)
        if not self.audited:
            return
        audit = self.standin.launch(self.module, "audit", **self.environment)
        if await audit.exited(within=CATCH_UP_SECONDS):
            raise BrokenRun(f"the audit failed:\n{audit.log[-LOG_SHOWN:]}")


@asynccontextmanager
async def running_floor(tables):
    async with StandIn(history=False) as standin:
        rig = Rig(standin, tables)
        await rig.start()
        yield rig
        await rig.check()


@asynccontextmanager
async def running_bot(
    setup,
    tables,
    *,
    request_log=False,
    overloaded=False,
    player_class=Player,
    url=None,
    checkout=None,
    fill=None,
    **environment,
):
    """A `checkout` makes its own database, so its players are new and have no accounts yet.

    `fill(database)` writes made-up rows beforehand, so the books are not audited.
    """
    async with AsyncExitStack() as stack:
        if setup.cluster:
            url = url or setup.cluster.create_database()
        else:
            # Not in /tmp, which is often in memory, where a sync costs nothing.
            folder = tempfile.TemporaryDirectory(prefix="holecard-bench-", dir="/var/tmp")
            url = f"sqlite:///{stack.enter_context(folder)}/holecard.db"
        standin = await stack.enter_async_context(StandIn(history=request_log))
        rig = BotRig(standin, tables, {"DATABASE_URL": url, **environment}, player_class)
        rig.audited = not fill
        if checkout:
            rig.environment["PYTHONPATH"] = checkout
            await rig.start()
            rig.database = await stack.enter_async_context(aclosing(await open_writable(url)))
        else:
            rig.database = await stack.enter_async_context(aclosing(await open_database(url)))
            if fill:
                await fill(rig.database)
            await rig.open_accounts()
            await rig.start()
        if setup.profile_folder:
            await stack.enter_async_context(_profiling(rig.process.pid, setup.profile_folder))
        try:
            yield rig
        except (BrokenRun, TimeoutError) as error:
            error.add_note(f"The end of the bot's log:\n{rig.process.log[-LOG_SHOWN:]}")
            raise
        await rig.check(overloaded=overloaded)


@asynccontextmanager
async def _profiling(pid, folder):
    """Saves folded stacks, which flame graph viewers such as speedscope read, and sums them up."""
    folder.mkdir(parents=True, exist_ok=True)
    samples = folder / f"bot-{pid}.txt"
    options = ["--nonblocking", "--threads", "--format=raw", f"--output={samples}"]
    spy = await asyncio.create_subprocess_exec("py-spy", "record", f"--pid={pid}", *options)
    try:
        yield
    finally:
        if spy.returncode is None:
            spy.send_signal(signal.SIGINT)
        await spy.wait()
    print(f"  The CPU of process {pid}:")
    for kind, share in shares_of_work(samples.read_text(encoding="utf-8")).items():
        print(f"  {share:6.0%}  {kind}")
