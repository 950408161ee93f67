"""Checkouts, worktrees, and the managers that own them."""
