from uuid import UUID

from celery import shared_task

from translation.jobs import worker


@shared_task
def perform(job_id: int, token: UUID) -> None:
    worker.perform(job_id, token, shares_process=True)
