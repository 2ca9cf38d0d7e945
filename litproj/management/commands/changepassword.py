from django.contrib.auth.management.commands import changepassword

from litproj.management.base import LitprojCommand


class Command(LitprojCommand, changepassword.Command):
    help = "Set an account's password, for an administrator who has forgotten theirs."
    requires_migrations_checks = False
