"""/verify."""

import json
from typing import Any

from blackjack.verify import Check, Mismatch, NotARecord, verify
from bot.language import Language, Phrase
from bot.storage.rounds import StoredRound
from bot.ui.page import Attachment, Page, titled

_FAULTS = {
    Check.COMMITMENT: Phrase("Its secret doesn't match its commitment."),
    Check.SHUFFLE: Phrase("Its cards aren't the ones that its secret deals."),
    Check.PLAY: Phrase("Its bets and moves can't be played with its cards and rules."),
    Check.PAYOUTS: Phrase("Its payouts aren't what its cards and moves give."),
    None: Phrase("Its record is damaged, or comes from a newer Holecard."),
}
_NEVER_SHOWN = Phrase(
    "The commitment was never shown before this round's first bet, so this doesn't prove that the "
    "shuffle was fixed in advance. Each showdown shows the next round's."
)


def verification_page(stored: StoredRound, language: Language) -> Page:
    record = {"round": stored.id, **stored.record}
    name = f"round-{stored.id}.json"
    command = f"`holecard verify {name}`"
    if fault := _fault_in(record):
        title = language.say(
            "❌ Round {round} does not check out", context="title", round=stored.id
        )
        lines = [
            language.say(fault),
            language.say("For the details, run {command} on the attached record.", command=command),
        ]
    else:
        title = language.say("✅ Round {round} checks out", context="title", round=stored.id)
        lines = [
            language.say(
                "Its secret matches its commitment, and dealing again from that secret gives the "
                "same cards and payouts."
            ),
            language.say(
                "You needn't take my word: run {command} on the attached record.", command=command
            ),
        ]
    if stored.commitment_unseen:
        lines.append(language.say(_NEVER_SHOWN))
    embed = titled(title, *lines)
    for key, heading in (
        # Translators: The hash of a shuffle's secret, which is published before the bets.
        ("commitment", language.say("Commitment", context="title")),
        ("secret", language.say("Secret", context="title")),
    ):
        embed.add_field(name=heading, value=f"`{record[key]}`", inline=False)
    text = json.dumps(record, indent=2, ensure_ascii=False) + "\n"
    return Page(embed=embed, attachment=Attachment(name, text.encode()), language=language)


def _fault_in(record: dict[str, Any]) -> Phrase | None:
    try:
        verify(record)
    except Mismatch as mismatch:
        return _FAULTS[mismatch.check]
    except NotARecord:
        return _FAULTS[None]
    return None
