"""Users, guilds and channels, and the messages that a channel shows."""

from dataclasses import dataclass, field
from enum import Enum

from discord import Permissions

from tests.support.standin.errors import Code, Rejected
from tests.support.standin.messages import EPHEMERAL, LOADING, Message
from tests.support.standin.people import Player
from tests.support.standin.watch import Watched

JOINED_AT = "2020-01-01T00:00:00+00:00"
MESSAGES_KEPT_WITHOUT_HISTORY = 4
SERVER_INSTALL, USER_INSTALL = 0, 1
IN_A_SERVER, WITH_THE_BOT, WITH_OTHERS = 0, 1, 2


class Added(Enum):
    """How a server added the application."""

    WITH_BOT = "the invite link in the bot's log"
    COMMANDS_ONLY = "Discord's default link"
    NOT_AT_ALL = "only its members' own installs bring it there"


def usual_permissions():
    return Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        embed_links=True,
        attach_files=True,
    )


@dataclass(eq=False)
class User:
    id: int
    name: str
    permissions: Permissions = field(default_factory=usual_permissions)
    bot: bool = False
    has_installed: bool = False
    """Whether they added the application to their own account."""
    may_use_external_apps: bool = True
    locale: str = "en-US"

    def payload(self):
        return {
            "id": str(self.id),
            "username": f"user{self.id}",
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }

    def member_payload(self):
        return {
            "user": self.payload(),
            "roles": [],
            "flags": 0,
            "joined_at": JOINED_AT,
            "permissions": str(self.permissions.value),
        }


class Guild:
    def __init__(self, standin, guild_id, added=Added.WITH_BOT):
        self.id = guild_id
        self.added = added
        self._standin = standin
        self._channels = []

    def channel(self):
        channel = Channel(self._standin, guild=self)
        self._channels.append(channel)
        if self.added is Added.WITH_BOT:
            self._standin.gateway.announce(self.id, "CHANNEL_CREATE", channel.payload())
        return channel

    def payload(self):
        permissions = str(usual_permissions().value)
        return {
            "id": str(self.id),
            "name": "Card room",
            "member_count": 1,
            "members": [self._standin.bot_user.member_payload()],
            "roles": [{"id": str(self.id), "name": "@everyone", "permissions": permissions}],
            "channels": [channel.payload() for channel in self._channels if not channel.deleted],
        }


class Channel(Watched):
    """A guild's text channel, the bot's direct messages with `recipient`, or else a group chat."""

    def __init__(self, standin, *, guild=None, recipient=None):
        super().__init__()
        self.id = standin.clock.snowflake()
        self.guild_id = guild.id if guild else None
        self.guild_locale = "en-US"
        self.app_permissions = usual_permissions()
        self.deleted = False
        self.history = []  # every version of every public message, in the order shown
        self.private_history = []
        self._guild = guild
        self._recipient = recipient
        self._standin = standin
        self._public = {}
        self._private = {}
        standin.channels[self.id] = self

    def player(self, name="Player"):
        return Player(self._standin, self._standin.user(name), self)

    @property
    def messages(self):
        """What everyone sees now, oldest first."""
        return list(self._public.values())

    @property
    def latest(self):
        return next(reversed(self._public.values()), None)

    @property
    def context(self):
        return IN_A_SERVER if self._guild else WITH_THE_BOT if self._recipient else WITH_OTHERS

    @property
    def has_bot(self):
        """Otherwise the bot reaches it only through an interaction's token."""
        return self._guild.added is Added.WITH_BOT if self._guild else bool(self._recipient)

    @property
    def is_external(self):
        """Whether only a user's own install can bring the application here."""
        return self._guild.added is Added.NOT_AT_ALL if self._guild else not self._recipient

    def installs(self, user):
        """The installs that bring the application here for this user, and the owner of each."""
        owners = {USER_INSTALL: user.id} if user.has_installed else {}
        if not self.is_external:
            owners[SERVER_INSTALL] = self.guild_id or 0
        return owners

    def private_messages(self, user):
        return [message for message in self._private.values() if message.viewer is user]

    def find(self, message_id):
        """The message as it is now, or None if it is gone."""
        return self._public.get(message_id) or self._private.get(message_id)

    def post(self, body, uploads=(), *, viewer=None, interaction_id=None, loading=False):
        clock = self._standin.clock
        message_id = clock.snowflake()
        payload = {
            "id": str(message_id),
            "channel_id": str(self.id),
            "type": 0,
            "author": self._standin.bot_user.payload(),
            "content": "",
            "embeds": [],
            "components": [],
            "attachments": [],
            "mentions": [],
            "flags": (EPHEMERAL if viewer else 0) | (LOADING if loading else 0),
            "timestamp": clock.timestamp(),
            "edited_timestamp": None,
        }
        blank = Message(message_id, self, payload, viewer=viewer, interaction_id=interaction_id)
        return self._show(blank if loading else blank.revised(body, uploads, edited_at=None))

    def edit(self, message, body, uploads):
        return self._show(message.revised(body, uploads, edited_at=self._standin.clock.timestamp()))

    def delete_message(self, message):
        """No event is sent: a bot without message intents finds out when an edit fails."""
        del (self._private if message.viewer else self._public)[message.id]
        self.changed()

    def delete(self):
        self.deleted = True
        self._public.clear()
        self._private.clear()
        if self.has_bot:
            self._standin.gateway.announce(self.guild_id, "CHANNEL_DELETE", self.payload())
        self.changed()

    def require_exists(self):
        if self.deleted:
            raise Rejected(Code.UNKNOWN_CHANNEL)

    def payload(self):
        if self._recipient:
            return {"id": str(self.id), "type": 1, "recipients": [self._recipient.payload()]}
        if not self._guild:
            return {"id": str(self.id), "type": 3, "name": "Friends", "owner_id": "1"}
        return {
            "id": str(self.id),
            "type": 0,
            "guild_id": str(self.guild_id),
            "name": "blackjack",
            "position": 0,
        }

    def _show(self, message):
        shown = self._private if message.viewer else self._public
        shown[message.id] = message
        if self._standin.keeps_history:
            (self.private_history if message.viewer else self.history).append(message)
        elif len(shown) > MESSAGES_KEPT_WITHOUT_HISTORY:
            del shown[next(iter(shown))]
        self.changed()
        return message

    def __repr__(self):
        return f"<Channel {self.id} ending with {self.messages[-2:]}>"
