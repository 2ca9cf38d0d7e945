"""A model-written scene, and an `ask` that gives set replies."""

from translation.llm.messages import Reply

LINES = {
    "第一章 下山": "Chapter 1: Down the Mountain",
    "林远背着一把旧剑走出山门，身后的钟声一下接着一下，惊起了满山的飞鸟。": (
        "Lin Yuan walked out of the gate with an old sword on his back, and behind him the bell "
        "rang stroke after stroke, startling every bird on the mountain."
    ),
    "“你真的要走？”": "“Are you really leaving?”",
    "他没有回头。": "He did not look back.",
    "苏婉儿在石阶上站了很久，直到天色完全暗下来，才慢慢走回青云宗。": (
        "Su Wan'er stood on the stone steps until it was quite dark, and only then did she walk "
        "slowly back to the Azure Cloud Sect."
    ),
}
_LAYOUT = ("{0}\n", "{1}\n{2}\n{3}{space}", "{4}\n")
SOURCES = [chunk.format(*LINES, space="") for chunk in _LAYOUT]
TEXTS = [chunk.format(*LINES.values(), space=" ") for chunk in _LAYOUT]


class Script:
    """Gives the replies in turn, then the last one for ever. An exception is raised."""

    def __init__(self, *replies):
        self.replies, self.prompts = replies, []

    def __call__(self, prompt):
        reply = self.replies[min(len(self.prompts), len(self.replies) - 1)]
        self.prompts.append(prompt)
        if isinstance(reply, Exception):
            raise reply
        return Reply(reply) if isinstance(reply, str) else reply
