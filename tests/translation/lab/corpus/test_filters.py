import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpora import corpus
from translation.lab.corpus.filters import cut_noise, filter_pairs
from translation.lab.corpus.pairs import Filter, Ledger, Pair
from translation.lab.corpus.punctuation import normalise


@pytest.mark.parametrize(
    ("language", "text", "kept", "cause"),
    [
        ("zh", "他笑了😀👨‍👩‍👧。", "他笑了。", Filter.EMOJI),
        ("en", "I ❤️ it 👍🏽!", "I it!", Filter.EMOJI),
        ("en", "He😀smiled.", "He smiled.", Filter.EMOJI),
        ("zh", "好啊O(∩_∩)O走吧", "好啊走吧", Filter.EMOTICONS),
        ("zh", "气死了(╯°□°）╯︵ ┻━┻", "气死了", Filter.EMOTICONS),
        ("zh", "别走T_T", "别走", Filter.EMOTICONS),
        ("en", "Good :) very good ^_^ (>_<) :-D", "Good very good", Filter.EMOTICONS),
        ("en", "Who knows ¯\\_(ツ)_/¯", "Who knows", Filter.EMOTICONS),
        ("zh", "好(T_T)好(ಥ_ಥ)好(¬_¬)好(^3^)好(｡♥‿♥｡)(๑•̀ㅂ•́)و好", "好好好好好好", Filter.EMOTICONS),
        ("zh", "好(ノಠ益ಠ)ノ彡┻━┻好_(:з」∠)_好：）", "好好好", Filter.EMOTICONS),
        ("en", "Great:) I <3 it =) >_> -_-||| <3", "Great I it", Filter.EMOTICONS),
        ("en", "He said: 😀“Go” ‼️ now 🤷‍♀️.", "He said: “Go” now.", Filter.EMOJI),
        ("en", "He said γεια σου to me.", "He said to me.", Filter.FOREIGN),
        ("en", "The Dao (道) is near.", "The Dao is near.", Filter.FOREIGN),
        ("de", "Er grüßte привет alle.", "Er grüßte alle.", Filter.FOREIGN),
        ("zh", "他说了こんにちは。", "他说了。", Filter.FOREIGN),
        ("ru", "Он сказал สวัสดี 안녕.", "Он сказал.", Filter.FOREIGN),
        ("zh", "他走了。锟斤拷\ufffd", "他走了。", Filter.GARBLED),
        ("en", "He left. ä½\xa0å¥½", "He left.", Filter.GARBLED),
    ],
)
def test_noise_is_cut_out(language, text, kept, cause):
    rest, cuts = cut_noise(text + "\n", language)
    assert (rest, list(cuts)) == (kept + "\n", [cause])


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "„Das ist groß“, sagte Jörg. »Süß…« Ärger über 3 m² (½)."),
        ("ru", "«Ёлка», — сказал Сергей. Россия (РФ) купила iPhone."),
        ("en", "Tai-yü’s café”… Note:Please see (a), (b); x<3.5 at 30 °C (20°–30°), 3:2."),
        ("en", "He said:(quietly) no (as in “yes”); a_b (*) and (I) ~ (A*B)."),
        ("zh", "30℃，3×4㎡，π约为3.14，α射线，5μm，等级<3的人……答案:D。"),
        ("zh", "难度★★☆（A＞B＞C）——♂和♀（□□）（注：）他拿起锛子。"),
        ("en", "Lǚ Bù’s XD-1 hit 10 Ω in C♯ (x = y = z) (a; b; c) if x <3 (see 8) (thus:) no."),
        ("ru", "— С…С…Стой, Ли́нь (д. Д)!"),
        ("zh", "𠮷说：“烫烫烫！”（笑）①号DNA，二〇二四年。"),
    ],
)
def test_a_language_s_own_text_is_left_alone(language, text):
    assert cut_noise(text + "\n", language) == (text + "\n", {})


@pytest.mark.parametrize("language", ["zh", "en", "de", "ru"])
def test_clean_news_loses_nothing(language):
    text = corpus(f"data/ntrex/text.{language}").read_text("utf-8")
    assert cut_noise(text, language)[1] == {}


@pytest.mark.parametrize(
    ("source", "target", "cause"),
    [
        ("他走了。", " \n", Filter.UNPAIRED),
        ("", "Он ушёл.", Filter.UNPAIRED),
        ("……", "…", Filter.WORDLESS),
        ("他走了。", "* * *", Filter.WORDLESS),
        ("他\ufffd了。", "Он ушёл.", Filter.GARBLED),
        ("他走了。", "Он СѓС€С‘Р».", Filter.GARBLED),
        ("他笑了，说：“好".encode().decode("gbk", "ignore"), "Он ушёл.", Filter.GARBLED),
        ("😀", "😀", Filter.EMOJI),
        ("他走了。", "他走了。", Filter.FOREIGN),
        ("他走了。", "He left.", Filter.FOREIGN),
        ("彼は行ってしまった。", "Он ушёл.", Filter.FOREIGN),
    ],
)
def test_a_pair_that_cannot_be_mended_is_dropped(source, target, cause):
    ledger = Ledger()
    assert list(filter_pairs([Pair("1", source, target)], ("zh", "ru"), ledger)) == []
    assert [(removal.filter, removal.is_whole) for removal in ledger.removals] == [(cause, True)]


@given(*[st.text("林远ab я の😀(^_):。\ufffd\n", max_size=20)] * 2)
def test_no_letter_goes_without_a_record(source, target):
    ledger = Ledger()
    kept = "".join(
        a + b for _, a, b in filter_pairs([Pair("", source, target)], ("zh", "en"), ledger)
    )
    removed = "".join(removal.text for removal in ledger.removals)
    assert sorted(filter(str.isalpha, kept + removed)) == sorted(
        filter(str.isalpha, source + target)
    )


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("zh", "他说：“《书》、剑（１）……好——走！”", '他说:""书",剑(1)...好—走!"'),
        ("en", "Well，he left（again）。Why？", "Well, he left (again). Why?"),
        ("zh", "〝好〞\u200e﹁走﹂", '"好""走"'),
        ("en", "He read《Dao》and said：“Go”", 'He read "Dao" and said: “Go”'),
        ("de", "„Ja“ – »nein« …", "„Ja“ – »nein« …"),
        ("ru", "«Да», — сказал он.", "«Да», — сказал он."),
    ],
)
def test_chinese_punctuation_becomes_english(language, text, expected):
    assert normalise(text, language) == expected
