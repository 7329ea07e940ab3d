"""Discord's modals, as JSON."""

ACTION_ROW = 1
TEXT_INPUT = 4


def text_inputs(form):
    return [
        row["components"][0] if row["type"] == ACTION_ROW else row["component"]
        for row in form["components"]
    ]


def filled_in(form, texts):
    """The data of an interaction that submits these texts, from the top."""
    rows = []
    for row, shown, text in zip(form["components"], text_inputs(form), texts, strict=True):
        filled = {"type": TEXT_INPUT, "custom_id": shown["custom_id"], "value": text}
        inner = {"components": [filled]} if row["type"] == ACTION_ROW else {"component": filled}
        rows.append({"type": row["type"], **inner})
    return {"custom_id": form["custom_id"], "components": rows}
