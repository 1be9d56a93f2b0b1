"""A gauge whose labels are safe to print."""

from prometheus_client.core import GaugeMetricFamily

from fleettui.model.text import printable


class Gauge(GaugeMetricFamily):
    """A family of gauges whose name starts with `fleettui_`."""

    def __init__(self, name: str, documentation: str, *labels: str) -> None:
        super().__init__(f"fleettui_{name}", documentation, labels=labels)

    def add(self, value: float, *labels: str) -> None:
        self.add_metric([printable(str(label)) for label in labels], value)
