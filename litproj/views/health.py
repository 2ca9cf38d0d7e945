"""For monitors and load balancers. Anyone may ask, so it gives no names and no figures."""

import shutil

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from litproj.secret_key import require_secret_key
from translation.errors import InputError
from translation.jobs.health import is_stalled

OK = "ok"
SPARE_BYTES = 200_000_000


@login_not_required
@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """`?only=database` lets a balancer keep a server whose pages work, though jobs do not."""
    is_roomy = shutil.disk_usage(settings.DATA_DIR).free >= SPARE_BYTES
    checks = {**_database_checks(), "disk": OK if is_roomy else "nearly full"}
    if (only := request.GET.get("only")) in checks:
        checks = {only: checks[only]}
    is_well = set(checks.values()) == {OK}
    answer = {"status": OK if is_well else "failing", **checks}
    return JsonResponse(answer, status=200 if is_well else 503)


def _database_checks() -> dict[str, str]:
    try:
        require_secret_key()
        return {"database": OK, "jobs": "stalled" if is_stalled() else OK}
    except InputError:
        return {"database": "changed since this process started", "jobs": "unknown"}
    except Error:
        return {"database": "unreachable", "jobs": "unknown"}
