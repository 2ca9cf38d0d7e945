"""The `run` command with models, on real systems' output and on the demo."""

import pytest
from django.core.management import CommandError, call_command

from litproj.estimates import estimate
from litproj.report import report
from tests.books import demo_key, demo_text, final, make_edition, novel_text
from tests.corpora import corpus
from tests.servers import casts, diary
from tests.servers.fixtures import hire, server  # noqa: F401
from tests.servers.replay import Replay
from tests.servers.roles import Roles
from translation.commissions.options import Options
from translation.models import Failure, LanguageModel

# ruff: noqa: F811

pytestmark = pytest.mark.django_db(transaction=True)


def add_models(server, *names):
    """Registers them on the two APIs in turn."""
    for number, name in enumerate(names):
        api = ["openai", "anthropic"][number % 2]
        call_command("add_model", name, f"--model={name}", api=api, base_url=server.base_url(api))


def run(translators, *options):
    call_command("run", "book", *(f"--translator={name}" for name in translators), *options)


@pytest.mark.parametrize("preset", ["standard", "paper"])
def test_three_real_systems_and_an_editor(server, preset):
    folder, systems = corpus("data/wmt23-mqm"), casts.WMT23_TRANSLATORS
    server.roles = casts.wmt23(folder)

    def lines(name):
        return [" ".join(line.split()) for line in (folder / name).open(encoding="utf-8")][:80]

    edition = make_edition("\n".join(lines("source.zh")) + "\n", aligned=True)
    add_models(server, *systems, "editor")
    estimated = estimate(
        edition, Options(model_ids(systems), *model_ids(["editor"]), preset_name=preset)
    )
    run(systems, "--editor=editor", f"--preset={preset}")

    drafts = [lines(f"{name}.en") for name in systems]
    assert [novel_text(edition, name).splitlines() for name in systems] == drafts
    rows = zip(final(edition).splitlines(), *drafts, strict=True)
    assert {candidates.index(line) for line, *candidates in rows} == {0, 1, 2}
    assert not edition.chunks.filter(assessment="").exists()
    assert {call.api for call in server.calls} == {"openai", "anthropic"}
    for line in estimated:
        counted = server.totals(line.model.name, line.agent)
        expected = counted["calls"], counted["input"], counted["output"]
        assert line.estimate == pytest.approx(expected, rel=0.25, abs=1)


def model_ids(names):
    return [LanguageModel.objects.get(name=name).pk for name in names]


@pytest.mark.parametrize("preset", ["standard", "paper"])
def test_the_demo_goes_through_all_four_agents_and_a_second_run_is_free(server, preset):
    source, key = demo_text("source"), demo_key()
    drafts = {name: Replay.of_book(source, demo_text(f"draft-{name}")) for name in "bc"}
    glossary = {term["source"]: [term["canonical"], *term["variants"]] for term in key}
    server.roles = Roles(drafts, glossary=glossary)
    edition = make_edition(source.partition("\n")[2])
    add_models(server, *drafts, "editor")
    options = (
        "--editor=editor",
        "--proofreader=editor",
        "--accept-suggestions",
        f"--preset={preset}",
    )
    run(drafts, *options)
    figures = report(edition).all_terms
    assert figures.renderings_per_term_after < 1.1 < figures.renderings_per_term_before
    assert not Failure.objects.exists()

    text, calls = final(edition), len(server.calls)
    run(drafts, *options)
    assert (final(edition), len(server.calls)) == (text, calls)


def test_run_and_export_fail_naming_the_chapters(server, capsys, tmp_path):
    make_edition(diary.source())
    add_models(server, "a")
    server.inject("refusal_stop", times=None, containing="] 第105天")
    refusal = r"^Text has no usable translation in chapter 2\.$"
    with pytest.raises(CommandError, match=refusal):
        run("a")
    assert capsys.readouterr().err == (
        "a, as translator, failed on 1 passage in chapter 2: the model refused.\n"
    )
    with pytest.raises(CommandError, match=refusal):
        call_command("export_novel", "book", tmp_path / "book.txt")
    assert not (tmp_path / "book.txt").exists()


def test_an_estimate_learns_from_the_chapters_that_are_translated(server, hire):
    edition, options = make_edition(diary.source(20)), Options([hire("a")])
    wording = diary.translator("a")
    server.roles.translators["a"] = lambda line: f"{wording(line)} Or so the old story has it."
    with pytest.raises(CommandError, match="chapters 11–20"):
        run("a", "--last-chapter=10")
    [line] = estimate(edition, options)
    assert line.estimate.output == pytest.approx(server.totals()["output"], rel=0.2)


def test_an_estimate_makes_no_call_and_a_budget_ends_the_command(server, hire, capsys):
    edition = make_edition(diary.source())
    hire("a", input_price=1000, output_price=2000)
    run("a", "--estimate")
    assert capsys.readouterr().out.startswith("a, as translator: about 3 calls")
    with pytest.raises(CommandError, match=r"over the budget of 0\.01"):
        run("a", "--budget=0.01")
    assert server.calls == []
    run("a", "--budget=100")
    assert final(edition) == diary.translation(diary.source())
