"""Checks two promises against what Discord showed, whatever the bot believes that it showed.

No move is applied to a hand that its player had not seen, and nobody is timed out early.
"""

from collections import Counter
from functools import partial
from math import inf

from blackjack import Phase
from bot.services.sessions import play, store
from bot.services.sessions.deadlines import (
    PERSONAL_HAND_SECONDS,
    SHARED_CLOCK_GRACE,
    UNSHOWN_SECONDS,
    WARNING_SECONDS,
)
from bot.storage import rounds
from tests.support.replayed import Choice, Replayed
from tests.support.screen import Position

SLACK_SECONDS = 0.01


class Referee:
    def __init__(self, rig, monkeypatch):
        self.latest = {}
        """Each table's last message: by channel for a shared one, else by its player's name."""
        self.typists = set()
        """The names of those who also type their moves."""
        self.moves = self.timeouts = 0
        self._rig = rig
        self._pressed = Counter()
        self._names = {}
        self._hands_shown = set()
        self._first_asked_at = {}
        self._interrupted_at = -inf
        self._unreachable = []
        self._judged = []
        self._cut_short = []
        for holder, name, watcher in (
            (rig.discord, "post", self._on_shown),
            (rig.discord, "edit", self._on_shown),
            (play, "time_out", self._on_timeout),
            (store, "take_in", self._on_stored),
        ):
            monkeypatch.setattr(holder, name, partial(watcher, getattr(holder, name)))

    def note_press(self, player, label, message):
        screen = message.screen
        for seat, name in _names(screen).items():
            if name == player.name:
                self._pressed[Choice.on(screen, seat, label)] += 1

    def note_interruption(self):
        """Until now nobody could act, so every turn is owed in full."""
        self._interrupted_at = self._rig.clock.now()

    def note_unreachable(self, since):
        """From then until now, every request to Discord failed."""
        self._unreachable.append((since, self._rig.clock.now()))

    async def faults(self):
        unseen = []
        for stored in await self._rig.real_database.read(_settled):
            for choice, times in Replayed.of_record(stored.id, stored.record).choices.items():
                self.moves += times
                seat = choice.round_id, choice.seat
                typed = self._names.get(seat) in self.typists
                if times > self._pressed[choice] and not (
                    typed and (*seat, choice.hands) in self._hands_shown
                ):
                    unseen.append(f"applied to an unseen hand: {choice}")
        return unseen + self._cut_short

    def _on_shown(self, show, *arguments, **page):
        message = show(*arguments, **page)
        screen = message.screen
        if not screen.is_open:
            return message
        table = screen.author or message.channel_id
        self.latest[table] = max(message, self.latest.get(table, message), key=lambda one: one.id)
        position, names = screen.position, _names(screen)
        for seat, hands in position.hands.items():
            self._names[screen.round_id, seat] = names[seat]
            self._hands_shown.add((screen.round_id, seat, tuple(hands)))
            if seat in position.acting:
                turn = screen.round_id, seat, "insurance?" in screen.headline.lower()
                for question in (turn, (*turn, tuple(hands))):
                    self._first_asked_at.setdefault(question, self._rig.clock.now())
        return message

    def _on_timeout(self, time_out, table, late):
        """It counts only once it is stored: this process may have an outdated table."""
        faults = [fault for seat in late if (fault := self._judge(table, seat.number))]
        self._judged.append((table.effects, faults))
        time_out(table, late)

    def _on_stored(self, take_in, table, written):
        for effects, faults in self._judged:
            if effects is table.effects:
                self.timeouts += 1
                self._cut_short += faults
        take_in(table, written)

    def _judge(self, table, seat):
        game, now, seconds = table.game, self._rig.clock.now(), table.terms.turn_seconds
        turn = table.round_id, seat, game.phase is Phase.INSURANCE
        hands = tuple(Position.of(game.view()).hands[seat])
        turn_at = self._first_asked_at.get(turn, inf)
        hand_at = self._first_asked_at.get((*turn, hands), inf)
        if table.kind.solo:  # One that could never be shown is still settled in the end.
            due_at = -inf if hand_at == inf else hand_at + PERSONAL_HAND_SECONDS - UNSHOWN_SECONDS
        else:
            share = SHARED_CLOCK_GRACE if game.together and len(game.players) > 1 else 1
            # The bot cannot learn of failing requests later than by its warning.
            lost = sum(
                end - max(start, turn_at) for start, end in self._unreachable if end > turn_at
            )
            due_at = max(
                max(turn_at, self._interrupted_at) + seconds,
                hand_at + seconds * share,
                turn_at + lost + seconds - WARNING_SECONDS,
            )
        early = due_at - now
        return early > SLACK_SECONDS and f"timed out {early:.1f} s early: {turn}, {hands}"


def _names(screen):
    return {seat: screen.author or name for seat, name in screen.names.items()}


async def _settled(transaction):
    rows = await transaction.run("SELECT id FROM rounds WHERE record IS NOT NULL")
    return await rounds.by_id(transaction, [number for (number,) in rows])
