"""Plumbing that knows no poker: arguments, threads, executors and text files."""

from .arguments import check_progress, seed_bits, thread_count, whole_number
from .executors import check_executor, results_in_order
from .public_names import public
from .text_files import MAX_LINE_LENGTH, numbered_lines
from .threads import run_chunks
from .wording import counted

__all__ = [
    "MAX_LINE_LENGTH",
    "check_executor",
    "check_progress",
    "counted",
    "numbered_lines",
    "public",
    "results_in_order",
    "run_chunks",
    "seed_bits",
    "thread_count",
    "whole_number",
]
