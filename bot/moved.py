"""Released names that now live elsewhere. They keep working through the table below."""

import importlib
import sys
from collections.abc import Callable
from functools import wraps
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, TypeVar, cast

MOVED = {
    # A module's other names went with it. Those that did not have a row of their own.
    "bot.services.tournaments.card": "bot.services.tournaments.view",
    "bot.services.tournaments.card:Card": "TournamentView",
    "bot.services.tournaments.card:CardPublisher": "TournamentPublisher",
    "bot.services.tournaments.card:card_of": "view_of",
    "bot.services.tournaments.live:CARD_SECONDS": "EDIT_SECONDS",
    "bot.sessions": "bot.services",
    "bot.sessions.amounts": "bot.services.amounts",
    "bot.sessions.archive": "bot.services.bank.archive",
    "bot.sessions.audit": "bot.services.bank.audit",
    "bot.sessions.bank": "bot.services.bank.bankrolls",
    "bot.sessions.bank:DAY_SECONDS": "bot.services.clock:DAY_SECONDS",
    "bot.sessions.caller": "bot.services.caller",
    "bot.sessions.clock": "bot.services.clock",
    "bot.sessions.coaching": "bot.services.coaching.grading",
    "bot.sessions.privacy": "bot.services.servers.privacy",
    "bot.sessions.refusals": "bot.services.refusals",
    "bot.sessions.server_settings": "bot.services.servers.settings",
    "bot.sessions.services": "bot.services.wiring",
    "bot.sessions.settings_desk": "bot.services.servers.settings_service",
    "bot.sessions.settings_desk:SettingsDesk": "SettingsService",
    "bot.sessions.shards": "bot.services.shards",
    "bot.sessions.table": "bot.services.sessions",
    "bot.sessions.table.live": "bot.services.sessions.live",
    "bot.sessions.table.live:Surroundings": "TableContext",
    "bot.sessions.table.state": "bot.services.sessions.state",
    "bot.sessions.table.view": "bot.services.sessions.view",
    "bot.sessions.tables": "bot.services.sessions.tables",
    "bot.sessions.teller": "bot.services.bank.transaction",
    "bot.sessions.teller:Receipt": "Payment",
    "bot.sessions.teller:Teller": "BankTransaction",
    "bot.sessions.treasury": "bot.services.bank.admin",
    "bot.sessions.treasury:Treasury": "BankAdministration",
    "bot.storage.audit": "bot.storage.upkeep.audit",
    "bot.storage.backups": "bot.storage.upkeep.backups",
    "bot.storage.books": "bot.storage.upkeep.audit",
    "bot.storage.copying": "bot.storage.upkeep.copying",
    "bot.storage.postgres": "bot.storage.drivers.postgres",
    "bot.storage.postgres_connection": "bot.storage.drivers.postgres_connection",
    "bot.storage.postgres_pipeline": "bot.storage.drivers.postgres_transaction",
    "bot.storage.postgres_pipeline:Pipeline": "PostgresTransaction",
    "bot.storage.postgres_rights": "bot.storage.drivers.postgres_rights",
    "bot.storage.postgres_url": "bot.storage.drivers.postgres_url",
    "bot.storage.pruning": "bot.storage.upkeep.pruning",
    "bot.storage.saved_copies": "bot.storage.upkeep.saved_copies",
    "bot.storage.schema": "bot.storage.upkeep.schema",
    "bot.storage.sqlite": "bot.storage.drivers.sqlite",
    "bot.storage.sqlite_connection": "bot.storage.drivers.sqlite_connection",
    "bot.storage.tournaments:note_card": "note_message",
    "bot.storage.waits": "bot.storage.forgotten_players",
    "bot.ui.door": "bot.ui.dispatcher",
    "bot.ui.door:Door": "Dispatcher",
    "bot.ui.door:exchange_of": "context_of",
    "bot.ui.exchange": "bot.ui.context",
    "bot.ui.exchange:Exchange": "InteractionContext",
    "Holecard:door": "dispatcher",
    "LiveTournament:doubt_discord": "pause_until_shown",
    "LiveTournament:update_with_card": "update_soon",
    "Tables:is_stray": "is_on_wrong_copy",
    "card_publisher=": "tournament_publisher",
    "exchange=": "context",
}
"""Old to new: `module`, `module:name`, `Class:attribute` or `argument=`.

A name that went to another module than its neighbours is given as `module:name`.
"""

_Class = TypeVar("_Class")
_Function = TypeVar("_Function", bound=Callable[..., Any])


def takes_old_arguments(function: _Function) -> _Function:
    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        return function(*arguments, **{MOVED.get(f"{key}=", key): named[key] for key in named})

    return cast(_Function, call)


def keeps_old_names(owner: type[_Class]) -> type[_Class]:
    """Give a class's methods the names that they have in the table."""
    for old, new in MOVED.items():
        if old.startswith(f"{owner.__name__}:"):
            setattr(owner, old.partition(":")[2], getattr(owner, new))
    return owner


def forwarding(owner: str) -> Callable[..., Any]:
    """A `__getattr__` for a module or a class that has rows in the table."""

    def find(*arguments: Any) -> Any:
        *instance, name = arguments
        module, _, new_name = MOVED.get(f"{owner}:{name}", name).rpartition(":")
        if module:
            return getattr(importlib.import_module(module), new_name)
        if owner in MOVED:
            return _in_new_module(owner, new_name)
        if new_name == name:
            raise AttributeError(f"{owner!r} has no attribute {name!r}")
        return getattr(instance[0] if instance else sys.modules[owner], new_name)

    return find


def _in_new_module(old_module: str, name: str) -> Any:
    if f"{old_module}.{name}" in MOVED:
        return importlib.import_module(f"{old_module}.{name}")
    module = importlib.import_module(MOVED[old_module])
    if name == "__all__":
        renamed = [old.partition(":")[2] for old in MOVED if old.startswith(f"{old_module}:")]
        return [one for one in vars(module) if not one.startswith("_")] + renamed
    return getattr(module, name)


class OldModules:
    """Lets `import` find the modules in the table, each as an empty one that forwards."""

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        is_package = any(old.startswith(f"{name}.") for old in MOVED)
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = forwarding(module.__name__)
