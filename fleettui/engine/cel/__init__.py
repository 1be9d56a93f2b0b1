"""The CEL evaluator, which runs rules on decoded JSON.

cel-python parses them and supplies the types, arithmetic and standard functions. Its interpreter
walks the whole parse tree for every object, so the tree is turned into closures once instead.
"""

import logging
from collections.abc import Mapping
from typing import Any

from fleettui.engine.cel.compiler import compile_source
from fleettui.engine.cel.runtime import Evaluation, EvaluationError, MissingField
from fleettui.engine.cel.values import type_name

__all__ = ["Expression", "MissingField"]

# cel-python logs the operands of its functions, and those may come from a Secret.
logging.getLogger("celpy").setLevel(logging.CRITICAL)


class Expression:
    """A compiled CEL rule. Raises CompileError for a rule that could never run."""

    def __init__(self, source: str, variables: tuple[str, ...] = ("resource",)) -> None:
        self._variables = variables
        self._code = compile_source(source, variables)

    def evaluate(self, bindings: Mapping[str, Any]) -> bool:
        """Returns whether the rule holds for these variables.

        Raises MissingField, LimitError, or RuleError for any other failure.
        """
        try:
            run = Evaluation({slot: bindings[name] for slot, name in enumerate(self._variables)})
        except KeyError as error:
            raise EvaluationError(f"no value for the variable {error}") from None
        result = self._code(run)
        if isinstance(result, bool):
            return result
        raise EvaluationError(f"the result is {type_name(result)}, not bool")
