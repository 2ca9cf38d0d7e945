import gc
import os

from django.core.management import execute_from_command_line


def configure() -> None:
    """Prepare a process of Litproj's own."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "litproj.settings")
    # A book is millions of small objects that form no cycles, and looking for some takes seconds.
    gc.set_threshold(100_000)


def main() -> None:
    configure()
    execute_from_command_line()
