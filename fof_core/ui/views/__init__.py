"""The larger parts of the pages, a module each."""
