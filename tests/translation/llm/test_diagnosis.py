import json
import time
from email.utils import formatdate

import pytest

from translation.llm.diagnosis import diagnose
from translation.llm.errors import ModelBusy, ModelStopped, RequestRefused
from translation.llm.messages import Endpoint

ENDPOINT = Endpoint("openai", "some-model", key="secret")


@pytest.mark.parametrize(
    ("status", "message", "error"),
    [
        (402, "Insufficient Balance", ModelStopped),
        (400, "Model Not Exist", ModelStopped),
        (400, "API key not valid.", ModelStopped),
        (400, "max_tokens is too large: 8192", ModelStopped),
        (405, "Method not allowed", ModelStopped),
        (200, "insufficient_quota", ModelStopped),
        (429, "You exceeded your current quota of requests per minute", ModelBusy),
        (503, "Loading model", ModelBusy),
        (408, "", ModelBusy),
        (400, "max_tokens is too large for the maximum context length", RequestRefused),
        (500, "the request exceeds the available context size", RequestRefused),
        (429, "Request too large for this tier", RequestRefused),
        (413, "", RequestRefused),
        (403, "Your input was flagged", RequestRefused),
        (400, "data_inspection_failed", RequestRefused),
        (422, "Something\nunforeseen about secret", RequestRefused),
    ],
)
def test_compatible_servers_errors(status, message, error):
    found = diagnose(ENDPOINT, status, {}, json.dumps({"error": {"message": message}}))
    assert type(found) is error
    assert "secret" not in str(found)
    assert "\n" not in str(found)


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({}, None),
        ({"retry-after": "2.5"}, 2.5),
        ({"retry-after": "2", "retry-after-ms": "1500"}, 1.5),
        ({"retry-after": "-3"}, 0),
        ({"retry-after": "soon"}, None),
        ({"retry-after": "inf"}, None),
    ],
)
def test_retry_after(headers, seconds):
    assert diagnose(ENDPOINT, 429, headers, "").retry_after == seconds


def test_retry_after_as_a_date():
    headers = {"retry-after": formatdate(time.time() + 3600, usegmt=True)}
    assert diagnose(ENDPOINT, 503, headers, "").retry_after == pytest.approx(3600, abs=60)
