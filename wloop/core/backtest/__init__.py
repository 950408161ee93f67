"""Backtests: which past changes make cases, and how a review of one is graded."""
