"""Carries out the steps of the fix loops."""
