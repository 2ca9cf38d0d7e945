"""Answers a run's requests with a local model, in the form in which it was trained."""

import threading
from functools import lru_cache
from pathlib import Path

import torch

from translation.lab.constraints import constrain
from translation.lab.corpus.punctuation import normalise
from translation.lab.habits import FILE_NAME, Habits
from translation.lab.hints import terms_in
from translation.lab.loading import load
from translation.lab.local_model import LocalModel
from translation.lab.prompts import Request, context_before
from translation.llm.errors import RequestRefused
from translation.llm.messages import Assignment, Endpoint, Reply, Stop, Usage

_turn = threading.Lock()
"""One request fills the hardware, and a tokenizer cannot be shared between threads."""


def answer(endpoint: Endpoint, assignment: Assignment) -> Reply:
    record = Path(endpoint.model, FILE_NAME)
    with _turn:
        model = _loaded(endpoint.model, record.stat().st_mtime_ns if record.exists() else 0)
        request, hinted = _request(assignment, model.habits), model.habits.hints
        job = model.job(request.messages(hinted=hinted))
        if not job.limit:
            raise RequestRefused("the request is too long for the model")
        try:
            first = model.generate([job._replace(limit=min(job.limit, endpoint.max_output_tokens))])
            [output] = constrain(model, [request], first, hinted=hinted)
        except torch.OutOfMemoryError:
            raise RequestRefused("the request is too long for the GPU's memory") from None
    usage = Usage(len(job.prompt), 0, len(output.tokens))
    return Reply(output.text, usage, Stop.FINISHED if output.is_finished else Stop.TRUNCATED)


@lru_cache(maxsize=4)
def _loaded(name: str, trained_at: int) -> LocalModel:
    """Once for a process, unless the folder is trained anew."""
    return load(name)


def _request(assignment: Assignment, habits: Habits) -> Request:
    source, language = normalise(assignment.user, "zh"), assignment.language
    before = normalise(assignment.preceding, "zh"), assignment.preceding_translation
    preceding, translated = (
        context_before(text, len(text), tokens)
        for text, tokens in zip(before, habits.context_tokens, strict=True)
    )
    terms = [(normalise(term, "zh"), rendering) for term, rendering in assignment.terms]
    return Request(source, ("zh", language), preceding, translated, terms_in(source, terms))
