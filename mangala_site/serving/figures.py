"""The metrics of every worker, for whichever of them Prometheus happens to reach."""

import asyncio
from collections.abc import Iterable

from asgiref.sync import async_to_sync
from prometheus_client import REGISTRY, Metric

from live import line
from mangala_site.serving import supervisor

ANSWER_WITHIN_S = 2


class ProcessFigures:
    def collect(self) -> Iterable[Metric]:
        return async_to_sync(_of_all_workers)() if line.supervisor else REGISTRY.collect()


@line.in_supervisor
async def _of_all_workers() -> list[Metric]:
    lines = supervisor.lines.copy()
    asking = (asyncio.wait_for(each.call(_own), ANSWER_WITHIN_S) for each in lines.values())
    answers = await asyncio.gather(*asking, return_exceptions=True)
    merged: dict[str, Metric] = {}
    for number, families in zip(lines, answers, strict=True):
        for family in () if isinstance(families, BaseException) else families:
            empty = Metric(family.name, family.documentation, family.type, family.unit)
            merged.setdefault(family.name, empty).samples += [
                sample._replace(labels=sample.labels | {"worker": str(number)})
                for sample in family.samples
            ]
    return list(merged.values())


async def _own() -> list[Metric]:
    return list(REGISTRY.collect())
