"""The networks that come with the product. sample_data/README.md gives their sources."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from fof_core import limits
from fof_core.locations import DASHBOARD
from fof_core.network import Network
from fof_core.options import Reading
from fof_core.reading import Report, open_path, read_sources


@dataclass(frozen=True)
class Sample:
    title: str
    shows: str
    first_person: str


SAMPLES = {
    "tom": Sample("Tom and friends", "Seven people: the classic input for suggestions.", "hadoop"),
    "letters": Sample(
        "Letters", "Fourteen lists with one-way entries: the classic for common friends.", "A"
    ),
    "karate": Sample("Karate club", "A real club of 34 that split in two (Zachary, 1977).", "1"),
    "les-miserables": Sample(
        "Les Misérables", "Characters who share a chapter (Knuth, 1993).", "Fantine"
    ),
    "class": Sample(
        "Chinese class", "Twelve pupils: names are hashed and sorted as UTF-8 bytes.", "王芳"
    ),
    "celebrity": Sample("Celebrity", "One long list gives one map task most of the work.", "Ada"),
    "close-circle": Sample(
        "Close circle", "Counts of 10 and 9, which sort the wrong way as text.", "Ann"
    ),
    "campus": Sample("Campus", "2,000 made-up students, with communities and hubs.", "Ada Abara"),
}
FIRST_SAMPLE = "tom"


def sample_path(name: str) -> Path:
    return DASHBOARD / "sample_data" / f"{name}.txt"


@cache
def load_sample(name: str) -> tuple[Network, Report]:
    return read_sources(
        [open_path(sample_path(name), limits.INPUT_BYTES)], Reading(encoding="utf-8")
    )
