"""The stand-in as a test sees it: a server to start, and users whose part the test plays."""

import itertools
import subprocess
import tempfile
from pathlib import Path

from aiohttp import web

from tests.support.standin.clock import Clock
from tests.support.standin.commands import Commands, Upload
from tests.support.standin.faults import Faults
from tests.support.standin.forks import Fork
from tests.support.standin.gateway import Gateway
from tests.support.standin.interactions import Interaction, Token
from tests.support.standin.process import BotProcess
from tests.support.standin.rest import Rest
from tests.support.standin.world import USER_INSTALL, Added, Channel, Guild, User


class StandIn:
    """Use with `async with`, which on leaving kills the processes that it launched.

    Without `history` there is no request log, no old versions and no uploaded data, and a channel
    keeps only its last few messages.
    """

    # Shaped like a token, since a bot may check that before it logs in.
    bot_token = "MTAwMDAwMDAwMDAwMDAwMDAw.standin.only-good-for-the-stand-in-on-loopback"

    def __init__(self, *, history=True, skew_seconds=0.0):
        self.keeps_history = history
        self.clock = Clock(skew_seconds)
        self.bot_user = User(self.clock.snowflake(), "Dealer", bot=True)
        self.owner = self.user("Owner")
        self.guilds = []
        self.channels = {}
        self.tokens = {}
        self._uploads = {}
        self.commands = Commands(self.clock, self.bot_user.id)
        self.faults = Faults()
        self.gateway = Gateway(self)
        self.rest = Rest(self)
        self._processes = []
        self._launches = itertools.count(1)

    async def __aenter__(self):
        self._scratch = tempfile.TemporaryDirectory(prefix="holecard-standin-")
        self.directory = Path(self._scratch.name)
        server = web.Server(self._serve, access_log=None)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.address = "{}:{}".format(*self._runner.addresses[0])
        return self

    async def __aexit__(self, *_):
        for process in self._processes:
            await process.kill()
        await self._runner.cleanup()
        self._scratch.cleanup()

    def launch(
        self, module="bot", *arguments, prelude=None, real_waits=False, forked=False, **environment
    ):
        """Start `python -m module`. All launches share the temporary `directory`.

        `prelude` names a module to import in the child first. `real_waits` keeps discord.py's
        pauses: 5 s before each identify but the first, and 2 s for more guilds before `on_ready`.
        `forked` starts sooner, with the bot imported before the prelude or the environment apply.
        """
        options = [f"--prelude={prelude}"] if prelude else []
        options += ["--real-waits"] if real_waits else []
        process = BotProcess(
            [*options, self.address, module, *arguments],
            environment={"DISCORD_TOKEN": self.bot_token} | environment,
            log_path=self.directory / f"process-{next(self._launches)}.log",
            gateway=self.gateway,
            spawn=Fork if forked else subprocess.Popen,
        )
        self._processes.append(process)
        return process

    def user(self, name="Player"):
        return User(self.clock.snowflake(), name)

    def upload(self, name, data):
        """A file to give as a command's option. The bot can fetch it from here."""
        file_id = self.clock.snowflake()
        self._uploads[f"uploads/{file_id}"] = data
        return Upload(file_id, name, len(data), f"http://{self.address}/0/uploads/{file_id}")

    def allow_user_installs(self):
        """The switch in the Developer Portal, which the bot reads when it starts."""
        self.commands.installs.add(USER_INSTALL)

    def guild(self, *, shard=0, of=1, added=Added.WITH_BOT):
        """A new guild, whose id falls on `shard` when there are `of` shards."""
        guild = Guild(self, self.clock.snowflake(shard=shard, of=of), added)
        if added is Added.WITH_BOT:
            self.guilds.append(guild)
            self.gateway.announce(guild.id, "GUILD_CREATE", guild.payload())
        return guild

    def group_chat(self):
        """A private channel that the bot is not in."""
        return Channel(self)

    def direct_messages(self, user):
        return Channel(self, recipient=user)

    def expire_tokens(self):
        """As if 15 minutes had passed for every interaction so far."""
        for token in self.tokens.values():
            token.deadline = token.expiry = 0.0

    def interact(self, kind, user, channel, data, message, deliver):
        token = Token(self.clock.snowflake(), kind, user, channel, message)
        # Anyone may press a button on a message that another's install brought.
        owners = channel.installs(user) or channel.installs(self._author_of(message))
        payload = {
            "id": str(token.id),
            "token": f"token-{token.id}",
            "application_id": str(self.bot_user.id),
            "version": 1,
            "type": kind,
            "data": data,
            "channel_id": str(channel.id),
            "channel": channel.payload(),
            "app_permissions": str(channel.app_permissions.value),
            "attachment_size_limit": 10 * 1024 * 1024,
            "locale": user.locale,
            "context": channel.context,
            "authorizing_integration_owners": {str(kind): str(owners[kind]) for kind in owners},
        }
        if channel.guild_id:
            payload |= {"guild_id": str(channel.guild_id), "member": user.member_payload()}
            payload["guild_locale"] = channel.guild_locale
        else:
            payload["user"] = user.payload()
        if message:
            # The user's screen may be behind, but Discord attaches its own copy.
            payload["message"] = (channel.find(message.id) or message).payload
        self.tokens[payload["token"]] = token
        interaction = Interaction(self.gateway, token, payload)
        return interaction.deliver() if deliver else interaction

    def _author_of(self, message):
        return self.tokens[f"token-{message.interaction_id}"].user

    async def _serve(self, request):
        """Paths begin with the caller's process id, which tells two bots apart."""
        _, pid, path = request.path.split("/", 2)
        if path in self._uploads:
            return web.Response(body=self._uploads[path])
        if path == "gateway":
            return await self.gateway.serve(request, int(pid))
        return await self.rest.serve(request, int(pid), path.removeprefix("api"))
