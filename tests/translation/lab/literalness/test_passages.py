from hypothesis import given, settings
from hypothesis import strategies as st

from translation.lab.literalness.passages import sentence_pairs

CHINESE = st.text("他走了山上。！“”\n ", min_size=1, max_size=30).filter(str.strip)
ENGLISH = st.lists(st.sampled_from(["He left. ", "Why?\n", "and so ", "“No!” "]), min_size=1)


def test_a_passage_is_cut_into_sentences_that_translate_each_other():
    source = "他来了吗？\n山上的雪很厚，路也很难走，我们走了整整3天才到。"
    target = "Has he come?\nThe snow lay deep on the hill, and it took us all of 3 days to arrive. "
    [pairs] = sentence_pairs([(source, target)], "en")
    assert [pair.source for pair in pairs] == source.split("\n")
    assert [pair.target for pair in pairs] == target.strip().split("\n")


@settings(max_examples=20)
@given(st.lists(st.tuples(CHINESE, ENGLISH.map("".join)), min_size=1, max_size=3))
def test_no_text_is_lost_and_no_side_is_empty(passages):
    for passage, pairs in zip(passages, sentence_pairs(passages, "en"), strict=True):
        assert all(pair.source and pair.target for pair in pairs)
        for side, text in enumerate(passage):
            assert "".join(pair[side] for pair in pairs).replace(" ", "") == "".join(text.split())
