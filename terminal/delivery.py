"""How the player's messages to a mesh player are faring, and what to say about it."""

from dataclasses import dataclass

from terminal.language import gettext as _
from terminal.wire import Message


@dataclass(frozen=True)
class Delivery:
    report: Message

    @property
    def _status(self) -> str:
        return str(self.report["last"]["status"]) if self.report["last"] else ""

    @property
    def _refusal(self) -> Message | None:
        note: Message | None = self.report["note"]
        return note if note and note["kind"] == "they_refused" else None

    @property
    def can_send_again(self) -> bool:
        return self._status == "failed" or bool(self._refusal and self._refusal["can_resend"])

    def status_text(self) -> str:
        """A word or two about the last message."""
        texts = {
            "sending": _("Sending…"),
            "sent": _("Left at the node"),
            "delivered": _("Delivered"),
            "failed": _("Not sent"),
        }
        return texts.get(self._status, "")

    def failure_text(self) -> str:
        """Why something of the player's didn't arrive, or wasn't played."""
        if self._status == "failed":
            texts = {
                "unknown": _("Not sent: nobody on the mesh knows this address."),
                "stamp": _("Not sent: their stamp cost is too high."),
                "node": _("Not sent: the propagation node didn't take it."),
            }
            unreached = _("Not sent: they couldn't be reached.")
            return texts.get(self.report["last"]["failure"], unreached)
        return _("Their client refused what you sent.") if self._refusal else ""

    def difference_text(self) -> str:
        texts = {
            "playing": _("Their client seems to have missed this ending, and plays on."),
            "draw": _("Their client has this game as a draw."),
            "your_win": _("Their client has this game as your win."),
            "their_win": _("Their client has this game as their win."),
            "no_result": _("Their client has ended this game without a result."),
        }
        return texts.get(self.report.get("differs") or "", "")  # an older site doesn't say

    def remark_text(self) -> str:
        """A peer's own words, or whatever else stands in the game's way."""
        if self._status == "failed":
            return ""
        if note := self._refusal:
            return _("It said: “%(said)s” (%(code)s)", said=note["said"], code=note["code"])
        if self.report["blocked"]:
            return _("You blocked them, so their moves are dropped.")
        if self.report["unverified"]:
            return _("A message waits until it can be verified.")
        if self.report["note"]:
            return _("They sent something that the rules don't allow.")
        return "" if self.report["gateway"] else _("The mesh is out of reach. Messages will wait.")
