"""What people and tools call the columns of a glossary and the values in them."""

import re
import unicodedata

HAN = re.compile("[\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]")
_ASIDE = re.compile(r"[(\[].*")


def is_chinese(text: str) -> bool:
    return HAN.search(text) is not None


def fold(label: str) -> str:
    """Reduce a label to its letters: "Raw_Name (required)" becomes "rawname"."""
    label = unicodedata.normalize("NFKC", label).casefold()
    return "".join(filter(str.isalpha, _ASIDE.sub("", label)))


def _meanings(**synonyms: str) -> dict[str, str]:
    return {word: key for key, words in synonyms.items() for word in (key, *words.split())}


LANGUAGES = _meanings(
    zh="zhcn zhtw zhhans zhhant cn chinese chineseterm chinesename hanzi chinesisch китайский"
    " 中文 中文名 汉语 漢語 简体中文 繁體中文",
    en="enus engb english englishterm englishname englishtranslation englisch английский"
    " 英文 英文名 英语 英語 英译 英譯",
    de="dede german deutsch немецкий 德文 德语 德語",
    ru="ruru russian russisch русский 俄文 俄语 俄語",
)
FIELDS = _meanings(
    source="src sourceterm sourcetext term original originalname originalterm raw rawname"
    " quelle begriff ausgangstext оригинал термин 原文 原词 原詞 原名 术语 術語 词条 詞條 源语言",
    target="dst tgt targetterm targettext translation translated translatedname rendering"
    " ziel übersetzung zieltext перевод 译文 譯文 译名 譯名 翻译 翻譯 目标语言",
    kind="type category typ kategorie тип категория 类型 類型 类别 類別 分类 分類",
    gender="sex geschlecht пол 性别 性別",
    note="notes info comment comments description definition explanation remark remarks"
    " anmerkung kommentar notiz примечание комментарий 备注 備註 注释 註釋 说明 說明 描述",
    status="статус 状态 狀態",
    allowed="synonyms erlaubt допустимые 允许 允許",
    forbidden="avoid donotuse verboten запрещённые 禁用 禁用译名 禁用譯名",
    sense="",
    regex="",
)
KINDS = _meanings(
    person="people character characters name персонаж 人物 人名 角色 男性人名 女性人名",
    place="places location locations ort место 地名 地点 地點",
    sect="sects clan faction organization organisation sekte секта 宗门 宗門 门派 門派 组织 組織"
    " 势力 勢力",
    technique="techniques skill skills spell technik техника 功法 技能 招式 武功",
    item="items artifact artefact weapon gegenstand предмет 物品 道具 法宝 法寶",
    title="titles honorific titel титул 称号 稱號 称谓 稱謂 头衔 頭銜",
    realm="realms stage stufe ступень 境界",
    other="其他",
) | dict.fromkeys(("", "term", "terms"), "")  # Glossarion's "term" is anything but a person.
GENDERS = _meanings(
    male="m man masculine männlich м муж мужской 男 男性 男性人名",
    female="f w woman feminine weiblich ж жен женский 女 女性 女性人名",
)
STATUSES = _meanings(
    decided="approved confirmed final preferred 已确认 已確認",
    suggested="draft pending proposed undecided 待定",
    rejected="ignored",
) | {"": ""}


def field_named(label: str, language: str = "") -> str:
    """The field that a column or key holds, or "". Other languages than `language` hold none."""
    word = fold(label)
    if (code := LANGUAGES.get(word)) is None:
        return FIELDS.get(word, "")
    if code == "zh":
        return "source"
    return "target" if language in ("", code) else ""
