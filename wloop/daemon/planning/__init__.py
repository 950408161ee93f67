"""Carries out the planner's decisions and the person's commands."""
