import itertools

from translation.lab.corpus.word_alignment import align_words

SUBJECTS = {"老师": "teacher", "医生": "doctor", "北京": "Peking"}
TIMES = {"今天": "today", "昨天": "yesterday", "经常": "often"}
VERBS = {"唱歌": "sings", "跳舞": "dances", "睡觉": "sleeps"}


def test_words_are_linked_across_a_change_of_order():
    triples = list(itertools.product(SUBJECTS, TIMES, VERBS))
    pairs = [(f"{s}{t}{v}.", f"So {SUBJECTS[s]} {VERBS[v]} {TIMES[t]}.") for s, t, v in triples]
    links = {
        (source[start:end], rendering)
        for (source, _), hints in zip(pairs, align_words(pairs, ("zh", "en")), strict=True)
        for start, end, rendering in hints
    }
    assert links == set((SUBJECTS | TIMES | VERBS).items())


def test_a_name_is_taken_whole():
    places = itertools.product(["New", "Old", "Great"], VERBS)
    pairs = [(f"北京{verb}.", f"So {kind} Peking {VERBS[verb]}.") for kind, verb in places]
    pairs += [(f"老师{verb}.", f"So teacher {VERBS[verb]}.") for verb in VERBS] * 3
    assert next(align_words(pairs, ("zh", "en")))[0].rendering == "New Peking"


def test_pairs_without_words_or_with_too_many_have_no_links():
    pairs = [("12", "12"), ("老师" * 500, "teacher " * 500)]
    assert list(align_words(pairs, ("zh", "en"))) == [[], []]
