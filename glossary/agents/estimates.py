"""What the extractor and the proofreader will cost on the chunks that are given to them."""

from glossary.agents import extractor, proofreader
from translation.agents.estimates import Estimate, Workload

_TERM_TOKENS = 25  # A chunk's two or three terms with their renderings.


def estimate_extractor(work: Workload) -> Estimate:
    empty = extractor.write_prompt(work.language, [])
    return work.estimate(empty, work.source_tokens + work.target_tokens, work.chunks * _TERM_TOKENS)


def estimate_proofreader(work: Workload) -> Estimate:
    empty = proofreader.write_prompt(work.language, [])
    read = work.source_tokens + work.target_tokens + work.chunks * _TERM_TOKENS
    return work.estimate(empty, read, work.target_tokens)
