from datetime import timedelta

import pytest
from django.utils import timezone

from litproj import pipeline
from tests.books import final, make_edition, novel_text, run, work
from tests.servers import diary
from tests.servers.faults import REPLY_FAULTS
from translation.commissions.commission import FAILED_TRIAL, HOPELESS, RETRIES
from translation.commissions.options import Options
from translation.commissions.outcomes import troubles
from translation.errors import InputError
from translation.jobs import worker
from translation.jobs.dispatcher import Dispatcher
from translation.jobs.models import Job
from translation.models import Candidate, Failure, LanguageModel

SOURCE = diary.source()
TEXT = diary.translation(SOURCE)
APIS = ["openai", "anthropic"]
IN_CHAPTER_2 = "[1] 第105天"

REASONS = {
    "dropped": "dropped",
    "split": "split",
    "chinese": "Chinese is left",
    "wrong_language": "not in English",
    "loop": "repeats",
    "refusal": "refused",
    "inline_refusal": "refused",
    "refusal_stop": "refused",
    "inline_preamble": "preamble",
    "postscript": "comment",
    "only_reasoning": "reasoning",
    "truncated": "cut off",
    "no_stop": "",
    "empty": "empty",
    "too_long": "too long",
    "content_filter": "content filter",
    "server_error": "HTTP 500",
}
PASSING = ["rate_limit", "server_error", "overloaded", "bad_gateway", "html", "disconnect"]


@pytest.mark.parametrize("fault", [*REPLY_FAULTS, *PASSING])
def test_a_passing_fault_leaves_no_trace(server, hire, fault):
    source = diary.source(1)
    edition = make_edition(source)
    for model in ("a", "b", "editor"):
        server.inject(fault, model=model)
    server.roles.penalty = lambda source, text: 5  # The editor writes every line out.
    ended = run(edition, translators=[hire("a"), hire("b", "anthropic")], editor=hire("editor"))
    assert final(edition) == diary.translation(source)
    assert novel_text(edition, "b") == diary.translation(source, "b")
    assert list(troubles(ended)) == []


@pytest.mark.parametrize(("fault", "reason"), REASONS.items())
def test_a_lasting_fault_is_reported_and_blocks_export(server, hire, fault, reason):
    edition = make_edition(SOURCE)
    server.inject(fault, times=None, containing=IN_CHAPTER_2)
    [trouble] = troubles(run(edition, translators=[hire("a")], preset_name="paper"))
    assert trouble.startswith("a, as translator, failed on 1 passage in chapter 2: ")
    assert reason in trouble
    with pytest.raises(InputError, match=r"no usable translation in chapter 2\."):
        final(edition)


@pytest.mark.parametrize("fault", ["merged", "shifted"])
def test_paragraphs_that_stay_mixed_up_are_asked_for_one_by_one(server, hire, fault):
    edition = make_edition(SOURCE)
    server.inject(fault, times=None)
    run(edition, translators=[hire("a")], preset_name="paper")
    assert final(edition) == TEXT


def test_a_retry_asks_again_for_what_failed_and_nothing_else(server, hire):
    edition, options = make_edition(SOURCE), {"translators": [hire("a")], "preset_name": "paper"}
    server.inject("empty", times=None, containing=IN_CHAPTER_2)
    run(edition, **options)
    server.heal()
    server.calls.clear()
    assert list(troubles(run(edition, **options))) == []
    assert (final(edition), len(server.calls)) == (TEXT, 1)


def test_a_failing_translator_or_editor_blocks_nothing(server, hire):
    edition = make_edition(SOURCE, mine=TEXT.replace("again", "anew"))
    server.inject("refusal_stop", times=None, model="b")
    server.inject("empty", times=None, agent="editor")
    run(edition, translators=[hire("b"), hire("a")], editor=hire("editor"))
    assert final(edition) == TEXT.replace("again", "anew")
    assert set(Failure.objects.values_list("model__name", flat=True)) == {"b", "editor"}


@pytest.mark.parametrize("api", APIS)
@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("bad_key", "the server needs an API key"),
        ("unknown_model", "the server has no model 'b'; check the model id and the base URL"),
        ("no_quota", "the account's quota or credit is used up"),
    ],
)
def test_a_model_that_cannot_work_is_stopped_at_once(server, hire, api, fault, reason):
    edition, broken = make_edition(SOURCE), hire("b", api)
    server.inject(fault, times=None, model="b")
    ended = run(edition, translators=[broken, hire("a")], editor=broken, extractor=broken)
    assert list(troubles(ended)) == [f"b was stopped: {reason}."]
    assert (final(edition), server.totals("b")["calls"]) == (TEXT, 1)


def test_a_server_that_never_answers_is_given_up(server, hire):
    server.inject("overloaded", times=None)
    [trouble] = troubles(run(make_edition(diary.source(1)), translators=[hire("a")]))
    assert trouble.startswith("a was stopped: the server is busy (HTTP 529")
    assert len(server.calls) == RETRIES + 1


@pytest.mark.parametrize("api", APIS)
@pytest.mark.parametrize("fault", ["rate_limit", "overloaded"])
def test_retry_after_holds_back_all_of_a_model_s_jobs(server, hire, api, fault):
    edition = make_edition(SOURCE)
    server.inject(fault, headers={"Retry-After": "300"})
    earliest = timezone.now() + timedelta(seconds=300)
    pipeline.start(edition, Options([hire("a", api, concurrency=1)]))
    while Dispatcher(worker.perform).dispatch():
        pass
    assert len(server.calls) == 1
    assert LanguageModel.objects.get().busy_until >= earliest

    LanguageModel.objects.update(busy_until=timezone.now())
    Job.objects.update(available=timezone.now())
    work()
    assert final(edition) == TEXT


def test_a_back_off_in_mid_retry_does_not_pay_for_the_first_reply_again(server, hire):
    edition = make_edition(diary.source(1))
    server.inject("postscript")
    server.inject("rate_limit")
    run(edition, translators=[hire("a")])
    assert [call.fault for call in server.calls] == ["postscript", "rate_limit", None]


@pytest.mark.parametrize("preset", ["standard", "paper"])
def test_a_hopeless_model_is_stopped_and_what_it_got_past_the_checks_is_dropped(
    server, hire, preset
):
    source, good = diary.source(30), diary.translator("a")
    server.roles.translators["b"] = lambda line: "Chapter 1: Cats" if "第1章" in line else line
    edition = make_edition(source)
    ended = run(edition, translators=[hire("b"), hire("a")], preset_name=preset)
    assert ended.stopped_models == {"b": FAILED_TRIAL}
    assert server.totals("b")["calls"] <= 3 * (HOPELESS + 1)
    assert not Candidate.objects.filter(draft__name="b").exists()
    assert final(edition).startswith(good("第1章"))


def test_a_proven_model_is_not_stopped_by_a_run_of_hard_passages(server, hire):
    edition, options = make_edition(diary.source(25)), {"translators": [hire("a")]}
    run(edition, **options, last_chapter=10)
    server.inject("empty", times=None)
    assert run(edition, **options).stopped_models == {}
    assert (Candidate.objects.count(), Failure.objects.count()) == (20, 30)


@pytest.mark.parametrize("fault", ["refusal_stop", "refusal", "content_filter"])
def test_passages_that_a_model_declines_do_not_cost_it_the_others(server, hire, fault):
    edition = make_edition(diary.source(4, 9), size=1)
    server.inject(fault, times=None, containing="] 第10")
    ended = run(edition, translators=[hire("a", concurrency=1)], context=0)
    assert ended.stopped_models == {}
    assert (Candidate.objects.count(), Failure.objects.count()) == (30, 10)


def test_a_retry_gets_past_the_passages_that_stopped_a_model(server, hire):
    edition = make_edition(diary.source(4, 9), size=1)
    options = {"translators": [hire("a", concurrency=1)], "context": 0}
    server.inject("empty", times=None, containing="] 第10")
    assert run(edition, **options).stopped_models == {"a": FAILED_TRIAL}
    assert run(edition, **options).stopped_models == {}
    assert (Candidate.objects.count(), Failure.objects.count()) == (30, 10)


def test_a_retry_that_the_server_never_answers_keeps_the_first_reply_s_good_passages(server, hire):
    edition = make_edition(diary.source(1), size=1)
    server.inject("postscript")
    server.inject("server_error", times=None)
    [trouble] = troubles(run(edition, translators=[hire("a")]))
    assert "failed on 1 passage in chapter 1: the server is busy" in trouble
    assert (Candidate.objects.count(), len(server.calls)) == (5, 2 + RETRIES)
