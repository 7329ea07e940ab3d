"""Why a file cannot be imported, and how to put it right."""

from bot.language import Language, Phrase
from bot.services.bank.importing.imports import MAX_FILE_BYTES
from bot.services.bank.importing.reading import MAX_ROWS
from bot.services.bank.transaction import MAX_BANKROLL_CENTS
from bot.services.refusals import BadFile, FileFault
from bot.ui.screens.imports import shortened
from bot.ui.text import escape

_FAULTS = {
    FileFault.TOO_LARGE: Phrase(
        "That file is over {megabytes} MB, which is the limit. Split it, or remove the columns "
        "that aren't ids or amounts."
    ),
    FileFault.NOT_FETCHED: Phrase("I couldn't fetch that file from Discord. Please send it again."),
    FileFault.NOT_CSV: Phrase(
        "That isn't a CSV file in UTF-8. If it is zipped, unzip it. In a spreadsheet, save it as "
        "`CSV UTF-8`."
    ),
    FileFault.NO_IDS: Phrase(
        "I found no rows with a Discord user id and an amount, such as `175928847299117063,500`."
    ),
    FileFault.SEVERAL_ID_COLUMNS: Phrase(
        "More than one column could be the players' ids. Give the right one the heading `user_id`."
    ),
    FileFault.NO_AMOUNTS: Phrase("I found the players' ids, but no column of amounts."),
    FileFault.TOO_MANY_ROWS: Phrase(
        "That file has more than {most_rows} players, which is the limit. Split it above row {row}."
    ),
    FileFault.BROKEN_QUOTES: Phrase(
        "Row {row} has a quotation mark that isn't closed where its cell ends, or is far too long."
    ),
    FileFault.WRONG_WIDTH: Phrase(
        "Row {row} has too many cells or too few, so I can't tell which is the amount. Look for a "
        "stray comma, or a row that was cut short."
    ),
    FileFault.NO_ID: Phrase("Row {row} has no user id. Fill it in, or delete the row."),
    FileFault.BAD_ID: Phrase(
        "Row {row} has **{cell}** for an id, and a Discord user id has 17 to 19 digits. Correct "
        "it, or delete the row."
    ),
    FileFault.ROUNDED_ID: Phrase(
        "Row {row} has the id **{cell}**, which a spreadsheet seems to have rounded. Use the file "
        "as it was exported, or open it with the ids as text. If an id really ends in zeros, put "
        "`'` before it."
    ),
    FileFault.REPEATED_ID: Phrase(
        "Row {row} has the same id as row {earlier_row}, **{cell}**. Keep one of them."
    ),
    FileFault.NO_AMOUNT: Phrase("Row {row} has no amount. Fill it in, or delete the row."),
    FileFault.BAD_AMOUNT: Phrase(
        "Row {row} has **{cell}** for an amount. Write it in full, such as `1250` or `1250.50`."
    ),
    FileFault.UNCLEAR_AMOUNT: Phrase(
        "Row {row} has the amount **{cell}**, whose mark could be for thousands or for decimals. "
        "Write amounts without a mark for thousands, such as `1250` or `1.25`."
    ),
    FileFault.TOO_MANY_DECIMALS: Phrase(
        "Row {row} has the amount **{cell}**. Round the amounts to two decimal places."
    ),
    FileFault.AMOUNT_OUT_OF_RANGE: Phrase(
        "Row {row} has the amount **{cell}**, and a bankroll is from {least} to {most}."
    ),
}


def file_fault(refusal: BadFile, language: Language) -> str:
    cause = language.say(
        _FAULTS[refusal.cause],
        row=refusal.row,
        earlier_row=refusal.earlier_row,
        cell=escape(shortened(refusal.cell)),
        megabytes=MAX_FILE_BYTES // 10**6,
        most_rows=language.number(MAX_ROWS),
        least=language.money(0),
        most=language.money(MAX_BANKROLL_CENTS),
    )
    return " ".join([cause, language.say("Nothing was imported.")])
