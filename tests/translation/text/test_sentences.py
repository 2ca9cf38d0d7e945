import pytest
from hypothesis import given
from hypothesis import strategies as st

from translation.text.sentences import split_clauses, split_sentences


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("zh", "他走了。|她来了！|真的？！|好。"),
        ("zh", "他说：“走吧。”|她点头。\n|……\n|***\n"),
        ("zh", "他說：「她問『誰？』」|沒人回答。"),
        ("zh", "“我……我不知道……”|他低下头。……|天黑了。"),
        ("zh", "“你就是林远？”苏婉儿问。|“跟我来。”"),
        ("zh", "此开卷第一回也．|长３．５尺，重2.5斤．"),
        ("zh", '他问：“谁？"|她答："我。"|门开了。|"进来。"'),
        ("zh", "只听“砰！”的一声，《谁？》掉在地上。"),
        ("zh", "一。\n\n|　　二。\n"),
        ("en", "Mr. Lin met Dr. J. K. Su at 3.30 p.m. on Monday. |It rained."),
        ("en", '"Go!" he said. |"Where?" Su Wan\'er asked. |"Home." |He left.\n'),
        ("en", "He waited... and waited… |Nobody came. |So did I. |No. |It was No. 5."),
        ("en", "“Who?” |Lin Yuan turned. |(Nobody.) |*Odd.* |He shrugged."),
        ("de", "Am 3. Mai kam Dr. Lin, z. B. zu Fuß. |„Wer?“ |»Ich.« |Er war 30. |Gut."),
        ("ru", "— Кто там? — спросил А. С. Линь. |«Это я». |Он жил на ул. Мира. |— Да."),
    ],
)
def test_splits_at_the_marks(language, marked):
    assert split_sentences(marked.replace("|", ""), language) == marked.split("|")


def test_splits_clauses():
    marked = '"Wait," |he said; |it cost 1,000 coins—|too much.\n'
    assert split_clauses(marked.replace("|", "")) == marked.split("|")


@pytest.mark.parametrize(
    ("language", "unit", "limit"), [("zh", "山", 200), ("zh", "他走了，", 200), ("en", "on ", 1000)]
)
def test_a_run_with_no_full_stop_is_broken_up(language, unit, limit):
    sentences = split_sentences(unit * 5000, language)
    assert max(map(len, sentences)) <= limit
    assert all(sentence.endswith(unit) for sentence in sentences)


@given(st.text('山Aa1 \n。．.!?…“”"「」，,—'), st.sampled_from(["zh", "en", "de", "ru"]))
def test_sentences_join_up_and_stay_within_paragraphs(text, language):
    sentences = split_sentences(text, language)
    assert "".join(sentences) == text
    assert not any("\n" in sentence.strip() for sentence in sentences)
    assert text.isspace() or all(sentence.strip() for sentence in sentences)
