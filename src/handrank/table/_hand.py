"""The ``Hand`` record. The rules live in the modules that it calls."""

from __future__ import annotations

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from math import inf
from typing import TYPE_CHECKING, Any, SupportsIndex, final

from handrank._errors import ArgumentError, quote, warn

from . import _dealer, _deck, _extras, _merging, _renewal, _seating
from ._actions import UNKNOWN, parse_action, stamped
from ._clock import Moment, milliseconds
from ._engine import fresh_play, perform, replay, what_is_due
from ._errors import ActionError, RecordError
from ._money import UNKNOWN_STACK, Money, as_money, exact_arithmetic, money_text
from ._play import COMPLETE, DEALING, SHOWDOWN, Play
from ._redealing import redealt_actions
from ._state import LegalAction, State
from ._stats import PlayerStats, player_stats
from ._validation import MAX_ACTIONS, Fields, FrozenMap, identifier, normalise
from ._variants import ANY_OPENER
from ._views import view_of

Player = str | SupportsIndex
_NO_RESULT = dict.fromkeys(("finishing_stacks", "winnings"))


class _LeftOut:
    """The default of an argument that behaves as ``None``, but can be told from it."""

    def __repr__(self) -> str:
        return "None"


_LEFT_OUT: Any = _LeftOut()


@final
@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Hand:
    """One hand of poker: who sat where with what, and what has happened so far.

    It is immutable, so each method returns a new hand. Lists become tuples, and floats decimals.
    A wrong field raises ``RecordError``, and an illegal action ``ActionError``.
    """

    variant: str = "NT"
    players: Sequence[str] = ()
    starting_stacks: Sequence[Money] = ()
    blinds_or_straddles: Sequence[Money] = ()
    antes: Sequence[Money] = ()
    min_bet: Money | None = None
    small_bet: Money | None = None
    big_bet: Money | None = None
    bring_in: Money | None = None
    actions: Sequence[str] = ()

    ante_trimming: bool = False
    betting_cap: Money | None = None
    chip: Money | None = None
    run_outs: int = 1
    house_rules: Sequence[str] = ()
    rake_percentage: Money | None = None
    rake_cap: Money | None = None
    time_limit: Money | None = None

    button: int | None = None
    seats: Sequence[int] | None = None
    seat_count: int | None = None
    intents: Sequence[int] = ()
    inactive: Sequence[int] = ()
    dead_blinds: Sequence[Money] = ()
    stakes: Sequence[Money] = ()

    finishing_stacks: Sequence[Money] | None = None
    winnings: Sequence[Money] | None = None
    rake: Money | None = None
    total_pot: Money | None = None

    game_id: int | str | None = None
    table: int | str | None = None
    hand: int | str | None = None
    venue: str | None = None
    venue_ids: Sequence[int | str | None] | None = None
    currency: str | None = None
    time: str | None = None
    time_zone: str | None = None
    timestamp: int | None = None
    author: str | None = None
    seed: int | str | None = None
    extras: Mapping[str, Any] = field(default=FrozenMap())

    if TYPE_CHECKING:

        @property
        def _play(self) -> Play: ...

    @exact_arithmetic
    def __post_init__(self) -> None:
        normalise(self.__dict__)
        self.__dict__["_play"] = replay(self)

    def _identity(self) -> tuple[object, ...]:
        """100 equals 100.0, but a table of whole chips does not pay as a table of cents does."""
        return *self._fields().values(), self._play.setup.chips

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Hand) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def _fields(self) -> Fields:
        return {name: self.__dict__[name] for name in FIELD_DEFAULTS}

    def _given_fields(self) -> Fields:
        """Those that differ from what leaving them out would give."""
        filled_in = (
            "players",
            "blinds_or_straddles",
            "antes",
            "intents",
            "inactive",
            "dead_blinds",
        )
        return {
            name: value
            for name, value in self._fields().items()
            if name == "variant"
            or (_says_something(value) if name in filled_in else value != FIELD_DEFAULTS[name])
        }

    def _changed(self, **changes: object) -> Hand:
        """A copy with changes known to be valid, and to agree with its ``_play``."""
        twin = object.__new__(Hand)
        twin.__dict__.update(self.__dict__, **changes)
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._given_fields(),)

    def __repr__(self) -> str:
        return f"Hand({', '.join(f'{n}={v!r}' for n, v in self._given_fields().items())})"

    @property
    def state(self) -> State:
        """What the actions lead to: stacks, bets, cards, whose turn it is and what they may do."""
        return State(self)

    def is_playable(self) -> bool:
        """Whether two or more players are active."""
        return len(self._play.setup.order) > 1

    def is_complete(self) -> bool:
        return self._play.phase == COMPLETE

    def is_tournament(self) -> bool:
        """Whether the chips are a tournament's: they have no currency, and an event is named.

        An integer ``game_id`` names one, as does PHH's ``event`` or ``level``.
        """
        if self.currency or _extras.currency_symbol(self.extras):
            return False
        return isinstance(self.game_id, int) or _extras.name_a_tournament(self.extras)

    @property
    @exact_arithmetic
    def cash_outs(self) -> tuple[Money | None, ...]:
        """What the room paid each player who sold their all-in. ``winnings`` includes it."""
        return tuple([_extras.cash_out(self.extras, name) for name in self.players])

    def player_index(self, player: Player) -> int | None:
        """The index of a player given by name or index; ``None`` if there is no such player."""
        if isinstance(player, str):
            return self.players.index(player) if player and player in self.players else None
        if isinstance(player, bool) or not hasattr(player, "__index__"):
            raise TypeError(f"a player is a name or an index, not {quote(player)}")
        return player.__index__() if 0 <= player.__index__() < len(self.players) else None

    def author_index(self) -> int | None:
        return None if self.author is None else self.player_index(self.author)

    def player_id(self, player: Player) -> int | str | None:
        """The venue's id for a player, if the hand has one."""
        seat = self.player_index(player)
        return None if seat is None or self.venue_ids is None else self.venue_ids[seat]

    def apply_action(self, action: str, *, now: Moment | None = None) -> Hand:
        """Add an action such as ``"p3 cbr 60"``. The one that ends the hand also settles it."""
        return self._warning_of_blind_showdown(self._applied(action, now))

    @exact_arithmetic
    def _applied(self, action: str, now: Moment | None) -> Hand:
        if isinstance(action, LegalAction):
            raise TypeError(f"an action is text: pass this LegalAction's .text, {action.text!r}")
        play = self._play.copy()
        try:
            parsed = parse_action(action)
            if parsed.verb and parsed.stamp is None and (stamp := self._stamp(now)) is not None:
                action = stamped(action, stamp)
                parsed = parse_action(action)
            if len(self.actions) >= MAX_ACTIONS // (2 if parsed.verb in ("", "m") else 1):
                raise ActionError("the hand has no room for more")
            perform(play, parsed)
        except ActionError as error:
            raise ActionError(f"{quote(action)}: {error}") from None
        return self._after(play, (action,))

    def can_apply_action(self, action: str) -> bool:
        try:
            self._applied(action, None)
        except (ActionError, RecordError):  # The last action can contradict a recorded result.
            return False
        return True

    def _stamp(self, now: Moment | None) -> int | None:
        return None if now is None and self.time_limit is None else milliseconds(now)

    def _after(self, play: Play, actions: Sequence[str]) -> Hand:
        hand = self._changed(_play=play, actions=(*self.actions, *actions))
        if play.first_award and self.winnings == self._play.winnings:
            hand = hand._changed(**_NO_RESULT)  # A late show has changed what the rules pay.
        return hand.finish() if play.phase == COMPLETE else hand

    def _warning_of_blind_showdown(self, later: Hand) -> Hand:
        """Pass ``later`` on, with a warning if our deck has taken unknown cards to a showdown."""
        play = later._play
        if (
            play.phase in (SHOWDOWN, COMPLETE)
            and self._play.phase not in (SHOWDOWN, COMPLETE)
            and later.seed is not None
            and (later.author is not None or "_deck" in later.__dict__)
            and len(play.live) > 1
            and any(UNKNOWN in play.holes[seat] for seat in play.live)
        ):
            warn(
                "this showdown has players whose cards are unknown, so they can play only the "
                "board. To deal them cards at random, play on from view.redeal(seed)"
            )
        return later

    @exact_arithmetic
    def start(self) -> Hand:
        """Give the first two active players the blinds, if the hand is playable and has none."""
        if not self.is_playable() or self._play.dealt or self._play.setup.blinds:
            return self
        changed = self._fields()
        first = 0 if self.button is None else self.button + (len(self._play.live) > 2)
        _seating.place_stakes(changed, _seating.usual_stakes(self), first)
        return Hand(**changed)

    @exact_arithmetic
    def advance(self, *, now: Moment | None = None) -> Hand:
        """Do all that needs no decision: blinds, dealing, a due timeout, showdown and paying."""
        hand = self
        if not hand._play.dealt and (hand.stakes or not any(hand.antes)):
            hand = hand.start()
        if hand.time_limit is not None:
            now = milliseconds(now)
            hand = hand.handle_timeout(now=now)
        if hand._play.phase == DEALING or _dealer.next_show(hand._play):
            return hand._warning_of_blind_showdown(hand._dealt(hand._stamp(now)))
        return hand.finish() if hand._play.phase == COMPLETE else hand

    def _dealt(self, stamp: int | None) -> Hand:
        hand, play = self, self._play.copy()
        if hand.seed is None and play.phase == DEALING:
            if hand.author is not None:
                raise ActionError(
                    "a player's view has no deck: only the full hand, or view.redeal(), can deal"
                )
            hand = hand._changed(seed=secrets.randbits(128))
        seed = 0 if hand.seed is None else hand.seed
        if "_deck" not in hand.__dict__:
            hand = hand._changed(_deck=_deck.shuffled(seed))
        return hand._after(play, _dealer.take_turn(play, hand.__dict__["_deck"], seed, stamp))

    def run_it(self, times: int = 2) -> Hand:
        """If betting ends before the board does, deal the rest of it this many times."""
        play = self._play
        if play.phase == COMPLETE or (play.closed_at and play.boards != (play.closed_at[1],)):
            raise ActionError("the run-out has already begun")
        return replace(self, run_outs=times)

    @exact_arithmetic
    def finish(self) -> Hand:
        """Fill in the result of a complete hand. One that is already recorded stands."""
        play = self._play
        if play.phase != COMPLETE:
            raise ActionError(f"the hand is not complete: {what_is_due(play)}")
        if None not in (self.finishing_stacks, self.winnings, self.rake, self.total_pot):
            return self
        state, won, stacks = self.state, self.winnings, self.finishing_stacks
        if won is None and (stacks is None or UNKNOWN_STACK in stacks):
            won = play.winnings
        left = [
            start - paid for start, paid in zip(self.starting_stacks, state.invested, strict=True)
        ]
        if won is None:
            won = tuple(end - rest for end, rest in zip(stacks or (), left, strict=True))
        if stacks is None:
            stacks = tuple([rest + own for rest, own in zip(left, won, strict=True)])
        if any(Decimal(own) < 0 for own in won) or Decimal(play.pot - sum(won)) < 0:
            raise RecordError("finishing_stacks or winnings cannot follow from the actions")
        pot = play.pot if self.total_pot is None else self.total_pot
        rake = (
            play.pot - sum(won) if self.finishing_stacks is None or self.rake is None else self.rake
        )
        return self._changed(finishing_stacks=stacks, winnings=won, rake=rake, total_pot=pot)

    @exact_arithmetic
    def check_result(self, tolerance: Money = 0) -> None:
        """Raise ``RecordError`` unless the recorded finishing stacks are what the rules give."""
        tolerance = as_money(tolerance, "tolerance")
        recorded, replayed = self.finish().finishing_stacks or (), self.state.stacks
        for seat, (one, other) in enumerate(zip(recorded, replayed, strict=True)):
            if one != other and not -tolerance <= one - other <= tolerance:
                raise RecordError(
                    f"finishing_stacks gives {self._play.setup.name(seat)} {money_text(one)}, "
                    f"but the rules give {money_text(other)}"
                )

    @exact_arithmetic
    def next(
        self, *, now: Moment | None = None, stacks: Mapping[Any, Money | float] | None = None
    ) -> Hand:
        """The hand that follows a complete one, with the button moved and stacks carried over.

        ``stacks`` maps players, by name or by index in this hand, to what they start with instead.
        It applies before the busted are dropped, so it serves for a rebuy.
        With too few active players, the call only lets in and out those who are waiting to.
        """
        given = {} if stacks is None else _seating.stacks_by_seat(self, stacks)
        if not self.is_playable():
            return Hand(**_seating.reseated(self, given))
        return Hand(**_seating.following_hand(self.finish(), given) | _renewal.renewed(self, now))

    def time_elapsed(self, *, now: Moment | None = None) -> int:
        """Milliseconds since the last timed action; 0 if there is none."""
        last = self._play.last_stamp
        return 0 if last is None else max(0, milliseconds(now) - last)

    @exact_arithmetic
    def time_left(self, *, now: Moment | None = None) -> float:
        """Milliseconds that the player to act still has; infinite with no time limit."""
        if self.time_limit is None:
            return inf
        return max(0, round(self.time_limit * 1000) - self.time_elapsed(now=now))

    @exact_arithmetic
    def handle_timeout(self, *, now: Moment | None = None) -> Hand:
        """If time has run out: check or else fold, stand pat, bring in, or muck where allowed."""
        action = _dealer.action_on_timeout(self._play)
        if action is None or self.time_left(now=now) > 0:
            return self
        return self.apply_action(action, now=now)

    @exact_arithmetic
    def personalize(self, player: Player | None = _LEFT_OUT) -> Hand:
        """The hand as this player sees it. A name that is not seated gets a spectator's view."""
        if player is None:
            warn(
                "personalize(None) hides nothing: the deck and every card remain. For a "
                "spectator's view give a name that is not seated; for the whole hand, "
                "call personalize() with no argument"
            )
        if player is None or player is _LEFT_OUT:
            return self
        seat = self.player_index(player)
        if seat is None and not isinstance(player, str):
            raise ArgumentError(f"there is no player at index {quote(player)}")
        return view_of(self, seat, str(player) if seat is None else self.players[seat])

    @exact_arithmetic
    def redeal(self, seed: int | str | None = None) -> Hand:
        """Deal the unknown cards at random from those unseen, giving a hand that plays to the end.

        It has a deck of its own from ``seed``, and no author or time limit.
        """
        seed = secrets.randbits(128) if seed is None else identifier(seed, "seed") or seed
        rules = set(self.house_rules)
        if any(UNKNOWN in cards for cards in self._play.up_cards):  # They decided who opened.
            rules.add(ANY_OPENER)
        actions = redealt_actions(fresh_play(self), tuple(self.actions), seed)
        return replace(
            self, actions=actions, seed=seed, house_rules=[*rules], author=None, time_limit=None
        )

    @exact_arithmetic
    def merge(
        self,
        new: Hand,
        unsafe: bool = False,
        *,
        author: str | None = None,
        now: Moment | None = None,
    ) -> Hand:
        """Add what ``new`` is entitled to add; if it asks for anything more, add nothing.

        A server should pass the ``author`` that it authenticated, since a client can write any
        name into its copy. ``unsafe=True`` is for a client taking the server's word.
        """
        if not isinstance(new, Hand):
            raise TypeError(f"only a Hand can be merged, not {quote(new)}")
        if not isinstance(unsafe, bool):  # A name here would be true, and admit everything.
            raise TypeError(f"unsafe must be True or False, not {quote(unsafe)}")
        if not isinstance(author, str | None):
            raise TypeError(f"author must be a player's name, not {quote(author)}")
        now = None if now is None else milliseconds(now)
        return _merging.merge(self, new, unsafe, new.author if author is None else author, now)

    @exact_arithmetic
    def join(
        self,
        name: str,
        buy_in: Money | float,
        *,
        seat: int | None = None,
        venue_id: int | str | None = None,
    ) -> Hand:
        """Seat a new player, who is dealt in from the next hand."""
        return Hand(**_seating.joined(self, name, buy_in, seat, venue_id))

    def quit(self, player: Player | None = None) -> Hand:
        """Leave after this hand. Like the next three, it defaults to the author."""
        return self._with_intent(player, _seating.QUIT)

    def pause(self, player: Player | None = None) -> Hand:
        """Sit out, owing the blinds that pass."""
        return self._with_intent(player, _seating.PAUSE)

    def wait_for_bb(self, player: Player | None = None) -> Hand:
        """Sit out until the big blind, and owe nothing."""
        return self._with_intent(player, _seating.WAIT_FOR_BB)

    def resume(self, player: Player | None = None) -> Hand:
        """Play as soon as possible, paying what is owed."""
        return self._with_intent(player, _seating.PLAY)

    @exact_arithmetic
    def _with_intent(self, player: Player | None, intent: int) -> Hand:
        named = self.author if player is None else player
        seat = None if named is None else self.player_index(named)
        if seat is None:
            raise ArgumentError(
                "name a player" if named is None else f"{quote(named)} is not at the table"
            )
        return Hand(**_seating.with_intent(self, seat, intent))

    @exact_arithmetic
    def stats(self) -> tuple[PlayerStats, ...]:
        """One row for each player who was dealt in."""
        return player_stats(self)


FIELD_DEFAULTS: Fields = {each.name: each.default for each in fields(Hand)}


def _says_something(entries: Sequence[object]) -> bool:
    """Even a zero does if it is a decimal, since it shows that the table plays in cents."""
    return any(entries) or Decimal in map(type, entries)


def stored_hand(given: Fields, *, in_cents: bool = False) -> Hand:
    """Make a hand from stored fields, allowing for the bets that 0.2.0 took.

    It let the cents of a player who was not dealt in put the whole table in cents.
    """
    try:
        return Hand(**given)
    except ActionError:
        amounts = (*given["starting_stacks"], *given.get("antes", ()))
        size = "min_bet" if given.get("min_bet") else "small_bet"
        if in_cents or Decimal in map(type, amounts):
            with suppress(ActionError):
                cents: Fields = {size: Decimal(given[size])}
                return Hand(**given | cents)
        raise


def _unpickle(given: Fields) -> Hand:
    # The pickles of 0.2.0 leave out antes of 0.0, which may have been the only decimals.
    return stored_hand(given, in_cents=True)
