"""A family of gauges, kept as plain rows until it is formatted."""

from prometheus_client.core import Metric

Row = tuple[float, tuple[str, ...]]  # a value and its labels


class Gauge:
    """A family of gauges whose name starts with `fleettui_`."""

    def __init__(self, name: str, documentation: str, *labels: str) -> None:
        self.name = f"fleettui_{name}"
        self.documentation = documentation
        self.labels = labels
        self.rows: list[Row] = []

    def add(self, value: float, *labels: str) -> None:
        self.rows.append((value, labels))


Family = Gauge | Metric
