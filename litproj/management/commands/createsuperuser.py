from django.contrib.auth.management.commands import createsuperuser

from litproj.management.base import LitprojCommand


class Command(LitprojCommand, createsuperuser.Command):
    help = "Create an administrator with a password, where add_user would give a link."
    requires_migrations_checks = False
