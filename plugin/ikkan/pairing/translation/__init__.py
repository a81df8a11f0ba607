"""A page beside its translation: which part stands for which, and where they differ."""
