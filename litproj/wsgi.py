"""The site alone, for any WSGI server: `gunicorn litproj.wsgi --workers 4 --threads 8`."""

from django.core.wsgi import get_wsgi_application

from litproj.cli import configure
from litproj.startup import prepare_or_exit

configure()
application = get_wsgi_application()
prepare_or_exit()
