"""Argument types for numbers that have a range."""

import math
from argparse import ArgumentTypeError


def count(argument: str) -> int:
    if not argument.isdecimal() or int(argument) < 1:
        raise ArgumentTypeError(f"“{argument}” should be a whole number, 1 or more")
    return int(argument)


def amount(argument: str) -> float:
    if not 0 < float(argument) < math.inf:
        raise ArgumentTypeError(f"“{argument}” should be more than 0")
    return float(argument)


def share(argument: str) -> float:
    if not 0 < float(argument) <= 1:
        raise ArgumentTypeError(f"“{argument}” should be more than 0, and at most 1")
    return float(argument)
