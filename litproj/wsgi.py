"""The site alone, for any WSGI server: `gunicorn litproj.wsgi --workers 4 --threads 8`."""

from litproj.cli import configure
from litproj.startup import load_site, prepare_or_exit

configure()
application = load_site()
prepare_or_exit()
