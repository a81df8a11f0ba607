"""Edits, read from git: the one in hand, or each commit of a stretch of history."""
