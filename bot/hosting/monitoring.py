"""/healthz and /metrics."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web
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
