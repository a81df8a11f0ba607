"""Text with no page around it: folding, words, patterns, distance."""
