"""Why a challenge, or a press on a duel's message, is turned down."""

from bot.language import Language, Phrase
from bot.services import refusals
from bot.services.refusals import Refusal
from bot.storage.stacks import Ending
from bot.ui.text import bold_names

_SENTENCES: dict[type[Refusal], Phrase] = {
    refusals.ChallengingYourself: Phrase(
        "You can't challenge yourself. Pick a friend, or leave out `player` to let anyone accept."
    ),
    refusals.ChallengingABot: Phrase("Bots don't duel. Pick a person."),
    refusals.StakesOff: Phrase(
        "Gifts are off in this server, so stakes are too. Use /challenge without `stake`."
    ),
    refusals.OwnChallenge: Phrase("That's your own challenge. Someone else has to accept it."),
    refusals.NotYourDuel: Phrase("That's someone else's duel. Use /challenge to start your own."),
    refusals.AlreadyAccepted: Phrase("That challenge has already been accepted."),
    refusals.DuelOver: Phrase("That duel is over. Use /challenge for another."),
    refusals.DuelUnopened: Phrase(
        "You have a duel here. Press **Play** for its table, or use /join for the shared one."
    ),
    refusals.NoSuchDuel: Phrase("I have no record of that duel. Use /challenge for another."),
    refusals.NoRematch: Phrase("The other player has left the game, so there can be no rematch."),
    refusals.JustChallenged: Phrase(
        "A duel of yours began just now, so nothing was erased. Try again to call it off too."
    ),
}


def about_a_duel(refusal: Refusal, language: Language) -> str | None:
    match refusal:
        case refusals.AlreadyDuelling(name=name):
            return language.say(
                "You already have a duel or a challenge with {name}. Finish that one first.",
                name=bold_names([name], language),
            )
        case refusals.TooManyDuels(limit, None):
            return language.plural(
                "You have {count} duel or challenge open, which is the limit. Finish it first.",
                "You have {count} duels and challenges open, which is the limit. Finish one first.",
                limit,
            )
        case refusals.TooManyDuels(limit, name):
            return language.plural(
                "{name} has {count} duel or challenge open, which is the limit.",
                "{name} has {count} duels and challenges open, which is the limit.",
                limit,
                name=bold_names([name], language),
            )
        case refusals.StakeTooLarge(kept_cents, spare_cents):
            return language.say(
                "You can only stake what you have above {kept}. Right now that's {spare}. To play "
                "for nothing, use /challenge without `stake`.",
                kept=language.money(kept_cents),
                spare=language.money(spare_cents),
            )
        case refusals.CannotCoverStake(name, kept_cents, spare_cents):
            return language.say(
                "{name} can't cover that stake. Only money above {kept} can be staked, and they "
                "have {spare} of it. To play for nothing, use /challenge without `stake`.",
                name=bold_names([name], language),
                kept=language.money(kept_cents),
                spare=language.money(spare_cents),
            )
        case refusals.RoundInADuel(round_id):
            return language.say(
                "Round {round} is part of a duel, and stays hidden until both players have "
                "finished.",
                round=round_id,
            )
        case refusals.PlayIsOver(ending, duel_id) if duel_id:
            return language.say(
                "The duel has been called off, so play at this table is over."
                if ending == Ending.ABANDONED
                else "Your part of this duel is over."
            )
    sentence = _SENTENCES.get(type(refusal))
    return language.say(sentence) if sentence else None
