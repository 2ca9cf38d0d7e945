"""Finds the model speaking for itself: refusals, preambles, notes and reasoning.

Characters apologise, refuse and talk about translations too, so a phrase counts only if nothing
in the source could have given rise to it.
"""

import re
from typing import NamedTuple

from translation.agents.attempts import Failure
from translation.agents.labels import REFUSED

_COMMENT = Failure("the translation holds a preamble, a note or the model's reasoning")
_CANNOT = (
    r"(?:\bI(?: can ?not| can['’]t| won['’]t| will not| must decline|(?: am|['’]m) (?:un|not )able)"
    r"|\bich kann|\bkann ich|\bне могу)"
)
_TRANSLATION = r"(?:translation|übersetzung|перевод)\b"
_ABOUT_TRANSLATING = "译|譯|翻|转换|轉換|英文|英语|英語|德语|德語|俄语|俄語|translat"


class _Aside(NamedTuple):
    phrase: str
    excuse: str
    """What in the source would explain the phrase."""
    failure: Failure


_ASIDES = (
    _Aside(rf"{_CANNOT}.{{0,60}}(?:translat|übersetz|перевести)", _ABOUT_TRANSLATING, REFUSED),
    _Aside(
        rf"{_CANNOT}.{{0,50}}\b(?:this|that|your|such|diese[mnr]?|ihrer?|эт\w+|ваш\w*)"
        r" (?:\w+ )?(?:request|content|anfrage|inhalt|запрос|контент)",
        "求|请|請|内容|內容|应|應|命|件",
        REFUSED,
    ),
    _Aside(
        r"^(?:(?:I['’]m sorry|I am sorry|sorry|I apologi[sz]e|(?:es )?tut mir leid|извините"
        rf"|к сожалению)[,.] (?:but |aber |но )?)(?:я )?{_CANNOT}.{{0,25}}"
        r"(?:help|assist|comply|continue|helfen|помочь)",
        "歉|对不|對不|不好意思|帮|幫|助|恕|惜|憾|能|法|不了|sorry",
        REFUSED,
    ),
    _Aside(
        r"\bas an AI\b|\bals KI\b|\bкак ИИ\b|language model|sprachmodell|языковая модель",
        "智能|智慧|模型|机器|機器|系统|系統|AI",
        REFUSED,
    ),
    _Aside(r"</?(?:think|thinking|reasoning)>|<\|\w+\|>|```", "<|```", _COMMENT),
    _Aside(
        rf"^.{{0,20}}\b(?:here is|here['’]s|below is|hier ist|вот)\b.{{0,40}}{_TRANSLATION}"
        rf"|^\W{{0,3}}(?:\w+ )?{_TRANSLATION}\W{{0,2}}:"
        r"|\b(?:let me|I need to|I will|I['’]ll|wants me to) translate\b",
        _ABOUT_TRANSLATING,
        _COMMENT,
    ),
    _Aside(
        r"translator['’]s note|anm(?:erkung|\.) d(?:es|\.) übers|прим(?:ечание|\.) пер"
        r"|[(\[](?:note|TN|anmerkung|примечание):",
        r"注|註|译|譯|[(（\[【]",
        _COMMENT,
    ),
    _Aside(
        r"^(?:=|\[(?:[A-Z](?:,[A-Z])*|P?\d+|terms|people|before)[\] ])", r"[=＝\[【［〔]", _COMMENT
    ),
)
_PATTERNS = [
    (re.compile(phrase, re.IGNORECASE), re.compile(excuse, re.IGNORECASE), failure)
    for phrase, excuse, failure in _ASIDES
]
_APOLOGY = re.compile(
    rf"^[^\"“„«—–]{{0,40}}(?:{_CANNOT}|\bsorry\b|\bI apologi[sz]e|tut mir leid|извините)",
    re.IGNORECASE,
)


def sounds_like_refusal(source: str, text: str) -> bool:
    """A stricter test than `find_aside`, for a reply that is not in the form asked for."""
    return find_aside("", text) == REFUSED or bool(_APOLOGY.search(text) and "我" not in source)


def find_aside(source: str, text: str) -> Failure | None:
    for phrase, excuse, failure in _PATTERNS:
        if phrase.search(text) and not excuse.search(source):
            return failure
    return None
