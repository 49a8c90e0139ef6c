"""What must hold of any text that is given to the scanner, for the tests and the fuzzer."""

from unittest import mock

from handrank import formats
from handrank.formats import FormatError, pokerstars
from handrank.formats.pokerstars import _scanner


class _NoShortcut:
    def read_play(self, hand, verbs, lines, index):
        return index

    def read_summary(self, hand, lines, index):
        return index


def _scanned(lines):
    try:
        return repr(vars(_scanner.scan(lines)))
    except FormatError as error:
        return str(error)


def check_text(text):
    """The hand, or ``None`` if it is refused. The compiled shortcut must change nothing."""
    if lines := [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]:
        quick = _scanned(lines)
        with mock.patch.object(_scanner, "_PLAIN_LINES", _NoShortcut()):
            assert _scanned(lines) == quick
    try:
        hand = pokerstars.loads(text)
    except FormatError:
        return None
    assert sum(hand.starting_stacks) == sum(hand.finishing_stacks) + (hand.rake or 0)
    assert min(hand.finishing_stacks) >= 0
    assert formats.json.loads(formats.json.dumps(hand)).finishing_stacks == hand.finishing_stacks
    return hand
