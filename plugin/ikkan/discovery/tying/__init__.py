"""From a place that an edit left behind to a constraint that would have caught it.

A copied passage gives `compare: passages`; a name or value, a pattern, column or path with `compare: values`; a list,
the two lists; a renamed heading, a check of the page's links. A constraint is written only if it fails now, holds once
the place is repaired, and fails again after another such edit. The last two are rehearsed on the sources, in memory.
"""
