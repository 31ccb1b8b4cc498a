"""Text in a terminal's columns."""

from hypothesis import given
from hypothesis import strategies as st

from civicgames.core.pictures.columns import columns, wrap


def test_a_chinese_character_takes_two_columns_and_an_accent_or_an_isolate_none():
    assert [columns(each) for each in ("李明", "Jose\u0301", "\u2068ab\u2069")] == [4, 4, 2]


@given(st.text("ab李明\u0301 ", max_size=60), st.integers(4, 20))
def test_wrapped_lines_fit_and_lose_no_letter(text, width):
    lines = wrap(text, width)
    assert all(columns(line) <= width for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
