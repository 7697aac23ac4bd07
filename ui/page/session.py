"""What one Streamlit session knows. The browser owns the scene; this is only its post box."""

import json
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import streamlit as st

from playground.aliases import Json
from playground.protocol.request import Malformed

from ..server.client import Desk


@dataclass
class Widget:
    """A sidebar widget, and the value that it was last known to hold."""

    key: str
    value: Any
    beat: str | None = None  # for a box that is typed in: the beat that its number is meant for


@dataclass
class Session:
    commands: list[Json] = field(default_factory=list)  # for the stage, until it has done them
    widgets: dict[str, Widget] = field(default_factory=dict)  # by setting
    dialog: str | None = None
    desk: Desk = field(default_factory=Desk)
    answered: tuple[str | None, str | None] = (None, None)

    def command(self, **what: Any) -> None:
        self.commands.append({"id": uuid4().hex, **what})

    def hear(self, state: Json) -> None:
        done = state.get("done", ())
        self.commands = [command for command in self.commands if command["id"] not in done]

    def pending(self) -> Json:
        """Changes made in the sidebar that the stage has yet to confirm."""
        return {k: v for command in self.commands for k, v in command.get("change", {}).items()}

    def reply_to(self, request: str | None) -> str | None:
        """The slow road, for when the live socket is blocked."""
        self.desk.want(request)
        if request is None:
            return None
        if self.answered[0] != request:
            try:
                reply = self.desk.answer(request)
            except Malformed:
                reply = None
            self.answered = (request if reply else None), reply
        return self.answered[1]

    def for_the_stage(self, state: Json) -> Json:
        # As JSON text, because Streamlit rewrites some values that it finds nested in data.
        return {
            "heard": state.get("revision", 0),
            "commands": json.dumps(self.commands),
            "reply": self.reply_to(state.get("request")),
        }


def session() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    return st.session_state["session"]
