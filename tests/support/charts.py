"""A player who knows nothing but what a printed chart says."""

from blackjack import CASINO, CLASSIC, SIMPLE, Hand, Move, Rank
from blackjack.coach import strategy_chart

RULE_SETS = {
    "casino": CASINO,
    "classic": CLASSIC,
    "simple": SIMPLE,
    "hits soft 17": CASINO.changed({"hits_soft_17": True}),
    "one deck": CASINO.changed({"decks": 1, "surrender": False}),
    "european": CASINO.changed({"peek": False, "double_on": "9-11", "resplit_aces": True}),
}


def row_of(rules, cards, legal_moves):
    sections = {section.title: section.rows for section in strategy_chart(rules).sections}
    if Move.SPLIT in legal_moves:
        return next(row for row in sections["Pairs"] if row.label.startswith(f"{name(cards[0])},"))
    hand = Hand(cards, soft_aces=rules.soft_aces)
    rows = sections["Soft" if hand.is_soft else "Hard"]
    starts = [int(row.label.rstrip("+").split("–")[0]) for row in rows]
    return rows[sum(start <= hand.total for start in starts[1:])]


def read_off_chart(rules, cards, upcard, legal_moves):
    if Move.DECLINE in legal_moves:
        return Move.DECLINE
    row = row_of(rules, cards, legal_moves)
    column = strategy_chart(rules).columns.index(name(upcard) if upcard else "Any")
    return row.moves[column] if row.moves[column] in legal_moves else row.fallbacks[column]


def name(card):
    return "A" if card.rank is Rank.ACE else str(card.get_rank_value())
