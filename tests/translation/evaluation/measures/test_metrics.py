import importlib.util

import pytest
import sacrebleu

from tests.corpora import corpus
from translation.errors import InputError
from translation.evaluation.measures.metrics import measure
from translation.evaluation.measures.tokenizers import tokenizer_for

TEXT = [f"On day {n}, Lin Yuan walked the mountain path for {n % 7} hours." for n in range(40)]


def lines(name):
    return corpus(f"data/{name}").read_text("utf-8").splitlines()


def by_document(segments, documents):
    pairs = list(zip(segments, documents, strict=True))
    return [" ".join(s for s, d in pairs if d == name) for name in dict.fromkeys(documents)]


@pytest.mark.parametrize(
    ("compared", "wanted"), [(["Online-W", "SMU"], ["ref"]), (["MiSS"], ["ref", "refB"])]
)
def test_scores_and_settings_equal_sacrebleus(compared, wanted):
    systems = {name: lines(f"ted-mqm/{name}.en") for name in compared}
    references = [lines(f"ted-mqm/{name}.en") for name in wanted]
    documents = lines("ted-mqm/documents.txt")
    found = measure(systems, references, documents, "13a", ["bleu", "chrf", "d_bleu"])
    for name, text in systems.items():
        whole = by_document(text, documents), [by_document(r, documents) for r in references]
        for metric, theirs, arguments in [
            ("bleu", sacrebleu.BLEU(), (text, references)),
            ("chrf", sacrebleu.CHRF(), (text, references)),
            ("d_bleu", sacrebleu.BLEU(), whole),
        ]:
            assert found[metric][name].value == theirs.corpus_score(*arguments).score
            assert found[metric][name].signature == str(theirs.get_signature())


def test_identical_systems_are_not_called_different_but_a_worse_one_is():
    fair = [line.replace("walked", "trod") if n % 3 else line for n, line in enumerate(TEXT)]
    poor = [" ".join(reversed(line.split()[:8])) for line in TEXT]
    found = measure({"a": fair, "twin": fair, "poor": poor}, [TEXT], range(40), "13a")
    assert len(found) == 4
    for scores in found.values():
        assert scores["a"].p_values == {"twin": 1, "poor": pytest.approx(0.001, abs=1e-5)}
        assert scores["a"].interval.low < scores["a"].value < scores["a"].interval.high


def test_a_difference_in_one_line_is_put_down_to_chance():
    other = ["Something else entirely.", *TEXT[1:]]
    found = measure({"a": TEXT, "b": other}, [TEXT], range(40), "13a", ["bleu"])
    assert found["bleu"]["a"].p_values["b"] > 0.05


def test_d_bleu_forgives_text_that_moved_within_its_document():
    moved = [f"{TEXT[0]} {TEXT[1]}", "", *TEXT[2:]]
    found = measure({"a": moved}, [TEXT], [""] * 40, "13a")
    assert found["bleu"]["a"].value < found["d_bleu"]["a"].value == pytest.approx(100)
    assert found["d_bleu"]["a"].interval is None


def test_ribes_takes_the_best_reference_and_skips_blank_ones():
    found = measure({"a": ["A b c", "x"]}, [["c b a", ""], ["a b c", ""]], "11", "13a", ["ribes"])
    assert found["ribes"]["a"].value == 1


@pytest.mark.parametrize(
    ("text", "tokenizer"),
    [
        ("Lin Yuan (林远) walked the mountain path for a long time.", "13a"),
        ("Линь Юань шёл по горной тропе.", "13a"),
        ("林远在山路上走了很久，看着iPhone。", "zh"),
        ("林遠は山道を長い間歩いた。", "ja-mecab"),
        ("린위안은 산길을 오래 걸었다.", "ko-mecab"),
        ("", "13a"),
    ],
)
def test_the_script_chooses_the_tokenizer(text, tokenizer):
    assert tokenizer_for(text) == tokenizer


@pytest.mark.parametrize(
    ("language", "module", "text"),
    [
        ("ja", "MeCab", "林遠は山道を長い間歩いた。"),
        ("ko", "mecab_ko", "린위안은 산길을 오래 걸었다."),
    ],
)
def test_an_optional_tokenizer_works_or_says_how_to_install_it(language, module, text):
    def bleu():
        return measure({"a": [text]}, [[text]], [0], tokenizer_for(text))["bleu"]["a"]

    if importlib.util.find_spec(module):
        assert bleu().value == pytest.approx(100)
    else:
        with pytest.raises(InputError, match=rf"pip install 'sacrebleu\[{language}\]'"):
            bleu()
