"""Writes what other languages need of Python's definitions: the protocol and the colours.

`python -m tools.generate` rewrites the files. With `--check` it fails if one is out of date.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from playground import messages
from playground.figures.theme import DARK, LIGHT

ROOT = Path(__file__).parents[1]
STAGE, CONFIG = ROOT / "ui" / "stage", ROOT / ".streamlit" / "config.toml"
NOTE = "Written by tools/generate.py from {}. Edit that, and run `make generate`."
SCALARS = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
STREAMLIT_COLOURS = {
    "primaryColor": "accent",
    "backgroundColor": "paper",
    "secondaryBackgroundColor": "panel",
    "textColor": "ink",
}


def typescript(annotation: Any) -> str:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(map(typescript, arguments)))
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin is dict:
        return f"Record<string, {typescript(arguments[1])}>"
    if origin is list or (origin is tuple and arguments[-1] is ...):
        return f"Array<{typescript(arguments[0])}>"
    if origin is tuple:
        return f"[{', '.join(map(typescript, arguments))}]"
    return "any" if annotation is Any else SCALARS.get(annotation) or annotation.__name__


def constants() -> dict[str, str]:
    return {name: json.dumps(value) for name, value in vars(messages).items() if name.isupper()}


def declarations() -> Iterator[str]:
    for name, value in constants().items():
        yield f"export const {name}: {value};"
    for name, kind in vars(messages).items():
        if is_typeddict(kind) or is_dataclass(kind):
            required = getattr(kind, "__required_keys__", ())
            yield f"\nexport interface {name} {{"
            for key, annotation in get_type_hints(kind).items():
                yield f"  {key}{'' if key in required else '?'}: {typescript(annotation)};"
            yield "}"
        elif isinstance(kind, UnionType):
            yield f"\nexport type {name} = {typescript(kind)};"


def style_sheet() -> Iterator[str]:
    """A page can take the stage's colours with the class lab-auto, which follows the system."""
    yield from rule(".lab,\n.lab-auto", LIGHT)
    yield from rule(".lab.dark", DARK)
    yield "@media (prefers-color-scheme: dark) {"
    yield from (f"  {line}" for line in rule(".lab-auto", DARK))
    yield "}"


def rule(selector: str, colours: dict[str, str]) -> Iterator[str]:
    yield selector + " {"
    yield from (f"  --{name.replace(' ', '-')}: {value};" for name, value in colours.items())
    yield "}"


def streamlit_theme() -> Iterator[str]:
    for name, colours in (("light", LIGHT), ("dark", DARK)):
        yield f"\n[theme.{name}]"
        yield from (f'{key} = "{colours[colour]}"' for key, colour in STREAMLIT_COLOURS.items())


def files() -> dict[Path, str]:
    protocol, theme = map(NOTE.format, ("playground/messages.py", "playground/figures/theme.py"))
    values = (f"export const {name} = {value};" for name, value in constants().items())
    config = CONFIG.read_text("utf-8").partition("\n# Written by")[0]
    lines = {
        STAGE / "messages.js": [f"// {protocol}", *values],
        STAGE / "messages.d.ts": [f"// {protocol}", *declarations()],
        STAGE / "styles" / "colours.css": [f"/* {theme} */", *style_sheet()],
        CONFIG: [config, f"# {theme}", *streamlit_theme()],
    }
    return {path: "\n".join(each) + "\n" for path, each in lines.items()}


def main() -> None:
    for path, text in files().items():
        if "--check" not in sys.argv:
            path.write_text(text, "utf-8")
        elif path.read_text("utf-8") != text:
            sys.exit(f"{path.relative_to(ROOT)} is out of date: run `make generate`.")


if __name__ == "__main__":
    main()
