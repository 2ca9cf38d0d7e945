"""A chat model or an encoder-decoder behind one interface: encode, generate and score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from jinja2 import TemplateError
from transformers import DataCollatorForSeq2Seq, LogitsProcessorList, NoBadWordsLogitsProcessor

from translation.errors import InputError
from translation.lab.habits import Habits
from translation.lab.prompts import Message

Tokens = list[int]

IGNORED = -100
"""The label of a token that counts for no loss."""

_BATCH_TOKENS = 2048
_EXPANSION, _SLACK = 3, 16  # The most tokens that a translation takes, for those of its source.


class Job(NamedTuple):
    prompt: Tokens
    limit: int
    banned: Sequence[Tokens] = ()


class Output(NamedTuple):
    text: str
    tokens: Tokens
    is_finished: bool


@dataclass
class LocalModel:
    network: Any
    tokenizer: Any
    habits: Habits

    def __post_init__(self) -> None:
        self.is_causal = not self.network.config.is_encoder_decoder
        self.window: int = getattr(self.network.config, "max_position_embeddings", 10**9)
        self.tokenizer.pad_token = self.tokenizer.pad_token or self.tokenizer.eos_token
        self.tokenizer.padding_side = "right"
        self.collate = DataCollatorForSeq2Seq(self.tokenizer, label_pad_token_id=IGNORED)
        ends = self.network.generation_config.eos_token_id
        self._ends = {self.tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        self._ends.discard(None)

    def tokens(self, text: str) -> Tokens:
        return list(self.tokenizer.encode(text, add_special_tokens=False, verbose=False))

    def text(self, tokens: Tokens) -> str:
        return str(self.tokenizer.decode(tokens, skip_special_tokens=True))

    def prompt(self, messages: Sequence[Message]) -> Tokens:
        if not (self.is_causal and self.tokenizer.chat_template):
            text = " ".join(message["content"] for message in messages) + "\n" * self.is_causal
            return list(self.tokenizer.encode(text, verbose=False))
        try:
            text = self.tokenizer.apply_chat_template(
                list(messages), tokenize=False, add_generation_prompt=True, enable_thinking=False
            )
        except TemplateError as error:
            raise InputError(f"The model's chat template refuses the prompt: {error}") from error
        return self.tokens(text)

    def reply(self, translation: str) -> Tokens:
        return [*self.tokens(translation), self.tokenizer.eos_token_id]

    def features(self, prompt: Tokens, reply: Tokens) -> dict[str, Tokens]:
        """What the network is fed. Only the reply has labels."""
        if self.is_causal:
            return {"input_ids": prompt + reply, "labels": [IGNORED] * len(prompt) + reply}
        return {"input_ids": prompt, "labels": reply}

    def job(self, messages: Sequence[Message]) -> Job:
        """The limit is 0 if the prompt leaves the model no room."""
        prompt = self.prompt(messages)
        wanted = _SLACK + _EXPANSION * len(self.tokens(messages[-1]["content"]))
        return Job(prompt, max(0, min(wanted, self.window - len(prompt))))

    def generate(self, jobs: Sequence[Job]) -> list[Output]:
        """Greedy decoding, in which each job has its own banned sequences."""
        outputs = dict.fromkeys(range(len(jobs)), Output("", [], False))
        for batch in _batches({n: job.limit + len(job.prompt) for n, job in enumerate(jobs)}):
            if batch := [n for n in batch if jobs[n].limit]:
                outputs |= zip(batch, self._generate([jobs[n] for n in batch]), strict=True)
        return list(outputs.values())

    def _generate(self, jobs: list[Job]) -> Iterator[Output]:
        inputs = self.tokenizer.pad(
            {"input_ids": [job.prompt for job in jobs]},
            padding_side="left" if self.is_causal else "right",
            return_tensors="pt",
        ).to(self.network.device)
        width = inputs["input_ids"].shape[1]
        rows = self.network.generate(
            **inputs,
            do_sample=False,
            num_beams=1,
            use_cache=True,
            max_new_tokens=min(max(job.limit for job in jobs), self.window - width),
            eos_token_id=sorted(self._ends),
            pad_token_id=self.tokenizer.pad_token_id,
            logits_processor=LogitsProcessorList([_Bans(jobs)]),
        )
        for job, row in zip(jobs, rows[:, width if self.is_causal else 1 :].tolist(), strict=True):
            tokens = row[: job.limit]
            end = next((n for n, token in enumerate(tokens) if token in self._ends), None)
            yield Output(self.text(tokens[:end]).strip(), tokens[:end], end is not None)

    def log_probabilities(self, pairs: Sequence[tuple[Tokens, Tokens]]) -> list[list[float]]:
        """Of each token of each reply, given its prompt."""
        scores = {}
        for batch in _batches({n: len(a) + len(b) for n, (a, b) in enumerate(pairs)}):
            inputs = self.collate([self.features(*pairs[n]) for n in batch]).to(self.network.device)
            if self.is_causal:
                del inputs["labels"]
            with torch.no_grad():
                rows = self.network(**inputs).logits
            for n, logits in zip(batch, rows, strict=True):
                prompt, reply = pairs[n]
                first = len(prompt) - 1 if self.is_causal else 0
                table = logits[first : first + len(reply)].float().log_softmax(-1)
                scores[n] = table[range(len(reply)), reply].tolist()
        return [scores[n] for n in range(len(pairs))]


class _Bans:
    """The library's `bad_words_ids`, which holds for a whole batch, applied row by row."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        self.rows = {
            row: NoBadWordsLogitsProcessor(list(job.banned))
            for row, job in enumerate(jobs)
            if job.banned
        }

    def __call__(self, tokens: Any, scores: Any) -> Any:
        for row, ban in self.rows.items():
            scores[row : row + 1] = ban(tokens[row : row + 1], scores[row : row + 1])
        return scores


def _batches(lengths: dict[int, int]) -> Iterator[list[int]]:
    """Keys of like length, so that little is padding."""
    waiting = sorted(lengths, key=lengths.__getitem__)
    while waiting:
        size = max(1, _BATCH_TOKENS // lengths[waiting[-1]])
        yield waiting[-size:]
        del waiting[-size:]
