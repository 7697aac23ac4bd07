"""Benchmarks print Markdown tables, ready for docs/performance.md."""

from collections.abc import Iterable

Row = list[str]


def print_table(rows: Iterable[Row]) -> None:
    """The first row is the head. Each is printed as soon as it has been measured."""
    for index, row in enumerate(rows):
        print(f"| {' | '.join(row)} |", flush=True)
        if index == 0:
            print("|---" * len(row) + "|")
    print()
