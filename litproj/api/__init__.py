"""The JSON API. Each operation authorises, validates with the pages' forms, and calls theirs."""
