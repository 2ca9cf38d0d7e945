"""Loads a model by hub id or folder. Only safetensors are read, and no model's own code is run."""

from pathlib import Path

import torch
from peft import PeftConfig, PeftModel
from peft.utils import CONFIG_NAME, SAFETENSORS_WEIGHTS_NAME
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.utils import logging

from translation.errors import InputError
from translation.lab.habits import Habits, Record
from translation.lab.local_model import LocalModel
from translation.lab.names import locate
from translation.lab.runtime import device, loading_plainly, prefers_bf16


def load(name: str) -> LocalModel:
    """A folder may hold a whole model, or an adapter that names its base."""
    logging.disable_progress_bar()
    name = locate(name)
    folder = Path(name)
    record = Record.read(folder)
    is_adapter = (folder / CONFIG_NAME).is_file()
    if is_adapter and not (folder / SAFETENSORS_WEIGHTS_NAME).is_file():
        raise InputError(f"{name} has no {SAFETENSORS_WEIGHTS_NAME}, and pickles are not read.")
    with loading_plainly(name):
        base = PeftConfig.from_pretrained(name).base_model_name_or_path if is_adapter else name
        config = AutoConfig.from_pretrained(base, trust_remote_code=False)
        kind = AutoModelForSeq2SeqLM if config.is_encoder_decoder else AutoModelForCausalLM
        network = kind.from_pretrained(
            base,
            dtype=torch.bfloat16 if prefers_bf16() else torch.float32,
            device_map="auto" if device() == "cuda" else device(),
            use_safetensors=True,
            trust_remote_code=False,
        )
        if is_adapter:
            # Merging would be quicker, but would round small updates away in bfloat16.
            network = PeftModel.from_pretrained(network, name)
        tokenizer = AutoTokenizer.from_pretrained(base, trust_remote_code=False)
    return LocalModel(network.eval(), tokenizer, record.habits if record else Habits())
