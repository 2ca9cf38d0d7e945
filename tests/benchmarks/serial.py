"""A generated web novel of any length, with a draft whose names drift from chapter to chapter."""

import random
from itertools import accumulate

from pypinyin import lazy_pinyin

SURNAMES = "林陈李赵周吴孙杨徐何罗郭宋唐韩冯邓曹彭萧潘袁蒋蔡杜苏魏吕丁姚卢姜崔谭陆范汪廖贾韦"
GIVEN = "瑾瑜璇琪瑶珂琛璟珩玥琰瑄昊晟曦暄澜淳渊泓岚峥嵘峻骁骐霖霏芷蕙菁蓉桦楠铮钧婵媛"
PATTERNS = [
    (
        "{}推开门，看见{}已经站在院子里等了很久。",
        "{} opened the door and saw that {} had long been waiting in the yard.",
    ),
    (
        "{}没有回答，只是把那封信递给了身后的{}。",
        "{} made no answer, but handed the letter to {} behind him.",
    ),
    (
        "“天快亮了，”{}低声对{}说，“我们得走了。”",
        '"It is nearly dawn," {} whispered to {}. "We have to go."',
    ),
    (
        "{}想起多年前的那场大雪，又想起了{}说过的话。",
        "{} thought of the great snow of years ago, and of what {} had said.",
    ),
    (
        "山路很陡，{}走在前面，{}一言不发地跟着。",
        "The path was steep. {} went ahead, and {} followed without a word.",
    ),
]
SENTENCES_A_CHAPTER = 110


def generate(chapters, terms, seed=1):
    """The source, the draft, and the names from the commonest down."""
    chance = random.Random(seed)
    by_sound = {}
    while len(by_sound) < terms:
        name = chance.choice(SURNAMES) + "".join(chance.sample(GIVEN, 2))
        by_sound.setdefault(tuple(lazy_pinyin(name)), name)
    sounds = list(by_sound)
    weights = list(accumulate(1 / (rank + 4) for rank in range(terms)))
    source, draft = [], []
    for number in range(1, chapters + 1):
        source.append(f"第{number}章 夜路\n")
        draft.append(f"Chapter {number}: The Night Road\n")
        # Everyone appears at least in a chapter of their own, beside the usual cast.
        cast = sounds[number - 1 :: chapters] + chance.choices(sounds, cum_weights=weights, k=40)
        joint = chance.choice(["", "", "-"])
        for line in range(SENTENCES_A_CHAPTER):
            pair = [cast[line % len(cast)], chance.choice(cast)]
            chinese, english = chance.choice(PATTERNS)
            names = [f"{a.title()} {b.title()}{joint}{c}" for a, b, c in pair]
            source.append(chinese.format(*map(by_sound.get, pair)) + "\n" * (line % 2))
            draft.append(english.format(*names) + " \n"[line % 2])
    return "".join(source), "".join(draft), list(by_sound.values())
