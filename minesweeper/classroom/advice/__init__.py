"""All that a student is told about why their work fails."""
