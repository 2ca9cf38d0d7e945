"""How often the word that stands for a term is found, among those that a model wrote.

    python -m tests.benchmarks.lab_substitutes MODEL DEV.jsonl

The answer is known wherever the model wrote the reference's word. The search is then run as if
another rendering had been decided.
"""

import sys
from dataclasses import replace
from pathlib import Path

from translation.lab.constraints import decode, substitutes
from translation.lab.examples import read_examples
from translation.lab.hints import has_rendering
from translation.lab.loading import load
from translation.lab.prompts import Request

EXAMPLES = 120


def main(name, path):
    model = load(name)
    examples = read_examples(Path(path))[:EXAMPLES]
    requests = [Request(e.source, e.languages, terms=e.terms) for e in examples]
    right = wrong = none = 0
    for request, output in zip(requests, decode(model, requests, hinted=False), strict=True):
        for term, rendering in request.terms:
            if has_rendering(output.text, rendering, request.languages[1]):
                other = replace(request, terms=[(term, "Qqq")])
                found = next(substitutes(model, other, output, hinted=False), None)
                if found is None:
                    none += 1
                elif has_rendering(model.text(found), rendering, request.languages[1]):
                    right += 1
                else:
                    wrong += 1
    print(f"{right} right, {wrong} wrong, and {none} with no word found.")


if __name__ == "__main__":
    main(*sys.argv[1:])
