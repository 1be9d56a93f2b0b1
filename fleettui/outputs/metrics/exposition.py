"""Prometheus' text format, written in small parts so that a large scrape holds up no key."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from fleettui.model.text import printable
from fleettui.outputs.metrics.gauge import Family, Gauge, Row

_ROWS_IN_A_PART = 250
_HEADING_LINES = 2  # HELP and TYPE


class _OneFamily(Collector):
    """Series that are already worked out, for the library to format."""

    def __init__(self, metric: Metric) -> None:
        self._metric = metric

    def collect(self) -> Iterable[Metric]:
        return [self._metric]


class Exposition:
    """Formats scrapes. It keeps the lines of the last one, as most of them come again."""

    def __init__(self) -> None:
        self._lines: dict[str, dict[Row, bytes]] = {}

    def parts(self, families: Iterable[Family | None]) -> Iterator[bytes]:
        """The text in parts, each a few milliseconds' work. A gauge's labels are redacted."""
        safe = cache(printable)
        for family in families:
            if isinstance(family, Gauge):
                yield from self._gauge_parts(family, safe)
            else:
                yield generate_latest(_OneFamily(family)) if family else b""

    def _gauge_parts(self, gauge: Gauge, safe: Callable[[str], str]) -> Iterator[bytes]:
        yield b"".join(_format(gauge, (), safe))
        before = self._lines.get(gauge.name, {})
        lines: dict[Row, bytes] = {}
        for start in range(0, len(gauge.rows), _ROWS_IN_A_PART):
            rows = gauge.rows[start : start + _ROWS_IN_A_PART]
            part = {row: before.get(row, b"") for row in rows}
            if new := [row for row, line in part.items() if not line]:
                part.update(zip(new, _format(gauge, new, safe)[_HEADING_LINES:], strict=True))
            lines |= part
            yield b"".join(part.values())
        self._lines[gauge.name] = lines


def _format(gauge: Gauge, rows: Sequence[Row], safe: Callable[[str], str]) -> list[bytes]:
    metric = GaugeMetricFamily(gauge.name, gauge.documentation, labels=gauge.labels)
    for value, labels in rows:
        metric.add_metric([safe(str(label)) for label in labels], value)
    return generate_latest(_OneFamily(metric)).splitlines(keepends=True)
