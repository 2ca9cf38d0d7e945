"""Finds the terms of a Chinese text and the ways its translations render them."""
