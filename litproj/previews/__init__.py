"""An upload is read, shown to its sender to correct, and only then imported."""
