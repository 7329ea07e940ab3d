"""The slash commands that the bot has registered, and what a client sends to use one."""

from typing import NamedTuple

from tests.support.standin.errors import Code, Rejected
from tests.support.standin.limits import check_size, require
from tests.support.standin.rate_limits import Window
from tests.support.standin.world import IN_A_SERVER, SERVER_INSTALL, WITH_THE_BOT, User

SUBCOMMAND_TYPES = (1, 2)
ENTRY_POINT = 4


class Upload(NamedTuple):
    id: int
    filename: str
    size: int
    url: str

    def payload(self):
        return self._asdict() | {"id": str(self.id), "proxy_url": self.url}


class Commands:
    def __init__(self, clock, application_id):
        self.overwrites = 0
        self.installs = {SERVER_INSTALL}  # those switched on in the Developer Portal
        self.creations = Window(200, 24 * 3600)
        self._clock = clock
        self._application_id = application_id
        self._by_guild = {}

    def registered(self, guild_id=None):
        """A guild's own commands, or the global ones."""
        return self._by_guild.get(guild_id, [])

    def overwrite(self, guild_id, commands):
        check_size("commands", commands, 100)
        ids = {command["name"]: command["id"] for command in self.registered(guild_id)}
        stored = [_as_stored(command) for command in commands]
        names = {command["name"] for command in stored}
        for command in self.registered(guild_id):
            if command["type"] == ENTRY_POINT and command["name"] not in names:
                raise Rejected(Code.ENTRY_POINT_REMOVED)
        created = len(names - ids.keys())
        if created and not self.creations.admits(created):
            raise Rejected(Code.TOO_MANY_NEW_COMMANDS, retry_after=self.creations.seconds_left)
        for command in stored:
            require(_installs(command) <= self.installs, "an integration type is not supported")
            command["id"] = ids.get(command["name"]) or str(self._clock.snowflake())
            command["version"] = str(self._clock.snowflake())
            command["application_id"] = str(self._application_id)
            if guild_id:
                command["guild_id"] = str(guild_id)
        self._by_guild[guild_id] = stored
        self.overwrites += 1
        return stored

    def offered(self, user, channel):
        """What this user's client lists in this channel."""
        installs = channel.installs(user).keys()
        own = self.registered(channel.guild_id) if channel.guild_id else []
        return [
            command
            for command in own + self.registered()
            if _installs(command) & installs
            and channel.context in (command.get("contexts") or (IN_A_SERVER, WITH_THE_BOT))
        ]

    def invocation(self, user, channel, words, values, *, focused=None):
        """An interaction's data. Raises for what Discord's client would not let a user send."""
        name, *subcommands = words.split()
        command = _named(name, self.offered(user, channel))
        data = {key: command[key] for key in ("id", "name", "type", "guild_id") if key in command}

        innermost = data
        for word in subcommands:
            command = _named(word, command.get("options", ()))
            innermost["options"] = [{"name": word, "type": command["type"]}]
            innermost = innermost["options"][0]

        declared = command.get("options", ())
        for option in declared:
            needed = option.get("required") or option["type"] in SUBCOMMAND_TYPES
            if needed and option["name"] not in values and not focused:
                raise ValueError(f"/{words} needs {option['name']!r}")
        innermost["options"] = [
            _filled(_named(key, declared), value, focused) for key, value in values.items()
        ]
        if users := [value for value in values.values() if isinstance(value, User)]:
            data["resolved"] = {"users": {str(user.id): user.payload() for user in users}}
            if channel.guild_id:
                data["resolved"]["members"] = {str(u.id): u.member_payload() for u in users}
        if files := {str(v.id): v.payload() for v in values.values() if isinstance(v, Upload)}:
            data.setdefault("resolved", {})["attachments"] = files
        return data


def _installs(command):
    return set(command.get("integration_types") or [SERVER_INSTALL])


def _as_stored(command):
    """Discord does not echo an upload: it drops defaults and makes permissions a string."""
    check_size("command name", command["name"], 32, least=1)
    check_size("command description", command.get("description", ""), 100)
    check_size("options", command.get("options", ()), 25)
    check_size("choices", command.get("choices", ()), 25)
    stored = dict(command)
    if options := stored.pop("options", None):
        stored["options"] = [_as_stored(option) for option in options]
    if stored.pop("required", False):
        stored["required"] = True
    if stored.get("default_member_permissions") is not None:
        stored["default_member_permissions"] = str(stored["default_member_permissions"])
    return stored


def _named(name, candidates):
    for candidate in candidates:
        if candidate["name"] == name:
            return candidate
    raise LookupError(
        f"the bot does not offer {name!r} here, only {[c['name'] for c in candidates]}"
    )


def _filled(option, value, focused):
    name = option["name"]
    if isinstance(value, User | Upload):
        value = str(value.id)
    choices = [choice["value"] for choice in option.get("choices", ())]
    if choices and value not in choices:
        raise ValueError(f"{name} must be one of {choices}, not {value!r}")
    filled = {"name": name, "type": option["type"], "value": value}
    return filled | {"focused": True} if name == focused else filled
