"""Discord's permissions that a refusal can name."""

from enum import StrEnum

from bot.language import Language, Phrase


class Permission(StrEnum):
    """The values are released: programs find them among a refusal's facts."""

    MANAGE_SERVER = "Manage Server"
    MANAGE_MESSAGES = "Manage Messages"
    MANAGE_EVENTS_OR_SERVER = "Manage Events or Manage Server"
    MANAGE_THREADS = "Manage Threads"
    VIEW_CHANNEL = "View Channel"
    SEND_MESSAGES = "Send Messages"
    SEND_IN_THREADS = "Send Messages in Threads"
    CONNECT = "Connect"


_NAMES: dict[str, Phrase] = {
    # Translators: Name each permission exactly as Discord's own settings do in your language.
    Permission.MANAGE_SERVER: Phrase("Manage Server", context="permission"),
    Permission.MANAGE_MESSAGES: Phrase("Manage Messages", context="permission"),
    Permission.MANAGE_EVENTS_OR_SERVER: Phrase(
        "Manage Events or Manage Server", context="permission"
    ),
    Permission.MANAGE_THREADS: Phrase("Manage Threads", context="permission"),
    Permission.VIEW_CHANNEL: Phrase("View Channel", context="permission"),
    Permission.SEND_MESSAGES: Phrase("Send Messages", context="permission"),
    Permission.SEND_IN_THREADS: Phrase("Send Messages in Threads", context="permission"),
    Permission.CONNECT: Phrase("Connect", context="permission"),
}


def permission_name(permission: str, language: Language) -> str:
    """One that another program's cog has named is shown as it came."""
    return language.say(_NAMES[permission]) if permission in _NAMES else permission
