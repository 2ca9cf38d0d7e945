from django import template
from django.template import Context
from django.template.loader import render_to_string

from litproj.views.runs import run_context
from translation.jobs.models import Run

register = template.Library()


@register.simple_tag(takes_context=True)
def run_status(context: Context, stage: str) -> str:
    """The run that is under way or, if it had this stage, what the last one cost or left undone."""
    request = context["request"]
    status = run_context(request.edition)
    if not (run := status.get("run")):
        return ""
    has_news = run.state != Run.State.FINISHED or status["spending"]
    if run.state in Run.UNFINISHED or (stage in run.stages and has_news):
        return render_to_string("litproj/progress.html", status, request)
    return ""
