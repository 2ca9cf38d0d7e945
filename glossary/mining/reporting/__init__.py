"""Turns links into terms and mentions for a linguist."""
