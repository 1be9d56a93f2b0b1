"""Seeded properties of the filter parser and of fitting text to cells."""

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from fleettui.model.errors import InputError
from fleettui.query.filters import Facets, Filter
from fleettui.ui.lines import fit, width_of, wrap

ROWS = [("web", "shop", {"tier": "front"}), ("db", "data", {}), ("[x]*", "shop", {"tier": "odd"})]
FACETS = Facets(lambda row: row[0], {"namespace": lambda row: (row[1],)}, lambda row: row[2])
TERMS = st.sampled_from(["web", "b", "ns:shop", "ns:d*", "tier=front", "label:tier", '"[x]"', "*"])
PIECES = st.sampled_from([*'!:,=*?[]()"\\ ', "ns", "status", "label", "kind", "in", "é", "\x1b"])
AWKWARD = st.text(st.sampled_from("ab 漢字\x1b\n\t[]é"), max_size=60)


def keep(text):
    return Filter.parse(text).keep(ROWS, FACETS)


@given(st.lists(PIECES, max_size=12).map("".join) | st.text(max_size=30))
def test_any_filter_gives_some_of_the_rows_or_a_clear_error(text):
    try:
        Filter.parse(text).require_fields(FACETS)
        kept = keep(text)
    except InputError as error:
        assert str(error)
    else:
        assert kept == [row for row in ROWS if row in kept]


@given(TERMS, TERMS)
def test_terms_intersect_and_negation_takes_the_rest(first, second):
    assert keep(first)
    assert keep(f"{first} {second}") == [row for row in keep(first) if row in keep(second)]
    assert keep(f"!{first}") == [row for row in ROWS if row not in keep(first)]


def test_a_comma_separates_alternatives_unless_it_is_quoted():
    rows = [("one", name, {}) for name in ("a", "b", "a,b")]
    assert Filter.parse("ns:a,b").keep(rows, FACETS) == rows[:2]
    assert Filter.parse('ns:b,"a,b"').keep(rows, FACETS) == rows[1:]


@given(AWKWARD, st.integers(1, 40), st.booleans(), st.booleans())
def test_a_cell_is_exactly_as_wide_as_its_column(text, width, right, keep_end):
    cell = fit(text, width, right=right, keep_end=keep_end)
    assert cell_len(cell) == width
    assert cell.isprintable()


@given(AWKWARD, st.integers(8, 40))
def test_wrapping_keeps_to_the_width_and_loses_no_character(text, width):
    lines = list(wrap([(text, "")], width, "  "))
    texts = ["".join(part for part, _ in line) for line in lines]
    assert all(width_of([(each.rstrip(), "")]) <= width for each in texts)
    assert "".join("".join(texts).split()) == "".join(text.replace("\x1b", r"\x1b").split())
