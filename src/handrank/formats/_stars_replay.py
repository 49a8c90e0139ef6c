"""Plays scanned PokerStars text through the rules, and reconciles it with its recorded result."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import replace

from handrank._errors import HandrankError, quote
from handrank.table._actions import UNKNOWN, Action, parse_action, with_cards, without_stamps
from handrank.table._betting import cost_of
from handrank.table._engine import perform, what_is_due
from handrank.table._errors import ActionError
from handrank.table._extras import recording_cash_outs
from handrank.table._hand import Hand
from handrank.table._money import Money, money_text
from handrank.table._play import COMPLETE, DEALING, SHOWDOWN
from handrank.table._validation import Fields
from handrank.table._variants import (
    ALL_IN_MAY_FOLD,
    ANY_BET_SIZE,
    ANY_OPENER,
    SHORT_BLIND_IS_THE_BET,
    VARIANTS,
)

from ._errors import FormatError
from ._stars_scan import Event, Scan
from ._stars_setup import opening_fields
from ._stars_words import STUD_MARKERS, bracketed

_LONGEST_MESSAGE = 900


def hand_from(scan: Scan) -> Hand:
    """The first error is the one to report: later attempts only allow for house rules."""
    failures = []
    for fields in _readings(opening_fields(scan)):
        replay = _Replay(scan)
        try:
            hand = replay.run(fields)
        except HandrankError as error:
            cause = error.cause if isinstance(error, FormatError) else str(error)
            failures.append(FormatError(cause, replay.line))
        else:
            _check_boards(scan, hand)
            return hand
    raise failures[0]


def _check_boards(scan: Scan, hand: Hand) -> None:
    """One may tell more than the other, as when a second run-out lists only its own cards."""
    for summary, board in zip(scan.summary_boards, hand._play.boards, strict=False):
        stated, dealt = set(summary.cards) - {UNKNOWN}, set(board) - {UNKNOWN}
        if stated - dealt and dealt - stated:
            raise FormatError(
                f"the summary's board is {bracketed(summary.cards)}, "
                f"but {bracketed(board)} was dealt",
                summary.line,
            )


def _readings(fields: Fields) -> Iterator[Fields]:
    """The text never says how short deck is ranked, so trips get a turn above straights."""
    for reading in _under_house_rules(fields):
        yield reading
        if VARIANTS[reading["variant"]].game.name == "short-deck":
            yield reading | {"variant": f"{reading['variant']}T"}


def _under_house_rules(fields: Fields) -> Iterator[Fields]:
    yield fields
    usual = fields.get("house_rules", ())
    allowances = ([SHORT_BLIND_IS_THE_BET], [ANY_BET_SIZE], [ANY_OPENER], [ALL_IN_MAY_FOLD])
    for rules in (*allowances, [rule for (rule,) in allowances], [ANY_BET_SIZE, ANY_OPENER]):
        yield fields | {"house_rules": (*usual, *rules)}
    if any(fields["antes"]):
        other_way = fields | {"ante_trimming": not fields["ante_trimming"]}
        yield other_way
        yield other_way | {"house_rules": (*usual, ANY_BET_SIZE)}


class _Replay:
    def __init__(self, scan: Scan) -> None:
        self.scan, self.line = scan, scan.first_line
        self.actions: list[str] = []
        self.board: deque[int] = deque()
        # Cards wait here until the rules call for them, by street and seat.
        self.waiting: dict[tuple[int, int], tuple[int, ...]] = {}
        self.stud_street = 0

    def run(self, fields: Fields) -> Hand:
        total, rake = self.scan.total or (0, 0)
        hand = Hand(**fields, rake=rake)
        self.play = play = hand._play.copy()
        # Each stack at its lowest: whatever comes back afterwards was an uncalled bet.
        self.lowest = list(play.stacks)
        self.names, self.variant = hand.players, play.setup.variant
        for event in self.scan.events:
            self.line = event.line
            self.take(event)
        self.line = self.scan.line
        self.deal()
        self.show_down()
        if play.phase != COMPLETE:
            raise FormatError(f"the hand stops early: {what_is_due(play).partition(':')[0]}")
        private = {e.name for e in self.scan.events if e.kind == "dealt" and len(e.cards) > 1}
        played = hand._changed(
            _play=play,
            actions=tuple(self.actions),
            author=private.pop() if len(private) == 1 else None,
        )
        return self.with_result(played, total, rake)

    def act(self, action: Action, text: str) -> None:
        perform(self.play, action)
        self.actions.append(text)

    def act_with_cards(self, verb: str, seat: int, cards: tuple[int, ...]) -> None:
        action = Action(verb, seat, cards)
        self.act(action, with_cards(action, cards))

    def take(self, event: Event) -> None:
        play, kind = self.play, event.kind
        if kind == "marker":
            if self.variant.is_stud and event.text in STUD_MARKERS:
                self.stud_street = STUD_MARKERS.index(event.text)
            self.board.extend(event.cards)
            return
        seat = self.names.index(event.name)
        if kind == "dealt":
            self.waiting[self.stud_street if self.variant.is_stud else play.street_index, seat] = (
                event.cards
            )
        elif kind == "says":
            said = "".join(c if c.isprintable() else " " for c in event.text[:_LONGEST_MESSAGE])
            if said := without_stamps(said).strip():
                self.act(parse_action(text := f"p{seat + 1} m {said}"), text)
        elif kind == "folds" and not play.stacks[seat] and play.holes[seat]:
            self.bet(seat, event)
        else:
            self.deal()
            if kind in ("discards", "stands pat"):
                self.act_with_cards("sd", seat, event.cards)
            else:
                self.bet(seat, event)

    def bet(self, seat: int, event: Event) -> None:
        play, kind, who = self.play, event.kind, f"p{seat + 1}"
        if kind == "folds":
            self.act(Action("f", seat), f"{who} f")
        elif kind in ("bets", "raises"):
            amount = event.amount + (play.bets[seat] if kind == "bets" else 0)
            self.lowest[seat] = play.stacks[seat] + play.bets[seat] - amount
            self.act(Action("cbr", seat, (), amount), f"{who} cbr {money_text(amount)}")
        elif kind == "brings":
            self.lowest[seat] = play.stacks[seat] - event.amount
            self.act(Action("pb", seat), f"{who} pb")
        else:
            owed = cost_of(play, call := Action("cc", seat))
            self.lowest[seat] -= owed
            self.act(call, f"{who} cc")
            if owed != event.amount:
                raise ActionError(
                    f"{quote(event.name)} puts in {money_text(event.amount)}, "
                    f"but owes {money_text(owed)}"
                )

    def deal(self) -> None:
        """Deal whatever the rules call for, unknown where the text does not say."""
        play = self.play
        while play.phase == DEALING:
            shared_in_stud = (
                self.variant.is_stud and self.board and play.street is self.variant.streets[-1]
            )
            if count := 1 if shared_in_stud else play.board_owed:
                if len(self.board) < count:
                    raise FormatError(f"the cards of the {play.street.name} are missing")
                cards = tuple([self.board.popleft() for _ in range(count)])
                self.act_with_cards("db", -1, cards)
            else:
                seat = next(seat for seat in play.live if play.owed[seat])
                self.act_with_cards("dh", seat, self.hole_cards(seat))

    def hole_cards(self, seat: int) -> tuple[int, ...]:
        play, owed = self.play, self.play.owed[seat]
        cards = self.waiting.pop((play.street_index, seat), ())
        mucked = self.scan.mucked.get(self.names[seat], ())
        if not self.variant.has_draws and len(cards) < owed:
            # The summary may tell what was mucked, in the order dealt.
            later = mucked[len(play.holes[seat]) :][:owed]
            if len(later) == owed and later[owed - len(cards) :] == cards:
                return later
        return (UNKNOWN,) * (owed - len(cards)) + cards

    def show_down(self) -> None:
        play, scan = self.play, self.scan
        if self.board:
            raise FormatError("the board has cards that the hand never reaches")
        shown = {self.names.index(name): cards for name, cards in scan.shown.items() if cards}
        while play.phase == SHOWDOWN:
            seat = play.pending[0]
            name = self.names[seat]
            stays_in = seat in shown or name in scan.collected or name in scan.summary_wins
            self.act_with_cards(
                "sm", seat, self.padded(seat, shown.pop(seat, ())) if stays_in else ()
            )
        for seat, cards in shown.items() if play.phase == COMPLETE else ():
            self.act_with_cards("sm", seat, self.padded(seat, cards))

    def padded(self, seat: int, cards: tuple[int, ...]) -> tuple[int, ...]:
        own = tuple(
            [card for card in cards if not (self.variant.is_stud and card in self.play.boards[0])]
        )
        return own + (UNKNOWN,) * (len(self.play.holes[seat]) - len(own))

    def without_own_chips(self, due: dict[str, Money], total: Money) -> dict[str, Money]:
        """Converters count an uncalled bet as won, or all of an unopposed blind as returned."""
        play, extra = self.play, total - self.play.pot
        if not extra:
            return due
        for seat in play.live:
            name, returned = self.names[seat], play.stacks[seat] - self.lowest[seat]
            unopposed = len(play.live) == 1 and extra == -play.matched[seat]
            if name in due and (extra == returned or unopposed):
                return due | {name: due[name] - extra}
        raise FormatError(
            f"the total pot is {money_text(total)}, but {money_text(play.pot)} was bet"
        )

    def with_result(self, hand: Hand, total: Money, rake: Money) -> Hand:
        scan, play = self.scan, self.play
        # A pot is not "collected" when its winner has cashed out, but the summary still gives it.
        due: Mapping[str, Money] = (
            scan.summary_wins if scan.cashed_out or not scan.collected else scan.collected
        )
        if sum(due.values()) + rake != total:
            raise FormatError(
                f"{money_text(sum(due.values()))} is won and {money_text(rake)} raked, "
                f"but the total pot is {money_text(total)}"
            )
        due, total = self.without_own_chips(dict(due), total), play.pot
        # Sites differ in where odd chips go, and in which pot bears the rake.
        chip = play.setup.chips.step_for(total)
        slack = chip * 4 * len(self.names)
        slack += rake if len(hand.state.pots) > 1 or len(play.boards) > 1 else 0
        for seat, name in enumerate(self.names):
            recorded, replayed = due.get(name, 0), play.winnings[seat]
            # A small pot fits within the slack, which must not hand it to a loser.
            allowed = slack if replayed else chip if seat in play.live else 0
            if max(recorded - replayed, replayed - recorded) > allowed:
                raise FormatError(
                    f"{quote(name)} wins {money_text(recorded)}, "
                    f"but by the rules {money_text(replayed)}"
                )
            if scan.cashed_out and name not in scan.cashed_out:
                collected, summed = scan.collected.get(name, 0), scan.summary_wins.get(name, 0)
                if collected != summed:
                    raise FormatError(
                        f"{quote(name)} collects {money_text(collected)}, "
                        f"but in the summary {money_text(summed)}"
                    )
        paid = scan.collected if scan.cashed_out else due
        won = tuple([paid.get(name, 0) + scan.cashed_out.get(name, 0) for name in self.names])
        spent = zip(hand.starting_stacks, hand.state.invested, won, strict=True)
        result: Fields = {
            "finishing_stacks": tuple([start - invested + own for start, invested, own in spent]),
            "winnings": won,
            "total_pot": total,
        }
        if not scan.cashed_out:
            return hand._changed(**result)
        # The house's gain or loss on the cash-out joins the rake, so that the stacks still add up.
        result["extras"] = recording_cash_outs(scan.cashed_out, rake)
        return replace(hand, rake=total - sum(won), **result)
