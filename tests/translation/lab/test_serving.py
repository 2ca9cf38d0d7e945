import pytest
from django.core.management import CommandError
from django.urls import reverse

from tests.books import final, make_edition, run
from translation.lab import runtime
from translation.lab.habits import Habits
from translation.llm.client import complete
from translation.llm.errors import ModelStopped, RequestRefused
from translation.llm.messages import Assignment, Endpoint, Prompt
from translation.models import LanguageModel

SOURCE = "林远微笑。\n师父等待。\n苏婉离开。\n"


@pytest.fixture
def serving(tiny):
    from translation.lab import serving

    serving._loaded.cache_clear()
    return serving


@pytest.fixture
def edition(transactional_db, command, tmp_path):
    edition = make_edition(SOURCE, size=1)
    (tmp_path / "terms.csv").write_text("source,target\n林远,Forest\n", encoding="utf-8")
    command("import_glossary", "book", tmp_path / "terms.csv")
    return edition


def candidates(edition):
    return [
        chunk.candidates.get().text for chunk in edition.chunks.exclude(source="").order_by("pk")
    ]


def test_a_registered_model_translates_an_edition_with_hints(
    house, serving, edition, command, monkeypatch
):
    monkeypatch.setattr(serving, "constrain", lambda model, requests, outputs, hinted: outputs)
    monkeypatch.chdir(house.parent)
    command("add_model", "house", "--api", "local", "--model", house.name)
    model = LanguageModel.objects.get()
    assert model.model_id == str(house)

    run(edition, translators=[model.pk], budget=1)
    assert candidates(edition) == ["Forest smiles.\n", "Master waits.\n", "Su departs.\n"]
    assert final(edition).split() == " ".join(candidates(edition)).split()
    assert serving._loaded.cache_info().misses == 1


def test_a_term_that_is_missed_is_decoded_again(house, serving, edition, command, monkeypatch):
    unhinted = serving.load(str(house))
    unhinted.habits = Habits()
    monkeypatch.setattr(serving, "load", lambda name: unhinted)
    command("add_model", "house", "--api", "local", "--model", house)
    run(edition, translators=[LanguageModel.objects.get().pk])
    assert candidates(edition)[0] == "Forest smiles.\n"


def test_a_model_is_given_only_what_it_was_trained_with(serving):
    terms = (("林远", "Lin Yuan"), ("远", "far"), ("苏婉", "Su Wan"))
    asked = Assignment("", "“林远，走！”", "en", terms, "一二三四五六。", "Earlier.")
    request = serving._request(asked, Habits(hints=True, context_tokens=(2, 0)))
    assert [message["content"] for message in request.messages(hinted=True)] == [
        "[before] 五六.\ntranslate Chinese to English:",
        '"林远 [= Lin Yuan],走!"',
    ]
    assert request.terms == [("林远", "Lin Yuan")]


def test_a_text_beyond_the_model_s_window_is_refused(house, serving):
    with pytest.raises(RequestRefused, match="too long"):
        complete(Endpoint("local", str(house)), Assignment("", "龘" * 300, "en"))


def test_the_test_button_shows_why_a_model_cannot_be_used(admin_client, tmp_path):
    model = LanguageModel.objects.create(name="gone", api="local", model_id=str(tmp_path))
    assert "on this machine" in admin_client.get(reverse("models")).text
    assert "holds no model" in admin_client.post(reverse("test-model", args=[model.pk])).text


def test_a_local_model_takes_no_other_job(tmp_path):
    with pytest.raises(ModelStopped, match="only be one of an edition's translators"):
        complete(Endpoint("local", str(tmp_path)), Prompt("Merge these.", "[1] 你好"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--model", "./no/such/folder"], "neither a folder nor a hub id"),
        (["--model", "."], "holds no model"),
        (["--model", "some/model", "--key-env", "MY_KEY"], "no server and no key"),
    ],
)
def test_a_wrong_registration_is_refused(db, command, options, cause):
    with pytest.raises(CommandError, match=cause):
        command("add_model", "house", "--api", "local", *options)


@pytest.mark.parametrize(
    "arguments",
    [
        "fine_tune some/model corpus.jsonl folder",
        "term_recall some/model dev.jsonl",
        "score_context some/model folder",
        "add_model house --api local --model some/model",
    ],
)
def test_without_the_lab_a_command_says_how_to_install_it(db, command, monkeypatch, arguments):
    monkeypatch.setattr(runtime, "LIBRARIES", ["not_installed"])
    with pytest.raises(CommandError, match=r'pip install "\.\[lab\]"'):
        command(*arguments.split())
