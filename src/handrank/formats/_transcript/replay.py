"""Plays a room's transcript through the rules, to make a hand of it."""

from collections import deque

from handrank._core.histories import sole_holder
from handrank._errors import HandrankError, quote
from handrank.table import Hand
from handrank.table._interface import UNKNOWN, Fields, HandBuilder, Phase, money_text, rules_to_try

from .._errors import FormatError
from .opening import opening_fields
from .payouts import with_recorded_result
from .transcript import Entry, Transcript, bracketed


def replay_transcript(transcript: Transcript) -> Hand:
    """The hand, under the first house rules that explain it.

    If none do, the first error is raised, since the later attempts only make allowances.
    """
    failures: list[FormatError] = []
    for fields in rules_to_try(opening_fields(transcript)):
        replay = None
        try:
            replay = _Replay(transcript, fields)
            hand = replay.run(explain=not failures)
        except HandrankError as error:
            cause = error.cause if isinstance(error, FormatError) else str(error)
            failures.append(FormatError(cause, replay.line if replay else transcript.first_line))
        else:
            _check_boards(transcript, replay.builder.boards)
            return hand
    raise failures[0]


def _check_boards(transcript: Transcript, boards: tuple[tuple[int, ...], ...]) -> None:
    """Refuse a summary that contradicts a board. It may list less, as of a second run-out."""
    for summary, board in zip(transcript.summary_boards, boards, strict=False):
        if summary.cards == board:
            continue
        stated, dealt = set(summary.cards) - {UNKNOWN}, set(board) - {UNKNOWN}
        if stated - dealt and dealt - stated:
            raise FormatError(
                f"the summary's board is {bracketed(summary.cards)}, "
                f"but {bracketed(board)} was dealt",
                summary.line,
            )


class _Replay:
    """One attempt, under one set of rules. ``line`` is where it has got to."""

    def __init__(self, transcript: Transcript, fields: Fields) -> None:
        self.transcript, self.line = transcript, transcript.first_line
        self.builder = HandBuilder(fields | {"rake": (transcript.total or (0, 0))[1]})
        self.names, self.variant = self.builder.names, self.builder.variant
        self.board: deque[int] = deque()
        # Cards wait here until the rules call for them, by street and seat.
        self.waiting: dict[tuple[int, int], tuple[int, ...]] = {}
        self.stud_street = 0

    def run(self, *, explain: bool) -> Hand:
        """The hand, or an error. Without ``explain``, that need not give its cause."""
        entries = self.transcript.entries
        followed = self.builder.follow_plainly(self.transcript)
        if followed is False and not explain:
            raise FormatError("the rules refuse this hand")
        if not followed:
            for entry in entries:
                self.line = entry.line
                self.take(entry)
        self.line = self.transcript.last_line
        if not followed:
            self.deal()
            self.show_down()
        if self.builder.phase is not Phase.COMPLETE:
            raise FormatError(f"the hand stops early: {self.builder.what_is_due()}")
        return with_recorded_result(self.builder, self.transcript, sole_holder(entries))

    def take(self, entry: Entry) -> None:
        builder, kind = self.builder, entry.kind
        if kind == "marker":
            if entry.stud_street is not None:
                self.stud_street = entry.stud_street
            self.board.extend(entry.cards)
            return
        seat = self.names.index(entry.name)
        if kind == "dealt":
            street = self.stud_street if self.variant.is_stud else builder.street_index
            self.waiting[street, seat] = entry.cards
        elif kind == "says":
            builder.say(seat, entry.text)
        elif kind == "folds" and not builder.has_chips(seat) and builder.cards_held(seat):
            builder.fold(seat)
        else:
            self.deal()
            self.decide(seat, entry)

    def decide(self, seat: int, entry: Entry) -> None:
        builder, kind = self.builder, entry.kind
        if kind == "folds":
            builder.fold(seat)
        elif kind == "bets":
            builder.bet(seat, entry.amount)
        elif kind == "raises":
            builder.raise_to(seat, entry.amount)
        elif kind == "brings":
            builder.bring_in(seat)
        elif kind in ("discards", "stands pat"):
            builder.discard(seat, entry.cards)
        elif (owed := builder.check_or_call(seat)) != entry.amount:
            raise FormatError(
                f"{quote(entry.name)} puts in {money_text(entry.amount)}, "
                f"but owes {money_text(owed)}"
            )

    def deal(self) -> None:
        """Deal whatever the rules call for, unknown where the text does not say."""
        builder, streets = self.builder, self.variant.streets
        while builder.phase is Phase.DEALING:
            seat, count = builder.next_deal()
            if self.variant.is_stud and self.board and builder.street_index == len(streets) - 1:
                seat, count = None, 1  # The deck has run out, so the last card is shared.
            if seat is not None:
                builder.deal(seat, self.hole_cards(seat, count))
            elif len(self.board) < count:
                raise FormatError(
                    f"the cards of the {streets[builder.street_index].name} are missing"
                )
            else:
                builder.deal(None, tuple([self.board.popleft() for _ in range(count)]))

    def hole_cards(self, seat: int, owed: int) -> tuple[int, ...]:
        cards = self.waiting.pop((self.builder.street_index, seat), ())
        mucked = self.transcript.mucked.get(self.names[seat], ())
        if not self.variant.has_draws and len(cards) < owed:
            # The summary may tell what was mucked, in the order dealt.
            later = mucked[self.builder.cards_held(seat) :][:owed]
            if len(later) == owed and later[owed - len(cards) :] == cards:
                return later
        return (UNKNOWN,) * (owed - len(cards)) + cards

    def show_down(self) -> None:
        builder, transcript = self.builder, self.transcript
        if self.board:
            raise FormatError("the board has cards that the hand never reaches")
        shown = {self.names.index(name): cards for name, cards in transcript.shown.items() if cards}
        while builder.phase is Phase.SHOWDOWN:
            seat = builder.actor
            name = self.names[seat]
            if seat in shown or name in transcript.collected or name in transcript.summary_wins:
                self.show(seat, shown.pop(seat, ()))
            else:
                builder.muck(seat)
        for seat, cards in shown.items() if builder.phase is Phase.COMPLETE else ():
            self.show(seat, cards)

    def show(self, seat: int, cards: tuple[int, ...]) -> None:
        shared = self.builder.boards[0] if self.variant.is_stud else ()
        self.builder.show(seat, tuple([card for card in cards if card not in shared]))
