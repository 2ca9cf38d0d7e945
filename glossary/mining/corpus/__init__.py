"""A book and its drafts, indexed for search."""
