"""Finding the sites in a workspace from its names and a few configuration files, with no build."""
