"""Figures as Markdown."""

from statistics import quantiles


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]


def print_table(head, rows):
    for row in head, ["---"] * len(head), *rows:
        print("|", " | ".join(row), "|")
    print(flush=True)
