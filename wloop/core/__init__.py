"""wloop's words as types, and its rules. No I/O, no clock, no await."""
