"""Whether the lab is installed, and the hardware that it runs on."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from translation.errors import InputError

LIBRARIES = ("torch", "transformers", "peft", "accelerate")


def require_lab() -> None:
    """Call this before importing a module that needs the lab's libraries."""
    if not all(map(find_spec, LIBRARIES)):
        raise InputError('This needs the lab. Install it with: pip install ".[lab]"')


@contextmanager
def loading_plainly(name: str) -> Iterator[None]:
    """Turn the libraries' failure to load a model into one line."""
    from safetensors import SafetensorError

    try:
        yield
    except (OSError, ValueError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"The model {name} cannot be loaded: {cause}") from error


def device() -> str:
    """The accelerator where there is one, else "cpu"."""
    import torch

    accelerator = torch.accelerator.current_accelerator(check_available=True)
    return accelerator.type if accelerator else "cpu"


def prefers_bf16() -> bool:
    """Whether this hardware computes in bfloat16 natively. Emulating it is slower than float32."""
    import torch

    if device() == "cpu":
        return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return device() == "cuda" and bool(torch.cuda.is_bf16_supported(including_emulation=False))
