"""Small tools for words, patterns and credentials."""
