"""What the watcher, the language server and `mkdocs serve` keep from one check to the next."""
