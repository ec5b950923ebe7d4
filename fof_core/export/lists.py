"""The lists themselves, in a form that reads back as the same network.

One row for each entry, or for each person with an empty list. The third column holds the rule for
one-way entries, and its title marks the table as ours and gives the format's version.
"""

from typing import IO

import polars as pl

from fof_core.export.guard import guarded
from fof_core.export.tables import Format, write_table
from fof_core.network import Network

RULE_COLUMN = "fof_one_way_v1"
COLUMNS = ["person", "friend", RULE_COLUMN]


def write_lists(network: Network, sink: IO[bytes], form: Format) -> None:
    table = network.rows().with_columns(pl.lit(network.one_way).alias(RULE_COLUMN))
    if form != "csv":
        write_table([table], sink, form)
        return
    table = table.with_columns(
        guarded(table[side], reversible=True) for side in ("person", "friend")
    )
    table.write_csv(sink, include_bom=True, quote_style="always")
