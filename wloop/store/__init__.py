"""SQLite: migrations, queries, and one door for writes."""
