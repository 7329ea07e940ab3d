"""What an admin, or a player for their own practice, has chosen to change of a preset."""

from collections.abc import Mapping
from dataclasses import asdict

from blackjack import Rules
from blackjack.rules import RuleValue, ruled_out_by

Choices = Mapping[str, RuleValue]


def in_force(preset: Rules, chosen: Choices) -> dict[str, RuleValue]:
    """A choice is kept, but idle, while another rules it out, as `peek=no` does surrender."""
    return {**chosen, **ruled_out_by({**asdict(preset), **chosen})}


def after(preset: Rules, chosen: Choices, changes: Choices) -> dict[str, RuleValue]:
    """The choices once these changes are made. Raises `InvalidRules` if they make no sense."""
    checked = preset.changed(in_force(preset, chosen)).changed(changes)
    wanted = {**chosen, **{key: getattr(checked, key) for key in changes}}
    return {key: value for key, value in wanted.items() if value != getattr(preset, key)}
