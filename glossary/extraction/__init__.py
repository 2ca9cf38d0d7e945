"""Runs the embedded miner over the chapters that need it, and stores what it finds."""
