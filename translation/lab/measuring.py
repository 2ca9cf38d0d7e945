"""How well a local model translates held-out examples: loss, d-BLEU and term recall."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from translation.errors import InputError
from translation.evaluation.measures.metrics import measure
from translation.evaluation.measures.tokenizers import tokenizer_for
from translation.lab.constraints import constrain, decode, missed
from translation.lab.examples import Example
from translation.lab.habits import Figures
from translation.lab.hints import Term, terms_in
from translation.lab.local_model import LocalModel, Output
from translation.lab.prompts import Request, read_context


def held_out_figures(model: LocalModel, examples: Sequence[Example]) -> Figures:
    pairs = [(model.prompt(e.prompt), model.reply(e.translation)) for e in examples]
    scores = model.log_probabilities(pairs)
    outputs = model.generate([model.job(example.prompt) for example in examples])
    loss = -sum(map(sum, scores)) / sum(map(len, scores))
    return Figures(loss=loss, d_bleu=d_bleu(examples, outputs))


def d_bleu(examples: Sequence[Example], outputs: Sequence[Output]) -> float:
    references = [" ".join(example.translation.split()) for example in examples]
    texts = [" ".join(output.text.split()) for output in outputs]
    documents = [example.document for example in examples]
    tokenizer = tokenizer_for(" ".join(references))
    return measure({"": texts}, [references], documents, tokenizer, ["d_bleu"])["d_bleu"][""].value


class Recall(NamedTuple):
    method: str
    found: int
    terms: int
    d_bleu: float


def term_recall(
    model: LocalModel, examples: Sequence[Example], glossary: Sequence[Term] | None = None
) -> Iterator[Recall]:
    """Each way of decoding in turn, with a glossary's terms or else with the examples' own."""
    requests = [_request(example.without_hints(), glossary) for example in examples]
    if not (total := sum(len(request.terms) for request in requests)):
        raise InputError(
            "These examples have no terms. Give a glossary whose terms they hold, "
            "or make them with prepare_corpus --hints --dev."
        )

    def row(method: str, outputs: Sequence[Output]) -> Recall:
        lacking = sum(len(missed(r, o.text)) for r, o in zip(requests, outputs, strict=True))
        return Recall(method, total - lacking, total, d_bleu(examples, outputs))

    for hinted, names in (False, ("plain", "constraints")), (True, ("hints", "both")):
        outputs = decode(model, requests, hinted=hinted)
        yield row(names[0], outputs)
        yield row(names[1], constrain(model, requests, outputs, hinted=hinted))


def _request(example: Example, glossary: Sequence[Term] | None) -> Request:
    if example.languages is None:
        raise InputError("These examples name no languages. Make them with prepare_corpus.")
    terms = terms_in(example.source, example.terms if glossary is None else glossary)
    return Request(example.source, example.languages, *read_context(example.prompt), terms=terms)
