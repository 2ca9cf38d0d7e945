import json
import subprocess
import sys
from urllib.request import urlopen

from tests.servers.replay import Replay
from tests.servers.story import LINES
from translation.llm.client import complete
from translation.llm.messages import Endpoint, Prompt


def test_the_pieces_of_a_line_replay_all_of_its_translation():
    source, text = max(LINES.items(), key=lambda pair: len(pair[0]))
    replay = Replay(LINES.items())
    assert f"{replay(source[:12])} {replay(source[12:])}" == text


def test_the_server_runs_as_a_process(tmp_path):
    source, draft = tmp_path / "source.txt", tmp_path / "draft.txt"
    source.write_text("\n".join(LINES), "utf-8")
    draft.write_text("\n".join(LINES.values()), "utf-8")
    command = [sys.executable, "-m", "tests.servers", "--source", source, "--draft", f"a={draft}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            reply = complete(Endpoint("openai", "a", f"{url}/v1"), Prompt("", "Do `他没有回头。`"))
            with urlopen(f"{url}/stats") as response:
                stats = json.load(response)
        finally:
            process.terminate()
    assert reply.text == "He did not look back."
    assert stats["models"]["a"]["output"] == reply.usage.output
