"""One reader or writer to a file format."""
