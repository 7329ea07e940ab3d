"""/puzzle, and the result that a player shares."""

from datetime import date, timedelta

from discord import ButtonStyle

from blackjack.drills import PUZZLE_LENGTH, Topic
from bot.language import Language
from bot.services.clock import DAY_SECONDS
from bot.services.coaching.puzzle import PuzzleView
from bot.ui.chart_words import guideline_sentence
from bot.ui.controls import Action, Component, Control, button
from bot.ui.page import Page, titled
from bot.ui.pictures import Picture
from bot.ui.screens.questions import move_buttons, outcome_lines, practice_button, question_card
from bot.ui.text import bold_names, relative_time


def puzzle_page(view: PuzzleView, picture: Picture | None, language: Language) -> Page:
    if view.question is None:
        return _result_page(view, language)
    place, verdict = len(view.verdicts), view.verdicts[-1] if view.verdicts else None
    lines = outcome_lines(verdict, language, stale=view.stale) or [_opening(view, language)]
    footer = language.say(
        "Hand {hand} of {hands} · Standard casino rules", hand=place + 1, hands=PUZZLE_LENGTH
    )
    moves = move_buttons(
        view.question,
        lambda move: Control(Action.PUZZLE_ANSWER, argument=f"{view.day},{place},{move}"),
        language,
    )
    return Page(
        embed=question_card(
            _title(view, language), lines, view.question, verdict, footer, language
        ),
        rows=[moves, [] if verdict else _other_days(view, language)],
        picture=picture,
    )


def _opening(view: PuzzleView, language: Language) -> str:
    opening = language.say("Five hands, the same for everyone today, with one try at each.")
    if not view.in_server:
        return opening
    notice = language.say("Finishing it here lists you on `/leaderboard by:puzzle`.")
    return f"{opening} {notice}"


def _result_page(view: PuzzleView, language: Language) -> Page:
    outcome = outcome_lines(view.verdicts[-1], language, stale=view.stale)
    embed = titled(_title(view, language), *outcome)
    lines = [_score(view, language)]
    if view.day == view.today:
        opens = relative_time((view.day + 1) * DAY_SECONDS)
        # Translators: Discord writes {when}, as "in 5 hours".
        lines.append(language.say("The next puzzle opens {when}.", when=opens))
    name = language.say("Result", context="title")
    embed.add_field(name=name, value="\n".join(lines), inline=False)
    if missed := [one.guideline for one in view.verdicts[:-1] if not one.correct]:
        sentences = dict.fromkeys(guideline_sentence(one, language) for one in missed)
        name = language.say("To remember", context="title")
        embed.add_field(name=name, value="\n".join(sentences), inline=False)
    sharing = Control(Action.SHARE, argument=str(view.day))
    share = button(language.label("Share"), sharing, ButtonStyle.success)
    practise = practice_button(language.label("Practise"), Topic.ALL, "casino")
    return Page(embed=embed, rows=[[share, practise, *_other_days(view, language)]])


def _other_days(view: PuzzleView, language: Language) -> list[Component]:
    if view.day != view.today:
        return [_open_button(language.label("Today's puzzle"))]
    if view.day_before_unfinished:
        return [_open_button(language.label("Finish yesterday's"), view.day - 1)]
    return []


def _title(view: PuzzleView, language: Language) -> str:
    return language.say("Puzzle · {date}", context="title", date=_date(view.day, language))


def shared_page(name: str, view: PuzzleView, language: Language) -> Page:
    played = language.say(
        "{name} played the puzzle for {date}",
        name=bold_names([name], language),
        date=_date(view.day, language),
    )
    play = _open_button(language.label("Play today's puzzle"))
    return Page(f"{played}\n{_score(view, language)}", rows=[[play]])


def _open_button(label: str, day: int | None = None) -> Component:
    return button(label, Control(Action.PUZZLE, argument=str(day or "")))


def _score(view: PuzzleView, language: Language) -> str:
    squares = "".join("🟩" if verdict.correct else "🟥" for verdict in view.verdicts)
    score = language.plural(
        "{right} of {hands} · streak: {count} day",
        "{right} of {hands} · streak: {count} days",
        view.streak,
        right=sum(verdict.correct for verdict in view.verdicts),
        hands=PUZZLE_LENGTH,
    )
    return f"{squares}\n{score}"


def _date(day: int, language: Language) -> str:
    return language.date(date(1970, 1, 1) + timedelta(days=day))
