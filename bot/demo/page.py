"""SimCord's page, with our own styles and script added to the end of its own."""

import json
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from importlib.resources import files
from typing import Any

from simcord.preview import Preview
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer

_ADDITIONS = {"/preview.css": ["page.css"], "/app.js": ["page.js", "languages.js"]}
_GESTURES = ("click", "select", "modal_submit", "run_command")


class _Server(PreviewServer):
    languages: Mapping[str, str]

    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if request.path == "/app.js":
            response.text += f"\nconst LANGUAGES = {json.dumps(self.languages)};\n"
        for name in _ADDITIONS.get(request.path, ()):
            response.text += files(__package__).joinpath(name).read_text(encoding="utf-8")
        return response


def amended(
    page: Preview,
    port: int | None,
    before_gesture: Callable[[], None] = lambda: None,
    languages: Mapping[str, str] | None = None,
    locales: dict[int, str] | None = None,
) -> Preview:
    """SimCord has no public way to do this. Its version is pinned, and tests/demo needs it.

    The page offers `languages`, which are names by locale, and puts each viewer's in `locales`.
    """
    for part in ("embed_description", "embed_field_value"):  # Where Discord shows mentions.
        _FIELD_POLICIES[part]["mentions"] = True
    page._server = server = _Server(page, port or 0)
    server.languages = languages or {}
    locales = {} if locales is None else locales
    page._action = partial(_act_on_latest, page, page._action, before_gesture, locales)  # type: ignore[method-assign]
    return page


async def _act_on_latest(
    page: Preview,
    act: Callable[..., Awaitable[Any]],
    before_gesture: Callable[[], None],
    locales: dict[int, str],
    context_id: str | None,
    body: Any,
) -> Any:
    """SimCord drops a click if a timer has refreshed the page just before. Discord delivers it."""
    if isinstance(body, dict) and (locale := body.pop("locale", None)):
        locales[page._get_page(context_id).viewer.id] = str(locale)
    if isinstance(body, dict) and body.get("kind") in _GESTURES:
        before_gesture()
        body = body | {"published_revision": page._get_page(context_id).revision}
    return await act(context_id, body)
