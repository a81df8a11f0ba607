"""What the watcher and `mkdocs serve` keep from one check to the next."""
