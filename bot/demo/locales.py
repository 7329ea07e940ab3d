"""SimCord says that everyone's Discord is in English. This gives each their own locale."""

from typing import Any

import simcord


def give_locales(env: simcord.Env) -> dict[int, str]:
    """Returns the locales by user, to fill in. A server has its `preferred_locale`."""
    locales: dict[int, str] = {}
    backend, emit = env.backend, env.backend.emit

    def emit_with_locales(event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            user_id = int(payload.get("member", payload)["user"]["id"])
            payload["locale"] = locales.get(user_id, payload["locale"])
            if guild_id := payload.get("guild_id"):
                payload["guild_locale"] = backend.get_guild(int(guild_id)).preferred_locale
        emit(event, payload)

    backend.emit = emit_with_locales  # type: ignore[method-assign]
    return locales
