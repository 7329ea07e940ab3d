"""Where a bot's CPU went, from the samples that py-spy has taken of it."""

import re
from collections import Counter

# A sample belongs to the first of these that any function on its stack matches.
KINDS_OF_WORK = {
    "SQLite's threads": r"aiosqlite/core\.py.*drivers/sqlite",
    "Grading": r"coaching/grading\.py",
    "Encoding pictures": r"pictures/png\.py",
    "Drawing pictures": r"ui/pictures/",
    "Forming uploads": r"aiohttp/(formdata|multipart)\.py",
    "Requests: discord.py and aiohttp": r"discord/(webhook/async_|http)\.py|ui/context.*discord/",
    "A table's text and buttons": r"ui/(table/message|page)\.py",
    "A table's steps and its rules": r"services/sessions/",
    "The rest of Holecard": r"_run_event |ui/table/|bot/(services|storage)/",
    "The gateway, responses and the event loop": "",
}


def shares_of_work(folded_stacks):
    """Each line is a stack, outermost function first, and then how many samples had it."""
    samples = Counter()
    for line in folded_stacks.splitlines():
        stack, _, count = line.rpartition(" ")
        kind = next(kind for kind, pattern in KINDS_OF_WORK.items() if re.search(pattern, stack))
        samples[kind] += int(count)
    return {kind: count / samples.total() for kind, count in samples.most_common()}
