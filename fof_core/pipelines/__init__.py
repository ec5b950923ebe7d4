"""The three pipelines, each two jobs on the MapReduce runtime."""

from fof_core.options import PipelineName
from fof_core.pipelines import common_friends, secondary_sort, tags
from fof_core.pipelines.pipeline import Pipeline

PIPELINES: dict[PipelineName, Pipeline] = {
    module.PIPELINE.name: module.PIPELINE for module in (tags, secondary_sort, common_friends)
}
