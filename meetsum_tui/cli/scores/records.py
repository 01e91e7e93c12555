"""One record a result, for programs."""

from collections.abc import Sequence

from meetsum_core.evaluation.report import Table
from meetsum_core.export import csv, json

_FIELDS = ("name", "row", "column", "published", "measured", "difference", "low", "high")


def as_json(tables: Sequence[Table]) -> str:
    about = [{"name": table.name, "title": table.title, "notes": list(table.notes)} for table in tables]
    return json.dump({"results": _records(tables), "tables": about})


def as_csv(tables: Sequence[Table]) -> str:
    return csv.table(_FIELDS, _records(tables))


def _records(tables: Sequence[Table]) -> list[dict[str, object]]:
    rows = (
        (table.name, r.row, r.column, r.published, r.measured, r.difference, *(r.interval or (None, None)))
        for table in tables
        for r in table.results
    )
    return [dict(zip(_FIELDS, map(_rounded, row), strict=True)) for row in rows]


def _rounded(value: object) -> object:
    return round(value, 6) if isinstance(value, float) else value
