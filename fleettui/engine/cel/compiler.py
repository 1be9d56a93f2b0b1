"""The CEL compiler, which refuses what cel-go refuses and turns a parse tree into closures."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from lark import Token

from fleettui.engine.cel import functions, macros, syntax, values
from fleettui.engine.cel.runtime import Code, Evaluation
from fleettui.engine.cel.syntax import Node, unwrap
from fleettui.engine.limits import CompileError

_MAX_QUOTED = 80  # characters of source in a message
_SYMBOLS = {
    "relation_lt": "<",
    "relation_le": "<=",
    "relation_gt": ">",
    "relation_ge": ">=",
    "relation_eq": "==",
    "relation_ne": "!=",
    "relation_in": "in",
    "addition_add": "+",
    "addition_sub": "-",
    "multiplication_mul": "*",
    "multiplication_div": "/",
    "multiplication_mod": "%",
    "unary_not": "!",
    "unary_neg": "-",
}


class _Variable(NamedTuple):
    """A variable in scope: a declared one, or that of a comprehension."""

    name: str
    path: str  # what messages call it


def compile_source(source: str, variables: Sequence[str]) -> Code:
    tree, text = syntax.parse(source)
    return _Compiler(text, variables).compile(tree)


class _Compiler:
    """The compiler of one expression, which makes a closure for each node of its tree."""

    def __init__(self, text: str, variables: Sequence[str]) -> None:
        self._text = text
        self._scope = [_Variable(name, name) for name in variables]  # in the order of their slots
        self._declared = len(variables)
        self._depth = 0
        self._nodes = 0
        self._builders: dict[str, Callable[[Node], Code]] = {
            "expr": self._ternary,
            "conditionalor": self._and_or,
            "conditionaland": self._and_or,
            "relation": self._operator,
            "addition": self._operator,
            "multiplication": self._operator,
            "unary": self._operator,
            "member_dot": self._field,
            "member_dot_arg": self._method,
            "member_index": self._index,
            "ident": self._name,
            "dot_ident": self._name,
            "ident_arg": self._global,
            "dot_ident_arg": self._global,
            "list_lit": self._list,
            "map_lit": self._map,
            "literal": lambda node: _constant(syntax.literal(node)),
        }

    def compile(self, node: Node) -> Code:
        node = unwrap(node)
        if node.data not in self._builders:
            raise CompileError("syntax error: unexpected '{'", node.meta.line)
        self._nodes += 1
        self._depth += 1
        if self._depth > syntax.MAX_DEPTH:
            raise CompileError(syntax.TOO_DEEP, node.meta.line)
        code = self._builders[node.data](node)
        self._depth -= 1
        return code

    def _ternary(self, node: Node) -> Code:
        test, then, otherwise = map(self.compile, node.children)
        return lambda run: then(run) if macros.condition(test(run)) else otherwise(run)

    def _and_or(self, node: Node) -> Code:
        kind, later = node.data, []
        while node.data == kind:
            later.append(node.children[1])
            node = unwrap(node.children[0])
        terms = [self.compile(term) for term in (node, *reversed(later))]
        decisive = kind == "conditionalor"
        return lambda run: macros.short_circuit(run, terms, decisive)

    def _operator(self, node: Node) -> Code:
        head, right = node.children  # the head holds the left operand, if there is one
        return self._call(_SYMBOLS[head.data], [*head.children, right])

    def _call(self, name: str, operands: Sequence[Node]) -> Code:
        function = functions.function(name)
        first, *rest = map(self.compile, operands)
        if not rest:
            return lambda run: function(run, first(run))
        (second,) = rest
        return lambda run: function(run, first(run), second(run))

    def _name(self, node: Node) -> Code:
        slot, name = self._slot(node), _token(node, 0)
        if slot is not None:
            return lambda run: run.variables[slot]
        if name in values.TYPES:
            return _constant(values.TYPES[name])
        known = ", ".join(variable.name for variable in self._scope) or "none"
        raise _compile_error(f"undeclared variable '{name}' (declared: {known})", name)

    def _slot(self, node: Node) -> int | None:
        """Returns the slot of the innermost variable of that name.

        A leading dot skips those of comprehensions.
        """
        visible = self._declared if node.data == "dot_ident" else len(self._scope)
        slots = reversed(range(visible))
        return next((slot for slot in slots if self._scope[slot].name == node.children[0]), None)

    def _field(self, node: Node) -> Code:
        if (quoted := self._quote(node)) in values.TYPES:
            return _constant(values.TYPES[quoted])
        parent, name = self.compile(node.children[0]), syntax.field_name(_token(node, 1))
        path = self._path(node)

        def select(run: Evaluation) -> Any:
            container = parent(run)
            if type(container) is dict and name in container:
                return container[name]
            values.has_field(container, name, path)  # for its error about lists
            return values.look_up(run, container, name, path)

        return select

    def _index(self, node: Node) -> Code:
        container, key = map(self.compile, node.children)
        path = self._path(node)
        return lambda run: values.look_up(run, container(run), key(run), path)

    def _list(self, node: Node) -> Code:
        items = [self.compile(item) for item in _bracket_contents(node, 0)]
        return lambda run: [item(run) for item in items]

    def _map(self, node: Node) -> Code:
        parts = [self.compile(part) for part in _bracket_contents(node, 0)]
        entries = list(zip(parts[::2], parts[1::2], strict=True))
        return lambda run: values.new_map(run, [(key(run), item(run)) for key, item in entries])

    def _global(self, node: Node) -> Code:
        name, arguments = _token(node, 0), _bracket_contents(node, 1)
        if name == "has":
            return self._has(name, arguments)
        _check_call(name, len(arguments), functions.GLOBALS, "function")
        return self._call(str(name), arguments)

    def _has(self, macro: Token, arguments: Sequence[Node]) -> Code:
        if len(arguments) != 1 or (field := unwrap(arguments[0])).data != "member_dot":
            raise _compile_error("has() takes one field selection, such as has(a.b)", macro)
        parent, name = self.compile(field.children[0]), syntax.field_name(_token(field, 1))
        path = self._path(field)
        return lambda run: values.has_field(parent(run), name, path)

    def _method(self, node: Node) -> Code:
        target, name, arguments = node.children[0], _token(node, 1), _bracket_contents(node, 2)
        _check_call(name, len(arguments), functions.METHODS | macros.COMPREHENSIONS, "method")
        if name in functions.METHODS:
            return self._call(str(name), [target, *arguments])
        variable = unwrap(arguments[0])
        if variable.data != "ident":
            raise _compile_error(f"the first argument of {name}() must be a simple name", name)
        source, slot, nodes_before = self.compile(target), len(self._scope), self._nodes
        self._scope.append(_Variable(str(_token(variable, 0)), f"{self._path(target)}[*]"))
        body = [self.compile(argument) for argument in arguments[1:]]
        self._scope.pop()
        return macros.comprehension(
            name=str(name), source=source, slot=slot, body=body, steps=self._nodes - nodes_before
        )

    def _path(self, node: Node) -> str:
        """Returns the path that a value comes from, for messages.

        It is made of source text alone, so it cannot reveal a value.
        """
        node = unwrap(node)
        if node.data == "member_dot":
            return f"{self._path(node.children[0])}.{syntax.as_written(_token(node, 1))}"
        if node.data == "member_index":
            return f"{self._path(node.children[0])}[{self._quote(node.children[1])}]"
        if node.data == "member_dot_arg" and node.children[1] == "filter":
            return f"{self._path(node.children[0])}.filter(...)"
        if node.data == "ident" and (slot := self._slot(node)) is not None:
            return self._scope[slot].path
        return self._quote(node)

    def _quote(self, node: Node) -> str:
        source = syntax.as_written(self._text[node.meta.start_pos : node.meta.end_pos])
        text = " ".join(source.split())
        return text if len(text) <= _MAX_QUOTED else f"{text[:_MAX_QUOTED]}..."


def _constant(value: Any) -> Code:
    return lambda run: value


def _token(node: Node, position: int) -> Token:
    token = node.children[position]
    assert isinstance(token, Token)
    return token


def _bracket_contents(node: Node, position: int) -> list[Node]:
    """Returns the nodes between brackets. The tree has no child for empty ones."""
    return node.children[position].children if len(node.children) > position else []


def _check_call(name: Token, count: int, known: Mapping[str, Sequence[int]], noun: str) -> None:
    if name not in known:
        raise _compile_error(f"unknown {noun} {name}()", name)
    if count not in known[name]:
        expected = " or ".join(map(str, known[name]))
        plural = "" if expected == "1" else "s"
        raise _compile_error(f"{name}() takes {expected} argument{plural}, not {count}", name)


def _compile_error(problem: str, where: Token) -> CompileError:
    return CompileError(problem, where.line or 1)
