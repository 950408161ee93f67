"""The steps of reviews and trials that need git or a forge."""
