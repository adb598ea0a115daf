from hypothesis import given
from hypothesis import strategies as st

from javagist.java.lines import Lines

ENCODINGS = st.sampled_from(["utf-8", "utf-16", "utf-32"])


def test_only_java_line_ends_count():
    lines = Lines("a\f\u2028\x85b\r\nc\rd\n".encode())
    assert [lines.start(line) for line in range(5)] == [0, 10, 12, 14, 14]


def test_columns_count_code_units():
    lines = Lines("é🎉x".encode())
    assert [lines.position(6, e)[1] for e in ("utf-8", "utf-16", "utf-32")] == [6, 3, 2]


def test_positions_past_an_end_are_clamped():
    lines = Lines("é\r\nb".encode())
    assert lines.offset(0, 99, "utf-16") == 2
    assert lines.offset(7, 0, "utf-16") == 5


@given(
    st.lists(st.sampled_from(["a", "é", "🎉", "\n", "\r\n", "\f", "\ud83c"])), st.data(), ENCODINGS
)
def test_offsets_survive_the_round_trip(pieces, data, encoding):
    count = data.draw(st.integers(0, len(pieces)))
    offset = len("".join(pieces[:count]).encode(errors="surrogatepass"))
    lines = Lines("".join(pieces).encode(errors="surrogatepass"))
    assert lines.offset(*lines.position(offset, encoding), encoding) == offset
