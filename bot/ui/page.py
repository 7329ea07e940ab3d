"""One message's content, cut down to what the channel lets the bot send."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import discord

from bot.language import ENGLISH, Language
from bot.ui.controls import Rows, RowsView
from bot.ui.pictures import Picture
from bot.ui.text import escape

MAX_CONTENT = 2_000
FELT_GREEN, GOLD, GREY = 0x1F8B57, 0xE8B931, 0x80848E


@dataclass(frozen=True, slots=True)
class Abilities:
    embeds: bool = True
    files: bool = True

    @classmethod
    def of(cls, interaction: discord.Interaction) -> Self:
        if interaction.guild_id is None:
            return cls()
        permissions = interaction.app_permissions
        return cls(permissions.embed_links, permissions.attach_files)

    @property
    def pictures(self) -> bool:
        return self.embeds and self.files


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Page:
    content: str = ""
    embed: discord.Embed | None = None
    rows: Rows = ()
    picture: Picture | None = None
    picture_name: str = "picture.png"
    attachment: Attachment | None = None
    mention: Sequence[int] = ()
    """The only users who are pinged."""
    instead_of_picture: str = ""
    """Ends the embed's text whenever the picture cannot be shown."""
    brief: Callable[[], str] | None = field(default=None, compare=False)
    """Writes a shorter text for the embed, for when it must be sent as a plain message."""
    language: Language = ENGLISH
    """For saying that the attachment cannot be sent."""
    mention_role: int | None = None
    """The only role that is pinged."""
    mention_everyone: bool = False

    def without_picture(self) -> Self:
        return replace(self, picture=None)

    def to_send(self, abilities: Abilities) -> dict[str, Any]:
        """Keyword arguments for any of discord.py's ways to send."""
        arguments, files = self._arguments(abilities)
        return arguments | {"files": files} if files else arguments

    def to_edit(self, abilities: Abilities) -> dict[str, Any]:
        """Keyword arguments for any of its ways to edit. They replace all that was there."""
        arguments, files = self._arguments(abilities)
        return arguments | {"attachments": files}

    def _arguments(self, abilities: Abilities) -> tuple[dict[str, Any], list[discord.File]]:
        content, embed, files = self.content, self.embed, []
        if embed is not None:  # `if embed` would count its characters, which is slow.
            if self.picture and abilities.pictures:
                png = io.BytesIO(self.picture.png)
                files.append(discord.File(png, self.picture_name, description=self.picture.alt))
            elif self.instead_of_picture:
                embed = embed.copy()
                embed.description = f"{embed.description}\n\n{self.instead_of_picture}"
            if abilities.embeds:
                embed.set_image(url=f"attachment://{self.picture_name}" if files else None)
            else:
                content, embed = _as_text(content, embed, self.brief), None
        if self.attachment and abilities.files:
            files.append(discord.File(io.BytesIO(self.attachment.data), self.attachment.name))
        elif self.attachment:
            content += "\n" + self.language.say(
                "To send the file, I need the Attach Files permission in this channel."
            )
        users = [discord.Object(user_id) for user_id in self.mention]
        roles = [discord.Object(self.mention_role)] if self.mention_role else False
        return {
            "content": content or None,
            "embeds": [] if embed is None else [embed],
            "view": RowsView(self.rows),
            "allowed_mentions": discord.AllowedMentions(
                everyone=self.mention_everyone,
                users=users or False,
                roles=roles,
                replied_user=False,
            ),
        }, files


def titled(title: str, *lines: str, footer: str | None = None) -> discord.Embed:
    """An embed in the house style."""
    embed = discord.Embed(title=title, description="\n".join(lines) or None, colour=FELT_GREEN)
    return embed.set_footer(text=footer) if footer else embed


def _as_text(content: str, embed: discord.Embed, brief: Callable[[], str] | None) -> str:
    # An author line is not read as Markdown, but a message's text is.
    title = embed.title or (embed.author.name and escape(embed.author.name))
    heading = [content, title and f"**{title}**"]
    body = [embed.description, *(f"**{one.name}**\n{one.value}" for one in embed.fields)]
    footer = [f"-# {line}" for line in (embed.footer.text or "").splitlines()]
    text = "\n".join(filter(None, heading + body + footer))
    if len(text) > MAX_CONTENT:
        text = "\n".join(filter(None, heading + body))
    if len(text) > MAX_CONTENT and brief:
        text = "\n".join(filter(None, [*heading, brief()]))
    return text if len(text) <= MAX_CONTENT else text[: MAX_CONTENT - 1] + "…"
