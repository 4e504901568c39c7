"""What the table suggests about several lines. It is offered, and never done unasked."""

from bestline.errors import quoted
from bestline.reading.selection.points import Points
from bestline.reading.selection.suggestions import (
    category_columns,
    mistaken_category,
    repeat_columns,
)
from bestline.reading.table import Table
from bestline.settings import Selection


def line_offers(table: Table, points: Points, selection: Selection) -> list[dict[str, object]]:
    """Repeats of y, or else the likeliest category."""
    roles = points.roles
    if points.groups and points.groups.drops_na:
        return [{"label": "“NA” is a group: give it a line", "change": {"keep_na": True}}]
    has_further = selection.more_y or selection.replicates
    if not has_further and (repeats := repeat_columns(table, points.profiles, roles)):
        names = [table.title(column) for column in (roles.y, *repeats)]
        listed = f"{', '.join(names[:-1])} and" if len(names) <= 3 else f"{names[0]} to"
        further = {"more_y": [column + 1 for column in repeats]}
        return [
            {
                "label": f"Fit {listed} {names[-1]} as repeats",
                "change": {**further, "replicates": True},
            },
            {"label": "A line for each", "change": further},
        ]
    if has_further or selection.group is not None or selection.where:
        return []
    is_unchosen = selection.x is None and selection.y is None
    mistaken = mistaken_category(table, points.profiles, roles) if is_unchosen else None
    columns = category_columns(table, points.profiles, roles) if mistaken is None else [mistaken]
    return [
        {"label": f"A line for each {quoted(table.title(column))}", "change": {"group": column + 1}}
        for column in columns[:1]
    ]
