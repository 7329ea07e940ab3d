"""What each REST route does. A handler returns its JSON, or None for 204."""

import re

from discord import Permissions

from tests.support.standin.errors import Code, Rejected

_WEBHOOK = r"/webhooks/\d+/(?P<token>[^/]+)"
_CHANNEL = r"/channels/(?P<channel>\d+)/messages"
_COMMANDS = r"/applications/\d+(?:/guilds/(?P<guild>\d+))?/commands"
_ADMINS = {"id": "1", "name": "Admins", "permissions": str(Permissions(manage_guild=True).value)}


def callback(standin, request):
    if request.token is None:
        raise Rejected(Code.UNKNOWN_INTERACTION)
    token, kind = request.token, request.body["type"]
    message = token.acknowledge(kind, request.body.get("data") or {}, request.uploads)
    if not request.asks("with_response"):
        return None
    answer = {"interaction": {"id": str(token.id), "type": token.kind}, "resource": {"type": kind}}
    if message:
        answer["resource"]["message"] = message.payload
        answer["interaction"] |= {
            "response_message_id": str(message.id),
            "response_message_loading": message.loading,
            "response_message_ephemeral": message.viewer is not None,
        }
    return answer


def followup(standin, request):
    return _usable_token(request).follow_up(request.body, request.uploads).payload


def webhook_get(standin, request):
    return _webhook_message(request).payload


def webhook_edit(standin, request):
    message = _webhook_message(request)
    return message.channel.edit(message, request.body, request.uploads).payload


def webhook_delete(standin, request):
    message = _webhook_message(request)
    message.channel.delete_message(message)


def channel_send(standin, request):
    channel = _visible_channel(request)
    allowed = channel.app_permissions
    if (
        not allowed.send_messages
        or (request.body.get("embeds") and not allowed.embed_links)
        or (request.uploads and not allowed.attach_files)
    ):
        raise Rejected(Code.MISSING_PERMISSIONS)
    return channel.post(request.body, request.uploads).payload


def channel_edit(standin, request):
    message = _channel_message(request)
    if request.uploads and not message.channel.app_permissions.attach_files:
        raise Rejected(Code.MISSING_PERMISSIONS)
    return message.channel.edit(message, request.body, request.uploads).payload


def channel_delete(standin, request):
    message = _channel_message(request)
    message.channel.delete_message(message)


def fetch_guild(standin, request):
    guild = next(one for one in standin.guilds if one.id == _guild_id(request)).payload()
    return guild | {"roles": [*guild["roles"], _ADMINS]}


def fetch_member(standin, request):
    """Anyone who has used the bot."""
    users = {token.user.id: token.user for token in standin.tokens.values()}
    user = users[int(request.parts["user"])]
    roles = [_ADMINS["id"]] if user.permissions.manage_guild else []
    return user.member_payload() | {"roles": roles}


def login(standin, request):
    return standin.bot_user.payload()


def application(standin, request):
    return {
        "id": str(standin.bot_user.id),
        "name": standin.bot_user.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": standin.owner.payload(),
        "verify_key": "",
        "integration_types_config": {str(kind): {} for kind in standin.commands.installs},
    }


def gateway(standin, request):
    return {
        "url": standin.gateway.url(request.pid),
        "shards": standin.gateway.recommended_shards,
        "session_start_limit": {
            "total": 1000,
            "remaining": standin.gateway.logins_at_first - standin.gateway.identifies,
            "reset_after": round(standin.gateway.seconds_to_reset * 1000),
            "max_concurrency": 1,
        },
    }


def fetch_commands(standin, request):
    commands = standin.commands.registered(_guild_id(request))
    return commands if request.asks("with_localizations") else _untranslated(commands)


def overwrite_commands(standin, request):
    return standin.commands.overwrite(_guild_id(request), request.body)


_MESSAGE_TABLE = [
    (r"POST /interactions/\d+/(?P<token>[^/]+)/callback", callback),
    (rf"POST {_WEBHOOK}", followup),
    (rf"GET {_WEBHOOK}/messages/(?P<message>@original|\d+)", webhook_get),
    (rf"PATCH {_WEBHOOK}/messages/(?P<message>@original|\d+)", webhook_edit),
    (rf"DELETE {_WEBHOOK}/messages/(?P<message>@original|\d+)", webhook_delete),
    (rf"POST {_CHANNEL}", channel_send),
    (rf"PATCH {_CHANNEL}/(?P<message>\d+)", channel_edit),
    (rf"DELETE {_CHANNEL}/(?P<message>\d+)", channel_delete),
]
_OTHER_TABLE = [
    (r"GET /guilds/(?P<guild>\d+)", fetch_guild),
    (r"GET /guilds/\d+/members/(?P<user>\d+)", fetch_member),
    (r"GET /users/@me", login),
    (r"GET /oauth2/applications/@me", application),
    (r"GET /gateway/bot", gateway),
    (rf"GET {_COMMANDS}", fetch_commands),
    (rf"PUT {_COMMANDS}", overwrite_commands),
]
_TABLE = [(re.compile(pattern), handler) for pattern, handler in _MESSAGE_TABLE + _OTHER_TABLE]

# Faults, the request log and the counters know a route by its handler's name.
MESSAGE_ROUTES = frozenset(handler.__name__ for _, handler in _MESSAGE_TABLE)
ROUTE_NAMES = frozenset(handler.__name__ for _, handler in _TABLE)


def resolve(line):
    """The handler for a line such as `GET /users/@me`, and the named parts of its path."""
    for pattern, handler in _TABLE:
        if match := pattern.fullmatch(line):
            return handler, match.groupdict()
    return unknown, {}


def unknown(standin, request):
    raise Rejected(Code.NOT_FOUND, f"the stand-in has no route for {request.line}")


def _untranslated(value):
    if isinstance(value, dict):
        return {key: _untranslated(value[key]) for key in value if "_localizations" not in key}
    return list(map(_untranslated, value)) if isinstance(value, list) else value


def _guild_id(request):
    return int(request.parts["guild"]) if request.parts["guild"] else None


def _usable_token(request):
    if request.token is None:
        raise Rejected(Code.INVALID_WEBHOOK_TOKEN)
    request.token.require_usable()
    return request.token


def _webhook_message(request):
    return _usable_token(request).message(request.parts["message"])


def _visible_channel(request):
    if request.channel is None:
        raise Rejected(Code.UNKNOWN_CHANNEL)
    request.channel.require_exists()
    if not (request.channel.has_bot and request.channel.app_permissions.view_channel):
        raise Rejected(Code.MISSING_ACCESS)
    return request.channel


def _channel_message(request):
    message = _visible_channel(request).find(int(request.parts["message"]))
    if message is None or message.viewer:
        raise Rejected(Code.UNKNOWN_MESSAGE)
    return message
