"""A field for each of the engine's properties. Fields store nothing: they read and write plain custom properties."""

import re
from collections.abc import Callable
from typing import Any

import bpy

from .schema import Row, Tables, tooltip

registered: list[tuple[Any, str]] = []


def plain(text: Any) -> str:
    """Letter case, stray spaces and a space for an underscore mean nothing to the engine."""
    return re.sub(r"[ -]", "_", str(text).strip().lower())


def own_keys(owner: Any, name: str) -> list[str]:
    return [key for key in list(owner.keys()) if plain(key) == name]


def stored(owner: Any, name: str) -> Any:
    """The custom property, from an object or else from its mesh, light or camera. None if it is not set."""
    for holder in (owner, getattr(owner, "data", None)):
        if holder is not None and (keys := own_keys(holder, name)):
            return holder[keys[0]]
    return None


def clear(owner: Any, name: str) -> None:
    for key in own_keys(owner, name):
        del owner[key]


def store(owner: Any, name: str, value: Any) -> None:
    clear(owner, name)  # One that exists would keep its old type and limits.
    owner[name] = value


def to_flag(value: Any) -> bool:
    return plain(value) in ("1", "1.0", "true", "yes", "on")


def to_numbers(value: Any) -> list[float]:
    return [float(part) for part in (value.split(",") if isinstance(value, str) else value)]


def to_color(value: Any) -> list[float]:
    if isinstance(value, str):
        digits = value.strip().lstrip("#")
        parts = [float(byte) for byte in bytes.fromhex(digits if len(digits) > 4 else re.sub("(.)", r"\1\1", digits))]
    elif max(parts := to_numbers(value)[:3]) <= 1:
        return parts
    return [part / 255 / 12.92 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in parts[:3]]


def tidy(number: float) -> float:
    """Blender's fields hold single precision, which would turn 0.3 into 0.30000001192."""
    return float(f"{number:.7g}")


def accessors(row: Row, read: Callable[[Any], Any], write: Callable[[Any], Any], unset: Any) -> dict[str, Any]:
    """A value that cannot be read shows as the default, which is what the engine uses too."""
    name = row["name"]
    default = unset if row["default"] is None else read(row["default"])

    def get(owner: Any) -> Any:
        value = stored(owner, name)
        try:
            value = default if value is None else read(value)
        except (TypeError, ValueError, OverflowError):
            return default
        return default if isinstance(default, list) and len(value) != len(default) else value

    def put(owner: Any, value: Any) -> None:
        store(owner, name, write(value))

    return {"name": name.replace("_", " ").title(), "description": tooltip(row), "get": get, "set": put}


def choice_field(row: Row) -> Any:
    choices = row["choices"]

    def read(value: Any) -> int:
        return [plain(choice) for choice in choices].index(plain(value).removesuffix(".0"))

    items = [(str(choice), str(choice).replace("_", " ").title(), "", index) for index, choice in enumerate(choices)]
    return bpy.props.EnumProperty(items=items, **accessors(row, read, lambda index: choices[index], 0))


def field(row: Row) -> Any:
    kind, props = row["type"], bpy.props
    if "choices" in row:
        return choice_field(row)
    if kind == "flag":
        return props.BoolProperty(**accessors(row, to_flag, bool, False))
    if kind == "number":
        limits = {"min": row["min"], "max": row["max"]}
        return props.FloatProperty(precision=3, **limits, **accessors(row, float, tidy, max(row["min"], 0.0)))
    if kind == "integer":
        low, high = max(int(row["min"]), -(2**31)), min(int(row["max"]), 2**31 - 1)
        return props.IntProperty(min=low, max=high, **accessors(row, lambda value: int(float(value)), int, max(low, 0)))
    if kind in ("color", "rect"):
        read, size, subtype = (to_color, 3, "COLOR") if kind == "color" else (to_numbers, 4, "NONE")
        both = accessors(row, read, lambda parts: [tidy(part) for part in parts], [1.0] * size)
        return props.FloatVectorProperty(size=size, subtype=subtype, min=0, max=1, **both)
    return props.StringProperty(**accessors(row, str, str, ""))  # The engine reads any value from text.


def field_name(table: str, row: Row) -> str:
    return f"redgem_{table}_{row['name']}"


def register(tables: Tables) -> None:
    for table, rows in tables.items():
        owner = bpy.types.Material if table == "material" else bpy.types.Object
        for row in rows:
            setattr(owner, field_name(table, row), field(row))
            registered.append((owner, field_name(table, row)))


def unregister() -> None:
    while registered:
        delattr(*registered.pop())
