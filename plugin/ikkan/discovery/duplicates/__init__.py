"""Objects: the options, people and papers that pages describe, and the near-duplicates among them."""
