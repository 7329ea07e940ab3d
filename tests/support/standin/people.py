"""What a user of the stand-in does."""

from tests.support import DELIBERATE_SECONDS
from tests.support.forms import filled_in
from tests.support.screen import latest_screen
from tests.support.standin.interactions import Kind
from tests.support.standin.limits import BUTTON, SELECT


class Player:
    """A user in one channel. Each act returns an `Interaction` at once.

    With `deliver=False` its 3 s start to run, but the bot hears nothing until it is delivered.
    """

    def __init__(self, standin, user, channel):
        self.user = user
        self.name = user.name
        self.channel = channel
        self._standin = standin

    def at(self, channel):
        return Player(self._standin, self.user, channel)

    def speaks(self, locale):
        self.user.locale = locale
        return self

    def in_private(self):
        return self.at(self._standin.direct_messages(self.user))

    def install(self):
        """Add the application to this user's own account."""
        self.user.has_installed = True
        return self

    def slash(self, command, /, *, deliver=True, **options):
        """`command` may go on to name a subcommand, as in `"settings show"`."""
        data = self._standin.commands.invocation(self.user, self.channel, command, options)
        return self._standin.interact(Kind.COMMAND, self.user, self.channel, data, None, deliver)

    def autocomplete(self, command, /, *, deliver=True, **options):
        """The last option is the one being typed."""
        standin, focused = self._standin, next(reversed(options))
        data = standin.commands.invocation(
            self.user, self.channel, command, options, focused=focused
        )
        return standin.interact(Kind.AUTOCOMPLETE, self.user, self.channel, data, None, deliver)

    def press(self, label, message=None, *, after=DELIBERATE_SECONDS, deliver=True):
        message = message or latest_screen(self.channel).message
        button = message.button(label)
        if button is None:
            raise LookupError(f"no enabled button {label!r} on {message}")
        data = {"component_type": BUTTON, "custom_id": button["custom_id"]}
        return self._use(message, data, after, deliver)

    def choose(self, value, message=None, *, after=DELIBERATE_SECONDS, deliver=True):
        """From the menu that offers this value."""
        message = message or latest_screen(self.channel).message
        for menu in message.controls:
            if any(option["value"] == value for option in menu.get("options", ())):
                data = {"component_type": SELECT, "custom_id": menu["custom_id"], "values": [value]}
                return self._use(message, data, after, deliver)
        raise LookupError(f"no enabled menu offers {value!r} on {message}")

    def submit(self, opener, *texts, deliver=True):
        """Fill in, from the top, the form that answered `opener`."""
        standin, data = self._standin, filled_in(opener.answer.data, texts)
        standin.clock.skip(DELIBERATE_SECONDS)
        return standin.interact(
            Kind.MODAL_SUBMIT, self.user, opener.channel, data, opener.message, deliver
        )

    def _use(self, message, data, after, deliver):
        standin = self._standin
        standin.clock.skip(after)
        return standin.interact(Kind.COMPONENT, self.user, message.channel, data, message, deliver)
