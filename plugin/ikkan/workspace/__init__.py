"""Files by name: from the disk, from git, or from an editor."""
