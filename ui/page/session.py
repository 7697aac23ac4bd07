"""What one Streamlit session knows. The browser owns the scene; this relays messages to it."""

import json
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import streamlit as st

from playground.aliases import Json
from playground.protocol.request import Malformed

from ..server.client import Client


@dataclass
class Widget:
    """A sidebar widget, and the value that it was last known to hold."""

    key: str
    value: Any
    beat: str | None = None  # for a number box: the lesson beat in which it was drawn


@dataclass
class Session:
    commands: list[Json] = field(default_factory=list)  # for the stage, until it has done them
    widgets: dict[str, Widget] = field(default_factory=dict)  # by setting
    dialog: str | None = None
    client: Client = field(default_factory=Client)

    def command(self, **what: Any) -> None:
        self.commands.append({"id": uuid4().hex, **what})

    def drop_done_commands(self, state: Json) -> None:
        done = state.get("done", ())
        self.commands = [command for command in self.commands if command["id"] not in done]

    def pending(self) -> Json:
        """Changes made in the sidebar that the stage has yet to confirm."""
        return {k: v for command in self.commands for k, v in command.get("change", {}).items()}

    def reply_to(self, request: str | None) -> str | None:
        """Answers a request from the component's state, the fallback for a blocked socket."""
        if request is None:
            self.client.cancel()
            return None
        try:
            return self.client.submit(request).result()
        except Malformed:
            return None

    def component_data(self, state: Json) -> Json:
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
