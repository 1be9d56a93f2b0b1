"""Source text to cel-python's parse tree, with the gaps in its lexer closed first."""

import re
from typing import Any

from celpy.celparser import CELParseError, CELParser
from celpy.evaluation import Activation, CELEvalError, Evaluator
from lark import Token, Tree

from fleettui.engine.limits import CompileError

MAX_LENGTH = 10_000  # characters
MAX_DEPTH = 64  # levels of brackets, operators, fields and calls; a chain of && or || is one
TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep"
_MISPLACED_BACKTICKS = "syntax error: only a field's name may be in backticks, as in a.`b-c`"

Node = Tree[Any]

_LEXEME = re.compile(
    r"""
      //[^\n]*
    | (?<!\w) (?P<raw_prefix>[bB]?) [rR]
      (?P<raw> '{3}.*?'{3} | "{3}.*?"{3} | '(?!'')[^'\r\n]*' | "(?!"")[^"\r\n]*" )
    | (?P<prefix>(?<!\w)[bB])?
      (?P<quoted> '{3}(?:\\.|[^\\])*?'{3} | "{3}(?:\\.|[^\\])*?"{3}
                | '(?!'')(?:\\.|[^\\'\r\n])*' | "(?!"")(?:\\.|[^\\"\r\n])*" )
    | `(?P<escaped_name>[A-Za-z0-9_./ -]+)`
    | (?P<unclosed>['"])
    | (?P<trailing_comma>,) (?=(?:\s|//[^\n]*+)*+[\]}])
    | (?P<opening>[(\[{])
    | (?P<closing>[)\]}])
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(
    r"""\\(?: [abfnrtv"'\\?`] | [0-3][0-7]{2} | [xX][0-9a-fA-F]{2}
            | (?P<unicode> u[0-9a-fA-F]{4} | U[0-9a-fA-F]{8} ) | (?P<unknown>.) )""",
    re.VERBOSE | re.DOTALL,
)
_RESPELLED = {"\\?": "?", "\\`": "`"}
# The grammar has no names in backticks, so each is parsed as a plain name of this form.
_STAND_IN = re.compile(r" ?\b_backticks_((?:[0-9a-f]{2})+)_\b ?")
_WORD = re.compile(r"\w{1,30}|.")
_WRAPPERS = frozenset(
    {"expr", "conditionalor", "conditionaland", "relation", "addition", "multiplication"}
    | {"unary", "member", "primary", "paren_expr"}
)


def parse(source: str) -> tuple[Node, str]:
    """The tree, and the text to which its positions refer. That has the lines of the source."""
    if len(source) > MAX_LENGTH:
        raise CompileError(f"longer than {MAX_LENGTH:,} characters")
    if not source.strip():
        raise CompileError("the expression is empty")
    text = _normalise(source)
    try:
        tree = CELParser().parse(text)
    except CELParseError as error:
        raise _syntax_error(error, text) from None
    for node in tree.iter_subtrees() if "`" in source else ():
        for token in node.children:
            if isinstance(token, Token) and _STAND_IN.search(token) and node.data != "member_dot":
                raise CompileError(_MISPLACED_BACKTICKS, token.line or 1)
    return tree, text


def as_written(text: str) -> str:
    """A part of the parsed text, with its names in backticks again."""
    return _STAND_IN.sub(lambda name: f"`{bytes.fromhex(name[1]).decode('latin-1')}`", text)


def field_name(token: Token) -> str:
    return as_written(str(token)).strip("`")


def unwrap(node: Node) -> Node:
    """Skip the grammar's levels of precedence that hold nothing but the next one."""
    while node.data in _WRAPPERS and len(node.children) == 1:
        node = node.children[0]
    return node


def literal(node: Node) -> Any:
    token = node.children[0]
    assert isinstance(token, Token)
    if token.type == "BOOL_LIT":
        return token == "true"
    # cel-python drops the line breaks in a triple-quoted string, but not their escapes.
    escaped = token.update(value=re.sub(r"\r\n?|\n", r"\\n", token))
    single = Tree("literal", [escaped], node.meta)
    value = Evaluator(single, Activation()).literal(single)
    if isinstance(value, CELEvalError) or (token.type == "FLOAT_LIT" and "inf" in str(value)):
        problem = "invalid text" if token.type == "BYTES_LIT" else "number out of range"
        raise CompileError(problem, node.meta.line)
    return str(value) if isinstance(value, str) else value


def _normalise(source: str) -> str:
    """Refuse what the lexer cannot take, and respell what it would misread.

    It takes exponential time over an unclosed string, lets unknown escapes pass, reads escapes in
    raw strings, and knows no trailing commas or backticks.
    """
    depth = 0

    def rewrite(lexeme: re.Match[str]) -> str:
        nonlocal depth
        line = source.count("\n", 0, lexeme.start()) + 1
        depth += bool(lexeme["opening"]) - bool(lexeme["closing"])
        if depth > MAX_DEPTH:
            raise CompileError(TOO_DEEP, line)
        if lexeme["unclosed"]:
            raise CompileError("syntax error: a string is not closed", line)
        if name := lexeme["escaped_name"]:
            return f" _backticks_{name.encode().hex()}_ "
        if lexeme["raw"]:
            return lexeme["raw_prefix"] + lexeme["raw"].replace("\\", "\\\\")
        if lexeme["quoted"]:
            is_bytes = bool(lexeme["prefix"])
            return _ESCAPE.sub(lambda escape: _respell(escape, is_bytes, line), lexeme[0])
        return " " if lexeme["trailing_comma"] else lexeme[0]

    return _LEXEME.sub(rewrite, source)


def _respell(escape: re.Match[str], is_bytes: bool, line: int) -> str:
    point = int(escape["unicode"][1:], 16) if escape["unicode"] else 0
    no_character = 0xD800 <= point <= 0xDFFF or point > 0x10FFFF
    if escape["unknown"] or no_character or (is_bytes and escape["unicode"]):
        shown = escape[0] if escape[0].isprintable() else "\\"
        raise CompileError(f"syntax error: invalid escape {shown} in a string", line)
    return _RESPELLED.get(escape[0], escape[0].replace("\\X", "\\x"))


def _syntax_error(error: CELParseError, text: str) -> CompileError:
    cause: Any = error.__context__  # lark's error, which knows more
    token = getattr(cause, "token", None)
    if token is not None and token.type == "$END":
        return CompileError("syntax error: the expression ends too soon", error.line or 1)
    if token is not None and token.line is None:  # a misplaced true or false loses its position
        # Only lark's private lexer state has it, so pyproject.toml pins lark's minor version.
        line = cause.state.lexer.state.line_ctr.line
        return CompileError(f"syntax error: unexpected '{token}'", line)
    position = getattr(cause, "pos_in_stream", 0)
    if _STAND_IN.match(text, position):
        return CompileError(_MISPLACED_BACKTICKS, error.line or 1)
    word = _WORD.match(text, position)
    problem = f"syntax error: unexpected {word[0]!r}" if word else "syntax error"
    return CompileError(problem, error.line or 1)
