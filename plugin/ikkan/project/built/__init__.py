"""A site that is a folder of HTML, and the sources that it was built from."""
