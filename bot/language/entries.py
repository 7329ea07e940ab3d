"""What a translation must keep of its English. CI reports a fault, and the bot skips the entry."""

import re
from collections.abc import Callable, Iterator, Sequence

BUTTON, CHOICE, COMMAND = "button", "choice", "command"
LIMITS = {
    BUTTON: 80,
    CHOICE: 100,
    COMMAND: 100,
    "form": 45,
    "form hint": 100,
    "menu": 100,
    "title": 256,
}
"""Discord's, by the context that names the place. A context may go on after a colon."""

PLACEHOLDER = re.compile(r"\{([a-z][a-z0-9_]*)\}")
_TYPICAL_VALUE = "$1,000,000"
# Not the slash of "and/or". Chinese and Japanese put no space before a command.
_COMMAND_NAME = r"(?<![A-Za-zÀ-ỹ0-9/}])/[a-z]+"
VERBATIM = re.compile(rf"`[^`]*`|{_COMMAND_NAME}|<[@#t][^>]*>|@everyone|@here|https?://\S+")
"""What is typed or followed, and so stays as it is in every language."""
_MARKUP = re.compile(r"\*+|__|~~|\|\||`|\]\(|^(?:-#|#+|-|>) ", re.MULTILINE)


def limit_of(context: str) -> int | None:
    return LIMITS.get(context.partition(":")[0])


def faults(
    context: str, english: Sequence[str], forms: Sequence[str], form_for: Callable[[int], int]
) -> Iterator[str]:
    """`english` and `forms` have one text each, or one for each plural form."""
    if len(english) == 1:
        yield from _faults_of_text(context, english[0], forms[0], optional=set())
        return
    for index, form in enumerate(forms):
        # The form for 1 may spell it out, unless it also serves 21.
        is_for_one_number = sum(form_for(count) == index for count in range(1, 30)) == 1
        optional = {"count"} if is_for_one_number or "{count}" not in english[1] else set()
        for fault in _faults_of_text(context, english[1], form, optional):
            yield f"plural form {index} {fault}"


def _faults_of_text(context: str, english: str, text: str, optional: set[str]) -> Iterator[str]:
    if not text.strip():
        yield "is empty"
        return
    wanted, given = (set(PLACEHOLDER.findall(one)) - optional for one in (english, text))
    yield from (f"lacks the placeholder {{{name}}}" for name in sorted(wanted - given))
    yield from (f"has an unknown placeholder, {{{name}}}" for name in sorted(given - wanted))
    if re.search("[{}]", PLACEHOLDER.sub("", text)):
        yield "has a brace that is not part of a plain {placeholder}"
    wanted, given = (set(VERBATIM.findall(one)) for one in (english, text))
    yield from (f"lacks {part}, which is never translated" for part in sorted(wanted - given))
    yield from (f"has {part}, which the English does not" for part in sorted(given - wanted))
    if sorted(_MARKUP.findall(english)) != sorted(_MARKUP.findall(text)):
        yield "has other Markdown than the English"
    length = len(PLACEHOLDER.sub(_TYPICAL_VALUE, text))
    # Without a limit of its own, it must still leave room for the rest of its message.
    limit = limit_of(context) or 2 * len(PLACEHOLDER.sub(_TYPICAL_VALUE, english)) + 60
    if length > limit:
        yield f"has {length} characters, and there is room for {limit}"
