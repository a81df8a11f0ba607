"""The MkDocs plugin, the command line and the watcher. They choose a source and call a workflow."""
