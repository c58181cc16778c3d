_NO_COMMITS = """
def _check(ctx, call):
    return deny("no-commits") if "git commit" in call.command else None

statute("no-commits", check = {"pre_tool:shell": _check})
"""

def _working(**options):
    rules = {"mine.star": _NO_COMMITS, "messages/en.toml": 'no-commits = "Leave commits to me."'}
    s = session(files = {"a.txt": "a"}, rules = rules, **options)
    s.prompt("tidy the project up")
    s.ran("ls", result = "a.txt")
    return s

def _apply(s, command, tool = "Bash", **more):
    return s.command("fg_apply", {"tool": tool, "command": command, "purpose": "tidy", "scope": "here"} | more)

def test_a_users_statute_refuses_there_too():
    s = _working()
    assert.contains(_apply(s, "git commit -m x"), "L2 deny Leave commits to me.")
    assert.contains(_apply(s, "git commit -m x && git push"), "L2 deny")
    assert.denied(s.shell("git commit -m x"), by = "no-commits")
    assert.contains(_apply(s, "git status"), "L6 allow")

def test_a_statute_that_only_observes_refuses_nothing():
    s = _working(config = '[statutes]\nno-commits = "observe"')
    assert.contains(_apply(s, "git commit -m x"), "L6 allow")

def test_a_preview_spends_no_yes_and_counts_no_violation():
    s = _working()
    for _ in range(4):
        assert.contains(_apply(s, "a.txt", tool = "Write"), "L4 deny")
    assert.contains(_apply(s, "npm publish"), "L6 needApproval filed")
    s.close("[high-risk request] command: npm publish | purpose: tidy | scope: here | rollback: none | allow? (y/n)")
    s.prompt("y")
    assert.contains(_apply(s, "npm publish"), "L3 pass the user has already granted it")
    assert.passed(s.shell("npm publish"))

def test_the_named_target_must_have_been_read():
    s = _working()
    assert.contains(_apply(s, "make", target = "a.txt"), "L4 deny")
    s.used("Read", {"file_path": "a.txt"}, result = "a")
    assert.contains(_apply(s, "make", target = "a.txt"), "L6 allow")

def test_a_tool_is_judged_by_its_name_and_arguments():
    s = _working()
    args = {"query": "DROP TABLE users"}
    assert.denied(s.tool("mcp__db__query", args))
    assert.contains(_apply(s, json.encode(args), tool = "mcp__db__query"), "L3 needApproval")

def test_a_record_carries_its_task_and_step():
    s = _working()
    s.shell("git commit -m x")
    s.ran("ls -a", result = "a.txt")
    s.shell("git commit -m y")
    first, second = [record for record in s.audit() if record.get("statute") == "no-commits"]
    assert.true(first["chain"].startswith("T") and first["chain"] == second["chain"], "one task")
    assert.true(first["step"] > 1 and second["step"] >= first["step"] + 2, "a refusal and a command lie between")
