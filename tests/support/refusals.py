"""A refusal of any cause, made without playing up to it."""

from dataclasses import fields

from blackjack import CASINO, IllegalMove, Move, Objection
from bot.services import refusals
from bot.services.nights.roles import RoleFault
from bot.services.servers.settings import ServerSettings
from bot.storage.stacks import Ending
from bot.ui.permissions import Permission

# By the last word of a fact's name. Any other fact is 7.
FACTS = {
    "cents": 123_450,
    "at": 1_800_000_000,
    "name": "Ann",
    "least": 2,
    "most": 5_000,
    "offer": (7, 100),
    "names": ["Ann", "Bo"],
    "channels": [1, 2],
    "rules": CASINO,
    "settings": ServerSettings(),
    "terms": ServerSettings().terms(),
    "illegal": IllegalMove(Move.DOUBLE, Objection.CANNOT_AFFORD),
    "answer": False,
    "rebuy": refusals.RebuysOff(ServerSettings()),
    "words": ["half", "all"],
    "problem": "7",
    "cause": refusals.FileFault.BAD_ID,
    "cell": "7",
    "permission": Permission.MANAGE_SERVER,
    "permissions": list(Permission),
    "kind": "pairs",
    "preset": "classic",
    "keys": ["surrender", "insurance"],
    "option": "rounds",
    "nearest": ["UTC"],
    "readings": [480, 1200],
    "fault": RoleFault.MODERATES,
    "ending": Ending.ABANDONED,
}


def example_of(cause, **facts):
    usual = {field.name: FACTS.get(field.name.split("_")[-1], 7) for field in fields(cause)}
    return cause(**usual | facts)
