import os
import sys
from pathlib import Path

from django.core.management import ManagementUtility, find_commands, load_command_class

from litproj import __version__
from translation import garbage


def configure() -> None:
    """Prepare a process of Litproj's own."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "litproj.settings")
    garbage.collect_seldom()


class Utility(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        """Litproj's commands, where Django would bury them among its own."""
        if commands_only:
            return super().main_help_text(commands_only)
        names = sorted(find_commands(str(Path(__file__).with_name("management"))))
        lines = [
            f"Litproj {__version__} makes a translated Chinese novel call each thing by one name.",
            f"To try it: {self.prog_name} serve --demo",
            "",
            *(f"  {name:18}{load_command_class('litproj', name).help}" for name in names),
            "",
            f"{self.prog_name} COMMAND --help gives a command's options.",
            f"{self.prog_name} help --commands lists Django's commands too.",
        ]
        return "\n".join(lines)


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(f"Litproj {__version__}")
        return
    configure()
    Utility().execute()
    garbage.leave_to_the_system()
