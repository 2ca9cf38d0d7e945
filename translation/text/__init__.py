"""Chapters, sentences, chunks and their alignment, as plain strings."""
