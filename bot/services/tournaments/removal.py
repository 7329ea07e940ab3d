"""Taking an entrant out of a tournament against their will."""

from functools import partial

from bot.services import refusals
from bot.services.caller import Person
from bot.services.sessions.tables import Tables
from bot.storage import receipts, removals, stacks, tournaments
from bot.storage.database import Database, Transaction
from bot.storage.stacks import InPlay
from bot.storage.tournaments import Stage


async def remove(
    database: Database, tables: Tables, number: int, person: Person, interaction_id: int | None
) -> None:
    """Their table lets them go first, so that after a crash the command can be given again."""
    freed: InPlay | None = None
    while seated := await database.write(partial(_try, number, person, interaction_id, freed)):
        await tables.dismiss(seated.table_id, seated.guild_id, seated.channel_id, person)
        freed = seated


async def _try(
    number: int,
    person: Person,
    interaction_id: int | None,
    freed: InPlay | None,
    transaction: Transaction,
) -> InPlay | None:
    """Remove them, or return the stack that must first be taken off its table."""
    tournament = await tournaments.find(transaction, number, lock=True)
    if interaction_id and await receipts.exists(transaction, interaction_id):
        raise receipts.AlreadyApplied
    if tournament is None or tournament.stage is Stage.OVER:
        raise refusals.TournamentOver
    account_id = await tournaments.entrant_id(transaction, number, person.user_id)
    if account_id is None:
        raise refusals.TheyHaveNotEntered(person.name)
    theirs = await stacks.of_tournament(transaction, number, account_id)
    table_ids = {stack.table_id for stack in theirs.values()}
    in_play = await stacks.in_play(transaction, person.user_id)
    stack = next((one for one in in_play if one.table_id in table_ids), None)
    if stack and (not freed or (stack.held_cents and stack.is_private)):
        return stack
    if interaction_id:
        await receipts.add(transaction, interaction_id)
    if tournament.stage is Stage.SIGN_UP:
        await removals.add(transaction, number, tournament.guild_id, person.user_id)
    if stack and stack.held_cents:  # A hand in the final needs its chips until the showdown.
        await tournaments.delete_entrant(transaction, number, account_id)
    else:
        await tournaments.withdraw(transaction, number, account_id)
    return None
