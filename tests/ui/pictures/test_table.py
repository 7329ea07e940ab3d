from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from blackjack import CASINO, CLASSIC, SIMPLE, Rank, Suit
from bot.language import ENGLISH, Phrase
from bot.ui.pictures import Scene, SceneSeat, draw_table
from bot.ui.pictures.canvas import WIDTH
from bot.ui.pictures.cards import SHADOW, card_face
from bot.ui.pictures.layout import CROWDED_SCALES
from bot.ui.pictures.table import arrange
from tests.support.scenes import all_split, image_of, random_round, stacked

HIGH_STAKES = CASINO.changed({"max_bet": 1_000_000})
ELEVEN_CARDS = "A♠ 10♦ A♥ 7♣ A♦ A♣ 2♠ 2♥ 2♦ 2♣ 3♠ 3♥ 3♦"


def awkward_scenes():
    yield stacked(ELEVEN_CARDS, "hit " * 9, rules=CLASSIC)
    yield stacked("10♠ 2♦ 9♥ 2♣ 2♠ 2♥ 2♦ 2♣ " + "A♠ " * 5, "stand")
    yield all_split()
    yield all_split(hits=2, pair="2", rules=HIGH_STAKES, cents=100_000_000)
    yield all_split(seats=2, hits=12, pair="2", draws="2♦ 2♥ 2♣ 2♠")
    for seats in range(1, 8):
        for rules in CLASSIC, SIMPLE, HIGH_STAKES:
            first, *rest = random_round(seats, seats, rules)
            yield from (first, *rest[-2:])


def overlap(one, other):
    across = one.left < other.right and other.left < one.right
    return across and one.top < other.bottom and other.top < one.bottom


def index_of_card(card, size):
    """The middle of the strip that holds a card's rank and suit, as palette indices."""
    face = card_face(card.rank, card.suit, size)[SHADOW:, SHADOW:]
    return face[index_strip(size)]


def index_strip(size):
    return np.s_[size.radius : round(size.index_size * 1.55), 2 : size.index_width - SHADOW]


def test_the_hole_card_changes_no_byte():
    pictures = {draw_table(stacked(f"9♠ 7♦ 8♥ {hole}", "")) for hole in ("2♣", "K♥", "A♠")}
    assert len(pictures) == 1


def test_the_showdown_shows_the_hole_card():
    pictures = {draw_table(stacked(f"9♠ 7♦ 8♥ {hole}", "stand")).png for hole in ("K♥", "K♠")}
    assert len(pictures) == 2


def test_every_card_is_drawn_with_its_index_uncovered():
    for scene in awkward_scenes():
        pixels, layout = np.asarray(image_of(draw_table(scene))), arrange(scene)
        shown = [
            (list(filter(None, hand.cards)), fan)
            for place in layout.places
            for hand, fan in zip(place.spot.hands, place.fans, strict=True)
        ]
        assert [card for cards, _ in shown for card in cards] == list(scene.round.face_up_cards())
        for cards, fan in shown:
            for index, card in enumerate(cards):
                corner = pixels[fan.box.top :, fan.box.left + index * fan.step :]
                assert (corner[index_strip(fan.card)] == index_of_card(card, fan.card)).all()


def test_hands_and_plates_stay_apart_and_in_the_picture():
    for scene in awkward_scenes():
        layout = arrange(scene)
        boxes = [place.plate for place in layout.places]
        boxes += [fan.box for place in layout.places for fan in place.fans]
        assert not any(overlap(*pair) for pair in combinations(boxes, 2))
        assert all(0 <= box.left < box.right <= WIDTH for box in boxes)
        assert all(0 <= box.top < box.bottom <= layout.height for box in boxes)


def test_the_smallest_cards_differ_in_their_index_and_have_12_px_ranks_at_half_size():
    size = CROWDED_SCALES[-1].card
    faces = (card_face(rank, suit, size) for rank in Rank for suit in Suit)
    assert len({face[:, : SHADOW + size.index_width].tobytes() for face in faces}) == 52
    assert size.index_size / 2 >= 12


@pytest.mark.parametrize("seats", range(1, 8))
def test_a_table_is_low_and_its_ranks_are_11_px_on_a_phone(seats):
    for scene in (scene for seed in range(30) for scene in random_round(seed, seats)):
        layout = arrange(scene)
        assert layout.height <= (WIDTH / 2 if seats <= 3 else WIDTH * 3 / 4)
        if sum(len(seat.hands) for seat in scene.round.seats) <= seats + 2:
            assert layout.scale.card.index_size * 270 / WIDTH >= 11


def test_one_players_picture_keeps_its_height_from_the_bet_to_the_showdown():
    scenes = [scene for seed in range(30) for scene in random_round(seed, 1)]
    scenes.append(Scene(CASINO, (SceneSeat(1, "Ace", 1000),)))
    assert len({arrange(scene).height for scene in scenes}) == 1


def test_a_one_seat_table_is_under_32_kb():
    scenes = (scene for seed in range(20) for scene in random_round(seed, 1))
    assert max(len(draw_table(scene).png) for scene in scenes) < 32_000


def test_lost_insurance_is_no_longer_part_of_the_stake():
    insured, declined = (draw_table(stacked("9♠ A♦ 8♥ 2♣", move)) for move in ("insure", "decline"))
    assert insured.png == declined.png
    assert insured.alt.endswith("stake $100, insurance lost.")


def test_amounts_are_written_in_the_scenes_currency():
    scene = stacked("9♠ 7♦ 8♥ K♣", "stand")
    in_chips = draw_table(replace(scene, language=ENGLISH.chips))
    assert "$" not in in_chips.alt
    assert in_chips.png != draw_table(scene).png


def test_an_undrawable_name_falls_back_to_the_username():
    scene = stacked("9♠ 7♦ 8♥ 2♣", names=["wanjia"])
    renamed = replace(scene, seats=(SceneSeat(1, "玩家", username="wanjia"),))
    assert draw_table(renamed).png == draw_table(scene).png


def test_every_acting_seat_has_a_lighter_plate():
    scene = stacked("5♠ 6♠ 7♠ 9♦ 5♥ 6♥ 7♥ 9♣", "stand", seats=3, together=True)
    grey = np.asarray(image_of(draw_table(scene)).convert("L"))
    plates = [place.plate for place in arrange(scene).places[1:]]
    light = [grey[box.top : box.bottom, box.left : box.right].mean() > 128 for box in plates]
    assert light == [False, True, True]


def test_bets_notes_and_empty_tables_each_look_different():
    seated = [(), *((SceneSeat(3, "Ace", 0, Phrase(note)),) for note in ("To bet", "Sitting out"))]
    seated += [(SceneSeat(3, "Ace", cents),) for cents in (1000, 2000, 100_000_000)]
    assert len({draw_table(Scene(HIGH_STAKES, seats)).png for seats in seated}) == len(seated)


def test_an_undrawable_name_or_a_missing_player_is_drawn_as_the_seat_number():
    scene = stacked("9♠ 7♦ 8♥ 2♣", names=["玩家"])
    numbered = draw_table(stacked("9♠ 7♦ 8♥ 2♣", names=["Seat 1"])).png
    assert draw_table(scene).png == draw_table(replace(scene, seats=())).png == numbered


def test_a_long_name_stays_on_its_plate():
    short, long = (stacked("9♠ 7♦ 8♥ 2♣", names=[name]) for name in ("W", "W" * 32))
    before, after = (np.asarray(image_of(draw_table(scene))) for scene in (short, long))
    _, columns = np.nonzero(before != after)
    assert columns.max() < arrange(long).places[1].plate.right


def test_alt_text_gives_cards_totals_and_who_is_to_act():
    assert draw_table(stacked("A♦ K♠ 6♣ 9♥")).alt == (
        "Blackjack table. House: K♠ and a face-down card. "
        "Seat 1, Ace: A♦ 6♣ (7 or 17), to act; stake $100."
    )


def test_alt_text_of_a_crowded_table_still_reaches_the_last_seat():
    alt = draw_table(all_split(hits=2, pair="2", names=["W" * 32] * 7)).alt
    assert len(alt) <= 1024
    assert alt.endswith("Seat 7: 17, push; 14, lose; 14, lose; 13, lose; net −$300.")
