"""Files as people really save them give what a clean one gives, or name their row and cause."""

import csv
import io

import pytest

from bot.services.bank.importing import reading
from bot.services.bank.importing.layout import find_layout
from bot.services.refusals import BadFile, FileFault

ANN, BO, CY = 175928847299117063, 1098765432109876543, 80351110224678912
CENTS = {ANN: 123_450, BO: 50_000, CY: 0}
EXPORT = (
    "\ufeffuser_id,name,bankroll,staked,net_winnings,hands\r\n"
    f"'{ANN},Ann,1234.50,0.00,734.50,12\r\n"
    f'\'{BO},"Zoë, the ""Ace""",500.00,10.00,-25.00,3\r\n'
    f"'{CY},'=1+1,0.00,0.00,0.00,0\r\n"
)
PLAIN = EXPORT.removeprefix("\ufeff")


def read(file, currency="$"):
    data = file.encode() if isinstance(file, str) else file
    layout = find_layout(data, currency)
    (column,) = layout.amounts
    return reading.read_bankrolls(data, layout, column.index, currency).cents


def saved(change=lambda row: row, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(map(change, csv.reader(io.StringIO(PLAIN))))
    return text.getvalue()


def decimal_commas(row):
    return [cell.replace(".", ",") for cell in row]


def with_amounts(*cells, delimiter=";"):
    rows = [f"{ANN + at}{delimiter}{cell}" for at, cell in enumerate(cells)]
    return "\n".join([f"id{delimiter}balance", *rows])


SAME_AS_THE_EXPORT = {
    "unchanged": EXPORT,
    "no byte-order mark": PLAIN,
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "semicolons and decimal commas": saved(decimal_commas, delimiter=";"),
    "quoted decimal commas": saved(decimal_commas),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "old line ends": saved(lineterminator="\r"),
    "capitals": PLAIN.replace("user_id,name,bankroll", "User ID,NAME,Bankroll"),
    "empty rows": "\n,,,,,\n" + PLAIN.replace("\r\n", "\r\n\r\n,,,,,\r\n"),
    "a title": f"Bankrolls,,,,,\nExported,2026,,,,\n\n{PLAIN}",
    "a title with the server's id": f"Server,{ANN + 1}\n{PLAIN}",
    "a line that names the delimiter": "sep=;\n" + saved(delimiter=";"),
    "no apostrophes": PLAIN.replace("'", ""),
    "columns reversed": saved(lambda row: row[::-1]),
    "an empty column on each side": saved(lambda row: ["", *row, ""]),
    "padded cells": saved(lambda row: [f" {cell} " for cell in row]),
    "Windows' encoding": PLAIN.encode("cp1252"),
    "no headings": f"{ANN},1234.5\n{BO},500\n{CY},0",
    "headings in another language": f"Konten\nNutzer;Geld\n{ANN};1.234,5\n{BO};500\n{CY};0",
    "a server's id too": "guild_id,member,cash\n"
    + "".join(f"{ANN + 1},<@{one}>,{cents / 100}\n" for one, cents in CENTS.items()),
}


@pytest.mark.parametrize("name", SAME_AS_THE_EXPORT)
def test_a_saved_file_gives_the_same_bankrolls(name):
    assert read(SAME_AS_THE_EXPORT[name]) == CENTS


@pytest.mark.parametrize(
    ("cells", "cents"),
    [
        (["$1,234.50", "1 234,50 €", "1'234.50", "1.23450E+03"], [123_450] * 4),
        (["1.250", "7,50"], [125_000, 750]),
        (["1.250", "7.50"], [125, 750]),
        (["1,250", "1,000,000"], [125_000, 100_000_000]),
        (["12.300000000000001", "1e+06", "5 gold bars"], [1_230, 100_000_000, 500]),
    ],
)
def test_amounts_are_read_as_their_column_writes_them(cells, cents):
    assert list(read(with_amounts(*cells), "Gold bars").values()) == cents


def test_between_commas_a_comma_in_an_amount_is_for_thousands():
    assert read(with_amounts('"1,250"', delimiter=",")) == {ANN: 125_000}


@pytest.mark.parametrize(
    ("file", "headings"),
    [
        (f"rank,user_id,name,cash,bank\n1,{ANN},Ann,5,6", ["rank", "cash", "bank"]),
        (f"user_id,bankroll,cash\n{ANN},5,6", ["bankroll", "cash"]),
        (f"user_id,balance,level\n{ANN},n/a,6", ["balance", "level"]),
        (f"{ANN},5,6", ["", ""]),
    ],
)
def test_every_column_that_could_be_the_amount_is_offered(file, headings):
    assert [one.heading for one in find_layout(file.encode(), "$").amounts] == headings


@pytest.mark.parametrize(
    ("file", "fault", "row"),
    [
        ("", FileFault.NO_IDS, 0),
        ("user_id,bankroll\n", FileFault.NO_IDS, 0),
        ("Ann,5\nBo,6", FileFault.NO_IDS, 0),
        (PLAIN.encode("utf-16"), FileFault.NOT_CSV, 0),
        (b"PK\x03\x04\x14\x00", FileFault.NOT_CSV, 0),
        (f"user_id,name\n{ANN},Ann", FileFault.NO_AMOUNTS, 0),
        (f"from,to,amount\n{ANN},{BO},5", FileFault.SEVERAL_ID_COLUMNS, 0),
        (f"user_id,cash\nAnn,lots\n{BO},5", FileFault.BAD_ID, 2),
        (f"user_id,name,cash\nAnn,member,5\n{BO},Bo,5", FileFault.BAD_ID, 2),
        pytest.param(f"{PLAIN}{',' * 200_000}", FileFault.BROKEN_QUOTES, 5, id="an endless row"),
        (f"Ann,5\n{BO},5", FileFault.BAD_ID, 1),
        ("user_id,cash\n12,5", FileFault.BAD_ID, 2),
        (f"id,cash\n{ANN},5\n{'9' * 19},5", FileFault.BAD_ID, 3),
        (f"{PLAIN}\nTotal,,1734.50,,,", FileFault.BAD_ID, 6),
        (f"{PLAIN},Di,5,0,0,0", FileFault.NO_ID, 5),
        (f"Title\n\nid,cash\n{ANN},5\n1.23457E+17,6", FileFault.ROUNDED_ID, 5),
        ("id;cash\n1,23457E+17;6", FileFault.ROUNDED_ID, 2),
        ("id,cash\n175928847299117000,5\n175928847299117000,6", FileFault.ROUNDED_ID, 3),
        (f"id,cash\n{ANN},5\n{BO},5\n'{ANN},5", FileFault.REPEATED_ID, 4),
        (f"id,cash\n{ANN},1,250", FileFault.WRONG_WIDTH, 2),
        (f"{PLAIN}{ANN + 1},Di,12", FileFault.WRONG_WIDTH, 5),
        (f'id,name,cash\n{ANN},"Ann,5\n{BO},Bo,6', FileFault.BROKEN_QUOTES, 2),
        (f'id,name,cash\n{ANN},Ann,5\n{BO},"Bo,6\n{CY},Cy,7', FileFault.BROKEN_QUOTES, 3),
        (with_amounts("5", ""), FileFault.NO_AMOUNT, 3),
        (with_amounts("5", "NaN"), FileFault.BAD_AMOUNT, 3),
        (with_amounts("5€", "12€50"), FileFault.BAD_AMOUNT, 3),
        (with_amounts("$5 $100"), FileFault.BAD_AMOUNT, 2),
        (with_amounts("1.23457E+11"), FileFault.BAD_AMOUNT, 2),
        (with_amounts("5", "1.250"), FileFault.UNCLEAR_AMOUNT, 3),
        (with_amounts("1,250", "7.50", "7,50"), FileFault.UNCLEAR_AMOUNT, 2),
        (with_amounts("1.234", "7.50"), FileFault.TOO_MANY_DECIMALS, 2),
        (with_amounts("-5"), FileFault.AMOUNT_OUT_OF_RANGE, 2),
        (with_amounts("-$5"), FileFault.AMOUNT_OUT_OF_RANGE, 2),
        (with_amounts("(5,00 €)"), FileFault.AMOUNT_OUT_OF_RANGE, 2),
        (with_amounts("($5.00)"), FileFault.AMOUNT_OUT_OF_RANGE, 2),
        (with_amounts("1000000000000.01"), FileFault.AMOUNT_OUT_OF_RANGE, 2),
    ],
)
def test_a_bad_file_names_its_row_and_cause(file, fault, row):
    with pytest.raises(BadFile) as refused:
        read(file)
    assert (refused.value.cause, refused.value.row) == (fault, row)


def test_the_limit_counts_players_and_not_lines(monkeypatch):
    monkeypatch.setattr(reading, "MAX_ROWS", 3)
    assert read(SAME_AS_THE_EXPORT["empty rows"]) == CENTS
    with pytest.raises(BadFile) as refused:
        read(with_amounts(1, 2, 3, 4))
    assert (refused.value.cause, refused.value.row) == (FileFault.TOO_MANY_ROWS, 5)
