"""One module for each kind of suggestion. Its `find` yields candidates from the pages' indexes alone."""
