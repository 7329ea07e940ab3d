"""A stand-in for Discord on loopback sockets, against which a bot runs as a child process.

    async with StandIn() as standin:
        channel = standin.guild().channel()
        ann = channel.player("Ann")
        await standin.launch("bot", DATABASE_URL=url).ready()

        await ann.slash("bet", amount=100)
        standin.faults.fail(500, on="callback")
        await ann.press("Hit")
        await channel.wait_until(lambda: channel.latest.edited)

It follows Discord's documentation and has not been compared with the live service. It enforces the
rate limits in `rate_limits.py`.
"""
