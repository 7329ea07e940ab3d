"""Discord's limits on what a message or a modal may hold."""

from tests.support.standin.errors import Code, Rejected

BUTTON = 2
SELECT = 3


def check_message(payload, files):
    if not (payload["content"] or payload["embeds"] or payload["components"] or files):
        raise Rejected(Code.EMPTY_MESSAGE)
    check_size("content", payload["content"], 2000)
    check_size("attachments", files, 10)
    check_size("embeds", payload["embeds"], 10)
    characters = sum(_check_embed(embed) for embed in payload["embeds"])
    require(characters <= 6000, f"the embeds hold {characters} characters, over 6000")
    _check_rows(payload["components"])


def check_modal(modal):
    check_size("modal title", modal["title"], 45, least=1)
    check_size("custom id", modal["custom_id"], 100, least=1)
    check_size("modal components", modal["components"], 5, least=1)


def check_size(name, value, most, *, least=0):
    size = len(value)
    if not least <= size <= most:
        raise Rejected(Code.INVALID_FORM_BODY, f"{name} has length {size}, not {least} to {most}")
    return size


def require(condition, complaint):
    if not condition:
        raise Rejected(Code.INVALID_FORM_BODY, complaint)


def _check_embed(embed):
    """Returns the characters that count towards the message's total."""
    fields = embed.get("fields", ())
    check_size("fields", fields, 25)
    return (
        check_size("title", embed.get("title", ""), 256)
        + check_size("description", embed.get("description", ""), 4096)
        + check_size("footer", embed.get("footer", {}).get("text", ""), 2048)
        + check_size("author", embed.get("author", {}).get("name", ""), 256)
        + sum(check_size("field name", field["name"], 256) for field in fields)
        + sum(check_size("field value", field["value"], 1024) for field in fields)
    )


def _check_rows(rows):
    check_size("rows", rows, 5)
    custom_ids = []
    for row in rows:
        check_size("row", row["components"], 5, least=1)
        for component in row["components"]:
            if component["type"] == BUTTON:
                check_size("label", component.get("label", ""), 80)
                require("label" in component or "emoji" in component, "a button has no label")
            else:
                require(len(row["components"]) == 1, "a select needs a row to itself")
            if component["type"] == SELECT:
                check_size("select options", component.get("options", ()), 25, least=1)
            if "custom_id" in component:
                check_size("custom id", component["custom_id"], 100, least=1)
                custom_ids.append(component["custom_id"])
    require(len(set(custom_ids)) == len(custom_ids), "a custom id is repeated")
