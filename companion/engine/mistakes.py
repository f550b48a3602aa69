"""Says where a pack is wrong in its author's terms: which entry, and what could stand there instead."""

import re
from difflib import get_close_matches
from typing import Any

from msgspec import ValidationError, inspect

WORDS = {
    "Invalid enum value": "there is no",
    "Invalid value": "there is no",
    "Object contains unknown field": "there is no field",
    "Object missing required field": "it needs a field",
    "Expected": "expected",
    "`array` of length": "a list of length",
    "`str` of length": "text of length",
    "`array`": "a list",
    "`object`": "a table",
    "`str`": "text",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "<=": "at most",
    ">=": "at least",
}


def explained(error: ValidationError, written: Any, shape: type) -> str:
    """Turn "... - at `$.events[15].effect`" into a place that is counted from 1 and has its card's title."""
    found = re.fullmatch(r"(.*?)(?: - at (`key` in )?`\$([^`]*)`)?", str(error), re.DOTALL)
    assert found
    cause, is_key, path = found.groups("")
    places: list[str] = []
    kind: inspect.Type | None = inspect.type_info(shape)
    for field, index in re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", path):
        if index == "...":
            written = kind = None
            continue
        kind = _inside(kind, written, field, index)
        written = written[field or int(index)] if written else None
        title = isinstance(written, dict) and (written.get("title") or written.get("name"))
        places.append(field or f"entry {int(index) + 1}" + (f" (“{str(title)[:40]}”)" if title else ""))
    choices = get_choices(kind.key_type if is_key and isinstance(kind, inspect.DictType) else _settled(kind, written))
    wrong = re.fullmatch(r"(?:Invalid (?:enum )?value '?|Object contains unknown field `)(.*?)['`]?", cause, re.DOTALL)
    # A message from a `__post_init__` is already written for people.
    if cause.startswith(("Invalid ", "Object ", "Expected ")):
        cause = re.sub("|".join(map(re.escape, WORDS)), lambda words: WORDS[words[0]], cause[:200])
    if wrong and choices:
        close = get_close_matches(wrong[1][:200].lower(), choices, 1, 0.7)
        cause += f"; perhaps `{close[0]}` is meant" if close else f"; the choices are {', '.join(choices)}"
    return f"in {', '.join(places)}: {cause}" if places else cause


def _settled(kind: inspect.Type | None, written: Any) -> inspect.Type | None:
    """The member of a union that was meant, where that can be told."""
    if not isinstance(kind, inspect.UnionType):
        return kind
    members = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
    for each in members:
        tagged = isinstance(each, inspect.StructType) and isinstance(written, dict)
        if len(members) == 1 or (tagged and written.get(getattr(each, "tag_field", "")) == getattr(each, "tag", None)):
            return each
    return kind


def _inside(kind: inspect.Type | None, written: Any, field: str, index: str) -> inspect.Type | None:
    match kind := _settled(kind, written):
        case inspect.StructType():
            return next((each.type for each in kind.fields if each.encode_name == field), None)
        case inspect.UnionType():
            # Only a tag that fits no member leaves a union unsettled.
            return inspect.LiteralType(tuple(str(each.tag) for each in kind.types if hasattr(each, "tag")))
        case inspect.TupleType():
            return kind.item_types[int(index)]
    return getattr(kind, "item_type", None)


def get_choices(kind: inspect.Type | None) -> list[str]:
    """Return the field names or keywords that `kind` accepts."""
    match kind:
        case inspect.StructType():
            return [each.encode_name for each in kind.fields]
        case inspect.LiteralType():
            return list(dict.fromkeys(map(str, kind.values)))
        case inspect.EnumType():
            return [str(member.value) for member in kind.cls]
    return []
