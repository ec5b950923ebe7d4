"""A visitor's work as values that give their network again, and its one saved form."""
