"""Everything that ikkan keeps."""
