"""What the commands print or draw: tables, JSON, grids, plots and progress bars."""

# The modules are the interface, so that a command loads only those that it uses.
__all__ = [
    "all_in_report",
    "equity_report",
    "flop_report",
    "grid",
    "output",
    "plots",
    "progress",
    "range_reports",
    "spreadsheet",
    "story_json",
    "story_text",
    "totals_table",
    "verdicts",
    "warning_lines",
    "winnings_plot",
]
