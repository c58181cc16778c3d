"""The typical long session that `focus-guard bench` plays, in Claude Code's tool names.

A step with a row is one that the guard must answer; what it says is counted in that row.
"""

_SOURCES = ["src/module%d.go" % n for n in range(10)]

def _step(kind, row = "", **fields):
    return [dict(kind = kind, row = row, **fields)]

def _refused(row, tool, **args):
    return _step("pre_tool", row, tool = tool, args = args)

def _call(tool, result, row = "", **args):
    before = _step("pre_tool", tool = tool, args = args)
    return before + _step("post_tool", row, tool = tool, args = args, text = result)

def _task():
    return _step("prompt", text = "next")

def _steps():
    steps = _step("session_start", "standing text")
    for _ in range(2):
        steps += _task() + _refused("no investigation", "Bash", command = "rm " + _SOURCES[0])
    steps += _task() + _call("Bash", "src", command = "ls")
    steps += _refused("blind write", "Write", file_path = _SOURCES[0], content = "package src\n")
    steps += _task()
    for path in _SOURCES:
        steps += _call("Read", "package src // " + path, file_path = path)
        steps += _refused("re-read", "Read", file_path = path)

    # Three in one task, so the second and third also announce L2 and the fuse.
    steps += _task() + _refused("size gates", "Read", file_path = "build.log") + _call("Bash", "src", command = "ls")
    steps += _refused("size gates", "Bash", command = "cat ./build.log")
    steps += _call("Bash", "build.log", command = "ls *.log")
    steps += _refused("size gates", "Bash", command = "cat build.log")
    steps += _refused("fuse exit", "Bash", command = "go test ./...") + _step("stop", "fuse exit", text = "Done.")

    # Thirty executions are three refills, of which the model is told nothing.
    steps += _task()
    for n in range(30):
        steps += _call("Bash", "ok", command = "go test ./src -run Test%d" % n)
    steps += _refused("high-risk gate", "Bash", command = "git push origin main")
    steps += _task() + _call("Grep", "\n".join(_SOURCES), pattern = "package")
    steps += _call("Agent", "A long report. " * 30, prompt = "Survey the sources")
    return steps + _call("Bash", "a\nb\nc\nd\n", "pollution", command = "git log --oneline | head -2")

def _session(_, __):
    sources = {path: "package src // %s\n" % path for path in _SOURCES}
    return {"files": sources | {"build.log": "compiling\n" * 16000}, "steps": _steps()}

command("bench_session", _session)
