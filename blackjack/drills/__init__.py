"""Questions that teach basic strategy: practice, and a daily puzzle. docs/library.md is a tour."""

from blackjack.drills.practice import Drill, NothingToAsk, Topic
from blackjack.drills.progress import Mastery, Memory, Progress
from blackjack.drills.puzzle import PUZZLE_LENGTH, daily_puzzle
from blackjack.drills.questions import Question, Situation, Verdict, judge

__all__ = [
    "PUZZLE_LENGTH",
    "Drill",
    "Mastery",
    "Memory",
    "NothingToAsk",
    "Progress",
    "Question",
    "Situation",
    "Topic",
    "Verdict",
    "daily_puzzle",
    "judge",
]
