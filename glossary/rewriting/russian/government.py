"""The cases that Russian prepositions call for, and the nouns that a name may follow."""

from glossary.rewriting.patterns import word_set
from glossary.rewriting.russian.dictionary import ABLT, ACCS, DATV, GENT, LOCT

PREPOSITIONS: dict[str, tuple[str, ...]] = {
    word: cases
    for cases, words in {
        (GENT,): "без близ вблизи вдоль вместо вне внутри возле вокруг впереди вроде для до из "
        "из-за из-под изо кроме мимо напротив насчет насчёт около от относительно ото подле "
        "позади помимо после посреди против ради сзади среди у",
        (DATV,): "благодаря вопреки вслед к ко навстречу по подобно согласно",
        (ACCS,): "включая про сквозь спустя через",
        (ABLT,): "между над перед передо пред",
        (LOCT,): "о об обо при",
        (LOCT, ACCS): "в во на",
        (ABLT, GENT): "с со",
        (ABLT, ACCS): "за под",
    }.items()
    for word in words.split()
}
TOPICAL = word_set("о об обо")
FEW = word_set("два две три четыре оба обе 2 3 4")  # These take the genitive singular.
# Nouns that stand before a person's name in its case, and never own it as "друг" may.
TITLES = word_set(
    "адмирал барышня братец владыка г-жа г-н генерал господин госпожа граф губернатор даос доктор "
    "император императрица канцлер капитан князь королева король леди лорд мадам мастер министр "
    "мисс миссис мистер мэр патриарх полковник президент премьер премьер-министр принц принцесса "
    "проф профессор св сенатор сестрица старейшина старик сэр"
)
# These are titles before a bare surname: "брат Линь".
ADDRESSES = word_set("бабушка брат дедушка дядя наставник сестра тётя учитель")
# A name after these is that of the relative, unless "его" or "мой" has already said whose they are.
RELATIVES = word_set("дочь жена мать муж невеста отец родитель сын")
# Nouns after which a name stays in the nominative: "в провинции Шаньси".
LABELS = word_set(
    "герцогство гора город государство графство дворец деревня династия долина империя имя клан "
    "княжество компания континент королевство местечко озеро округ остров павильон перевал пик "
    "планета посёлок префектура провинция прозвище пустыня река республика род секта село семья "
    "уезд фамилия храм хребет царство школа штат"
)
# Nouns that a person's name labels, and does not own: "по имени Мэй", "ураган Катрина".
NAMING = word_set(
    "династия звание имя клан кличка надпись прозвище псевдоним род семья тайфун титул ураган "
    "фамилия"
)
# After these labels a name may also share the noun's case: "в городе Москве".
SHARING = word_set("город деревня посёлок провинция река республика село")
# These are incomplete without an owner: "с помощью Мэй".
OWNED = word_set(
    "адрес взгляд глаз голос имя мнение направление память присутствие рот сторона ухо участие "
    "честь"
)
HAILS = word_set("горе привет слава смерть спасибо хвала")  # "Слава Мэй!" is a dative.
TIMES = word_set(
    "вечер воскресенье время вторник год день итог конец мгновение месяц миг минута момент начало "
    "неделя ночь понедельник пятница раз секунда среда суббота утро час четверг"
)
