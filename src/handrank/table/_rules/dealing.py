"""The rules of dealing and discarding. Each function checks before it changes anything."""

from .._errors import ActionError
from .actions import CARD_TEXTS, DEAL_HOLE, DISCARD, SHOW_OR_MUCK, UNKNOWN, Action
from .play import DEALING, DRAWING, Play, put

# A live dealer burns cards and never deals the last, so their deck runs out this much sooner.
_CARDS_A_DEALER_LOSES = 5


def cards_left(play: Play) -> int:
    return 52 - play.setup.variant.game.lowest_id - play.dealt


def held_cards(play: Play) -> int:
    """The mask of the known cards in live hands and on the board."""
    hands = (*(play.holes[seat] for seat in play.live), *play.boards)
    return sum({1 << card for cards in hands for card in cards if card != UNKNOWN})


def begin_street(play: Play) -> None:
    street = play.street
    if street.draw:
        play.phase, play.pending, play.just_discarded = DRAWING, play.live, 0
        return
    play.phase, play.board_owed = DEALING, street.board
    each = street.down + street.up
    if each * len(play.live) > cards_left(play):
        play.board_owed = each
    elif each:
        play.owed = tuple([each * (seat in play.live) for seat in range(len(play.owed))])


def _may_choose_a_shared_card(play: Play) -> bool:
    """Whether stud's last card may be shared, because a live dealer's deck would run out."""
    last_street = play.street_index == len(play.setup.variant.streets) - 1
    untouched = sum(play.owed) == len(play.live)
    short = cards_left(play) - _CARDS_A_DEALER_LOSES < len(play.live)
    return play.setup.variant.is_stud and last_street and untouched and short


def may_deal_from_muck(play: Play, count: int) -> bool:
    """Whether a draw finds the deck so low that a live dealer would shuffle the discards."""
    return play.street.draw and cards_left(play) - _CARDS_A_DEALER_LOSES < count


def deal_hole_cards(play: Play, action: Action) -> None:
    seat, cards, street = action.seat, action.cards or (), play.street
    owed = play.owed[seat]
    if len(cards) > owed:
        raise ActionError(f"{play.setup.name(seat)} is owed {owed} cards now, not {len(cards)}")
    _take(play, cards, reshuffled=may_deal_from_muck(play, len(cards)))
    play.holes = put(play.holes, seat, play.holes[seat] + cards)
    play.owed = put(play.owed, seat, owed - len(cards))
    if street.up:
        play.up_cards = put(
            play.up_cards, seat, play.up_cards[seat] + cards[face_down(play, owed) :]
        )


def face_down(play: Play, owed: int) -> int:
    """How many of the next cards dealt to a player who is owed this many are face down."""
    return max(0, owed - play.street.up)


def deal_board(play: Play, action: Action) -> None:
    cards = action.cards or ()
    instead_of_holes = len(cards) == 1 and _may_choose_a_shared_card(play)
    if len(cards) > play.board_owed and not instead_of_holes:
        raise ActionError(f"the board is owed {play.board_owed} cards now, not {len(cards)}")
    _take(play, cards, reshuffled=False)
    if instead_of_holes:
        play.owed, play.board_owed = (0,) * len(play.owed), 1
    play.boards = (*play.boards[:-1], play.boards[-1] + cards)
    play.board_owed -= len(cards)


def _take(play: Play, cards: tuple[int, ...], reshuffled: bool) -> None:
    play.seen |= new_cards(play, cards, held_cards(play) if reshuffled else play.seen)
    play.dealt += len(cards)


def new_cards(play: Play, cards: tuple[int, ...], taken: int) -> int:
    """The mask of cards coming to light, which must be in the deck and not among those taken."""
    mask, lowest = 0, play.setup.variant.game.lowest_id
    for card in cards:
        if card == UNKNOWN:
            continue
        if card < lowest:
            raise ActionError(f"{CARD_TEXTS[card]} is not in the short deck")
        if (taken | mask) >> card & 1:
            raise ActionError(f"{CARD_TEXTS[card]} has already been dealt")
        mask |= 1 << card
    return mask


def identify(play: Play, seat: int, cards: tuple[int, ...]) -> tuple[int, ...]:
    """Match cards with a player's hand, learning any that were unknown; return the hand."""
    hand, learned = list(play.holes[seat]), []
    for card in cards:
        if card != UNKNOWN and cards.count(card) > 1:
            raise ActionError(f"{CARD_TEXTS[card]} appears twice")
        if card != UNKNOWN and card not in hand:
            if UNKNOWN not in hand:
                raise ActionError(f"{play.setup.name(seat)} does not hold {CARD_TEXTS[card]}")
            hand[hand.index(UNKNOWN)] = card
            learned.append(card)
    if learned:
        reshuffled = play.setup.variant.has_draws and cards_left(play) < _CARDS_A_DEALER_LOSES
        play.seen |= new_cards(play, tuple(learned), held_cards(play) if reshuffled else play.seen)
    return tuple(hand)


def _throw_away(play: Play, seat: int, cards: tuple[int, ...]) -> None:
    hand = list(identify(play, seat, cards))
    for card in cards:
        if card not in hand:
            raise ActionError(
                f"{play.setup.name(seat)} has too few unknown cards: name the discards"
            )
        hand.remove(card)
    play.holes = put(play.holes, seat, tuple(hand))


def discard(play: Play, action: Action) -> None:
    seat, cards = action.seat, action.cards or ()
    _throw_away(play, seat, cards)
    play.just_discarded |= sum([1 << card for card in cards if card != UNKNOWN])
    play.owed = put(play.owed, seat, len(cards))
    play.pending = play.pending[1:]


def follow_cards(play: Play, action: Action) -> None:
    """Note the cards of an action that has been performed already."""
    verb, seat, cards = action.verb, action.seat, action.cards or ()
    if verb is DISCARD:
        _throw_away(play, seat, cards)
    elif verb is SHOW_OR_MUCK:
        play.holes = put(play.holes, seat, identify(play, seat, cards))
    else:
        play.seen |= sum([1 << card for card in cards if card != UNKNOWN])
        if verb is DEAL_HOLE:
            play.holes = put(play.holes, seat, play.holes[seat] + cards)
