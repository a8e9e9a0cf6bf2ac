"""Reads what the stores say that they send from their client libraries, without running any of their code."""

import ast
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

JSON = dict[str, Any]


@dataclass(frozen=True)
class Shape:
    """A value as a store describes it."""

    type: str
    """The name of a type of JSON Schema."""
    values: list[str | int] = field(default_factory=list)
    parts: dict[str, "Shape"] = field(default_factory=dict)
    """An object's members by name, a list's items under `[]`, and a map's values under `*`."""


class UnreadableLibrary(Exception):
    """A library is not laid out as we expect, so a comparison would prove nothing."""


class AppleLibrary:
    """The attrs classes and enums of app-store-server-library."""

    SCALARS = {"str": "string", "UUID": "string", "int": "integer", "float": "number", "bool": "boolean"}

    def __init__(self, libraries: Path) -> None:
        files = sorted((libraries / "appstoreserverlibrary/models").glob("*.py"))
        statements = [statement for file in files for statement in ast.parse(file.read_bytes()).body]
        self.classes = {node.name: node for node in statements if isinstance(node, ast.ClassDef)}
        if not self.classes:
            raise UnreadableLibrary(f"{libraries} holds none of Apple's models")

    def models(self) -> dict[str, Shape]:
        """The whole documents: classes with fields that no other class holds or extends."""
        uses = [use for name, node in self.classes.items() for use in (*node.bases, *self.fields(name).values())]
        used = {node.id for use in uses for node in ast.walk(use) if isinstance(node, ast.Name)}
        return {name: self.shape(ast.Name(name)) for name in self.classes if name not in used and self.fields(name)}

    def bases(self, name: str) -> list[str]:
        return [ast.unparse(base) for base in self.classes[name].bases]

    def fields(self, name: str) -> dict[str, ast.expr]:
        fields: dict[str, ast.expr] = {}
        for base in self.bases(name):
            if base in self.classes:
                fields |= self.fields(base)
        for statement in self.classes[name].body:
            if isinstance(statement, ast.AnnAssign):
                fields[ast.unparse(statement.target)] = statement.annotation
        # Beside an enum field `type` the library keeps `rawType`, which is not on the wire.
        twins = {"raw" + key[0].upper() + key[1:] for key in fields}
        return {key: annotation for key, annotation in fields.items() if key not in twins}

    def shape(self, annotation: ast.expr) -> Shape:
        match annotation:
            case ast.Subscript(ast.Name("Optional"), inner) | ast.BinOp(inner, ast.BitOr(), ast.Constant(None)):
                return self.shape(inner)
            case ast.Subscript(ast.Name("List" | "list"), item):
                return Shape("array", parts={"[]": self.shape(item)})
            case ast.Subscript(ast.Name("Dict" | "dict"), ast.Tuple([_, value])):
                return Shape("object", parts={"*": self.shape(value)})
            case ast.Name(name) if name in self.SCALARS:
                return Shape(self.SCALARS[name])
            case ast.Name(name) if name in self.classes and any(base.endswith("Enum") for base in self.bases(name)):
                values = [ast.literal_eval(s.value) for s in self.classes[name].body if isinstance(s, ast.Assign)]
                return Shape("integer" if isinstance(values[0], int) else "string", values)
            case ast.Name(name) if name in self.classes:
                return Shape("object", parts={key: self.shape(value) for key, value in self.fields(name).items()})
        raise UnreadableLibrary(f"Apple's models have a type that we cannot read: {ast.unparse(annotation)}")


class GoogleLibrary:
    """The discovery document of the Play Developer API, in google-api-python-client."""

    DOCUMENT = "googleapiclient/discovery_cache/documents/androidpublisher.v3.json"
    RESOURCES = ("purchases", "orders", "externaltransactions")

    def __init__(self, libraries: Path) -> None:
        if not (libraries / self.DOCUMENT).is_file():
            raise UnreadableLibrary(f"{libraries} lacks {self.DOCUMENT}")
        self.document: JSON = json.loads((libraries / self.DOCUMENT).read_bytes())

    def models(self) -> dict[str, Shape]:
        """The answers of the methods about purchases, except those that are empty."""
        names = [name for resource in self.RESOURCES for name in self.answers(self.document["resources"][resource])]
        return {name: shape for name in names if (shape := self.shape({"$ref": name})).parts}

    def answers(self, resource: JSON) -> Iterator[str]:
        for method in resource.get("methods", {}).values():
            if "response" in method:
                yield method["response"]["$ref"]
        for inner in resource.get("resources", {}).values():
            yield from self.answers(inner)

    def shape(self, schema: JSON) -> Shape:
        if "$ref" in schema:
            return self.shape(self.document["schemas"][schema["$ref"]])
        parts = {**schema.get("properties", {}), "[]": schema.get("items"), "*": schema.get("additionalProperties")}
        shapes = {key: self.shape(part) for key, part in parts.items() if part}
        return Shape(schema["type"], schema.get("enum", []), shapes)
