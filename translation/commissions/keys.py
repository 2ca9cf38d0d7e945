"""Finds the key, and only the key, that an administrator meant for a model."""

import os
from base64 import urlsafe_b64encode
from typing import cast

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac

from translation.llm.errors import ModelStopped
from translation.llm.messages import Api, Endpoint
from translation.models import LanguageModel

PROVIDER_VARIABLES = {"openai": "OPENAI_API_KEY", "anthropic": "ANTHROPIC_API_KEY"}


def encrypt(key: str) -> str:
    return _cipher().encrypt(key.encode()).decode()


def endpoint(model: LanguageModel) -> Endpoint:
    return Endpoint(
        cast(Api, model.api), model.model_id, model.base_url, _key(model), model.max_output_tokens
    )


def _key(model: LanguageModel) -> str:
    if model.is_local:
        return ""
    if model.encrypted_key:
        try:
            return _cipher().decrypt(model.encrypted_key).decode()
        except InvalidToken:
            raise ModelStopped(
                "its key was stored under another secret key; enter it again"
            ) from None
    # A provider's usual variable goes to that provider's own server alone.
    variable = model.key_variable or ("" if model.base_url else PROVIDER_VARIABLES[model.api])
    if not variable:
        return ""
    if key := os.environ.get(variable, "").strip():
        return key
    raise ModelStopped(f"the environment variable {variable} is not set")


def _cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("litproj.keys", "", algorithm="sha256").digest()))
