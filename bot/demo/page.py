"""SimCord's page, with our own styles and script added to the end of its own."""

from importlib.resources import files
from typing import Any

from simcord.preview import Preview
from simcord.preview._server import PreviewServer

_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}


class _Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if name := _ADDITIONS.get(request.path):
            response.text += files(__package__).joinpath(name).read_text(encoding="utf-8")
        return response


def amended(page: Preview, port: int | None) -> Preview:
    """SimCord has no public way to do this, which is one reason that its version is pinned."""
    page._server = _Server(page, port or 0)
    return page
