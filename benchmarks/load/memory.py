"""Resident memory: idle, with many tables, and over many rounds."""

from functools import partial
from itertools import cycle

from benchmarks.load.cost import BUSY_TABLES, ILLUSTRATED_TABLES
from benchmarks.load.players import (
    OPEN,
    BrokenRun,
    PersonalPlayer,
    Player,
    Tally,
    deal_in,
    flat_out,
)
from benchmarks.load.rig import running_bot
from benchmarks.load.runs import measure
from benchmarks.report import Figure
from bot.services.servers.settings import MAX_CLOCK_SECONDS
from bot.storage import servers
from bot.ui.controls import effect_of

STAGES = 10
STAGES_TO_FILL_CACHES = 2
FLAT = 1.05
ROUNDS_TO_FILL_CACHES = 1000
MOST_FOR_WAITING_HANDS_MB = 10
LOCALES = ("de", "es-ES", "ja", "pt-BR", "ru")
"""English is not among them, since it has no catalogue to hold in memory."""


class Bettor(Player):
    """Only ever bets, and knows buttons by their custom ids, so it can play in any language."""

    next_move = OPEN

    @property
    def in_round(self):
        return any(effect_of(one["custom_id"]).startswith("move:") for one in self._buttons)

    @property
    def word_for_stand(self):
        """None during an offer of insurance."""
        labels = {effect_of(one["custom_id"]): one["label"] for one in self._buttons}
        return labels.get("move:stand")

    @property
    def _buttons(self):
        controls = self.channel.latest.controls if self.channel.latest else ()
        return [one for one in controls if "label" in one]

    def _progress(self):
        return [one["custom_id"] for one in self._buttons]


async def live_tables(setup):
    """Every table is dealt through Discord, so it holds a token as well as a round."""
    async with running_bot(setup, 1) as rig:
        await rig.catch_up()
        idle_mb = _resident_mb(rig)
    tables = setup.scaled(10_000)
    # A long clock keeps the first rounds under way until the last are dealt.
    async with running_bot(
        setup, tables, player_class=Bettor, TURN_SECONDS=MAX_CLOCK_SECONDS
    ) as rig:
        guild_ids = sorted({player.channel.guild_id for player in rig.players})
        locales = dict(zip(guild_ids, cycle(LOCALES)))
        for player in rig.players:
            player.user.locale = player.channel.guild_locale = locales[player.channel.guild_id]
        await measure(rig, partial(deal_in, at_once=ILLUSTRATED_TABLES))
        live_mb = _resident_mb(rig)
        if (under_way := await rig.rounds_under_way()) != tables:
            raise BrokenRun(f"only {under_way} of {tables} rounds are still under way")
        seen = len({player.word_for_stand for player in rig.players} - {None, "Stand"})
    return [
        _at_most(100, "idle", idle_mb),
        _at_most(220, f"{tables:,} rounds under way", live_mb),
        Figure("  languages that they are in", f"{seen}", f"{len(LOCALES)}", seen == len(LOCALES)),
    ]


async def waiting_hands(setup):
    """Against the same process once it is warm. No hand keeps a picture, so none is drawn."""
    hands = setup.scaled(10_000)
    options = {"player_class": PersonalPlayer, "PICTURES": "off"}
    async with running_bot(setup, ILLUSTRATED_TABLES + hands, **options) as rig:
        regulars, players = rig.players[:ILLUSTRATED_TABLES], rig.players[ILLUSTRATED_TABLES:]
        await flat_out(regulars, Tally(), rounds=setup.scaled(ROUNDS_TO_FILL_CACHES))
        await rig.catch_up()
        before_mb = _resident_mb(rig)
        await deal_in(players, Tally(), at_once=ILLUSTRATED_TABLES)
        await rig.catch_up()
        added_mb = _resident_mb(rig) - before_mb
        if (waiting := await rig.rounds_under_way()) != hands:
            raise BrokenRun(f"only {waiting} of {hands} hands are still waiting")
    return [
        Figure(
            f"Memory added by {hands:,} waiting personal hands",
            f"{added_mb:.1f} MB, to {before_mb:.0f}",
            f"under {MOST_FOR_WAITING_HANDS_MB} MB",
            added_mb < MOST_FOR_WAITING_HANDS_MB,
        )
    ]


async def endurance(setup):
    """Only one server has pictures, since drawing them all would take too long."""
    rounds = setup.scaled(100_000 // STAGES)
    sizes_mb, pictures = [], 0
    async with running_bot(setup, BUSY_TABLES, PICTURES="off") as rig:
        guild_id, chosen = rig.players[0].channel.guild_id, {"pictures": "always"}
        await rig.database.write(lambda tx: servers.write_settings(tx, guild_id, chosen))
        for stage in range(1, STAGES + 1):
            run = await measure(rig, partial(flat_out, rounds=rounds))
            pictures += run.tally.pictures
            sizes_mb.append(_resident_mb(rig))
            print(f"  {stage * rounds:,} rounds: {sizes_mb[-1]:.1f} MB; {run}")
    warm_mb, last_mb = sizes_mb[STAGES_TO_FILL_CACHES - 1], sizes_mb[-1]
    return [
        Figure(
            f"Memory over {STAGES * rounds:,} rounds and {pictures:,} pictures",
            f"{warm_mb:.1f} MB at {STAGES_TO_FILL_CACHES * rounds:,}, {last_mb:.1f} at the end",
            f"flat, within {FLAT - 1:.0%}",
            last_mb <= warm_mb * FLAT,
        )
    ]


def _resident_mb(rig):
    return rig.process.rss_bytes / 1e6


def _at_most(most_mb, conditions, size_mb):
    name = f"Memory, {conditions}"
    return Figure(name, f"{size_mb:.0f} MB", f"at most {most_mb} MB", size_mb <= most_mb)
