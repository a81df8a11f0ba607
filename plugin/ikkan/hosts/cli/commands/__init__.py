"""One module a command, named after it. Each imports its workflow only when it runs, so that --help stays quick."""
