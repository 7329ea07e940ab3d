"""The buttons of a list that has several pages."""

from bot.language import Language
from bot.ui.controls import Action, Component, Control, button


def pager(
    action: Action, prefix: str, page: int, has_more: bool, language: Language
) -> list[Component]:
    """Each button's argument is `prefix` and then its page's number."""
    if page == 1 and not has_more:
        return []
    back, on = (Control(action, argument=f"{prefix}{page + step}") for step in (-1, 1))
    return [
        button(language.label("Previous"), back, enabled=page > 1),
        button(language.label("Next"), on, enabled=has_more),
    ]
