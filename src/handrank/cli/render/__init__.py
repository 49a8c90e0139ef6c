"""What the commands print or draw: tables, JSON, grids, plots and progress bars."""
