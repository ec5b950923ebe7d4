"""What the two matrix peers share. They read and write with Polars, the fastest way at hand."""

from typing import Any

import numpy as np
import polars as pl
from scipy import sparse


def read(file: str, form: str) -> tuple[Any, Any]:
    """[A I] and [A; -big·(A + I)], whose product is A·A with friends and self below 0."""
    if form == "lists":
        lists = pl.read_csv(
            file, separator="\t", has_header=False, schema={"a": pl.Int32, "b": pl.String}
        )
        entries = (
            lists.with_columns(pl.col("b").str.split(",")).explode("b").drop_nulls().cast(pl.Int32)
        )
    else:
        entries = pl.read_csv(
            file,
            separator=form[0],
            skip_lines=int(form[1:]),
            has_header=False,
            schema={"a": pl.Int32, "b": pl.Int32},
        )
    a, b = (side.to_numpy() for side in entries.filter(pl.col("a") != pl.col("b")))
    people = int(max(a.max(), b.max())) + 1
    listed = sparse.csr_matrix((np.ones(len(a), np.int32), (a, b)), shape=(people, people))
    friends = listed + listed.T
    friends.data[:] = 1
    identity = sparse.identity(people, dtype=np.int32, format="csr")
    return sparse.hstack([friends, identity], "csr"), sparse.vstack(
        [friends, (friends + identity) * -people], "csr"
    )


def write(output: str, person: Any, suggestion: Any, count: Any) -> None:
    rows = pl.DataFrame({"person": person, "suggestion": suggestion, "mutual_friends": count})
    rank = pl.int_range(1, pl.len() + 1).over("person").alias("rank")
    rows.select("person", rank, "suggestion", "mutual_friends").write_csv(output)
