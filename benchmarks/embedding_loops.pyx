# cython: boundscheck=False, wraparound=False
"""Loops over handrank.capi, as a caller would write them."""

from handrank.capi cimport add_card, add_cards, empty_hand, evaluate7, evaluate_hand, evaluate_omaha


def whole_hands(const unsigned char[:, ::1] hands, unsigned short[::1] ranks):
    cdef Py_ssize_t row
    with nogil:
        for row in range(hands.shape[0]):
            ranks[row] = evaluate7(&hands[row, 0])


def on_one_board(
    const unsigned char[::1] board, const unsigned char[:, ::1] holes, unsigned short[::1] ranks
):
    cdef Py_ssize_t row
    shown = add_cards(empty_hand(), &board[0], board.shape[0])
    with nogil:
        for row in range(holes.shape[0]):
            ranks[row] = evaluate_hand(add_card(add_card(shown, holes[row, 0]), holes[row, 1]))


def omaha(const unsigned char[:, ::1] hands, unsigned short[::1] ranks):
    cdef Py_ssize_t row
    with nogil:
        for row in range(hands.shape[0]):
            ranks[row] = evaluate_omaha(&hands[row, 0], 4, &hands[row, 4], 5)
