"""Spreads the rows of a bulk question over threads or an executor."""

from __future__ import annotations

from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from handrank._equity.engines.bulk import RowPotentials
from handrank._errors import DealError, quote
from handrank._support import Progress, part_of, results_in_order, run_chunks

from ..engines import CHUNK_NANOSECONDS, MAX_TASK_NANOSECONDS, BulkEngine, Workers
from .question import Question

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MAX_BYTES_PER_TASK = 4 << 20
_MIN_TASKS = 32
_MAX_ROWS_PER_CHUNK = 1 << 14
# The columns of the engines' RowSums.
_WEIGHT, _WIN, _TIE, _SHARE = range(4)
_FIGURES_OF_POTENTIAL = 5


def solve_rows(
    question: Question, rows: NDArray[np.uint8], workers: Workers, progress: Progress
) -> NDArray[Any]:
    """For each row its histogram, its potential, or else its equity, win and tie."""
    progress.report(0)
    solve = _solve_each_hand_once if rows.shape[1] == 2 else _solve
    if question.condition:
        solve = _solve_board_by_board
    answers = solve(question, rows, workers, progress)
    progress.report(1)
    return answers


def _solve_each_hand_once(
    question: Question, hands: NDArray[np.uint8], workers: Workers, progress: Progress
) -> NDArray[Any]:
    """Solve each distinct hand once: however many rows there are, there are only 1326 hands."""
    step = _MAX_ROWS_PER_CHUNK
    blocks = [slice(start, start + step) for start in range(0, len(hands), step)]
    present, places = np.zeros((52, 52), bool), np.zeros((52, 52), np.intp)
    for block in blocks:
        present[*hands[block].T] = True
    distinct = np.argwhere(np.tril(present | present.T)).astype(np.uint8)
    places[*distinct.T] = places.T[*distinct.T] = np.arange(len(distinct))
    found = _solve(question, distinct, workers, progress)
    answers = _blank_answers(question, len(hands))
    for block in blocks:
        answers[block] = found[places[*hands[block].T]]
    return answers


def _solve_board_by_board(
    question: Question, rows: NDArray[np.uint8], workers: Workers, progress: Progress
) -> NDArray[Any]:
    """Solve together the rows that share a board, since the opposing range depends on it."""
    boards = (np.uint64(1) << _boards(question, rows).astype(np.uint64)).sum(axis=1)
    order = boards.argsort(kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(boards[order])) + 1)
    answers, done, is_met = _blank_answers(question, len(rows)), 0, False

    def collect(found: NDArray[Any] | None) -> bool:
        nonlocal done, is_met
        answers[groups[done]] = np.nan if found is None else found
        done, is_met = done + 1, is_met or found is not None
        progress.report(done / len(groups))
        return True

    alone = partial(_solve_on_board, question, Workers(1), Progress(None))
    if max(map(len, groups)) > len(rows) / _MIN_TASKS:  # Large groups are each spread out.
        for at, group in enumerate(groups):
            part = part_of(progress, at, len(groups))
            collect(_solve_on_board(question, workers, part, rows[group]))
    elif workers.executor is None:
        run_chunks(lambda at: alone(rows[groups[at]]), len(groups), workers.threads, collect)
    else:
        tasks = (rows[group] for group in groups)
        with closing(results_in_order(workers.executor, alone, tasks)) as results:
            all(map(collect, results))
    if not is_met:
        assert question.condition
        text = quote(question.condition.text)
        raise DealError(f"against: no hand meets the condition {text} on any row's board")
    return answers


def _boards(question: Question, rows: NDArray[np.uint8]) -> NDArray[np.uint8]:
    start = question.hands * question.hole
    return rows[:, start : start + question.board]


def _solve_on_board(
    question: Question, workers: Workers, progress: Progress, rows: NDArray[np.uint8]
) -> NDArray[Any] | None:
    narrowed = question.on_board(_boards(question, rows)[0].tolist())
    return None if narrowed is None else _solve(narrowed, rows, workers, progress)


def _solve(
    question: Question, rows: NDArray[np.uint8], workers: Workers, progress: Progress
) -> NDArray[Any]:
    if not len(rows):
        return _blank_answers(question, 0)
    engine = question.engine()
    job, advice = f"there are {len(rows):,} rows", "pass them in slices, or use an executor"
    workers.refuse_if_endless(len(rows) * engine.nanoseconds, job, advice)
    if workers.executor is None:
        return _solve_here(question, engine, rows, workers.threads, progress)
    return _solve_elsewhere(question, rows, engine.nanoseconds, workers.executor, progress)


def _solve_here(
    question: Question,
    engine: BulkEngine | RowPotentials,
    rows: NDArray[np.uint8],
    threads: int,
    progress: Progress,
) -> NDArray[Any]:
    answers, parts = _blank_answers(question, len(rows)), engine.parts
    step = min(max(1, int(CHUNK_NANOSECONDS / engine.nanoseconds)), _MAX_ROWS_PER_CHUNK)
    if parts > 1:
        step = 1
    chunks, done = -(-len(rows) // step) * parts, 0
    earlier_parts: NDArray[np.float64] | float = 0.0

    def work(chunk: int) -> NDArray[np.float64]:
        start = chunk // parts * step
        block = rows[start : start + step]
        return np.frombuffer(engine.sums(block.tobytes(), chunk % parts)).reshape(len(block), -1)

    def collect(sums: NDArray[np.float64]) -> bool:
        nonlocal done, earlier_parts
        start, part = done // parts * step, done % parts
        earlier_parts = sums = sums + earlier_parts if part else sums
        if part == parts - 1:
            _write_chances(question, sums, answers[start : start + step])
        done += 1
        progress.report(done / chunks)
        return True

    run_chunks(work, chunks, threads, collect)
    return answers


def _solve_elsewhere(
    question: Question,
    rows: NDArray[np.uint8],
    nanoseconds: float,
    executor: Executor,
    progress: Progress,
) -> NDArray[Any]:
    answers = _blank_answers(question, len(rows))
    wanted = max(len(rows) / _MIN_TASKS, CHUNK_NANOSECONDS / nanoseconds)
    most = min(MAX_TASK_NANOSECONDS / nanoseconds, _MAX_BYTES_PER_TASK / answers[0].nbytes)
    step = max(1, int(min(wanted, most)))
    starts = range(0, len(rows), step)
    tasks = (rows[start : start + step] for start in starts)
    with closing(results_in_order(executor, partial(_run_task, question), tasks)) as results:
        for start, found in zip(starts, results, strict=True):
            answers[start : start + step] = found
            progress.report((start + step) / len(rows))
    return answers


def _run_task(question: Question, rows: NDArray[np.uint8]) -> NDArray[Any]:
    return _solve_here(question, question.engine(), rows, 1, Progress(None))


def _blank_answers(question: Question, count: int) -> NDArray[Any]:
    if question.bins:
        return np.empty((count, question.bins), np.float32)
    figures = _FIGURES_OF_POTENTIAL if question.potential else 3
    return np.empty((count, figures), order="F")  # Each column becomes an array of its own.


def _write_chances(question: Question, sums: NDArray[np.float64], out: NDArray[Any]) -> None:
    with np.errstate(invalid="ignore"):  # A row that blocks the whole range weighs nothing.
        if question.bins:
            out[:] = sums / sums.sum(axis=1, keepdims=True)
        elif question.potential:
            out[:] = sums
        else:
            for place, column in enumerate((_SHARE, _WIN, _TIE)):
                np.divide(sums[:, column], sums[:, _WEIGHT], out=out[:, place])
