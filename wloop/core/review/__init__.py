"""Reviews and trials: from a record to what is published."""
