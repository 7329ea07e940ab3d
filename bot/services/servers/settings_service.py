"""Reading and changing each server's settings."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

from blackjack import PRESETS, InvalidRules
from blackjack.rules import LIMIT_KEYS, NeedsNaturals, RuleValue
from bot.services import refusals
from bot.services.changes import Change, Changes
from bot.services.clock import Clock
from bot.services.servers import rule_choices, stored_settings
from bot.services.servers.currency import checked_currency
from bot.services.servers.settings import MAX_CHANNELS, PICKABLE, ServerSettings
from bot.storage import servers
from bot.storage.database import Database, Transaction

# Only a second process on the same shard, as in a deploy, can make the cache wrong.
CACHE_SECONDS = 60

_Edit = Callable[[ServerSettings], Mapping[str, Any]]


class SettingsService:
    """Only what admins have set is stored, so the rest follows the host's defaults."""

    def __init__(self, database: Database, clock: Clock, defaults: ServerSettings) -> None:
        self.changes = Changes()
        self._database = database
        self._clock = clock
        self._defaults = defaults
        self._cache: dict[int, tuple[float, ServerSettings]] = {}

    @property
    def defaults(self) -> ServerSettings:
        return self._defaults

    async def get(self, guild_id: int) -> ServerSettings:
        cached = self._cache.get(guild_id)
        if cached and abs(self._clock.now() - cached[0]) < CACHE_SECONDS:  # Clocks can step back.
            return cached[1]
        stored = await self._database.read(lambda tx: servers.read_settings(tx, guild_id))
        if (newer := self._cache.get(guild_id)) and newer is not cached:
            return newer[1]  # A change was stored during the read.
        return self._remember(guild_id, stored)

    async def change(self, guild_id: int, changes: Mapping[str, Any]) -> ServerSettings:
        if "currency" in changes:
            changes = {**changes, "currency": checked_currency(changes["currency"])}
        return await self._edit(guild_id, lambda old: {**changes, **_count_defaults(old, changes)})

    async def change_rules(
        self, guild_id: int, preset: str, changes: Mapping[str, RuleValue]
    ) -> ServerSettings:
        limits = {key: value for key, value in changes.items() if key in LIMIT_KEYS}
        others = {key: value for key, value in changes.items() if key not in LIMIT_KEYS}

        def edit(settings: ServerSettings) -> Mapping[str, Any]:
            before = settings.rule_changes.get(preset, {})
            chosen = rule_choices.after(PRESETS[preset], before, others)
            return {
                "limits": {**settings.limits, **limits},
                "rule_changes": {**settings.rule_changes, preset: chosen},
            }

        return await self._edit(guild_id, edit)

    async def change_channels(
        self, guild_id: int, *, add: int | None, remove: int | None, clear: bool
    ) -> ServerSettings:
        def edit(settings: ServerSettings) -> Mapping[str, Any]:
            kept = () if clear else settings.channels
            channels = [one for one in dict.fromkeys((*kept, add)) if one and one != remove]
            if len(channels) > MAX_CHANNELS:
                problem = f"at most {MAX_CHANNELS} channels can be listed"
                raise refusals.BadSetting(problem, channel_limit=MAX_CHANNELS)
            return {"channels": channels}

        return await self._edit(guild_id, edit)

    async def reset(self, guild_id: int) -> ServerSettings:
        def edit(old: ServerSettings) -> Mapping[str, Any]:
            return {"discord_locale": old.discord_locale, **_count_defaults(old, PICKABLE)}

        return await self._edit(guild_id, edit, afresh=True)

    def drop_cache(self) -> None:
        self._cache.clear()

    async def _edit(self, guild_id: int, edit: _Edit, *, afresh: bool = False) -> ServerSettings:
        async def work(transaction: Transaction) -> dict[str, Any]:
            stored = await servers.lock_settings(transaction, guild_id)
            kept = {} if afresh else stored_settings.decode(stored)
            try:
                stored = stored_settings.encode({**kept, **edit(self._with_defaults(stored))})
                self._with_defaults(stored).terms()
            except NeedsNaturals as error:
                raise refusals.NeedsBlackjack(keys=error.keys) from error
            except InvalidRules as error:
                raise refusals.BadSetting(str(error), error) from error
            await servers.write_settings(transaction, guild_id, stored)
            return stored

        settings = self._remember(guild_id, await self._database.write(work))
        self.changes.announce(Change(guild_id))
        return settings

    def _with_defaults(self, stored: Mapping[str, Any]) -> ServerSettings:
        chosen = stored_settings.decode(stored)
        return replace(self._defaults, **chosen) if chosen else self._defaults

    def _remember(self, guild_id: int, stored: Mapping[str, Any]) -> ServerSettings:
        settings = self._with_defaults(stored)
        self._cache[guild_id] = (self._clock.now(), settings)
        return settings


def _count_defaults(old: ServerSettings, keys: Collection[str]) -> dict[str, Any]:
    counts = {key: old.defaults_set.get(key, 0) + (key in keys) for key in PICKABLE}
    return {"defaults_set": {key: count for key, count in counts.items() if count}}
