import re
import shlex

from searchlab.core.resources import resource


def blocks(page, language):
    text = resource(f"docs/{page}").read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_maze_examples_run(cli, tmp_path, monkeypatch):
    (tmp_path / "mazes").symlink_to(resource("mazes"))
    monkeypatch.chdir(tmp_path)
    exec(blocks("mazes.md", "python")[0], {})
    (tmp_path / "example.txt").write_text(blocks("formats.md", "text")[0])
    assert "8 moves, cost 8" in cli("solve", "example.txt")[1]
    for line in blocks("command-line.md", "sh")[0].splitlines():
        assert cli(*shlex.split(line)[1:])[::2] == (0, "")
