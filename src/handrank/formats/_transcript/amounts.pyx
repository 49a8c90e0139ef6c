# optimise: -O2
"""Checks a transcript's posts and raises against one another, and spells out what they imply."""

from handrank.formats._transcript.transcript cimport Entry, Seat, Transcript, new_entry

from handrank._errors import quote
from handrank.formats._errors import FormatError
from handrank.table._interface import VARIANTS, money_text

cdef dict POSTED_ONCE = {
    "the ante": "an ante",
    "big blind": "a big blind",
    "small & big blinds": "a big blind",
    "button blind": "a button blind",
}


def settle_amounts(Transcript transcript not None):
    """Leave only entries that a replay knows, or raise ``FormatError`` at a contradiction."""
    cdef dict dead = {}
    bets = posted_bets(transcript, dead)
    add_unposted_big_blind(transcript)
    if transcript.has_loose_entries or transcript.raised_by:
        follow_bets(transcript, bets, dead)


cdef dict posted_bets(Transcript transcript, dict dead):
    """Each player's live bet. What they post that counts toward no bet is added to ``dead``."""
    cdef Entry post
    cdef dict bets = {}
    posted = set()
    big_blind = transcript.header.upper
    for post in transcript.posts:
        kind, name, amount = post.kind, post.name, post.amount
        if what := POSTED_ONCE.get(kind):
            if (name, what) in posted:
                raise FormatError(f"{quote(name)} posts {what} twice", post.line)
            posted.add((name, what))
        if kind == "small & big blinds":
            bets[name] = min(amount, big_blind)
            dead[name] = dead.get(name, 0) + amount - bets[name]
        elif kind == "straddle" and name in bets and amount <= bets[name]:
            raise FormatError(f"{quote(name)} straddles for no more than before", post.line)
        elif kind in ("the ante", "dead blind") or (kind == "small blind" and bets):
            dead[name] = dead.get(name, 0) + amount
        else:  # A straddle is given as the player's whole bet, with any blind they have posted.
            bets[name] = max(amount, bets.get(name, 0))
            if kind == "big blind" and not post.all_in:
                big_blind = amount
    return bets


cdef add_unposted_big_blind(Transcript transcript):
    """A big blind whom the ante puts all-in posts nothing, but the others must still call it."""
    cdef Entry post
    cdef Seat seat
    posts, seats = transcript.posts, transcript.seats
    for post in reversed(posts):
        if post.kind in ("big blind", "button blind"):
            return
    spent = {
        post.name: post.line
        for post in posts
        if post.kind == "the ante" and post.amount == (<Seat>seats[post.name]).stack
    }
    if not spent or VARIANTS[transcript.header.fields["variant"]].is_stud:
        return
    playing = transcript.players_in()
    if len(playing & seats.keys()) < 3:
        return  # Heads-up, nobody is left to call.
    small = [(<Seat>seats[post.name]).number for post in posts if post.kind == "small blind"]
    after, skipped = (small[0], 0) if small else (transcript.button_seat, 1)
    if after is None:
        return
    clockwise = [(seat.number <= after, seat.number, name) for name, seat in seats.items()]
    name = sorted([each for each in clockwise if each[2] in playing])[skipped][2]
    if name in spent:
        post = new_entry(spent[name], "big blind", name, 0)
        post.all_in = True
        posts.append(post)


cdef follow_bets(Transcript transcript, dict bets, dict dead):
    level = max(bets.values()) if bets else 0
    cdef bint has_begun = False
    cdef Entry entry
    cdef list settled = []
    cdef Seat seat
    cdef dict left = None
    if transcript.has_loose_entries:  # Only a loose entry asks what a player has left.
        left = {
            name: seat.stack - bets.get(name, 0) - dead.get(name, 0)
            for name, seat in transcript.seats.items()
        }
    for entry in transcript.entries:
        kind, name = entry.kind, entry.name
        if kind == "puts in":
            kind = entry.kind = "calls" if bets.get(name, 0) + entry.amount <= level else "bets"
        elif kind == "raises all in":
            entry.amount = all_in_total(entry, left[name], level, bets.get(name, 0))
            kind = entry.kind = "raises"
        elif kind == "gives up":
            if bets.get(name, 0) == level:
                continue  # The bet was called, so this is a muck at the showdown.
            entry.kind = "folds"
        settled.append(entry)
        if kind in ("folds", "checks"):
            has_begun = True
        elif kind in ("calls", "bets", "brings", "raises"):
            own = bets.get(name, 0)
            if kind == "raises":
                check_raise(transcript, entry, level, own)
            bets[name] = total = entry.amount if kind == "raises" else own + entry.amount
            if left is not None:
                left[name] -= total - own
            level, has_begun = max(level, total), True
        elif has_begun and kind in ("marker", "discards", "stands pat"):
            bets, level = {}, 0
    transcript.entries = settled


cdef all_in_total(Entry entry, left, level, own):
    """The stack settles the total, whether the one amount is that, the rise or the chips added."""
    total = own + left
    if entry.amount not in (total, total - level, left):
        raise FormatError(
            f"{quote(entry.name)} raises {money_text(entry.amount)} and is all-in, "
            f"but has {money_text(left)}",
            entry.line,
        )
    return total


cdef check_raise(Transcript transcript, Entry entry, level, own):
    """Rooms count a raise from the bet. Converters may give the chips added, or the total again."""
    by = transcript.raised_by.get(entry.line, entry.amount)
    start = entry.amount - by
    if start not in (level, own, 0) and not (start > level and may_be_full(transcript, start)):
        raise FormatError(
            f"{quote(entry.name)} raises {money_text(by)} to {money_text(entry.amount)}, "
            f"but the bet was {money_text(level)}",
            entry.line,
        )


cdef bint may_be_full(Transcript transcript, bet) except -1:
    """Whether this may be the full size of a bet that a short stack could not pay."""
    return (
        bet in (transcript.header.lower, transcript.header.upper)
        or any([post.all_in for post in transcript.posts])
        or any([entry.kind == "brings" for entry in transcript.entries])
    )
