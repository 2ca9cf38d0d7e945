"""Runs a model in this process, by way of the optional lab."""

from translation.errors import InputError
from translation.lab.names import locate
from translation.lab.runtime import require_lab
from translation.llm.errors import ModelStopped
from translation.llm.messages import Assignment, Endpoint, Prompt, Reply


def complete_locally(endpoint: Endpoint, prompt: Prompt) -> Reply:
    if not isinstance(prompt, Assignment):
        raise ModelStopped("a local model can only be one of an edition's translators")
    try:
        locate(endpoint.model)
        require_lab()
        from translation.lab.serving import answer

        return answer(endpoint, prompt)
    except InputError as error:
        raise ModelStopped(str(error).rstrip(".")) from None
