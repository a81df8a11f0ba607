"""From a place that an edit left behind to a constraint that would have caught it."""
