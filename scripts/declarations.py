"""Write what follows from the games' options: python scripts/declarations.py

That is the overloads of `dicebox.new`, which a type checker must find spelt out, and the options in
docs/save.schema.json. A test fails when either is out of date.
"""

import json
from pathlib import Path

from dicebox.core.options import options_of
from dicebox.spec.registry import KINDS

ROOT = Path(__file__).resolve().parent.parent
NEW, SCHEMA = ROOT / "dicebox" / "games" / "__init__.py", ROOT / "docs" / "save.schema.json"
BEGINS, ENDS = "# Written by scripts/declarations.py.\n", "def new(  # by hand from here\n"
OVERLOAD = """\
@overload
def new(
    kind: {kind},
    players: Iterable[str],
    *,
    seed: Seed = None,
    bots: BotNames = None,
    league: str | None = None,
{options}) -> {game}: ...
"""
TYPES = {
    "switch": "bool",
    "one": "str",
    "some": "Iterable[str]",
    "number": "int",
    "per-player": "ByName[int]",
    "named": "ByName[int]",
    "players": "Iterable[str]",
    "lines": "Sequence[str]",
    "rules": "Rules",
}
NAME = {"$ref": "#/$defs/name"}


def overload(kind, options, game):
    types = {o.name: "ByName[int | str]" if o.dice else TYPES[o.shape] for o in options}
    if game == "Game":  # this one takes lines in any form, and leaves them to their check
        types |= {o.name: "object" for o in options if o.shape == "lines"}
    lines = "".join(f"    {name}: {type_} | None = None,\n" for name, type_ in types.items())
    return OVERLOAD.format(kind=kind, options=lines, game=game)


def typed_new():
    overloads, every = [], []
    for kind, spec in KINDS.items():
        options = options_of(spec.game.options_type)
        overloads.append(overload(f'Literal["{kind}"]', options, spec.game.__name__))
        every += options
    text = NEW.read_text(encoding="utf-8")
    before, after = text[: text.index(BEGINS)], text[text.index(ENDS) :]
    return "".join([before, BEGINS, *overloads, overload("str", every, "Game"), after])


def option_schema(option):
    numbers = option.numbers
    number = {"type": "integer", "minimum": numbers.start, "maximum": numbers.stop - 1}
    counted = {"oneOf": [number, {"type": "string", "maxLength": 99}]} if option.dice else number
    pair = {"type": "array", "prefixItems": [NAME, counted], "minItems": 2, "maxItems": 2}
    line = {"type": "string", "pattern": option.pattern}
    choice, array = {"enum": list(option.choices)}, {"type": "array", "maxItems": option.most}
    return {
        "switch": {"type": "boolean"},
        "one": choice,
        "some": array | {"minItems": 1, "items": choice},
        "number": number,
        "per-player": array | {"items": pair},
        "named": array | {"items": pair},
        "players": array | {"items": NAME},
        "lines": array | {"minItems": option.most, "items": line},
        "rules": array | {"items": {"type": "string"}},
    }[option.shape]


def save_schema():
    schema = json.loads(SCHEMA.read_bytes())
    for kind, spec in KINDS.items():
        declared = options_of(spec.game.options_type)
        options = {o.name: option_schema(o) for o in declared}
        schema["$defs"][kind] = {"additionalProperties": False, "properties": options}
        if rules := [o.name for o in declared if o.shape == "rules"]:  # they can add choices
            some = [o.name for o in declared if o.shape == "some"]
            listed = {name: {"items": options[name].pop("items")} for name in some}
            schema["$defs"][kind] |= {"if": {"required": rules}, "else": {"properties": listed}}
    return laid_out(schema) + "\n"


def laid_out(value, indent=""):
    """JSON, with whatever is short on one line."""
    line, inner = json.dumps(value), indent + "  "
    if len(inner + line) < 90 or not isinstance(value, dict | list):
        return line
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + laid_out(v, inner) for v in value) + f"\n{indent}]"
    items = (f"{inner}{json.dumps(key)}: {laid_out(v, inner)}" for key, v in value.items())
    return "{\n" + ",\n".join(items) + f"\n{indent}}}"


if __name__ == "__main__":
    NEW.write_text(typed_new(), encoding="utf-8")
    SCHEMA.write_text(save_schema(), encoding="utf-8")
