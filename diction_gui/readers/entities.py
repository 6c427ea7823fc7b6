"""The characters that SGML's entities stand for, where no DTD is at hand to say."""

import re

_ENTITY = re.compile(rb"&([A-Za-z]\w{1,30});")
_MEDIEVAL = {
    "yogh": "ȝ",
    "YOGH": "Ȝ",
    "Yogh": "Ȝ",
    "wynn": "ƿ",
    "WYNN": "Ƿ",
    "Thorn": "Þ",
    "longs": "ſ",
    "dotb": "·",
}


def characters_named(name: str) -> str | None:
    """Most are the ISO names that HTML also has."""
    from html.entities import html5

    return _MEDIEVAL.get(name) or html5.get(f"{name};")


def with_entities_resolved(text: bytes) -> bytes:
    """Plain text that was made from SGML may still have them, as in "ri&yogh;t"."""
    at = text.find(b"&")  # many times quicker than the pattern's own search, and "&c." is common
    while at >= 0 and not _ENTITY.match(text, at):
        at = text.find(b"&", at + 1)
    if at < 0:
        return text
    return _ENTITY.sub(
        lambda entity: (characters_named(entity[1].decode()) or "").encode() or entity[0], text
    )
