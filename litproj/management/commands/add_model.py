from argparse import ArgumentParser
from typing import Any

from litproj.management.base import LitprojCommand
from litproj.validation import validated
from translation.forms import LanguageModelForm
from translation.models import LanguageModel

LIMITS = [
    *("input_price", "cached_price", "output_price"),
    *("concurrency", "requests_per_minute", "tokens_per_minute", "max_output_tokens"),
]


class Command(LitprojCommand):
    help = "Register a model. Prices are for a million tokens."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--api", choices=LanguageModel.Api.values, required=True)
        parser.add_argument(
            "--model", dest="model_id", metavar="ID", required=True, help="if local, also a folder"
        )
        parser.add_argument("--base-url", metavar="URL", help="of a compatible server")
        parser.add_argument(
            "--key-env", dest="key_variable", metavar="VAR", help="the variable that holds the key"
        )
        defaults = LanguageModel()
        for name in LIMITS:
            option = f"--{name.replace('_', '-')}"
            parser.add_argument(option, metavar="N", default=getattr(defaults, name))

    def handle(self, **options: Any) -> None:
        self.stdout.write(f"Added {validated(LanguageModelForm(options)).save()}.")
