"""Statistics and translation metrics, on plain numbers and strings."""
