"""What a player is told when they are turned down: why, and what to do instead."""

from discord import ButtonStyle

from blackjack import Objection
from blackjack.money import dollars
from bot.services import refusals
from bot.services.refusals import Refusal
from bot.storage.stacks import Ending
from bot.ui.controls import (
    DAILY_BUTTON,
    SURE,
    Action,
    Component,
    Control,
    bet_button,
    button,
    play_button,
    rebuy_button,
)
from bot.ui.currency import CHIPS, DOLLARS, Currency
from bot.ui.installs import Install
from bot.ui.page import Page
from bot.ui.screens.rules import limits_phrase, limits_sentence, terms_phrase
from bot.ui.text import bold_names, channel_links, escape, listed, relative_time

SENTENCES: dict[type[Refusal], str] = {
    refusals.TableFull: "All seven seats are taken. Wait for one, or /join in another channel.",
    refusals.NoTable: (
        "There's no table open to everyone here. Use /join or /bet to open one, or /blackjack to "
        "play alone."
    ),
    refusals.ServerBusy: (
        "I'm still working through all of this server's bankrolls, and do such jobs one at a time. "
        "Try again in a moment."
    ),
    refusals.NotSeated: "You're not at this table. Use /join to take a seat.",
    refusals.AlreadyLeft: (
        "You have no seat to give up at this channel's shared table. A hand that you left there "
        "is still played out and paid, and a /blackjack table needs no leaving."
    ),
    refusals.OldButton: "That round is over. Use /table to see the table as it is now.",
    refusals.OldBetButton: (
        "That button's round has been played, so nothing was staked. Use /table to see the table "
        "as it is now."
    ),
    refusals.DoubleClick: "That was a double tap, so it was ignored.",
    refusals.HandLeft: "Your hand is set to be played for you. Press **Join** to take it back.",
    refusals.SeatWasFreed: "A moderator freed your seat, so your hand will stand as it is.",
    refusals.NoBetToRepeat: "You have no bet to repeat at this table. Use /bet.",
    refusals.NotYourTable: "That's someone else's table. Use /blackjack to start your own.",
    refusals.HandUnderWay: "Finish this hand first. Nothing more was staked.",
    refusals.ResultNotShown: (
        "You hadn't been shown how your last hand ended, so here it is. Nothing more was staked."
    ),
    refusals.TooLateToCancel: "You had already confirmed, so it was too late to cancel.",
    refusals.AlreadyDealt: "The cards are already dealt. You can bet again after the showdown.",
    refusals.SeatedWithoutBet: (
        "This round is already dealt, so nothing was staked. You have a seat for the next: bet "
        "after the showdown."
    ),
    refusals.BetFirst: (
        "No cards have been dealt yet. Place a bet first: /bet at the shared table, or /blackjack "
        "at your own."
    ),
    refusals.NotDealt: "No cards have been dealt yet. The table is still taking bets.",
    refusals.WaitingForFriends: "No cards have been dealt yet. Press **Deal now** to stop waiting.",
    refusals.HintsOff: "Hints are off in this server. Use /review after the round instead.",
    refusals.GiftsOff: "Gifts are off in this server. An admin can use `/bank grant`.",
    refusals.GiftToSelf: "You can't give to yourself. Pick another player.",
    refusals.BotsHaveNoBankroll: "Bots have no bankroll. Pick a person.",
    refusals.AmbiguousAmount: (
        "That amount is ambiguous, since commas and points differ between countries. Write a "
        "thousand as `1000` or `1k`, and cents like `1.50`."
    ),
    refusals.WeekRanksWinnings: (
        "The week's board ranks only net winnings. Leave out either `by` or `period`."
    ),
    refusals.NoRoundYet: "There's no finished round to look at yet. Play one with /blackjack.",
    refusals.NothingToShare: "I have no result of yours for that puzzle. Use /puzzle for today's.",
    refusals.AlreadyShared: "You have already shared that result in this channel.",
    refusals.OwnerOnly: "That's only for whoever runs this bot. For your own figures, try /stats.",
    refusals.ServersOnly: "That only works in a server. Here, try /stats or /balance.",
    refusals.NoTournament: "There's no tournament here. An admin can use `/tournament create`.",
    refusals.TournamentUnderWay: (
        "This channel already has a tournament. Use `/tournament show` to see it, or "
        "`/tournament cancel` to call it off."
    ),
    refusals.TournamentStarted: "The tournament has already started, so its sign-up is closed.",
    refusals.TournamentOver: "That tournament is over. Use `/tournament show` for the latest.",
    refusals.HeatOver: "The heat is over. Use `/tournament show` to see who went through.",
    refusals.OutOfChips: "You can't cover the least bet, so you're out. There are no rebuys here.",
    refusals.ChipsHeld: "You have a bet in a tournament's final. Try again after the showdown.",
    refusals.OnlyATournamentHere: (
        "There's no table open here, but there is a tournament. To stop that, use "
        "`/tournament cancel`."
    ),
    refusals.WhichTable: (
        "You're playing at two tables here, so nothing was done. Use the buttons of the one that "
        "you mean."
    ),
    refusals.NotInThread: (
        "A tournament needs me to post here by myself, but I'm not in this private thread. "
        "Mention me here to add me, and try again."
    ),
    refusals.NotAMember: (
        "A tournament needs me to post by myself, but this server has only my commands. Ask an "
        "admin to invite me again as a bot, with **View Channel** and **Send Messages**."
    ),
}
"""For the refusals that carry no data to word."""

_IN_A_SERIES: dict[type[Refusal], str] = {
    refusals.NotYourTable: "Only the tournament's players can play at this table. Enjoy the show.",
    refusals.HintsOff: "There are no hints in a tournament.",
    refusals.BetFirst: "No cards have been dealt yet. Press one of the **Bet** buttons first.",
    refusals.SeatedWithoutBet: "This round is already dealt. The next will wait for your bet.",
}

_UNDER_A_USER_INSTALL: dict[type[Refusal] | Objection, str] = {
    refusals.NoTable: "You have no table open. Use /blackjack to play.",
    refusals.NotSeated: "You're not at this table. Use /blackjack to play at your own.",
    refusals.OldButton: "That round is over. Use /blackjack to play on.",
    refusals.OldBetButton: (
        "That button's round has been played, so nothing was staked. Use /blackjack to play on."
    ),
    refusals.NoBetToRepeat: "You have no bet to repeat at this table. Use /blackjack.",
    refusals.BetFirst: "No cards have been dealt yet. Use /blackjack to place a bet.",
    Objection.ROUND_OVER: "That round is over. Use /blackjack to play the next.",
    Objection.NOT_IN_RULES: "This table's rules don't have that move. Pick another.",
}
"""In place of the sentences that name commands which only a server's install brings."""

WRITTEN_BY_NEWER_RELEASE = (
    "That needs something saved by a newer version of Holecard than me, so I have left it "
    "untouched. Try again in a minute, and if it lasts, ask whoever hosts me to upgrade."
)

OBJECTIONS = {
    Objection.ROUND_OVER: "That round is over. Use /bet to play the next.",
    Objection.NOT_IN_ROUND: "You're not in this round. You can bet after the showdown.",
    Objection.NOT_IN_RULES: "This table's rules don't have that move. See /rules.",
    Objection.INSURANCE_FIRST: "Insurance comes first. Waiting for {names} to answer.",
    Objection.INSURANCE_CLOSED: "Insurance is only offered straight after the deal, "
    "when the house shows an ace. Play your hand instead.",
    Objection.ALREADY_ANSWERED: "You've answered. Waiting for {names}.",
    Objection.HAND_FINISHED: "Your hand is finished. Waiting for {names}.",
    Objection.NOT_YOUR_TURN: "It's not your turn yet. Waiting for {names}.",
    Objection.FIRST_TWO_CARDS_ONLY: "You can only {move} on your first two cards. Hit or stand.",
    Objection.NOT_AFTER_SPLIT: "You can't {move} after a split here. Hit or stand.",
    Objection.NOT_A_PAIR: "You can only split two cards of equal value. Pick another move.",
    Objection.TOO_MANY_HANDS: "You have as many hands as this table allows. Pick another move.",
    Objection.CANNOT_AFFORD: "You have {funds} left, not enough to {move}. Pick another move.",
}

_ASK_AN_ADMIN = "Ask an admin for more money."

_WHILE_OFFERED_INSURANCE = {
    Objection.INSURANCE_FIRST: "Insurance comes first: press **Insure** or **No insurance**.",
    Objection.CANNOT_AFFORD: "You have {funds} left, not enough to insure. Press **No insurance**.",
}


def _daily_or(daily_cents: int, otherwise: str) -> str:
    if daily_cents:
        return f"Today's /daily is waiting: press **Collect daily** for {dollars(daily_cents)}."
    return otherwise


def explain(
    refusal: Refusal,
    waiting_hand: int | None = None,
    *,
    tournament: bool = False,
    install: Install = Install.SERVER,
) -> Page:
    """`waiting_hand` is the id of a personal table that holds some of the player's money."""
    words = _words(refusal) if install is Install.SERVER else _user_install_words(refusal, install)
    buttons = _way_forward(refusal)
    if tournament:
        words += " The tournament here has tables of its own: see `/tournament show`."
    if waiting_hand:
        words += " A hand of yours is still waiting at your own table."
        buttons.append(button("Bring my table here", Control(Action.BRING, table_id=waiting_hand)))
    return Page(words, rows=[buttons])


def _way_forward(refusal: Refusal) -> list[Component]:
    match refusal:
        case refusals.BetTooDear(offer=offer) | refusals.OldBetButton(offer=offer) if offer:
            return [bet_button(*offer, table_id=refusal.table_id, currency=_currency(refusal))]
        case refusals.AlreadyEntered(heat_of) | refusals.PressPlayFirst(heat_of) if heat_of:
            return [play_button(heat_of)]
        case refusals.LeavingAHand(round_id):
            leave = button("Yes, leave", Control(Action.LEAVE, round_id, SURE), ButtonStyle.danger)
            return [leave, button("Cancel", Control(Action.CANCEL))]
        case refusals.CancellingPlay(number):
            sure = Control(Action.CALL_OFF, argument=str(number))
            return [
                button("Yes, call it off", sure, ButtonStyle.danger),
                button("Cancel", Control(Action.CANCEL)),
            ]
        case refusals.Broke(no_rebuy=None):
            return [rebuy_button(refusal.table_id)]
        case refusals.Broke(no_rebuy=Refusal() as no_rebuy):
            return _way_forward(no_rebuy)
        case refusals.RebuysOff() | refusals.RebuyTooSmall() | refusals.RebuyTooSoon():
            return [DAILY_BUTTON] if refusal.daily_cents else []
    return []


def _currency(refusal: Refusal) -> Currency:
    return CHIPS if refusal.in_series else DOLLARS


def _user_install_words(refusal: Refusal, install: Install) -> str:
    match refusal:
        case refusals.NotYourTable() if install is Install.SOMEONE_ELSES:
            return "That's someone else's table. Add me to your own account to play too."
        case refusals.IllegalMove(illegal=illegal):
            return _UNDER_A_USER_INSTALL.get(illegal.objection) or _words(refusal)
        case refusals.CanPlayElsewhere(funds_cents, rules, channel_id) if not channel_id:
            return (
                f"You still have {dollars(funds_cents)}, enough for `/blackjack "
                f"rules:{rules.preset}`. Rebuys are for when you can't play."
            )
        case refusals.StakeHeld(held_cents):
            return (
                f"You have {dollars(held_cents)} on a table, here or elsewhere. Finish the round, "
                "then try again."
            )
    return _UNDER_A_USER_INSTALL.get(type(refusal)) or _words(refusal)


def _words(refusal: Refusal) -> str:
    currency = _currency(refusal)
    match refusal:
        case _ if refusal.in_series and type(refusal) in _IN_A_SERIES:
            return _IN_A_SERIES[type(refusal)]
        case refusals.NotShown(moved=True):
            return (
                "Your last move went through, but you hadn't been shown it, so this one did "
                "nothing. Check the table before you move again."
            )
        case refusals.NotShown():
            return "You hadn't been shown your cards yet, so that did nothing. Check the table."
        case refusals.LeavingAHand():
            return (
                "**Leave in the middle of a round?** Your hand will stand as it is, and your bet "
                "stays in play."
            )
        case refusals.CancellingPlay():
            return "**Call off a tournament that is being played?** Nobody gets a title or a prize."
        case refusals.PressPlayFirst():
            return "You're in this channel's tournament. Press **Play** to open your table."
        case refusals.IllegalMove():
            return _objection(refusal)
        case refusals.Broke(rules, funds_cents, starting_cents, no_rebuy):
            rebuy = f"Press **Rebuy** to top up to {dollars(starting_cents)}."
            return (
                f"You have {dollars(funds_cents)}, which is less than the minimum. "
                f"{limits_sentence(rules)} {_words(no_rebuy) if no_rebuy else rebuy}"
            )
        case refusals.WrongChannel(channels):
            return (
                f"Tables can't open here. This server plays in {channel_links(channels)}. An "
                "admin can change that with `/settings channels`."
            )
        case refusals.TheyAreNotSeated(name):
            return f"{bold_names([name])} isn't at this channel's shared table."
        case refusals.BadBet(rules):
            advice = "" if refusal.in_series else " Try `min` or `max`."
            return f"That isn't a bet I can take. {limits_sentence(rules, currency)}{advice}"
        case refusals.BetTooDear(rules, cents, funds_cents):
            return (
                f"You have {currency.full(funds_cents)}, so you can't bet {currency.full(cents)}. "
                f"{limits_sentence(rules, currency)}"
            )
        case refusals.OthersToBet(names):
            return (
                f"Still waiting for {bold_names(names)} to bet. Only the clock can deal "
                "without them."
            )
        case refusals.RulesFixedByServer(terms):
            return (
                f"This server's admins choose the rules. This table plays {terms_phrase(terms)}: "
                "see /rules."
            )
        case refusals.RulesFrozen(terms):
            return (
                f"A bet is down, so this round plays {terms_phrase(terms)}. Ask again after the "
                "showdown."
            )
        case refusals.NotLongestSeated(terms, name):
            return (
                f"This table plays {terms_phrase(terms)}. {bold_names([name])} has been seated "
                "longest, and can change that between rounds."
            )
        case refusals.RebuysOff(settings, daily_cents):
            later = "Your next /daily comes at midnight UTC." if settings.daily else _ASK_AN_ADMIN
            return f"Rebuys are off in this server. {_daily_or(daily_cents, later)}"
        case refusals.RebuyNotNeeded(funds_cents):
            return (
                f"You still have {dollars(funds_cents)}, enough to play. Rebuys are for when you "
                "can't."
            )
        case refusals.RebuyWhileStaked(held_cents):
            return (
                f"You still have {dollars(held_cents)} on a table. Finish that round, then rebuy "
                "if you need to."
            )
        case refusals.CanPlayElsewhere(funds_cents, rules, channel_id):
            where = f"here: use `/blackjack rules:{rules.preset}` or `/join rules:{rules.preset}`"
            if channel_id:
                where = f"in {channel_links([channel_id])}, where you have a seat"
            return (
                f"You still have {dollars(funds_cents)}, enough for a **{rules.preset}** table "
                f"({limits_phrase(rules)}) {where}. Rebuys are for when you can't play."
            )
        case refusals.RebuyTooSmall(starting_cents, daily_cents):
            instead = _daily_or(daily_cents, "Try a table with a lower minimum.")
            return (
                f"A rebuy only tops you up to {dollars(starting_cents)}, and you have that. "
                f"{instead}"
            )
        case refusals.RebuyTooSoon(next_at, daily_cents):
            instead = _daily_or(daily_cents, "Until then, you're welcome to watch.")
            return f"You can rebuy again {relative_time(next_at)}. {instead}"
        case refusals.DailyOff(settings):
            instead = "If you go broke, use /rebuy." if settings.rebuys else _ASK_AN_ADMIN
            return f"/daily is off in this server. {instead}"
        case refusals.DailyClaimed(next_at):
            return f"You've had today's. The next one is ready {relative_time(next_at)}."
        case refusals.GiftTooLarge(kept_cents, spare_cents):
            return (
                f"You can only give what you have above {dollars(kept_cents)}, not counting "
                f"stakes. Right now that's {dollars(spare_cents)}."
            )
        case refusals.HasNoBankroll(name):
            return f"{bold_names([name])} has no bankroll here. Try again once they have played."
        case refusals.BadAmount(words):
            examples = listed([f"`{one}`" for one in ("100", "1,000", "2.5k", *words)], "or")
            return f"That could not be read as an amount. Write it like {examples}."
        case refusals.AmountTooSmall(least_cents):
            return f"The amount must be at least {currency.full(least_cents)}."
        case refusals.BankrollFull(most_cents):
            return (
                f"That would take the bankroll past {dollars(most_cents)}, the most it can be "
                "given. Nothing was moved."
            )
        case refusals.TakeTooLarge(name, funds_cents):
            return (
                f"{bold_names([name])} has only {dollars(funds_cents)} to spend. Take less, or "
                "use `/bank set`."
            )
        case refusals.StakeHeld(held_cents):
            return (
                f"You have {dollars(held_cents)} on a table, here or elsewhere. Finish the round "
                "or /leave, then try again."
            )
        case refusals.NoSuchRound(round_id):
            return (
                f"No round {round_id} was played here. A round's number is at the foot of its "
                "table, and in /history."
            )
        case refusals.RoundPruned(round_id, kept_from_at):
            return (
                f"I have no record of round {round_id}: my host has pruned the rounds from before "
                f"<t:{kept_from_at}:D>. A record that you saved earlier still verifies."
            )
        case refusals.RoundUnderWay(round_id):
            return (
                f"Round {round_id} is still under way, or yet to be dealt. Ask again after its "
                "showdown."
            )
        case refusals.NotYourRound(round_id):
            return f"You didn't play in round {round_id}. Use /review for your last round."
        case refusals.BadSetting(problem):
            return f"Nothing was changed: {escape(problem)}."
        case refusals.NeedsBlackjack(keys):
            moves, off = listed([*keys], "or"), " ".join(f"{key}:False" for key in keys)
            return (
                "Nothing was changed. With `blackjack_pays:none`, 21 in two cards is an ordinary "
                f"21 and the house never checks for it, so there can be no {moves}. Try again "
                f"with `{off}`, or with `blackjack_pays:3:2`."
            )
        case refusals.NoSuchHands(kind, preset):
            return (
                f"The chart for {preset} rules here has no {kind} section, so there is nothing to "
                "ask. Try /practice with another kind, or with `rules:casino`."
            )
        case refusals.CannotShareHere(channels):
            return f"I post only in {channel_links(channels)}. Use /puzzle there to share this."
        case refusals.NoMistakes(""):
            return (
                "You have no mistakes to go over, from practice, the puzzle or the tables. "
                "Insurance and hinted moves aren't asked again. Try /practice with another kind."
            )
        case refusals.NoMistakes(preset):
            return (
                f"You have no mistakes to go over under {preset} rules, from practice, the "
                "puzzle or the tables. Leave out `rules` for those made under any."
            )
        case refusals.RoundWasForChips(round_id):
            return f"Round {round_id} was in a tournament, which has no reviews. /verify checks it."
        case refusals.TournamentFull(limit):
            return f"The tournament is full, with {limit} entrants. A place opens if one withdraws."
        case refusals.TooFewEntrants(entrants, least):
            return f"A tournament needs at least {least} entrants, and this one has {entrants}."
        case refusals.AlreadyEntered(heat_of):
            return "You're already in" + (", and the heat is on." if heat_of else ".")
        case refusals.NotEntered(can_enter):
            advice = "Press **Enter** to take part." if can_enter else "Look out for the next."
            return f"You haven't entered this tournament. {advice}"
        case refusals.PlayIsOver(Ending.ABANDONED):
            return "The tournament has been called off, so play at this table is over."
        case refusals.PlayIsOver():
            return "Play at this table is over. Use `/tournament show` for the standings."
        case refusals.NameTooLong(limit):
            return f"A tournament's name can have at most {limit} characters."
        case refusals.OptionOutOfRange(option, least, most, step):
            steps = "" if step == 1 else f", and a multiple of {step}"
            return f"`{option}` must be from {least:,} to {most:,}{steps}."
        case refusals.CannotPost(permissions):
            needed = listed([f"**{one}**" for one in permissions])
            return f"A tournament needs me to post here by myself. Give me {needed}, and try again."
        case refusals.NeedsPermission(permission):
            return f"That needs the **{permission}** permission. Ask someone who has it."
        case refusals.PlayerAtLimit(most, seconds, again_at):
            return (
                f"You have reached your limit of {most} such requests in {seconds} seconds. "
                f"Try again {relative_time(again_at)}."
            )
        case refusals.ServerAtLimit(most, seconds, again_at):
            return (
                f"This server has reached its limit of {most} such requests in {seconds} seconds. "
                f"Try again {relative_time(again_at)}."
            )
        case refusals.TooManyAtOnce(limit):
            return (
                f"You have {limit} commands under way, which is the limit. Wait a moment, then "
                "try again."
            )
    return SENTENCES[type(refusal)]


def _objection(refusal: refusals.IllegalMove) -> str:
    objection = refusal.illegal.objection
    sentence = OBJECTIONS[objection]
    if refusal.must_answer:
        sentence = _WHILE_OFFERED_INSURANCE.get(objection, sentence)
    return sentence.format(
        move=refusal.illegal.move,
        names=bold_names(refusal.names),
        funds=_currency(refusal).full(refusal.funds_cents),
    )


def apology(reference: str, storage_failed: bool, install: Install = Install.SERVER) -> Page:
    trouble = "I couldn't reach my records" if storage_failed else "something went wrong on my side"
    advice = "Check /table or /balance, then try again."
    if install is not Install.SERVER:
        advice = "Check /balance, then try again."
    return Page(
        f"Sorry, {trouble}. Your money is safe. {advice}\n"
        f"-# If it keeps happening, give whoever hosts me this reference: `{reference}`"
    )
