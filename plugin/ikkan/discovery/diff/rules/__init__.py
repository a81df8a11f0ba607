"""Each rule follows one kind of change to the places that still stand as before. It gives clues, not verdicts."""
