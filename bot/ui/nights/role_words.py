"""Naming a role, and saying why it cannot be used."""

from bot.language import Language, Phrase
from bot.services.nights.roles import RoleFault

_FAULTS = {
    RoleFault.DISCORD_FAILS: Phrase("Discord didn't answer when I asked about the role."),
    RoleFault.NO_ROLE: Phrase("The role no longer exists."),
    RoleFault.NO_ORGANISER: Phrase(
        "Whoever scheduled this has left the server or my records. To use the role again, "
        "repeat `/tournament schedule`."
    ),
    RoleFault.ORGANISER_CANNOT_MENTION: Phrase(
        "Whoever schedules a game night must be able to mention that role here themselves."
    ),
    RoleFault.BOT_CANNOT_MENTION: Phrase(
        "I can't mention that role here. Let anyone mention it, or give me the **Mention "
        "Everyone** permission in this channel."
    ),
    RoleFault.ORGANISER_CANNOT_MANAGE: Phrase(
        "Whoever schedules a champion's role needs the **Manage Roles** permission."
    ),
    RoleFault.ABOVE_ORGANISER: Phrase(
        "A champion's role must be below the highest role of whoever schedules it."
    ),
    RoleFault.NOT_FOR_GIVING: Phrase(
        "Discord decides who has that role. Make a new one for the champion."
    ),
    RoleFault.MODERATES: Phrase(
        "That role has a moderator's permissions, in the server or in a channel, and a game "
        "mustn't hand those out."
    ),
    RoleFault.BOT_CANNOT_MANAGE: Phrase(
        "To pass on a champion's role, I need the **Manage Roles** permission. Give it to my role "
        "in Server Settings."
    ),
    RoleFault.ABOVE_BOT: Phrase(
        "I can give only roles that are below my own. Drag mine above it in Server Settings."
    ),
    RoleFault.NO_MEMBER: Phrase("The winner has left the server or my records."),
}


def fault_sentence(fault: RoleFault, language: Language) -> str:
    return language.say(_FAULTS[fault])


def role_mention(role_id: int, guild_id: int | None = None) -> str:
    """It pings nobody unless its page says so. The role with the server's own id is everyone."""
    return "@everyone" if role_id == guild_id else f"<@&{role_id}>"
