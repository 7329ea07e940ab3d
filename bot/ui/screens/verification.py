"""/verify."""

import json

from blackjack.verify import Mismatch, NotARecord, verify
from bot.storage.rounds import StoredRound
from bot.ui.page import Attachment, Page, card
from bot.ui.text import escape

_NEVER_SHOWN = (
    "The commitment was never shown before this round's first bet, so this doesn't prove that the "
    "shuffle was fixed in advance. Each showdown shows the next round's."
)


def verification_page(stored: StoredRound) -> Page:
    record = {"round": stored.id, **stored.record}
    name = f"round-{stored.id}.json"
    try:
        verify(record)
    except (Mismatch, NotARecord) as fault:
        embed = card(f"❌ Round {stored.id} does not check out", escape(str(fault)))
    else:
        embed = card(
            f"✅ Round {stored.id} checks out",
            "Its secret matches its commitment, and dealing again from that secret gives the same "
            "cards and payouts.",
            f"You needn't take my word: run `holecard verify {name}` on the attached record.",
        )
    if stored.commitment_unseen:
        embed.description = f"{embed.description}\n{_NEVER_SHOWN}"
    embed.add_field(name="Commitment", value=f"`{record['commitment']}`", inline=False)
    embed.add_field(name="Secret", value=f"`{record['secret']}`", inline=False)
    text = json.dumps(record, indent=2, ensure_ascii=False) + "\n"
    return Page(embed=embed, attachment=Attachment(name, text.encode()))
