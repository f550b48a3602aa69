"""Converts parsed files that people edit: keywords match in any letter case, and a bad value is dropped alone."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args, get_origin

import msgspec
from msgspec import Struct, inspect

from companion.engine.mistakes import explained, get_choices

_INVALID: Any = object()


def match_keyword(value: Any, keywords: Iterable[Any]) -> Any:
    """Return the element of `keywords` that equals `value` apart from case and outer spaces, or else `value`."""
    keywords = list(keywords)
    if not isinstance(value, str) or value in keywords:
        return value
    return next((keyword for keyword in keywords if str(keyword).casefold() == value.strip().casefold()), value)


def match_keys(table: Mapping[str, Any], keywords: Iterable[Any]) -> dict[str, Any]:
    """Return `table` with `match_keyword` applied to its keys. A key that would replace another stays as written."""
    keywords = list(keywords)
    result = {}
    for key, value in table.items():
        keyword = match_keyword(key, keywords)
        result[key if keyword in table or keyword in result else keyword] = value
    return result


def normalise_keywords(value: Any, type_info: inspect.Type) -> Any:
    """Return `value` with its field names, tags, literals and enum values spelled as `type_info` has them."""
    match type_info, value:
        case inspect.UnionType(types=members), _:
            for member in members:
                if _can_hold(member, value):
                    value = normalise_keywords(value, member)
        case inspect.StructType() as struct, dict():
            field_types = {field.encode_name: field.type for field in struct.fields}
            if struct.tag_field and struct.tag is not None:
                field_types[struct.tag_field] = inspect.LiteralType((struct.tag,))
            return {
                key: normalise_keywords(item, field_types.get(key, inspect.AnyType()))
                for key, item in match_keys(value, field_types).items()
            }
        case inspect.DictType(key_type=key_type, value_type=value_type), dict():
            table = match_keys(value, get_choices(key_type))
            return {key: normalise_keywords(item, value_type) for key, item in table.items()}
        case inspect.TupleType(item_types=item_types), list() if len(value) == len(item_types):
            return list(map(normalise_keywords, value, item_types))
        case inspect.CollectionType(item_type=item_type), list():
            return [normalise_keywords(item, item_type) for item in value]
        case inspect.LiteralType() | inspect.EnumType(), str():
            return match_keyword(value, get_choices(type_info))
    return value


def _can_hold(member: inspect.Type, value: Any) -> bool:
    """Return False if `member` of a union is a tagged struct and `value` is a table with another tag."""
    if not (isinstance(member, inspect.StructType) and member.tag_field and isinstance(value, dict)):
        return True
    tag = match_keys(value, [member.tag_field]).get(member.tag_field)
    return bool(match_keyword(tag, [member.tag]) == member.tag)


def drop_invalid_values(
    table: dict[str, Any], struct_type: type[Struct], problems: list[str], defaults: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """Return the part of `table` whose fields each convert, and append a description of the rest to `problems`.

    An invalid field that is required takes the value at the same path in `defaults`, if there is one.
    """
    table = normalise_keywords(table, inspect.type_info(struct_type))
    return _filter_fields(table, struct_type, (), problems, defaults or {})


def convert_table[T](table: Any, annotation: type[T]) -> T:
    return msgspec.convert(table, annotation, strict=False, str_keys=True)


def _filter_value(value: Any, annotation: Any, path: tuple[str, ...], problems: list[str], default: Any) -> Any:
    problem_count = len(problems)
    if isinstance(value, dict) and get_origin(annotation) is dict:
        key_type, item_type = get_args(annotation)
        items = {
            key: _filter_value(item, item_type, (*path, key), problems, default.get(key, {}))
            for key, item in value.items()
            if _filter_value(key, key_type, path, problems, {}) is not _INVALID
        }
        value = {key: item for key, item in items.items() if item is not _INVALID}
    elif isinstance(value, dict) and isinstance(annotation, type) and issubclass(annotation, Struct):
        value = _filter_fields(value, annotation, path, problems, default)
    try:
        convert_table(value, annotation)
    except msgspec.ValidationError as error:
        if len(problems) == problem_count:
            problems.append(f"in {'.'.join(path)}: {explained(error, value, annotation)}")
        return _INVALID
    return value


def _filter_fields(
    table: dict[str, Any], struct_type: type[Struct], path: tuple[str, ...], problems: list[str], defaults: Any
) -> dict[str, Any]:
    fields = {field.encode_name: field for field in msgspec.structs.fields(struct_type)}
    valid_table = {}
    for key, item in table.items():
        if key not in fields:
            problems.append(f"there is no field `{'.'.join((*path, key))[:60]}`")
            continue
        value = _filter_value(item, fields[key].type, (*path, key), problems, defaults.get(key, {}))
        if value is not _INVALID:
            valid_table[key] = value
        elif fields[key].required and key in defaults:
            valid_table[key] = defaults[key]
    return valid_table
