"""The coach against an independent calculator: see reference/README.md."""

import csv
from pathlib import Path

import numpy as np
import pytest

from blackjack import CASINO, Card, Move, parse_cards
from blackjack.coach import advise_hand, house_edge_percent, shoe
from blackjack.coach.chances import chances
from blackjack.coach.draws import draws_within
from blackjack.coach.house import standing_hands


def each_row_of(name):
    lines = (Path(__file__).parent / "reference" / name).read_text().splitlines()
    labels = [",".join(line.split(",")[:4]) for line in lines[1:]]
    return pytest.mark.parametrize("row", list(csv.DictReader(lines)), ids=labels)


def rules_of(row, **changes):
    basics = {"decks": row["decks"], "hits_soft_17": row["dealer_hits_soft_17"]}
    return CASINO.changed({"surrender": False, "split_hands": 2} | basics | changes)


def values_of(row, rules, seen=()):
    return advise_hand(rules, parse_cards(row["cards"]), Card.parse(row["upcard"]), seen).values


def published_values(row):
    return pytest.approx({move: float(row[move]) for move in Move if row.get(move)}, abs=1e-9)


@each_row_of("fresh.csv")
def test_values_off_a_fresh_shoe_are_exact(row):
    assert dict(values_of(row, rules_of(row))) == published_values(row)


@each_row_of("depleted.csv")
def test_values_from_a_partly_dealt_shoe_are_exact(row):
    rules = rules_of(row)
    shown = shoe.kinds_of(parse_cards(f"{row['cards']} {row['upcard']}"))
    piles = zip(
        shoe.NAMES, shoe.pack_without(shown, rules.decks), row["unseen"].split(), strict=True
    )
    seen = [Card.parse(name) for name, held, unseen in piles for _ in range(held - int(unseen))]
    assert dict(values_of(row, rules, seen)) == published_values(row)


@each_row_of("splits.csv")
@pytest.mark.parametrize("doubling", ["das", "nodas"])
def test_a_split_is_exact_and_resplits_only_where_that_gains(row, doubling):
    two, four = (float(row[f"split_{doubling}_{hands}hands"]) for hands in (2, 4))
    rules = rules_of(row, double_after_split=doubling == "das")
    assert values_of(row, rules)[Move.SPLIT] == pytest.approx(two, abs=1e-9)
    resplitting = values_of(row, rules.changed({"split_hands": 4}))[Move.SPLIT]
    assert resplitting == pytest.approx(max(two, four), abs=1e-9)


@each_row_of("splits.csv")
def test_resplit_aces_changes_only_the_value_of_aces(row):
    rules = rules_of(row, split_hands=4, resplit_aces=True)
    best = max(float(row[column]) for column in ("split_das_2hands", "split_das_4hands_rsa"))
    assert values_of(row, rules)[Move.SPLIT] == pytest.approx(best, abs=1e-9)


@each_row_of("house.csv")
def test_the_chances_of_the_house_totals_are_exact(row):
    rules = rules_of(row)
    shown = shoe.kinds_of(parse_cards(row["upcard"]))
    unseen = np.array(shoe.pack_without(shown, rules.decks), dtype=float)
    _, totals = chances(unseen, draws_within(0, True), standing_hands(shown[0], rules))
    assert totals[0] == pytest.approx([float(row[f"p{n}"]) for n in range(17, 22)], abs=1e-9)


@each_row_of("edges.csv")
def test_the_house_edge_is_exact(row):
    rules = rules_of(
        row,
        double=row["double"] != "none",
        double_on=row["double"] if "-" in row["double"] else "any",
        resplit_aces=row["resplit_aces"],
        double_after_split=row["double_after_split"],
        surrender=row["late_surrender"],
        split_hands=row["max_split_hands"],
        blackjack_pays={"1.5": "3:2", "1.2": "6:5", "1.0": "1:1"}[row["blackjack_pays"]],
    )
    assert house_edge_percent(rules) == pytest.approx(-100 * float(row["player_ev"]), abs=1e-7)
