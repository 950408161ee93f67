"""The steps of backtests that need git."""
