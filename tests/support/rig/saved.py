"""Putting a server back into the fake Discord, as an earlier release of the bot left it."""

from copy import deepcopy

from tests.support.rig.fake_discord import Message


class SavedServer:
    def __init__(self, rig, saved, *, seconds_later):
        rig.clock.freeze(saved["saved_at"] + seconds_later - rig.clock.now())
        self.rig = rig
        self._user_ids = saved["players"]
        self._channels = {}
        for channel_id in saved["channels"].values():
            channel = self._channels[channel_id] = rig.new_channel()
            channel.id, channel.guild_id = channel_id, saved["guild_id"]
            channel.bot_permissions.update(view_channel=True, send_messages=True)
        self._as_saved = {}
        for fields in deepcopy(saved["messages"]):
            name = fields.pop("name")
            rig.discord.messages[fields["id"]] = Message(**fields)
            self._as_saved[name or fields["id"]] = Message(**fields)

    def channel_of(self, message_name):
        return self._channels[self._as_saved[message_name].channel_id]

    def player(self, name, message_name):
        """In the channel of that message."""
        player = self.channel_of(message_name).player(name)
        player.user.id = self._user_ids[name]
        return player

    def press(self, name, label, message_name):
        """A button of the message as it was saved, whatever has become of it since."""
        return self.player(name, message_name).press(label, self._as_saved[message_name])

    def now_showing(self, message_name):
        return self.rig.discord.messages[self._as_saved[message_name].id]
