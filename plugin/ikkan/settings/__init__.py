"""ikkan.yml and constraints/*.yml, validated, with line numbers."""
