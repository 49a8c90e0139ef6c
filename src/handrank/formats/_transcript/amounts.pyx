# optimise: -O2
"""Checks a transcript's posts and raises against one another, and spells out what they imply."""

from handrank._errors import quote
from handrank.formats._errors import FormatError
from handrank.formats._transcript.transcript import Entry
from handrank.table._interface import VARIANTS, money_text

_POSTED_ONCE = {
    "the ante": "an ante",
    "big blind": "a big blind",
    "small & big blinds": "a big blind",
    "button blind": "a button blind",
}


def settle_amounts(transcript):
    """Leave only entries that a replay knows, or raise ``FormatError`` at a contradiction."""
    bets = posted_bets(transcript)
    _add_unposted_big_blind(transcript)
    if transcript.has_loose_entries or transcript.raised_by:
        follow_bets(transcript, bets)


def forced_bet_fields(posts, list names not None, big_blind, in_full):
    """The blinds and antes. `in_full` gives the usual size of a kind of post, for a short stack."""
    blinds, antes, dead = [0] * len(names), [0] * len(names), [0] * len(names)
    cdef bint short, trimming = False, has_blind = False, has_big_blind = False
    cdef str kind
    full_ante = max([post.amount for post in posts if post.kind == "the ante"] or [0])
    for post in posts:
        seat, kind, amount = names.index(post.name), post.kind, post.amount
        if kind == "the ante":
            short = post.all_in and amount < full_ante
            antes[seat], trimming = full_ante if short else amount, trimming or short
        elif kind == "dead blind" or (kind == "small blind" and has_blind):
            dead[seat] += amount
        elif kind == "small & big blinds":
            blinds[seat] = -min(amount, big_blind)
            dead[seat] += amount + blinds[seat]
        elif kind == "big blind" and has_big_blind:
            blinds[seat] = -amount
        else:
            blinds[seat] = max(amount, in_full(kind)) if post.all_in else amount
        has_blind |= kind != "the ante" and kind != "dead blind"
        has_big_blind |= kind == "big blind"
    return {
        "blinds_or_straddles": blinds,
        "antes": antes,
        "dead_blinds": dead,
        "ante_trimming": trimming,
    }


def players_in(transcript):
    """Those who post or play. "Sitting out" says nothing, since a tournament deals them in."""
    return {entry.name for entry in transcript.posts + transcript.entries if entry.kind != "says"}


cdef posted_bets(transcript):
    cdef dict bets = {}
    posted = set()
    big_blind = transcript.header.upper
    for post in transcript.posts:
        kind, name, amount = post.kind, post.name, post.amount
        if what := _POSTED_ONCE.get(kind):
            if (name, what) in posted:
                raise FormatError(f"{quote(name)} posts {what} twice", post.line)
            posted.add((name, what))
        if kind == "small & big blinds":
            bets[name] = min(amount, big_blind)
        elif kind == "straddle" and name in bets and amount <= bets[name]:
            raise FormatError(f"{quote(name)} straddles for no more than before", post.line)
        elif kind == "small blind" and bets:
            continue  # After any other blind it is dead money, which counts toward no bet.
        elif kind not in ("the ante", "dead blind"):
            bets[name] = max(amount, bets.get(name, 0))
            if kind == "big blind" and not post.all_in:
                big_blind = amount
    return bets


def _add_unposted_big_blind(transcript):
    """A big blind whom the ante puts all-in posts nothing, but the others must still call it."""
    posts, seats = transcript.posts, transcript.seats
    for post in reversed(posts):
        if post.kind in ("big blind", "button blind"):
            return
    spent = {p.name: p for p in posts if p.kind == "the ante" and p.amount == seats[p.name].stack}
    if not spent or VARIANTS[transcript.header.fields["variant"]].is_stud:
        return
    playing = players_in(transcript)
    if len(playing & seats.keys()) < 3:
        return  # Heads-up, nobody is left to call.
    small = next((seats[post.name].number for post in posts if post.kind == "small blind"), None)
    after, skipped = (transcript.button_seat, 1) if small is None else (small, 0)
    if after is None:
        return
    clockwise = sorted((s.number <= after, s.number, n) for n, s in seats.items() if n in playing)
    if ante := spent.get(clockwise[skipped][2]):
        posts.append(Entry(ante.line, "big blind", ante.name, 0, all_in=True))


cdef follow_bets(transcript, dict bets):
    level = max(bets.values()) if bets else 0
    cdef bint has_begun = False
    cdef str kind
    cdef list settled = []
    cdef dict left = stacks_after_posts(transcript)
    for entry in transcript.entries:
        kind, name = entry.kind, entry.name
        if kind == "puts in":
            kind = "calls" if bets.get(name, 0) + entry.amount <= level else "bets"
            entry = entry._replace(kind=kind)
        elif kind == "raises all in":
            kind, entry = "raises", all_in_raise(entry, left[name], level, bets.get(name, 0))
        elif kind == "gives up":
            if bets.get(name, 0) == level:
                continue  # The bet was called, so this is a muck at the showdown.
            entry = entry._replace(kind="folds")
        settled.append(entry)
        if kind in ("folds", "checks"):
            has_begun = True
        elif kind in ("calls", "bets", "brings", "raises"):
            own = bets.get(name, 0)
            if kind == "raises":
                check_raise(transcript, entry, level, own)
            bets[name] = total = entry.amount if kind == "raises" else own + entry.amount
            left[name] -= total - own
            level, has_begun = max(level, total), True
        elif has_begun and kind in ("marker", "discards", "stands pat"):
            bets, level = {}, 0
    transcript.entries = settled


cdef stacks_after_posts(transcript):
    left = {name: seat.stack for name, seat in transcript.seats.items()}
    cdef dict blinds = {}
    for post in transcript.posts:
        # A straddle is given as the player's whole bet, with any blind that they have posted.
        left[post.name] -= post.amount - (blinds.get(post.name, 0) * (post.kind == "straddle"))
        if post.kind not in ("the ante", "dead blind"):
            blinds[post.name] = post.amount
    return left


cdef all_in_raise(entry, left, level, own):
    """The stack settles the total, whether the one amount is that, the rise or the chips added."""
    total = own + left
    if entry.amount not in (total, total - level, left):
        raise FormatError(
            f"{quote(entry.name)} raises {money_text(entry.amount)} and is all-in, "
            f"but has {money_text(left)}",
            entry.line,
        )
    return entry._replace(kind="raises", amount=total)


cdef check_raise(transcript, entry, level, own):
    """Rooms count a raise from the bet. Converters may give the chips added, or the total again."""
    by = transcript.raised_by.get(entry.line, entry.amount)
    start = entry.amount - by
    if start not in (level, own, 0) and not (start > level and _may_be_full(transcript, start)):
        raise FormatError(
            f"{quote(entry.name)} raises {money_text(by)} to {money_text(entry.amount)}, "
            f"but the bet was {money_text(level)}",
            entry.line,
        )


def _may_be_full(transcript, bet):
    """Whether this may be the full size of a bet that a short stack could not pay."""
    return (
        bet in (transcript.header.lower, transcript.header.upper)
        or any(post.all_in for post in transcript.posts)
        or any(entry.kind == "brings" for entry in transcript.entries)
    )
