import pytest

from bot.ui.table.buttons import move_rows


@pytest.mark.parametrize(
    ("moves", "others", "lengths"),
    [
        ("Hit Stand Double Split Surrender", "Hint Join Leave", [4, 4]),
        ("ヒット スタンド ダブル スプリット サレンダー", "ヒント", [3, 3]),
        ("Karte Halten Verdoppeln Teilen Aufgeben", "Tipp Setzen Gehen", [3, 2, 3]),
        ("Versichern Nicht_versichern", "Tipp", [2, 1]),
    ],
)
def test_a_row_has_only_as_many_moves_as_fit_a_phone(moves, others, lengths):
    buttons = ([{"label": label} for label in words.split()] for words in (moves, others))
    assert list(map(len, move_rows(*buttons))) == lengths
