"""Tables and graphs → files."""
