"""What diagnosis finds."""

from msgspec import Struct
from msgspec.structs import replace

from fleettui.model.verdict import Verdict
from fleettui.store.records import Record

RULE = "builtin/diagnosis"
# Time for whatever was applied along with an object, such as its Secret or its pods, to appear.
SETTLING_SECONDS = 30

Derived = dict[Record, Verdict]


class Cause(Struct, frozen=True):
    text: str
    chain: tuple[Record, ...]  # from the object asked about down to the culprit
    # Equal for the same failure in other pods and clusters, where the text may differ.
    signature: str = ""
    container: str = ""

    @property
    def culprit(self) -> Record:
        return self.chain[-1]

    @property
    def nature(self) -> str:
        """Coarser than the signature: a container that fails, then crash-loops, is one fault."""
        if self.container and not self.signature.startswith("image "):
            return f"container {self.container}"
        return self.signature.partition(":")[0]

    def through(self, record: Record) -> "Cause":
        return replace(self, chain=(record, *self.chain))


def stated_cause(record: Record) -> Cause:
    """With no known cause, the rule's own message stands."""
    verdict = record.verdict
    return Cause(verdict.message if verdict else "", (record,))
