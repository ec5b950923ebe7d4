"""What a pipeline consists of."""

from dataclasses import dataclass, replace

from fof_core.errors import UsageError
from fof_core.mapreduce import Job
from fof_core.options import PipelineName, Question


@dataclass(frozen=True)
class Pipeline:
    name: PipelineName
    question: Question
    first: Job
    second: Job

    def with_combiner(self, wanted: bool) -> "Pipeline":
        if wanted and not self.first.combiner:
            raise UsageError(f"The {self.name} pipeline has no combiner; only secondary-sort does.")
        return self if wanted else replace(self, first=replace(self.first, combiner=None))
