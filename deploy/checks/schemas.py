"""Holds values against Agones' schemas, and ends the program at the first fault."""

import sys
from typing import Any

import jsonschema  # type: ignore[import-untyped, unused-ignore]


def closed(schema: Any) -> Any:
    """Refuses unknown keys, which Kubernetes and the sidecar would drop in silence."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    schema = {key: closed(value) for key, value in schema.items()}
    if schema.get("type") == "object":
        schema.setdefault("additionalProperties", False)
    return schema


def validate(
    what: str, value: object, schema: dict[str, Any], definitions: dict[str, Any] | None = None
) -> None:
    validator = jsonschema.Draft4Validator(closed({**schema, "definitions": definitions or {}}))
    for error in validator.iter_errors(value):
        sys.exit(f"{what}: {'.'.join(map(str, error.absolute_path))}: {error.message}")


def require(condition: object, complaint: str) -> None:
    if not condition:
        sys.exit(complaint)
