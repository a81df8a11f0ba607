"""Everything that ikkan prints."""
