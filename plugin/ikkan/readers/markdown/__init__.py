"""Markdown in its dialects. What generators add is swapped for marks, and a CommonMark parser reads the rest."""
