"""One version of a message, and how a request makes the next."""

from dataclasses import dataclass, replace

from tests.support.standin.limits import check_message

EPHEMERAL = 1 << 6
LOADING = 1 << 7


@dataclass(frozen=True, slots=True)
class File:
    id: int
    name: str
    size: int
    data: bytes | None  # None when history is off

    def payload(self):
        url = f"attachment://{self.name}"
        names = {"filename": self.name, "url": url, "proxy_url": url}
        return {"id": str(self.id), "size": self.size, **names}


@dataclass(frozen=True, slots=True)
class Message:
    """Never changes: an edit makes a new version with the same id."""

    id: int
    channel: object
    payload: dict
    files: tuple = ()
    viewer: object = None  # the only user who sees an ephemeral message
    interaction_id: int | None = None  # whose token may edit it

    @property
    def loading(self):
        return bool(self.payload["flags"] & LOADING)

    @property
    def edited(self):
        return self.payload["edited_timestamp"] is not None

    @property
    def author(self):
        """The name at the top of its embed."""
        return next((one.get("author", {}).get("name") for one in self.payload["embeds"]), None)

    @property
    def text(self):
        """All that can be read, apart from the buttons."""
        parts = [self.payload["content"]]
        for embed in self.payload["embeds"]:
            parts += [embed.get("author", {}).get("name"), embed.get("title")]
            parts.append(embed.get("description"))
            parts += [f"{field['name']}\n{field['value']}" for field in embed.get("fields", ())]
            parts.append(embed.get("footer", {}).get("text"))
        return "\n".join(filter(None, parts))

    @property
    def controls(self):
        """The buttons and selects that are enabled."""
        rows = self.payload["components"]
        return [c for row in rows for c in row["components"] if not c.get("disabled")]

    def button(self, label):
        """The enabled button with this label, else the first whose label starts so, else None."""
        buttons = [c for c in self.controls if c.get("label", "").startswith(label)]
        exact = [button for button in buttons if button["label"] == label]
        return next(iter(exact or buttons), None)

    def revised(self, body, uploads, *, edited_at):
        """Parts that `body` leaves out stay. Uploads are appended, unless it lists attachments."""
        files = self.files
        if "attachments" in body:
            listed = {int(attachment["id"]) for attachment in body["attachments"] or ()}
            files = tuple(file for file in files if file.id in listed)
        files += uploads

        payload = self.payload | {
            "edited_timestamp": edited_at,
            "flags": self.payload["flags"] & ~LOADING,
        }
        for part, empty in (("content", ""), ("embeds", []), ("components", [])):
            if part in body:
                payload[part] = body[part] or empty
        check_message(payload, files)

        # Discord leaves a file that an embed displays out of the message's attachments.
        displayed = {
            embed[slot].get("url")
            for embed in payload["embeds"]
            for slot in ("image", "thumbnail")
            if slot in embed
        }
        attachments = (file.payload() for file in files)
        payload["attachments"] = [item for item in attachments if item["url"] not in displayed]
        return replace(self, payload=payload, files=files)

    def __repr__(self):
        labels = [control.get("label") for control in self.controls]
        return f"<Message {self.id} {self.text!r} {labels}>"
