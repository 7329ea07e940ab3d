"""What a player is told when they are turned down: why, and what to do instead."""

from collections.abc import Iterable

from discord import ButtonStyle

from blackjack import Move, Objection
from bot.language import ENGLISH, Language, Phrase
from bot.language.typed import amount_word
from bot.services import refusals
from bot.services.coaching import own_rules
from bot.services.refusals import Refusal
from bot.storage.stacks import Ending
from bot.ui.controls import (
    SURE,
    Action,
    Component,
    Control,
    bet_button,
    button,
    daily_button,
    play_button,
    rebuy_button,
)
from bot.ui.duel.buttons import duel_button
from bot.ui.duel.refusals import about_a_duel
from bot.ui.installs import Install
from bot.ui.nights.refusals import night_refusal
from bot.ui.page import Page
from bot.ui.permissions import Permission, permission_name
from bot.ui.screens.file_faults import file_fault
from bot.ui.screens.rules import limits_phrase, limits_sentence, terms_phrase
from bot.ui.screens.setting_words import bad_setting_sentence
from bot.ui.text import bold_names, channel_links, relative_time

SENTENCES: dict[type[Refusal], Phrase] = {
    refusals.Banned: Phrase(
        "An admin has banned you from this server's game, so you can't play, collect or give here. "
        "Any money of yours is kept."
    ),
    refusals.TableFull: Phrase(
        "All seven seats are taken. Wait for one, or /join in another channel."
    ),
    refusals.NoTable: Phrase(
        "There's no table open to everyone here. Use /join or /bet to open one, or /blackjack to "
        "play alone."
    ),
    refusals.ServerBusy: Phrase(
        "I'm still working through all of this server's bankrolls, and do such jobs one at a time. "
        "Try again in a moment."
    ),
    refusals.NotSeated: Phrase("You're not at this table. Use /join to take a seat."),
    refusals.AlreadyLeft: Phrase(
        "You have no seat to give up at this channel's shared table. A hand that you left there is "
        "still played out and paid, and a /blackjack table needs no leaving."
    ),
    refusals.OldButton: Phrase("That round is over. Use /table to see the table as it is now."),
    refusals.OldBetButton: Phrase(
        "That button's round has been played, so nothing was staked. Use /table to see the table "
        "as it is now."
    ),
    refusals.DoubleClick: Phrase("That was a double tap, so it was ignored."),
    refusals.HandLeft: Phrase(
        "Your hand is set to be played for you. Press **Join** to take it back."
    ),
    refusals.SeatWasFreed: Phrase("A moderator freed your seat, so your hand will stand as it is."),
    refusals.NoBetToRepeat: Phrase("You have no bet to repeat at this table. Use /bet."),
    refusals.NotYourTable: Phrase("That's someone else's table. Use /blackjack to start your own."),
    refusals.HandUnderWay: Phrase("Finish this hand first. Nothing more was staked."),
    refusals.ResultNotShown: Phrase(
        "You hadn't been shown how your last hand ended, so here it is. Nothing more was staked."
    ),
    refusals.TooLateToCancel: Phrase("You had already confirmed, so it was too late to cancel."),
    refusals.AlreadyDealt: Phrase(
        "The cards are already dealt. You can bet again after the showdown."
    ),
    refusals.SeatedWithoutBet: Phrase(
        "This round is already dealt, so nothing was staked. You have a seat for the next: bet "
        "after the showdown."
    ),
    refusals.BetFirst: Phrase(
        "No cards have been dealt yet. Place a bet first: /bet at the shared table, or /blackjack "
        "at your own."
    ),
    refusals.NotDealt: Phrase("No cards have been dealt yet. The table is still taking bets."),
    refusals.WaitingForFriends: Phrase(
        "No cards have been dealt yet. Press **Deal now** to stop waiting."
    ),
    refusals.HintsOff: Phrase("Hints are off in this server. Use /review after the round instead."),
    refusals.GiftsOff: Phrase("Gifts are off in this server. An admin can use `/bank grant`."),
    refusals.GiftToSelf: Phrase("You can't give to yourself. Pick another player."),
    refusals.BotsHaveNoBankroll: Phrase("Bots have no bankroll. Pick a person."),
    refusals.AmbiguousAmount: Phrase(
        "That amount is ambiguous, since commas and points differ between countries. Write a "
        "thousand as `1000` or `1k`, and cents like `1.50`."
    ),
    refusals.WeekRanksWinnings: Phrase(
        "Only net winnings, skill and puzzles have a weekly board. Leave out `by` or `period`."
    ),
    refusals.NoRoundYet: Phrase(
        "There's no finished round to look at yet. Play one with /blackjack."
    ),
    refusals.NothingToShare: Phrase(
        "I have no result of yours for that puzzle. Use /puzzle for today's."
    ),
    refusals.AlreadyShared: Phrase("You have already shared that result in this channel."),
    refusals.OwnerOnly: Phrase(
        "That's only for whoever runs this bot. For your own figures, try /stats."
    ),
    refusals.ServersOnly: Phrase("That only works in a server. Here, try /stats or /balance."),
    refusals.NoTournament: Phrase(
        "There's no tournament here. An admin can use `/tournament create`."
    ),
    refusals.TournamentUnderWay: Phrase(
        "This channel already has a tournament. Use `/tournament show` to see it, or `/tournament "
        "cancel` to call it off."
    ),
    refusals.TournamentStarted: Phrase(
        "The tournament has already started, so its sign-up is closed."
    ),
    refusals.TournamentOver: Phrase(
        "That tournament is over. Use `/tournament show` for the latest."
    ),
    refusals.HeatOver: Phrase("The heat is over. Use `/tournament show` to see who went through."),
    refusals.OutOfChips: Phrase(
        "You can't cover the least bet, so you're out. There are no rebuys here."
    ),
    refusals.ChipsHeld: Phrase(
        "You have a bet in a tournament's final. Try again after the showdown."
    ),
    refusals.OnlyATournamentHere: Phrase(
        "There's no table open here, but there is a tournament. To stop that, use `/tournament "
        "cancel`."
    ),
    refusals.WhichTable: Phrase(
        "You're playing at two tables here, so nothing was done. Use the buttons of the one that "
        "you mean."
    ),
    refusals.NotInThread: Phrase(
        "That needs me to post here by myself, but I'm not in this private thread. Mention "
        "me here to add me, and try again."
    ),
    refusals.PressPlayFirst: Phrase(
        "You're in this channel's tournament. Press **Play** to open your table."
    ),
    refusals.LeavingAHand: Phrase(
        "**Leave in the middle of a round?** Your hand will stand as it is, and your bet stays in "
        "play."
    ),
    refusals.CancellingPlay: Phrase(
        "**Call off a tournament that is being played?** Nobody gets a title or a prize."
    ),
}
"""For the refusals that carry no data to word."""

_IN_A_SERIES: dict[type[Refusal], Phrase] = {
    refusals.NotYourTable: Phrase(
        "Only the tournament's players can play at this table. Enjoy the show."
    ),
    refusals.HintsOff: Phrase("There are no hints in a tournament or a duel."),
    refusals.BetFirst: Phrase("No cards have been dealt yet. Place your bet first."),
    refusals.SeatedWithoutBet: Phrase(
        "This round is already dealt. The next will wait for your bet."
    ),
}

_UNDER_A_USER_INSTALL: dict[type[Refusal] | Objection, Phrase] = {
    refusals.NoTable: Phrase("You have no table open. Use /blackjack to play."),
    refusals.NotSeated: Phrase("You're not at this table. Use /blackjack to play at your own."),
    refusals.OldButton: Phrase("That round is over. Use /blackjack to play on."),
    refusals.OldBetButton: Phrase(
        "That button's round has been played, so nothing was staked. Use /blackjack to play on."
    ),
    refusals.NoBetToRepeat: Phrase("You have no bet to repeat at this table. Use /blackjack."),
    refusals.BetFirst: Phrase("No cards have been dealt yet. Use /blackjack to place a bet."),
    Objection.ROUND_OVER: Phrase("That round is over. Use /blackjack to play the next."),
    Objection.NOT_IN_RULES: Phrase("This table's rules don't have that move. Pick another."),
}
"""In place of the sentences that name commands which only a server's install brings."""

_OBJECTIONS = {
    Objection.ROUND_OVER: Phrase("That round is over. Use /bet to play the next."),
    Objection.NOT_IN_ROUND: Phrase("You're not in this round. You can bet after the showdown."),
    Objection.NOT_IN_RULES: Phrase("This table's rules don't have that move. See /rules."),
    Objection.INSURANCE_FIRST: Phrase("Insurance comes first. Waiting for {names} to answer."),
    Objection.INSURANCE_CLOSED: Phrase(
        "Insurance is only offered straight after the deal, when the house shows an ace. Play your "
        "hand instead."
    ),
    Objection.ALREADY_ANSWERED: Phrase("You've answered. Waiting for {names}."),
    Objection.HAND_FINISHED: Phrase("Your hand is finished. Waiting for {names}."),
    Objection.NOT_YOUR_TURN: Phrase("It's not your turn yet. Waiting for {names}."),
    Objection.FIRST_TWO_CARDS_ONLY: Phrase(
        "You can only double on your first two cards. Hit or stand."
    ),
    Objection.NOT_AFTER_SPLIT: Phrase("You can't double after a split here. Hit or stand."),
    Objection.WRONG_TOTAL_TO_DOUBLE: Phrase(
        "You can only double on a hard {totals} here. Pick another move."
    ),
    Objection.SPLIT_ACE_TAKES_ONE_CARD: Phrase(
        "A split ace takes only one card. Stand, or split again."
    ),
    Objection.NOT_A_PAIR: Phrase("You can only split two cards of equal value. Pick another move."),
    Objection.TOO_MANY_HANDS: Phrase(
        "You have as many hands as this table allows. Pick another move."
    ),
    Objection.CANNOT_AFFORD: Phrase(
        "You have {funds} left, not enough to double. Pick another move."
    ),
}

_TO_OTHER_MOVES = {
    (Objection.FIRST_TWO_CARDS_ONLY, Move.SPLIT): Phrase(
        "You can only split on your first two cards. Hit or stand."
    ),
    (Objection.FIRST_TWO_CARDS_ONLY, Move.SURRENDER): Phrase(
        "You can only surrender on your first two cards. Hit or stand."
    ),
    (Objection.NOT_AFTER_SPLIT, Move.SURRENDER): Phrase(
        "You can't surrender after a split here. Hit or stand."
    ),
    (Objection.CANNOT_AFFORD, Move.SPLIT): Phrase(
        "You have {funds} left, not enough to split. Pick another move."
    ),
    (Objection.CANNOT_AFFORD, Move.INSURE): Phrase(
        "You have {funds} left, not enough to insure. Press **No insurance**."
    ),
}
"""In place of the objections that speak of doubling."""

_ASK_AN_ADMIN = Phrase("Ask an admin for more money.")


def explain(
    refusal: Refusal,
    language: Language = ENGLISH,
    *,
    waiting_hand: int | None = None,
    tournament: bool = False,
    install: Install = Install.SERVER,
) -> Page:
    """`waiting_hand` is the id of a personal table that holds some of the player's money."""
    if refusal.in_series:
        language = language.chips
    sentences = [_user_install_words(refusal, install, language) or _words(refusal, language)]
    buttons = _way_forward(refusal, language)
    if tournament:
        sentences.append(
            language.say("The tournament here has tables of its own: see `/tournament show`.")
        )
    if waiting_hand:
        sentences.append(language.say("A hand of yours is still waiting at your own table."))
        bring = Control(Action.BRING, table_id=waiting_hand)
        buttons.append(button(language.label("Bring my table here"), bring))
    return Page(" ".join(sentences), rows=[buttons])


def _way_forward(refusal: Refusal, language: Language) -> list[Component]:
    match refusal:
        case refusals.BetTooDear(offer=offer) | refusals.OldBetButton(offer=offer) if offer:
            return [bet_button(*offer, language, table_id=refusal.table_id)]
        case refusals.AlreadyEntered(heat_of) | refusals.PressPlayFirst(heat_of) if heat_of:
            return [play_button(heat_of, language)]
        case refusals.AlreadyDuelling() | refusals.AlreadyAccepted() | refusals.DuelOver():
            return [duel_button(Action.SHOW_DUEL, refusal.duel_id, language)]
        case refusals.DuelUnopened(duel_id):
            return [duel_button(Action.PLAY_DUEL, duel_id, language)]
        case refusals.LeavingAHand(round_id):
            sure = Control(Action.LEAVE, round_id, SURE)
            return _yes_or_cancel(language.label("Yes, leave"), sure, language)
        case refusals.CancellingPlay(number):
            sure = Control(Action.CALL_OFF, argument=str(number))
            return _yes_or_cancel(language.label("Yes, call it off"), sure, language)
        case refusals.Broke(no_rebuy=None):
            return [rebuy_button(refusal.table_id, language)]
        case refusals.Broke(no_rebuy=Refusal() as no_rebuy):
            return _way_forward(no_rebuy, language)
        case refusals.RebuysOff() | refusals.RebuyTooSmall() | refusals.RebuyTooSoon():
            return [daily_button(language)] if refusal.daily_cents else []
    return []


def _yes_or_cancel(label: str, control: Control, language: Language) -> list[Component]:
    cancel = button(language.label("Cancel"), Control(Action.CANCEL))
    return [button(label, control, ButtonStyle.danger), cancel]


def _user_install_words(refusal: Refusal, install: Install, language: Language) -> str | None:
    """None if the usual words will do."""
    if install is Install.SERVER:
        return None
    match refusal:
        case refusals.NotYourTable() if install is Install.SOMEONE_ELSES:
            return language.say(
                "That's someone else's table. Add me to your own account to play too."
            )
        case refusals.CanPlayElsewhere(funds_cents, rules, channel_id) if not channel_id:
            return language.say(
                "You still have {funds}, enough for `/blackjack rules:{preset}`. Rebuys are for "
                "when you can't play.",
                funds=language.money(funds_cents),
                preset=language.choice(rules.preset),
            )
        case refusals.StakeHeld(held_cents):
            return language.say(
                "You have {stake} on a table, here or elsewhere. Finish the round, then try again.",
                stake=language.money(held_cents),
            )
        case refusals.IllegalMove(illegal=illegal):
            sentence = _UNDER_A_USER_INSTALL.get(illegal.objection)
        case _:
            sentence = _UNDER_A_USER_INSTALL.get(type(refusal))
    return language.say(sentence) if sentence else None


def _words(refusal: Refusal, language: Language) -> str:
    if refusal.in_series and type(refusal) in _IN_A_SERIES:
        return language.say(_IN_A_SERIES[type(refusal)])
    return (
        _about_a_table(refusal, language)
        or _about_rebuying(refusal, language)
        or _about_money(refusal, language)
        or _about_coaching(refusal, language)
        or about_a_duel(refusal, language)
        or _about_a_tournament(refusal, language)
        or night_refusal(refusal, language)
        or _about_a_server(refusal, language)
        or language.say(SENTENCES[type(refusal)])
    )


def _about_a_table(refusal: Refusal, language: Language) -> str | None:
    match refusal:
        case refusals.IllegalMove(illegal=illegal, must_answer=must_answer, rules=rules):
            if must_answer and illegal.objection is Objection.INSURANCE_FIRST:
                return language.say("Insurance comes first: press **Insure** or **No insurance**.")
            usual = _OBJECTIONS[illegal.objection]
            return language.say(
                _TO_OTHER_MOVES.get((illegal.objection, illegal.move), usual),
                names=bold_names(refusal.names, language),
                funds=language.money(refusal.funds_cents),
                totals=language.one_of(map(str, rules.double_totals)),
            )
        case refusals.NotShown(moved=True):
            return language.say(
                "Your last move went through, but you hadn't been shown it, so this one did "
                "nothing. Check the table before you move again."
            )
        case refusals.NotShown():
            return language.say(
                "You hadn't been shown your cards yet, so that did nothing. Check the table."
            )
        case refusals.TheyAreNotSeated(name):
            return language.say(
                "{name} isn't at this channel's shared table.", name=bold_names([name], language)
            )
        case refusals.BadBet(rules):
            said = [language.say("That isn't a bet I can take."), limits_sentence(rules, language)]
            if not refusal.in_series:
                least, most = amount_word("min", language), amount_word("max", language)
                said.append(language.say("Try `{min}` or `{max}`.", min=least, max=most))
            return " ".join(said)
        case refusals.BetTooDear(rules, cents, funds_cents):
            why = language.say(
                "You have {funds}, so you can't bet {amount}.",
                funds=language.money(funds_cents),
                amount=language.money(cents),
            )
            return f"{why} {limits_sentence(rules, language)}"
        case refusals.OthersToBet(names):
            return language.say(
                "Still waiting for {names} to bet. Only the clock can deal without them.",
                names=bold_names(names, language),
            )
        case refusals.RulesFixedByServer(terms):
            return language.say(
                "This server's admins choose the rules. This table plays {terms}: see /rules.",
                terms=terms_phrase(terms, language),
            )
        case refusals.RulesFrozen(terms):
            return language.say(
                "A bet is down, so this round plays {terms}. Ask again after the showdown.",
                terms=terms_phrase(terms, language),
            )
        case refusals.NotLongestSeated(terms, name):
            return language.say(
                "This table plays {terms}. {name} has been seated longest, and can change that "
                "between rounds.",
                terms=terms_phrase(terms, language),
                name=bold_names([name], language),
            )
    return None


def _about_rebuying(refusal: Refusal, language: Language) -> str | None:
    match refusal:
        case refusals.Broke(rules, funds_cents, starting_cents, no_rebuy):
            why = language.say(
                "You have {funds}, which is less than the minimum.",
                funds=language.money(funds_cents),
            )
            rebuy = language.say(
                "Press **Rebuy** to top up to {amount}.", amount=language.money(starting_cents)
            )
            advice = _words(no_rebuy, language) if no_rebuy else rebuy
            return f"{why} {limits_sentence(rules, language)} {advice}"
        case refusals.RebuyNotNeeded(funds_cents):
            return language.say(
                "You still have {funds}, enough to play. Rebuys are for when you can't.",
                funds=language.money(funds_cents),
            )
        case refusals.RebuyWhileStaked(held_cents):
            return language.say(
                "You still have {stake} on a table or a duel. Finish that, then rebuy if you need "
                "to.",
                stake=language.money(held_cents),
            )
        case refusals.CanPlayElsewhere(funds_cents, rules, channel_id):
            return language.say(
                "You still have {funds}, enough for a **{preset}** table ({limits}) in {channel}, "
                "where you have a seat. Rebuys are for when you can't play."
                if channel_id
                else "You still have {funds}, enough for a **{preset}** table ({limits}) here: use "
                "`/blackjack rules:{preset}` or `/join rules:{preset}`. Rebuys are for when you "
                "can't play.",
                funds=language.money(funds_cents),
                preset=language.choice(rules.preset),
                limits=limits_phrase(rules, language),
                channel=f"<#{channel_id}>",
            )
        case refusals.RebuysOff(settings):
            why = language.say("Rebuys are off in this server.")
            advice = language.say(_ASK_AN_ADMIN)
            if settings.daily:
                advice = language.say("Your next /daily comes at midnight UTC.")
        case refusals.RebuyTooSmall(starting_cents):
            why = language.say(
                "A rebuy only tops you up to {amount}, and you have that.",
                amount=language.money(starting_cents),
            )
            advice = language.say("Try a table with a lower minimum.")
        case refusals.RebuyTooSoon(next_at):
            why = language.say("You can rebuy again {when}.", when=relative_time(next_at))
            advice = language.say("Until then, you're welcome to watch.")
        case _:
            return None
    if refusal.daily_cents:
        advice = language.say(
            "Today's /daily is waiting: press **Collect daily** for {amount}.",
            amount=language.money(refusal.daily_cents),
        )
    return f"{why} {advice}"


def _about_money(refusal: Refusal, language: Language) -> str | None:
    match refusal:
        case refusals.DailyOff(settings):
            advice = language.say(_ASK_AN_ADMIN)
            if settings.rebuys:
                advice = language.say("If you go broke, use /rebuy.")
            return " ".join([language.say("/daily is off in this server."), advice])
        case refusals.DailyClaimed(next_at):
            return language.say(
                "You've had today's. The next one is ready {when}.", when=relative_time(next_at)
            )
        case refusals.GiftTooLarge(kept_cents, spare_cents):
            return language.say(
                "You can only give what you have above {kept}, not counting stakes. Right now "
                "that's {spare}.",
                kept=language.money(kept_cents),
                spare=language.money(spare_cents),
            )
        case refusals.HasNoBankroll(name):
            return language.say(
                "{name} has no bankroll here. Try again once they have played.",
                name=bold_names([name], language),
            )
        case refusals.BadAmount(words):
            examples = ["100", language.number(1_000), f"{language.number(2.5)}k"]
            examples += [amount_word(word, language) for word in words]
            return language.say(
                "That could not be read as an amount. Write it like {examples}.",
                examples=language.one_of(f"`{one}`" for one in examples),
            )
        case refusals.AmountTooSmall(least_cents):
            return language.say(
                "The amount must be at least {amount}.", amount=language.money(least_cents)
            )
        case refusals.BankrollFull(most_cents):
            return language.say(
                "That would take the bankroll past {amount}, the most it can be given. Nothing "
                "was moved.",
                amount=language.money(most_cents),
            )
        case refusals.TakeTooLarge(name, funds_cents):
            return language.say(
                "{name} has only {funds} to spend. Take less, or use `/bank set`.",
                name=bold_names([name], language),
                funds=language.money(funds_cents),
            )
        case refusals.StakeHeld(held_cents):
            return language.say(
                "You have {stake} on a table, here or elsewhere. Finish the round or /leave, then "
                "try again.",
                stake=language.money(held_cents),
            )
    return None


def _about_coaching(refusal: Refusal, language: Language) -> str | None:
    match refusal:
        case refusals.NoSuchRound(round_id):
            return language.say(
                "No round {round} was played here. A round's number is at the foot of its table, "
                "and in /history.",
                round=round_id,
            )
        case refusals.RoundPruned(round_id, kept_from_at):
            return language.say(
                "I have no record of round {round}: my host has pruned the rounds from before "
                "{date}. A record that you saved earlier still verifies.",
                round=round_id,
                date=f"<t:{kept_from_at}:D>",
            )
        case refusals.RoundUnderWay(round_id):
            return language.say(
                "Round {round} is still under way, or yet to be dealt. Ask again after its "
                "showdown.",
                round=round_id,
            )
        case refusals.NotYourRound(round_id):
            return language.say(
                "You didn't play in round {round}. Use /review for your last round.", round=round_id
            )
        case refusals.RoundWasForChips(round_id):
            return language.say(
                "Round {round} was in a tournament, which has no reviews. /verify checks it.",
                round=round_id,
            )
        case refusals.NoSuchHands(preset=own_rules.MINE):
            return language.say(
                "Your rules have no splitting, so there are no pairs to ask. Try /practice with "
                "another kind, or change them with /myrules."
            )
        case refusals.NoSuchHands(kind, preset):
            return language.say(
                "The chart for {preset} rules here has no {kind} section, so there is nothing to "
                "ask. Try /practice with another kind, or with `rules:{casino}`.",
                preset=language.choice(preset),
                kind=language.choice(kind),
                casino=language.choice("casino"),
            )
        case refusals.NoMistakes(""):
            return language.say(
                "You have no mistakes to go over, from practice, the puzzle or the tables. "
                "Insurance and hinted moves aren't asked again. Try /practice with another kind."
            )
        case refusals.NoMistakes(own_rules.MINE):
            return language.say(
                "You have no mistakes to go over under your own rules. Leave out `rules` for "
                "those made under any."
            )
        case refusals.NoMistakes(preset):
            return language.say(
                "You have no mistakes to go over under {preset} rules, from practice, the puzzle "
                "or the tables. Leave out `rules` for those made under any.",
                preset=language.choice(preset),
            )
        case refusals.CannotShareHere(channels):
            return language.say(
                "I post only in {channels}. Use /puzzle there to share this.",
                channels=channel_links(channels, language),
            )
    return None


def _about_a_tournament(refusal: Refusal, language: Language) -> str | None:
    match refusal:
        case refusals.TournamentFull(limit):
            return language.plural(
                "The tournament is full, with {count} entrant. A place opens if one withdraws.",
                "The tournament is full, with {count} entrants. A place opens if one withdraws.",
                limit,
            )
        case refusals.TooFewEntrants(entrants, least):
            return language.plural(
                "A tournament needs at least {count} entrant, and this one has {entrants}.",
                "A tournament needs at least {count} entrants, and this one has {entrants}.",
                least,
                entrants=language.number(entrants),
            )
        case refusals.AlreadyEntered(heat_of):
            return language.say(
                "You're already in, and the heat is on." if heat_of else "You're already in."
            )
        case refusals.NotEntered(can_enter):
            return language.say(
                "You haven't entered this tournament. Press **Enter** to take part."
                if can_enter
                else "You haven't entered this tournament. Look out for the next."
            )
        case refusals.PlayIsOver(ending):
            return language.say(
                "The tournament has been called off, so play at this table is over."
                if ending == Ending.ABANDONED
                else "Play at this table is over. Use `/tournament show` for the standings."
            )
        case refusals.NameTooLong(limit):
            return language.plural(
                "A tournament's name can have at most {count} character.",
                "A tournament's name can have at most {count} characters.",
                limit,
            )
        case refusals.NotAMember():
            return language.say(
                "That needs me to post by myself, but this server has only my commands. "
                "Ask an admin to invite me again as a bot, with {permissions}.",
                permissions=_permissions(
                    [Permission.VIEW_CHANNEL, Permission.SEND_MESSAGES], language
                ),
            )
        case refusals.CannotPost(permissions):
            return language.say(
                "That needs me to post here by myself. Give me {permissions}, and try again.",
                permissions=_permissions(permissions, language),
            )
    return None


def _about_a_server(refusal: Refusal, language: Language) -> str | None:
    match refusal:
        case refusals.WrongChannel(channels):
            return language.say(
                "Tables can't open here. This server plays in {channels}. An admin can change "
                "that with `/settings channels`.",
                channels=channel_links(channels, language),
            )
        case refusals.TheyAreBanned(name):
            return language.say(
                "{name} is banned from this server's game, so can't be given money or challenged.",
                name=bold_names([name], language),
            )
        case refusals.Newcomer(days, until_at):
            return language.plural(
                "Members can't give or stake a duel in their first day here. You can {when}.",
                "Members can't give or stake a duel in their first {count} days here. You can "
                "{when}.",
                days,
                when=relative_time(until_at),
            )
        case refusals.BadCurrency(most):
            return language.plural(
                "Nothing was changed. A currency is a sign, word or emoji of {count} character, "
                "and not just a number.",
                "Nothing was changed. A currency is a sign, word or emoji of up to {count} "
                "characters, and not just a number.",
                most,
            )
        case refusals.BadFile():
            return file_fault(refusal, language)
        case refusals.ImportExpired(minutes):
            return language.say(
                "I no longer have that file: I keep one for {minutes} min, or until I restart or "
                "get another. Use `/bank import` again.",
                minutes=language.number(minutes),
            )
        case refusals.BadSetting():
            return bad_setting_sentence(refusal, language)
        case refusals.NeedsBlackjack(keys):
            return language.say(
                "Nothing was changed. With `blackjack_pays:none`, 21 in two cards is an ordinary "
                "21 and the house never checks for it, so there can be no {options}. Try again "
                "with `{off}`, or with `blackjack_pays:3:2`.",
                options=language.one_of(f"`{key}`" for key in keys),
                off=" ".join(f"{key}:False" for key in keys),
            )
        case refusals.OptionOutOfRange(option, least, most, step):
            return language.say(
                "`{option}` must be from {least} to {most}."
                if step == 1
                else "`{option}` must be from {least} to {most}, and a multiple of {step}.",
                option=option,
                least=language.number(least),
                most=language.number(most),
                step=language.number(step),
            )
        case refusals.NeedsPermission(permission):
            return language.say(
                "That needs the {permission} permission. Ask someone who has it.",
                permission=_permissions([permission], language),
            )
        case refusals.PlayerAtLimit(most, seconds, again_at):
            # Translators: Abbreviate "seconds", if its form depends on the number before it.
            return language.plural(
                "You have reached your limit of {count} such request in {seconds} seconds. "
                "Try again {when}.",
                "You have reached your limit of {count} such requests in {seconds} seconds. "
                "Try again {when}.",
                most,
                seconds=language.number(seconds),
                when=relative_time(again_at),
            )
        case refusals.ServerAtLimit(most, seconds, again_at):
            # Translators: Abbreviate "seconds", if its form depends on the number before it.
            return language.plural(
                "This server has reached its limit of {count} such request in {seconds} seconds. "
                "Try again {when}.",
                "This server has reached its limit of {count} such requests in {seconds} seconds. "
                "Try again {when}.",
                most,
                seconds=language.number(seconds),
                when=relative_time(again_at),
            )
        case refusals.TooManyAtOnce(limit):
            return language.plural(
                "You have {count} command under way, which is the limit. Wait a moment, then try "
                "again.",
                "You have {count} commands under way, which is the limit. Wait a moment, then try "
                "again.",
                limit,
            )
    return None


def _permissions(permissions: Iterable[str], language: Language) -> str:
    return language.all_of(f"**{permission_name(one, language)}**" for one in permissions)
