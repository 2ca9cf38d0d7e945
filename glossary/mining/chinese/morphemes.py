"""The parts that Chinese names are built from: surnames, titles and generic heads."""

from collections.abc import Container, Iterator
from functools import lru_cache

from glossary.mining.findings import Kind

_LONGEST_PART = 12


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


SURNAMES = frozenset(
    "赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨朱秦尤许何吕施张孔曹严华金魏陶姜戚谢邹喻柏窦章云苏潘葛奚范彭"
    "郎鲁韦马苗凤花方俞任袁柳鲍史唐费廉岑薛雷贺倪汤滕殷罗毕郝邬安常乐傅皮卞齐康伍余元卜顾孟黄穆萧"
    "尹姚邵湛汪祁毛禹狄米贝臧伏戴宋茅庞熊纪舒屈项祝董梁杜阮蓝闵席季强贾路娄江童颜郭梅盛林刁钟徐邱"
    "骆高夏蔡田樊胡凌霍虞万柯管卢莫房裘缪解应丁宣邓郁单杭洪包左石崔吉龚程嵇邢裴陆荣翁荀甄封芮靳段"
    "巫乌焦巴牧谷车侯全班秋仲伊宫宁仇栾甘厉戎祖武符刘景詹龙叶司黎薄白蒲鄂赖卓蔺屠蒙池乔闻翟谭姬申"
    "冉桑桂牛燕尚温庄晏柴瞿阎慕连习艾鱼容向古易廖耿满文寇欧沃聂晁敖冷辛简饶曾沙关查荆游权楚晋闫涂"
    "岳帅商佘墨洛风夜君沐肖付兰南苍战玄靖嬴黑鹿邝覃佟于"
) | _set(
    "欧阳 司马 上官 诸葛 东方 独孤 南宫 慕容 夏侯 皇甫 尉迟 公孙 轩辕 令狐 宇文 长孙 司徒 司空 "
    "西门 端木 百里 呼延 纳兰 赫连 澹台 拓跋 完颜 北冥 太史 闻人 钟离 申屠 公羊 东郭 万俟 耶律 "
    "淳于"
)

MALE_TITLES = _set(
    "师兄 师弟 师叔 师伯 公子 少爷 老爷 大爷 二爷 先生 王爷 王子 太子 皇子 世子 公公 大哥 大叔 "
    "叔叔 伯伯 爷爷 老头 老汉 和尚 老爷子 哥哥 兄弟 哥儿 少侠 国王 皇帝 兄 哥 叔 伯 爷 父 少 郎 "
    "公 王 帝"
)
FEMALE_TITLES = _set(
    "师姐 师妹 师娘 师太 姑娘 小姐 夫人 太太 奶奶 姥姥 婆婆 嬷嬷 妈妈 姨妈 姨娘 阿姨 大娘 大婶 "
    "大姐 仙子 仙姑 圣女 公主 郡主 皇后 太后 贵妃 王妃 娘娘 女士 姐姐 妹妹 丫头 嫂子 姑姑 姐儿 "
    "女王 老太太 姐 妹 姨 婶 嫂 母 妈 妃 娘 氏"
)
# These go with a husband's surname, so the surname does not say who is meant.
MARRIED_TITLES = _set(
    "夫人 太太 奶奶 姥姥 婆婆 嬷嬷 妈妈 姨妈 姨娘 大娘 大婶 嫂子 师娘 嫂 婶 母 妈"
)
TITLES = (
    MALE_TITLES
    | FEMALE_TITLES
    | _set(
        "长老 宗主 掌门 门主 峰主 阁主 城主 家主 族长 殿主 堂主 教主 帮主 谷主 庄主 岛主 盟主 "
        "院长 执事 护法 师父 师傅 师尊 师祖 老祖 前辈 道友 道长 道人 真人 真君 尊者 大师 大人 "
        "将军 元帅 统领 队长 居士 上人 老人 掌柜 管家 管事 总管 老板 老师 教授 医生 博士 经理 "
        "局长 校长 主任 会长 团长 总统 主席 首相 总理 部长 陛下 殿下 公爵 伯爵 侯爵 男爵 子爵 "
        "骑士 丞相 大帝 少主 大夫 太医 导师 同学 警官 总 老"
    )
)
# Titles that are part of the name they follow (白鹤真人), where others are only politeness.
EPITHETS = _set("真人 道人 道长 真君 尊者 老祖 仙子 仙姑 大帝 师太 和尚 大师 老人 居士 上人")
RANKS = frozenset("大二三四五六七八九十小老少副太")

HEADS = {
    head: kind
    for kind, heads in {
        Kind.sect: "宗 门 派 教 帮 盟 会 族 家 阁 军 团 党 队 卫 社 司 局 部 学院 书院 学宫 大学 "
        "商会 公会 协会 联盟 家族 世家 集团 公司 圣地 教会 银行 委员会 镖局 联邦 组织 工会 议会 "
        "教廷 学校 中学 高中 俱乐部 骑士团 佣兵团 研究所 事务所 娱乐 传媒 科技",
        Kind.place: "山 峰 谷 城 镇 村 州 国 府 殿 宫 堂 院 楼 馆 园 寺 庙 庵 观 塔 洞 崖 岭 海 "
        "湖 河 江 岛 林 原 域 界 渊 关 街 巷 桥 台 亭 轩 斋 苑 庄 郡 县 省 市 区 港 湾 潭 泽 堡 "
        "坊 池 寨 洲 山脉 森林 大陆 帝国 王国 王朝 秘境 山庄 客栈 沙漠 平原 广场 深渊 峡谷 "
        "洞天 酒店 酒馆 酒吧 医院 大厦 别墅 小区 公园 基地 要塞 遗迹 公国 星球 星系 星域",
        Kind.technique: "诀 功 法 术 经 典 掌 拳 指 腿 爪 步 斩 式 阵 咒 击 剑法 刀法 枪法 心法 "
        "身法 功法 剑诀 神功 大法 真经 大阵 剑意 剑阵 掌法 拳法 步法 魔法",
        Kind.item: "剑 刀 枪 弓 鞭 锤 斧 戟 棍 杖 扇 鼎 炉 钟 镜 珠 印 符 丹 丸 散 液 草 花 果 "
        "莲 芝 参 石 晶 玉 戒 环 甲 袍 袋 瓶 令 图 旗 幡 琴 铃 灯 舟 佩 简 针 戒指 玉佩 令牌 "
        "玉简 系统 药剂 卷轴 项链 手镯 机甲",
        Kind.realm: "境 期 阶 级 境界",
    }.items()
    for head in heads.split()
}

# Words that the genre uses as terms, though translators often leave them in lower case.
STOCK_TERMS = {
    term: kind
    for kind, terms in {
        Kind.realm: "炼气 练气 筑基 金丹 结丹 元婴 化神 炼虚 合体 大乘 渡劫 淬体 炼体",
        Kind.item: "灵石 灵丹 灵药 灵草 法宝 法器 灵器 灵宝 飞剑 储物袋 储物戒 乾坤袋 玉简 符箓 "
        "妖丹 魔核 晶核",
        Kind.title: "长老 宗主 掌门 门主 峰主 阁主 城主 家主 族长 殿主 教主 执事 护法 师兄 师姐 "
        "师弟 师妹 师叔 师伯 师尊 老祖 圣女 圣子 炼丹师 炼药师 炼器师",
        Kind.other: "丹田 灵气 灵力 真气 真元 斗气 内力 元气 神识 识海 灵根 剑气 剑意 天劫 雷劫 "
        "心魔 道心 妖兽 灵兽 魔兽 内门 外门 元神 灵脉 宿主 积分 异能 散修 神通 禁制 魔力",
    }.items()
    for term in terms.split()
}

# Characters chosen for their sound in foreign names.
PHONETIC = frozenset(
    "阿埃艾爱安昂奥澳巴芭白拜班邦保堡鲍贝本比彼毕宾波玻伯勃博卜布查察茨达戴黛丹当道德登邓迪狄蒂帝丁东"
    "杜顿多朵厄恩尔耳法凡范菲斐费芬丰冯佛夫弗芙福伏富盖甘冈戈哥格葛根贡古圭哈海罕汉豪荷赫黑亨洪胡华怀"
    "惠霍基吉季加迦嘉贾简杰捷金津卡喀凯坎康考柯科可克肯孔库夸奎昆拉腊莱赖兰朗劳勒雷蕾蕾黎里理丽利莉莲"
    "廉列烈林琳隆卢鲁露路伦罗萝洛吕马玛迈麦曼芒梅美门蒙孟米密蜜敏明摩莫默墨姆穆慕拿纳娜乃奈南内尼妮涅"
    "宁纽农努诺欧帕派潘庞培佩彭蓬皮珀泼普浦奇齐契恰乔切钦琴琼丘让热茹瑞若撒萨塞赛桑瑟森沙莎珊尚绍舍什"
    "圣施诗史士舒丝思斯司松苏索塔泰坦汤唐陶特腾提缇廷汀图托陀瓦万旺威薇韦维伟卫温文翁沃乌伍西希锡悉茜"
    "夏肖谢辛欣休逊雅亚娅延扬耶叶伊依易因茵英尤约泽扎詹哲珍芝兹朱卓佐祖"
)

# Characters that do the grammar's work, and so hardly ever lie inside a name.
GRAMMATICAL = frozenset(
    "的了着是在和与及或就都也还又再很最把被让给对从往而且但却则便才已这那哪此其该每各些个们你我"
    "他她它您咱谁啥吗呢吧啊呀哦嘛么没不别说去到得所以因为虽只要等"
)


def _longest_ending(text: str, endings: Container[str]) -> str:
    for ending in (text[-3:], text[-2:], text[-1:]):
        if ending in endings:
            return ending
    return ""


def surname_of(name: str) -> str:
    """The surname that the name starts with, or ""."""
    if name[:2] in SURNAMES:
        return name[:2]
    return name[:1] if name[:1] in SURNAMES else ""


@lru_cache(maxsize=1 << 16)
def title_of(name: str) -> str:
    """The title or form of address that the name ends with, or ""."""
    return _longest_ending(name, TITLES)


@lru_cache(maxsize=1 << 16)
def head_of(name: str) -> str:
    """The generic noun that the name ends with (宗 in 青云宗), or ""."""
    return _longest_ending(name, HEADS)


@lru_cache(maxsize=1 << 16)
def given_name(name: str) -> str:
    """What follows the surname, if the name has the shape of a full personal name; else ""."""
    surname = surname_of(name)
    rest = name[len(surname) :]
    return rest if surname and len(rest) <= 2 and rest not in TITLES else ""


@lru_cache(maxsize=1 << 16)
def bare_name(name: str) -> str:
    """The name without its title or generic head."""
    return name.removesuffix(max(title_of(name), head_of(name), key=len))


def is_address(name: str) -> bool:
    """Whether the name is one character and a title, like 林长老."""
    return bool(title_of(name)) and len(bare_name(name)) == 1


def is_nickname(name: str) -> bool:
    """Whether the name has a familiar prefix or suffix, like 阿姜, 老王 or 小豆子."""
    if len(name) == 3:
        return name[0] == "小" and name[2] in "子儿"
    return len(name) == 2 and (name[0] == "阿" or (name[0] in "小老" and name[1] in SURNAMES))


@lru_cache(maxsize=1 << 16)
def is_phonetic(name: str) -> bool:
    """Whether the name looks like the transcription of a foreign one."""
    sounds = name.replace("·", "")
    return len(sounds) > 1 and sum(c in PHONETIC for c in sounds) >= 0.75 * len(sounds)


def is_politely_named(name: str) -> bool:
    """Whether this is a name of its own with a title after it, like 林远师兄."""
    title = title_of(name)
    rest = name.removesuffix(title).rstrip("".join(RANKS))
    if not title or title in EPITHETS or len(rest) < 2 or rest in SURNAMES:
        return False
    return len(title) > 1 or title in "兄哥姐妹"


def parts_of(source: str, terms: Container[str]) -> Iterator[tuple[int, str]]:
    """The shorter terms within a term, longest first, each with its offset."""
    for size in range(min(len(source) - 1, _LONGEST_PART), 1, -1):
        for offset in range(len(source) - size + 1):
            if source[offset : offset + size] in terms:
                yield offset, source[offset : offset + size]
    if source[-2:-1] == "·" and source[-1] in terms:  # A foreign surname of one character.
        yield len(source) - 1, source[-1]


def is_short_form(short: str, full: str) -> bool:
    """Whether one name is the other less its surname, title or generic head."""
    if "·" in full:
        return short in full.split("·")
    return short in (given_name(full), bare_name(full))
