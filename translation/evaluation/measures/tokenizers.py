"""Which of sacrebleu's tokenizers suits a text."""

import re

from translation.text.languages import HAN

DEFAULT = "13a"
TOKENIZERS = (DEFAULT, "intl", "zh", "ja-mecab", "ko-mecab", "char", "none")
"""Those that download nothing."""

_SAMPLE_LENGTH = 100_000
# Japanese is partly written in Han characters, so it is tried before Chinese.
_SCRIPTS = {"ko-mecab": "\uac00-\ud7a3", "ja-mecab": "\u3041-\u30fa", "zh": HAN}
_LEAST_SHARE = 0.15


def tokenizer_for(text: str) -> str:
    """Go by the script in which a fair share of the letters are written."""
    sample = text[:_SAMPLE_LENGTH]
    least = _LEAST_SHARE * sum(map(str.isalpha, sample))
    for name, script in _SCRIPTS.items():
        if len(re.findall(f"[{script}]", sample)) > least:
            return name
    return DEFAULT
