"""A simulated server whose members all read the pseudo-language."""

from contextlib import asynccontextmanager

from bot.services.caller import DIRECT_MESSAGES
from bot.ui.pictures import canvas, felt
from tests.support.languages import proofreading
from tests.support.languages.pseudo import CURRENCY, LOCALE, in_english
from tests.support.simulated.people import Player
from tests.support.simulated.server import Server, buttons_of, simulated_server


class PseudoPlayer(Player):
    """Presses by how a label begins in English, on the newest message that has such a button."""

    def at(self, channel):
        return PseudoPlayer(self._server, super().at(channel).user, channel)

    async def press(self, label, message=None, **options):
        for one in [message] if message else reversed(self.channel.history(viewer=self.user)):
            enabled = [shown for shown, is_enabled in buttons_of(one).items() if is_enabled]
            like = [shown for shown in enabled if in_english(shown).startswith(label)]
            if like:
                exact = [shown for shown in like if in_english(shown) == label]
                return await super().press((exact or like)[0], one, **options)
        raise LookupError(f"no enabled button begins {label!r}")


class PseudoServer(Server):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.speak(LOCALE)
        self.allowed = set()
        """Users' own words, which stay as they are. Add a tournament's name here, say."""
        self.drawn = []
        self._first_request = 0

    def add_member(self, user, **details):
        self.allowed |= {user.name, user.name.lower()}
        self.locales[user.id] = LOCALE
        return PseudoPlayer(self, super().add_member(user, **details).user, self.channel)

    def skip_sent(self):
        """Leave what has been sent so far to other tests."""
        self._first_request = len(self.env.http_requests)
        self.drawn.clear()

    def faults(self):
        for request in self.env.http_requests[self._first_request :]:
            if isinstance(request.json, dict):
                payload = request.json.get("data", request.json)
                yield from proofreading.faults_in_payload(payload or {}, self.allowed)
        for text in self.drawn:
            for fault in proofreading.faults_in_text(text, self.allowed):
                yield f"{fault}\n    in a picture: {in_english(text)!r}"


@asynccontextmanager
async def walked_in_pseudo(database_url, monkeypatch):
    # SimCord would wait out a tournament's next edit in real time, and give up just before it.
    monkeypatch.setattr("bot.services.tournaments.live.EDIT_SECONDS", 0)
    async with simulated_server(database_url, kind=PseudoServer, pictures="always") as server:
        _note_what_is_drawn(monkeypatch, server.drawn)
        for guild_id in (server.guild.id, DIRECT_MESSAGES):
            await server.env.bot.services.settings.change(guild_id, {"currency": CURRENCY})
        yield server
        proofreading.assert_none(server.faults())


def _note_what_is_drawn(monkeypatch, drawn):
    write, print_curved = canvas.Canvas.text, felt._print_curved

    def noting_text(self, text, *arguments, **options):
        drawn.append(text)
        write(self, text, *arguments, **options)

    def noting_curved(onto, letters):
        drawn.append("".join(letter for letter, _ in letters))
        print_curved(onto, letters)

    monkeypatch.setattr(canvas.Canvas, "text", noting_text)
    monkeypatch.setattr(felt, "_print_curved", noting_curved)
    # Or whatever an earlier test has drawn would not be drawn again.
    monkeypatch.setattr(canvas, "_drawn_over", canvas._drawn_over.__wrapped__)
    monkeypatch.setattr(felt, "_printed_cloth", felt._printed_cloth.__wrapped__)
