"""/puzzle, and the result that a player shares."""

from datetime import date, timedelta

from discord import ButtonStyle

from blackjack.drills import PUZZLE_LENGTH, Topic
from bot.services.clock import DAY_SECONDS
from bot.services.coaching.puzzle import PuzzleView
from bot.ui.controls import Action, Component, Control, button
from bot.ui.page import Page, card
from bot.ui.pictures import Picture
from bot.ui.screens.chart_words import guideline_sentence
from bot.ui.screens.questions import move_buttons, outcome_lines, practice_button, question_card
from bot.ui.text import bold_names, counted, relative_time

_OPENING = "Five hands, the same for everyone today, with one try at each."


def puzzle_page(view: PuzzleView, picture: Picture | None) -> Page:
    if view.question is None:
        return _result_page(view)
    place, verdict = len(view.verdicts), view.verdicts[-1] if view.verdicts else None
    lines = outcome_lines(verdict, stale=view.stale) or [_OPENING]
    footer = f"Hand {place + 1} of {PUZZLE_LENGTH} · Standard casino rules"
    moves = move_buttons(
        view.question,
        lambda move: Control(Action.PUZZLE_ANSWER, argument=f"{view.day},{place},{move}"),
    )
    return Page(
        embed=question_card(_title(view), lines, view.question, verdict, footer),
        rows=[moves, [] if verdict else _other_days(view)],
        picture=picture,
    )


def _result_page(view: PuzzleView) -> Page:
    embed = card(_title(view), *outcome_lines(view.verdicts[-1], stale=view.stale))
    lines = [_squares(view), f"{_score(view)} · {_streak(view)}"]
    if view.day == view.today:
        lines.append(f"The next puzzle opens {relative_time((view.day + 1) * DAY_SECONDS)}.")
    embed.add_field(name="Result", value="\n".join(lines), inline=False)
    if missed := [one.guideline for one in view.verdicts[:-1] if not one.correct]:
        sentences = dict.fromkeys(map(guideline_sentence, missed))
        embed.add_field(name="To remember", value="\n".join(sentences), inline=False)
    share = button("Share", Control(Action.SHARE, argument=str(view.day)), ButtonStyle.success)
    practise = practice_button("Practise", Topic.ALL, "casino")
    return Page(embed=embed, rows=[[share, practise, *_other_days(view)]])


def _other_days(view: PuzzleView) -> list[Component]:
    if view.day != view.today:
        return [_open_button("Today's puzzle")]
    return [_open_button("Finish yesterday's", view.day - 1)] if view.day_before_unfinished else []


def _title(view: PuzzleView) -> str:
    return f"Puzzle · {_date(view.day)}"


def shared_page(name: str, view: PuzzleView) -> Page:
    text = (
        f"{bold_names([name])} played the puzzle for {_date(view.day)}\n"
        f"{_squares(view)}\n{_score(view)} · {_streak(view)}"
    )
    return Page(text, rows=[[_open_button("Play today's puzzle")]])


def _open_button(label: str, day: int | None = None) -> Component:
    return button(label, Control(Action.PUZZLE, argument=str(day or "")))


def _squares(view: PuzzleView) -> str:
    return "".join("🟩" if verdict.correct else "🟥" for verdict in view.verdicts)


def _score(view: PuzzleView) -> str:
    return f"{sum(verdict.correct for verdict in view.verdicts)} of {PUZZLE_LENGTH}"


def _streak(view: PuzzleView) -> str:
    return f"streak: {counted(view.streak, 'day')}"


def _date(day: int) -> str:
    on = date(1970, 1, 1) + timedelta(days=day)
    return f"{on.day} {on:%B}"
