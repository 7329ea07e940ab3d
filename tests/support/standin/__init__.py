"""A stand-in for Discord on loopback sockets, against which a bot runs as a child process.

    async with StandIn() as standin:
        channel, player = standin.guild().channel(), standin.user("Player")
        await standin.launch("bot", DATABASE_URL=url).ready()

        bet = await standin.slash(player, channel, "bet", amount=100)
        standin.faults.fail(500, on="callback")
        hit = await standin.click(player, bet.message, "Hit")
        await channel.wait_until(lambda: channel.latest.edited)

It follows Discord's documentation and has not been compared with the live service. It has no rate
limits but the ones that a test injects.
"""
