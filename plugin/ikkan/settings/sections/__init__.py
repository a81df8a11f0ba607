"""Each analysis's settings. A module is named after its key in ikkan.yml, and defines SECTION."""
