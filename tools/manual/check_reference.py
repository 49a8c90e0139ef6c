"""MkDocs hooks that fail the build unless the reference shows and describes every public name."""

import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from mkdocs.exceptions import PluginError

PUBLIC_API = Path(__file__).resolve().parents[2] / "tests/public_api.txt"
HEADING = re.compile(r'<h\d id="(handrank[\w.]*)"')
DOCSTRING = re.compile(
    r'doc-contents[^>]*>\s*(<p class="doc doc-class-bases">.*?</p>\s*)?<p>', re.S
)

_has_docstring: dict[str, bool] = {}


def public_names() -> Iterator[str]:
    """The names in ``public_api.txt``, which has the fields of ``Hand``, and those of ``rl``."""
    owner = ""
    for line in PUBLIC_API.read_text(encoding="utf-8").splitlines():
        name = line.partition("(")[0].strip()
        if line.startswith(" "):
            yield f"{owner}.{name}"
        else:
            yield (owner := name)
    rl = import_module("handrank.rl")
    for name in rl.__all__:
        yield f"handrank.rl.{name}"
        members = vars(getattr(rl, name))
        yield from (f"handrank.rl.{name}.{each}" for each in members if not each.startswith("_"))


def on_pre_build(**_: object) -> None:
    _has_docstring.clear()


def on_page_content(html: str, **_: object) -> None:
    pieces = HEADING.split(html)
    for name, entry in zip(pieces[1::2], pieces[2::2], strict=True):
        _has_docstring[name] = bool(DOCSTRING.search(entry))


def on_post_build(**_: object) -> None:
    faults = [
        f"{name} has no docstring"
        if name in _has_docstring
        else f"{name} has no docstring, or is on no page of docs/reference/"
        for name in public_names()
        if not _has_docstring.get(name)
    ]
    if faults:
        raise PluginError("\n".join(["The API reference is incomplete:", *faults]))
