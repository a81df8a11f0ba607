"""Everything that ikkan reads."""
