"""/healthz and /metrics."""

import asyncio
import errno
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from aiohttp import ClientError, request, web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.settings import BadSettings

HealthCheck = Callable[[], Awaitable[str | None]]
"""Returns what is wrong, if anything."""


@asynccontextmanager
async def serve_monitoring(host: str, port: int, trouble: HealthCheck) -> AsyncIterator[None]:
    async def health(_: web.Request) -> web.Response:
        problem = await trouble()
        return web.Response(text=f"{problem or 'ok'}\n", status=503 if problem else 200)

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    application = web.Application()
    application.add_routes([web.get("/healthz", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.2)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise BadSettings(
                f"METRICS_PORT {port} cannot be served on {host} ({error.strerror}): "
                "choose another port or METRICS_HOST."
            ) from error
        yield
    finally:
        await runner.cleanup()


async def check_address(host: str, port: int) -> None:
    """Refuse an address that cannot be served, unless a running Holecard is what serves it."""

    async def no_trouble() -> None: ...

    try:
        async with serve_monitoring(host, port, no_trouble):
            return
    except BadSettings as refusal:
        is_taken = getattr(refusal.__cause__, "errno", None) == errno.EADDRINUSE
        if not (is_taken and await _is_holecard(host, port)):
            raise


async def _is_holecard(host: str, port: int) -> bool:
    local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    url = f"http://[{local}]:{port}/metrics" if ":" in local else f"http://{local}:{port}/metrics"
    with suppress(ClientError, OSError):
        async with asyncio.timeout(2), request("GET", url, allow_redirects=False) as response:
            return b"holecard_rounds_total" in await response.read()
    return False
