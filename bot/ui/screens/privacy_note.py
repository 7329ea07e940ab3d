"""What /help says of what is stored, with the host's links."""

from typing import NamedTuple
from urllib.parse import quote

from bot.language import Language


class HostLinks(NamedTuple):
    privacy: str | None = None
    support: str | None = None


def privacy_lines(links: HostLinks, language: Language) -> list[str]:
    stored = language.say(
        "I store your Discord id and name, your money, and the hands that you play and practise. "
        "**/forgetme** erases you."
    )
    labelled = (
        (language.say("Privacy policy", context="link"), links.privacy),
        (language.say("Contact my host", context="link"), links.support),
    )
    shown = " · ".join(f"[{label}](<{_for_markdown(url)}>)" for label, url in labelled if url)
    return [stored, shown] if shown else [stored]


def _for_markdown(url: str) -> str:
    return quote(url, safe="%/:?#@!$&+,;=[]")
