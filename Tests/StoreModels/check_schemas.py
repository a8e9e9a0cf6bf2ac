"""Lists what the stores' own libraries describe and our schemas lack, one line each.

Usage: check_schemas.py SCHEMAS LIBRARIES

LIBRARIES is a folder that the packages of requirements.txt are unpacked in. The status is 1 if there is a gap that
SCHEMAS/left-out.toml does not excuse, or if that file excuses one that is not there; and 2 if no check could be made.
"""

import json
import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from store_models import JSON, AppleLibrary, GoogleLibrary, Shape, UnreadableLibrary

LEFT_OUT = "left-out.toml"

# The family of each model. A path picks a part of the model, and `*` stands for any text.
FAMILIES = {
    "apple JWSTransactionDecodedPayload": "apple.transaction",
    "apple JWSRenewalInfoDecodedPayload": "apple.renewal-info",
    "apple AppTransaction": "apple.app-transaction",
    "apple ResponseBodyV2DecodedPayload": "apple.notification-v2",
    "apple DecodedRealtimeRequestBody": "apple.server-api",
    "apple *Response": "apple.server-api",
    "google Order": "google.order",
    "google BatchGetOrdersResponse orders []": "google.order",
    "google ProductPurchase": "google.product-purchase",
    "google ProductPurchaseV2": "google.product-purchase-v2",
    "google SubscriptionPurchaseV2": "google.subscription-v2",
    "google VoidedPurchasesListResponse voidedPurchases []": "google.voided-purchase",
}


def matches(pattern: str, text: str) -> bool:
    """Unlike in fnmatch, brackets are plain text, since paths have them."""
    return re.fullmatch(".*".join(map(re.escape, pattern.split("*"))), text) is not None


def overlaid(base: Any, overlay: Any) -> Any:
    """Objects are merged and lists are joined, as the program does with keywords beside a `$ref`."""
    if isinstance(base, dict) and isinstance(overlay, dict):
        return base | {key: overlaid(base.get(key), value) for key, value in overlay.items()}
    if isinstance(base, list) and isinstance(overlay, list):
        return base + overlay
    return overlay


def resolved(schema: Any, file: Path) -> Any:
    """A part of `file`, with each `$ref` replaced by what it points to."""
    if not isinstance(schema, dict):
        return schema
    own = {key: resolved(value, file) for key, value in schema.items() if key not in ("$ref", "$defs")}
    if "$ref" not in schema:
        return own
    sibling, _, pointer = schema["$ref"].partition("#")
    target_file = file.parent / sibling if sibling else file
    target = json.loads(target_file.read_bytes())
    for step in pointer.split("/")[1:]:
        target = target[step]
    return overlaid(resolved(target, target_file), own)


def read_families(schemas: Path) -> dict[str, JSON]:
    files = {file: json.loads(file.read_bytes()) for file in schemas.rglob("*.json")}
    return {schema["x-family"]: resolved(schema, file) for file, schema in files.items() if "x-family" in schema}


def lacking(ours: JSON, theirs: Shape, path: str = "") -> Iterator[str]:
    """What `theirs` allows and `ours` does not. A missing object is one gap, not one for each member."""
    types = ours.get("type", theirs.type)
    types = [types] if isinstance(types, str) else types
    if theirs.type not in types and not (theirs.type == "integer" and "number" in types):
        yield f"type {path}={theirs.type}"
        return
    if "enum" in ours:
        yield from (f"value {path}={value}" for value in theirs.values if value not in ours["enum"])
    for key, part in theirs.parts.items():
        if key == "[]":
            place, schema = path + key, ours.get("items")
        else:
            place = f"{path}.{key}" if path else key
            schema = ours.get("properties", {}).get(key, ours.get("additionalProperties"))
        if isinstance(schema, dict):
            yield from lacking(schema, part, place)
        else:
            yield f"field {place}"


def gaps(families: dict[str, JSON], models: dict[str, Shape]) -> Iterator[str]:
    unplaced = set(models)
    for address, family in FAMILIES.items():
        store, pattern, *steps = address.split()
        names = [name for name in models if matches(f"{store} {pattern}", name)]
        if not names:
            raise UnreadableLibrary(f"{store} no longer has the model {pattern}")
        for name in names:
            unplaced.discard(name)
            shape = models[name]
            for step in steps:
                shape = shape.parts[step]
            yield from (f"{family} {gap}" for gap in lacking(families[family], shape))
    yield from (name.replace(" ", " model ") for name in unplaced)


def read_excuses(file: Path) -> list[str]:
    entries = tomllib.loads(file.read_text(encoding="utf-8")).get("left-out", [])
    for number, entry in enumerate(entries, start=1):
        if not entry.get("reason", "").strip() or set(entry) not in ({"gaps", "reason"}, {"what", "reason"}):
            raise ValueError(f"{file}: entry {number} needs a reason, and either gaps or what")
    return [pattern for entry in entries for pattern in entry.get("gaps", [])]


def problems(schemas: Path, libraries: Path) -> list[str]:
    stores = {"apple": AppleLibrary(libraries).models(), "google": GoogleLibrary(libraries).models()}
    models = {f"{store} {name}": shape for store, own in stores.items() for name, shape in own.items()}
    found = sorted(set(gaps(read_families(schemas), models)))
    excuses = read_excuses(schemas / LEFT_OUT)
    unexcused = [gap for gap in found if not any(matches(excuse, gap) for excuse in excuses)]
    stale = [excuse for excuse in excuses if not any(matches(excuse, gap) for gap in found)]
    return [f"lacking: {gap}" for gap in unexcused] + [f"stale in {LEFT_OUT}: {excuse}" for excuse in stale]


def main(arguments: list[str]) -> int:
    if len(arguments) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    schemas, libraries = map(Path, arguments)
    try:
        lines = problems(schemas, libraries)
    except (UnreadableLibrary, OSError, ValueError) as error:
        print(f"no check was made: {error}", file=sys.stderr)
        return 2
    releases = sorted(folder.stem for folder in libraries.glob("*.dist-info"))
    print(f"Compared with {' and '.join(releases)}.", file=sys.stderr)
    for line in lines:
        print(line)
    return 1 if lines else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
