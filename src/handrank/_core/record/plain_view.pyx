"""Makes a player's view of a hand whose actions are plainly written.

`table/_session/views.py` makes the same view of any hand, and is used when this declines.
"""

cimport cython
from cpython.list cimport PyList_AsTuple
from cpython.unicode cimport PyUnicode_GET_LENGTH
from libc.stdint cimport uint64_t
from libc.string cimport memset

from handrank._core.record.action_text cimport (
    Cursor, PlainAction, open_ascii, read_plain_action, scan_seat, skip
)
from handrank._core.record.copies cimport fields_of, standing_for, with_fields
from handrank._core.rules.dealing cimport identify, mask_of, throw_away
from handrank._core.rules.objects cimport text_with_cards
from handrank._core.rules.play cimport CompiledPlay
from handrank._core.rules.state cimport (
    DEAL_BOARD, DEAL_HOLE, DISCARD, MAX_HELD, MAX_SEATS, NOBODY, NOT_STATED, SHOW_OR_MUCK,
    UNKNOWN_CARD, Action, Cards, Play, Setup, add_card, card_bit,
)

cdef enum:
    SHORT_NAME = 100
    MOST_CARD_ACTIONS = 128  # More than any hand has, unless its shows are repeated.

# An action that names cards, and its place among all the actions.
cdef struct CardAction:
    Py_ssize_t index
    PlainAction read

# Most hidden deals are one of these, by seat and then by the number of cards.
cdef tuple FACE_DOWN = tuple([
    tuple([f"d dh p{seat + 1} {'??' * count}" for count in range(MAX_HELD + 1)])
    for seat in range(MAX_SEATS)
])


def quick_personalize(no_extras, left_out):
    def decorate(full):
        @cython.binding(True)
        def personalize(self, player=left_out):
            view = plain_view(self, player, no_extras)
            return full(self, player) if view is None else view

        return standing_for(full, personalize)

    return decorate


cpdef object plain_view(hand, player, no_extras):
    """The hand as a player, given by name or index, sees it; `None` if anything is unusual."""
    cdef dict fields = fields_of(hand)
    cdef tuple players = fields["players"]
    cdef int viewer = seat_of(players, player)
    if type(fields["_play"]) is not CompiledPlay:
        return None
    if viewer != NOBODY:
        if (<tuple?>fields["intents"])[viewer]:
            return None
        player = players[viewer]
    elif not (type(player) is str and len(player) <= SHORT_NAME and player.isprintable()):
        return None
    cdef CompiledPlay play = (<CompiledPlay>fields["_play"]).copy()
    rake = fields["rake"]
    if rake is not None or play.rules.rake != NOT_STATED:
        if rake not in (play.setup.rake, play.rake):  # A recorded result has since implied one.
            return None
    actions = hide_cards(play.rules, &play.state, fields["actions"], viewer)
    if actions is None:
        return None
    fields = fields.copy()
    fields["_play"], fields["actions"], fields["author"] = play, actions, player
    fields["seed"] = fields["venue_ids"] = None
    fields["extras"] = no_extras
    fields.pop("_deck", None)
    return with_fields(hand, fields)


cdef int seat_of(tuple players, object player) except -2:
    cdef int seat
    if type(player) is int:
        return player if 0 <= player < len(players) else NOBODY
    if type(player) is str and PyUnicode_GET_LENGTH(player):
        for seat in range(len(players)):
            if players[seat] == player:
                return seat
    return NOBODY


cdef tuple hide_cards(const Setup* setup, Play* play, tuple actions, int viewer):
    """Make the play know only what the viewer may, and return the actions that say as much."""
    cdef CardAction found[MOST_CARD_ACTIONS]
    cdef uint64_t exposed[MAX_SEATS]
    cdef int count = find_card_actions(actions, found), seat, i
    cdef PlainAction* read
    if count < 0:
        return None
    cdef list texts = list(actions)
    for seat in range(setup.seat_count):
        exposed[seat] = mask_of(&play.up_cards[seat]) | mask_of(&play.shown[seat])
    # From the end, since a card that is shown may also have been dealt and discarded earlier.
    for i in reversed(range(count)):
        read = &found[i].read
        if read.seat != viewer and (read.verb == DEAL_HOLE or read.verb == DISCARD):
            texts[found[i].index] = conceal(read, &exposed[read.seat])
    forget_cards(setup, play)
    for i in range(count):
        if not follow_cards(setup, play, &found[i].read):
            return None
    return PyList_AsTuple(texts)


cdef int find_card_actions(tuple actions, CardAction* found) noexcept:
    """Read the actions that name cards, and count them; -1 if any action is not plain."""
    cdef Py_ssize_t index
    cdef int count = 0
    for index in range(len(actions)):
        text = actions[index]
        if type(text) is not str or count == MOST_CARD_ACTIONS:
            return -1
        if read_plain_action(<str>text, &found[count].read):
            found[count].index = index
            count += found[count].read.cards.count > 0
        elif not is_message(<str>text):
            return -1
    return count


cdef bint is_message(str written) noexcept:
    cdef Cursor text
    cdef int seat
    if open_ascii(written, &text):
        return scan_seat(&text, &seat) and skip(&text, " m ")
    return written[2:5] == " m " and written[0] == "p"


cdef str conceal(PlainAction* read, uint64_t* exposed):
    """Hide a deal or discard, except for dealt cards that are exposed, and return its text."""
    cdef uint64_t visible = exposed[0] if read.verb == DEAL_HOLE else 0
    cdef Cards cards = read.cards
    cdef Action action
    cdef int i
    visible &= mask_of(&cards)
    exposed[0] &= ~mask_of(&cards)
    for i in range(cards.count):
        if not visible & card_bit(cards.ids[i]):
            read.cards.ids[i] = UNKNOWN_CARD
    if read.verb == DEAL_HOLE and not visible:
        text = (<tuple>FACE_DOWN[read.seat])[cards.count]
    else:
        action.verb = read.verb
        action.seat, action.cards = read.seat, read.cards
        text = text_with_cards(&action)
    return text if read.stamp < 0 else f"{text} #{read.stamp:013}"


cdef void forget_cards(const Setup* setup, Play* play) noexcept:
    """Wipe the hands, and what copying one may have left beyond the end of a show."""
    cdef int seat, place
    memset(play.holes, 0, sizeof(play.holes))
    play.seen = play.just_discarded = 0
    for seat in range(setup.seat_count):
        for place in range(play.shown[seat].count, MAX_HELD):
            play.shown[seat].ids[place] = 0


cdef bint follow_cards(const Setup* setup, Play* play, const PlainAction* read) noexcept:
    """Note the cards of an action that has been performed; false if they cannot be so."""
    cdef Cards cards = read.cards
    cdef int i
    if read.verb != DEAL_BOARD and read.seat >= setup.seat_count:
        return False
    if read.verb == DISCARD:
        return throw_away(setup, play, read.seat, &cards)
    if read.verb == SHOW_OR_MUCK:
        return identify(setup, play, &play.holes[read.seat], &cards)
    if read.verb == DEAL_HOLE:
        for i in range(cards.count):
            add_card(&play.holes[read.seat], cards.ids[i])
    play.seen |= mask_of(&cards)
    return True
