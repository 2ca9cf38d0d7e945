"""Negatively constrained decoding (Bogoychev and Chen): ban what stood for a term, and try again.

The paper finds those words with a word aligner. Here the model is asked instead: they are the ones
that it finds least likely once the term is taken out of the source. That needs no corpus.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from translation.lab.hints import Term, find_terms, has_rendering
from translation.lab.local_model import LocalModel, Output, Tokens
from translation.lab.prompts import Request

ROUNDS = 3

_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_LEAST_DROP = 2.0  # In nats. If no word depends so much on a term, the term was left out.


def missed(request: Request, text: str) -> list[Term]:
    language = request.languages[1]
    return [term for term in request.terms if not has_rendering(text, term[1], language)]


def decode(model: LocalModel, requests: Sequence[Request], *, hinted: bool) -> list[Output]:
    return model.generate([model.job(request.messages(hinted=hinted)) for request in requests])


def constrain(
    model: LocalModel, requests: Sequence[Request], outputs: Sequence[Output], *, hinted: bool
) -> list[Output]:
    """Decode again where a term is missed. A retry is kept only if it has more of the terms."""
    best, latest = list(outputs), dict(enumerate(outputs))
    banned: dict[int, list[Tokens]] = {n: [] for n in latest}
    for _ in range(ROUNDS):
        jobs = {}
        for n, output in latest.items():
            if found := list(substitutes(model, requests[n], output, hinted=hinted)):
                banned[n] += found
                jobs[n] = model.job(requests[n].messages(hinted=hinted))._replace(banned=banned[n])
        latest = dict(zip(jobs, model.generate(list(jobs.values())), strict=True))
        for n, output in latest.items():
            now, before = (len(missed(requests[n], it.text)) for it in (output, best[n]))
            if output.is_finished and now < before:
                best[n] = output
    return best


def substitutes(
    model: LocalModel, request: Request, output: Output, *, hinted: bool
) -> Iterator[Tokens]:
    """The tokens to ban: for each missed term, those of the word that was written in its place."""
    lacking = missed(request, output.text) if output.is_finished else []
    if not (lacking and (words := _bannable_words(model, request, output))):
        return
    variants = [request, *(_without(request, term) for term, _ in lacking)]
    prompts = [model.prompt(variant.messages(hinted=hinted)) for variant in variants]
    whole, *others = model.log_probabilities([(prompt, output.tokens) for prompt in prompts])
    for scores in others:
        drops = [sum(whole[span]) - sum(scores[span]) for _, span in words]
        if max(drops) >= _LEAST_DROP:
            word, span = words[drops.index(max(drops))]
            yield output.tokens[span]
            # Most tokenizers spell a word otherwise after a space.
            yield from filter(None, map(model.tokens, (word, f" {word}")))


def _without(request: Request, term: str) -> Request:
    source = request.source
    for hint in reversed(list(find_terms(source, [(term, "")]))):
        source = f"{source[: hint.start]}...{source[hint.end :]}"
    return replace(request, source=source)


def _bannable_words(model: LocalModel, request: Request, output: Output) -> list[tuple[str, slice]]:
    """Each word with the span of its tokens, except those that a decided rendering needs."""
    prefixes = [model.text(output.tokens[:n]) for n in range(1, len(output.tokens) + 1)]
    ends = [len(prefix.rstrip("\ufffd")) for prefix in prefixes]  # A letter may take several.
    needed = {w.lower() for _, rendering in request.terms for w in _WORD.findall(rendering)}
    words, first = [], 0
    for match in _WORD.finditer(prefixes[-1] if prefixes else ""):
        first = next(n for n in range(first, len(ends)) if ends[n] > match.start())
        last = next(n for n in range(first, len(ends)) if ends[n] >= match.end())
        if not any(word.startswith(match[0].lower()) for word in needed):
            words.append((match[0], slice(first, last + 1)))
    return words
