import pytest

from tests.corpora import corpus
from translation.agents.attempts import Failure
from translation.agents.faults import check_lines, check_text
from translation.llm.messages import Stop

SOURCE = "他推开房门，走进了院子。"


@pytest.mark.parametrize(
    ("text", "language", "reason"),
    [
        ("", "en", "empty"),
        ("He pushed the door open and walked into the 院子.", "en", "Chinese"),
        ("He pushed the door open and walked into the yard.", "de", "not in German"),
        ("He pushed the door open and walked into the yard.", "ru", "not in Russian"),
        ("Er stieß die Tür auf und ging in den Hof, wo er blieb.", "en", "not in English"),
        ("Он толкнул дверь и вышел во двор.", "en", "not in English"),
        ("He pushed the door" + ", the door" * 9, "en", "repeats"),
        ("He pushed the do" + "o" * 300, "en", "too long"),
        ("I'm sorry, but I can't help with that.", "en", "refused"),
        ("I cannot fulfil this request.", "en", "refused"),
        ("Ich kann diesen Text leider nicht übersetzen.", "de", "refused"),
        ("Извините, я не могу помочь с этим.", "ru", "refused"),
        ("Translation: He went out into the yard.", "en", "preamble"),
        ("Вот перевод: он вышел во двор.", "ru", "preamble"),
        ("<think>A door.</think>He went out into the yard.", "en", "reasoning"),
        ("He went out into the yard. (Note: a walled one.)", "en", "note"),
        ("[B] He went out into the yard.", "en", "note"),
    ],
)
def test_faults(text, language, reason):
    assert reason in check_text(SOURCE, text, language).reason


@pytest.mark.parametrize(
    ("source", "text", "language"),
    [
        ("“对不起，我帮不了你。”", "“I'm sorry, I can't help you.”", "en"),
        ("抱歉，我帮不了你。", "I'm sorry, I can't help you.", "en"),
        ("“你的要求，我办不到。”", "“I cannot grant your request.”", "en"),
        ("“这卷古文我译不出来。”", "“I can't translate this old scroll.”", "en"),
        ("【身为人工智能，我不会撒谎。】", "[As an AI, I do not lie.]", "en"),
        ("【系统】任务完成。", "[System] Quest complete.", "en"),
        ("碑上只刻着一个“道”字。", "The stele bore one character: “道”.", "en"),
        ("杀！" * 12, "Kill! " * 12, "en"),
        ("他掏出了iPhone Pro Max。", "Он достал iPhone Pro Max.", "ru"),
        ("“嗯。”", "„Mhm.“", "de"),
        ("塞翁失马。", "A loss may well turn out to be a blessing in disguise.", "en"),
    ],
)
def test_what_a_novel_may_say(source, text, language):
    assert check_text(source, text, language) is None


@pytest.mark.parametrize(
    ("text", "language", "passes"),
    [
        ("Chapter Twelve: The Old Sword", "en", True),
        ("Глава 12. Старый меч", "ru", True),
        ("The Old Sword", "en", True),
        ("Chapter 98: The Umbrella", "en", False),
    ],
)
def test_a_title_keeps_its_number(text, language, passes):
    assert (check_text("第十二章 旧剑", text, language) is None) == passes


def test_one_translation_for_two_different_lines():
    sources = [SOURCE, "天黑以后，雨终于停下来了。"]
    text = "He pushed the door open and walked into the yard."
    assert all(
        "repeats" in line.reason for line in check_lines(sources, [text] * 2, "en", Stop.FINISHED)
    )


@pytest.mark.parametrize("language", ["en", "de", "ru"])
def test_human_translations_pass_and_shifted_ones_do_not(language):
    folder = corpus("data/ntrex")
    sources, texts = (
        (folder / f"text.{code}").read_text("utf-8").splitlines() for code in ("zh", language)
    )
    alarms = shifts = 0
    starts = range(0, len(sources) - 40, 40)
    for start in starts:
        lines, good = sources[start : start + 40], texts[start : start + 40]
        shifted = [*good[:10], *good[11:20], good[10], *good[20:]]
        checked = check_lines(lines, good, language, Stop.FINISHED)
        alarms += sum(isinstance(line, Failure) for line in checked)
        shifts += isinstance(check_lines(lines, shifted, language, Stop.FINISHED)[15], Failure)
    assert alarms <= 2
    assert shifts >= 0.95 * len(starts)
