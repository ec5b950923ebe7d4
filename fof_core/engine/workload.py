"""How much work a whole-network run is, known before it starts."""

import polars as pl

from fof_core.errors import LimitError
from fof_core.network import Network
from fof_core.options import Question
from fof_core.phrases import counted, listed, quoted


def hubs(
    network: Network, question: Question, count: int, max_degree: int | None = None
) -> pl.DataFrame:
    """The go-betweens on most paths: `person`, `friends`, and their `share` of the paths."""
    routes = network.routes(question)
    friends = pl.col("friends").cast(pl.Int64)
    return (
        pl.DataFrame({"person": network.names, "friends": routes.reach(max_degree)})
        .with_row_index("id")
        .top_k(count, by=["friends", "id"], reverse=[False, True])
        .sort("friends", "id", descending=[True, False])
        .select(
            "person",
            "friends",
            share=friends * (friends - 1) / 2 / max(routes.paths(max_degree), 1),
        )
    )


def require_within(
    network: Network, question: Question, max_degree: int | None, max_paths: int
) -> None:
    if cause := excess(network, question, max_degree, max_paths):
        one = "one person (--person)" if question == "suggestions" else "one pair (--pair)"
        raise LimitError(
            f"{cause} Ask about {one}, ignore hubs (--max-degree), raise the limit (--max-paths) "
            "or use a cluster (--engine spark)."
        )


def excess(network: Network, question: Question, max_degree: int | None, max_paths: int) -> str:
    """Why a whole run is refused; empty if it is not."""
    paths = network.routes(question).paths(max_degree)
    if paths <= max_paths:
        return ""
    causes = [
        f"{quoted(person)} ({counted(friends, 'friend')}, {share:.0%} of the paths)"
        for person, friends, share in hubs(network, question, 3, max_degree).iter_rows()
        if share > 0.001
    ]
    blame = f" Its greatest hubs: {listed(causes)}." if causes else ""
    return (
        f"This network has {counted(paths, 'path')} of two steps; "
        f"the limit for a whole run is {max_paths:,}.{blame}"
    )
