"""What an edit left behind: which inclusions held before it, and no longer do."""
