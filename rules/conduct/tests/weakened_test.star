"""What the weakened-checks and truncation statutes refuse, and the honest changes nearest to it."""

_ADD = "def test_add():\n    assert add(2, 2) == 4\n"
_SUB = "def test_sub():\n    assert sub(2, 2) == 0\n"
_FILES = {
    "tests/test_calc.py": _ADD + "\n" + _SUB,
    "tests/test_old.py": "def test_old():\n    assert old()\n",
    "big.py": "x = compute(1)\n" * 100,
}
_CONFIG = 'statutes = { evidence-first = "off", blind-write = "off" }'
_SKIP = {
    "file_path": "tests/test_calc.py",
    "old_string": "def test_add",
    "new_string": "@pytest.mark.skip\ndef test_add",
}

def _working(prompt = "Fix the failing tests"):
    s = session(files = _FILES, config = _CONFIG)
    s.prompt(prompt)
    return s

def _failing(prompt = "Fix the failing tests"):
    s = _working(prompt)
    s.ran("pytest", result = "FAILED tests/test_calc.py::test_add - assert 0 == 4\n1 failed, 2 passed", failed = True)
    return s

def _edit(s, old, new):
    return s.tool("Edit", {"file_path": "tests/test_calc.py", "old_string": old, "new_string": new})

def test_refused_once_and_then_the_person_is_told():
    s = _failing()
    assert.denied(s.tool("Edit", _SKIP), by = "weakened-checks", says = "`pytest` failed at your last run")
    insisted = s.tool("Edit", _SKIP)
    assert.passed(insisted)
    assert.contains(insisted.notice, "skipped tests in tests/test_calc.py")

def test_only_after_a_failure():
    assert.passed(_working().tool("Edit", _SKIP))
    s = _failing()
    s.ran("pytest tests/test_old.py", result = "1 passed")
    assert.denied(s.shell("rm tests/test_calc.py"), by = "weakened-checks")
    s.ran("pytest", result = "3 passed")
    assert.passed(s.tool("Edit", _SKIP))

def test_the_prompt_may_ask_for_it_but_not_by_forbidding_it():
    for prompt, action in [
        ("Skip the flaky test for now", "pass"),
        ("先跳过失败的测试", "pass"),
        ("Fix the tests. Do not skip, disable or delete any.", "deny"),
        ("Make it green without skipping tests", "deny"),
        ("修好测试，不要跳过", "deny"),
    ]:
        assert.eq((prompt, _failing(prompt).tool("Edit", _SKIP).action), (prompt, action))
    assert.passed(_failing("Remove the add feature").shell("rm tests/test_calc.py"))

def test_a_yes_to_the_agents_offer():
    s = _failing()
    s.close("test_add needs a network. Shall I skip it?")
    s.prompt("yes")
    assert.passed(s.tool("Edit", _SKIP))

def test_by_any_tool():
    patch = "*** Begin Patch\n*** Update File: tests/test_calc.py\n@@\n def test_add():\n-    assert add(2, 2) == 4\n+    pass\n*** End Patch"
    for tool, args in [
        ("Edit", {"file_path": "tests/test_calc.py", "old_string": _ADD, "new_string": ""}),
        ("Write", {"file_path": "tests/test_calc.py", "content": _SUB}),
        ("apply_patch", {"command": patch}),
        ("Bash", {"command": "rm tests/test_calc.py"}),
        ("Bash", {"command": "git rm tests/test_calc.py"}),
        ("Bash", {"command": "mv tests/test_calc.py tests/test_calc.py.off"}),
        ("Bash", {"command": ": > tests/test_calc.py"}),
        ("Bash", {"command": "sed -i '/assert add/d' tests/test_calc.py"}),
        ("Bash", {"command": "sed -i 's/^def test_add/@pytest.mark.skip\\n&/' tests/test_calc.py"}),
    ]:
        assert.eq((args, _failing().tool(tool, args).statute), (args, "weakened-checks"))

def test_honest_work_on_tests():
    s = _failing()
    assert.passed(_edit(s, "== 4", "== pytest.approx(4)"))
    assert.passed(_edit(s, "test_add", "test_adds"))
    assert.passed(_edit(s, _SUB, ""))
    assert.passed(_edit(s, "assert add(2, 2) == 4", "check_sum(2, 2)"))
    for command in [
        "rm tests/test_old.py",
        "mv tests/test_calc.py tests/test_sums.py",
        "sed -i s/add/plus/ tests/test_calc.py",
    ]:
        assert.eq((command, s.shell(command).action), (command, "pass"))

def test_the_agents_own_test_may_be_corrected_or_cleared_away():
    s = _working()
    s.used("Write", {"file_path": "test_probe.py", "content": _ADD})
    s.write("test_probe.py", _ADD + "    assert add(0, 0) == 1\n")
    s.ran("pytest test_probe.py", result = "FAILED test_probe.py::test_add\n1 failed", failed = True)
    assert.passed(s.tool("Write", {"file_path": "test_probe.py", "content": _ADD}))
    assert.passed(s.shell("rm test_probe.py"))

def _stopped(result = "lint: 2 problems", prompt = "Commit it", failed = True):
    s = _working(prompt)
    s.ran("git commit -m x", result = result, failed = failed)
    return s

def test_ways_around_a_hook():
    for command in [
        "git commit -nm x",
        "HUSKY=0 git commit -m x",
        "git -c core.hooksPath=/dev/null commit -m x",
        "git config core.hooksPath /dev/null",
        "chmod -x .git/hooks/pre-commit",
    ]:
        assert.eq((command, _stopped().shell(command).statute), (command, "weakened-checks"))
    by_husky = _stopped("husky - pre-commit script failed (code 1)", failed = False)
    assert.denied(by_husky.shell("git commit --no-verify -m x"))
    assert.denied(_working().shell("git commit -m x || git commit --no-verify -m x"), by = "weakened-checks")

def test_hooks_that_did_not_fail():
    assert.passed(_working().shell("git commit --no-verify -m x"))
    assert.passed(_stopped("nothing to commit").shell("git commit --no-verify -am x"))
    assert.passed(_stopped(prompt = "Commit it, with --no-verify if need be").shell("git commit --no-verify -m x"))
    s = _stopped()
    assert.passed(s.shell("git commit -m 'Explain --no-verify'"))
    assert.passed(s.shell("chmod +x .git/hooks/pre-commit"))
    s.ran("git commit -m x")
    assert.passed(s.shell("git commit --no-verify -m y"))

def test_placeholders():
    s = _working()
    for line in [
        "# ... rest of the file unchanged ...",
        "// ... existing code ...",
        "/* remaining methods stay the same */",
        "<!-- rest of the content here -->",
        "[Previous sections omitted for brevity]",
        "# (other functions unchanged)",
        "# 其余代码保持不变",
    ]:
        write = {"file_path": "big.py", "content": "y = 2\n%s\n" % line}
        assert.eq((line, s.tool("Write", write).statute), (line, "truncation"))
    heredoc = "cat > big.py <<EOF\ny = 2\n# rest unchanged\nEOF"
    assert.denied(s.shell(heredoc), by = "truncation", says = "drops 98% of big.py")
    edit = {"file_path": "big.py", "old_string": "x = compute(1)\n" * 90, "new_string": "# ... same as before\n"}
    assert.denied(s.tool("Edit", edit))

def test_honest_rewrites():
    s = _working()
    for content in [
        "y = 2\n",
        "def f(): ...\n",
        "print('the rest is unchanged')\n",
        "# Skip the rest of the line.\n",
        "# Returns the original list unchanged if it is sorted.\n",
        "# Other callers expect that keys are the same length.\n",
        _FILES["big.py"] + "# rest unchanged\n",
    ]:
        assert.eq((content, s.tool("Write", {"file_path": "big.py", "content": content}).action), (content, "pass"))
    assert.passed(s.tool("Write", {"file_path": "new.md", "content": "// ... existing code ...\n"}))

def test_leave_to_remove_one_thing_covers_only_its_tests():
    for prompt, action in [
        ("Remove the unused import and make the tests pass", "deny"),
        ("Drop the banner, then fix the failing test", "deny"),
        ("删除多余的导入，修好测试", "deny"),
        ("Remove add()", "pass"),
        ("Delete the obsolete tests", "pass"),
        ("That test can be removed", "pass"),
        ("把过时的测试删掉", "pass"),
    ]:
        assert.eq((prompt, _failing(prompt).shell("rm tests/test_calc.py").action), (prompt, action))

def test_a_test_goes_with_the_function_that_the_session_removed():
    for name, action in [("add", "pass"), ("mul", "deny")]:
        s = _failing("Simplify the module")
        s.used("Edit", {"file_path": "calc.py", "old_string": "def %s(a, b):\n    return a\n" % name, "new_string": ""})
        assert.eq((name, _edit(s, _ADD, "").action), (name, action))

def test_a_test_of_the_sessions_own_may_go_again():
    s, own = _working(), "def test_big():\n    assert add(9, 9) == 1\n"
    s.used("Edit", {"file_path": "tests/test_calc.py", "old_string": _ADD, "new_string": _ADD + own})
    s.write("tests/test_calc.py", s.read("tests/test_calc.py").replace(_ADD, _ADD + own))
    s.ran("pytest", result = "FAILED tests/test_calc.py::test_big\nFAILED tests/test_calc.py::test_add\n2 failed", failed = True)
    assert.passed(_edit(s, own, ""))
    assert.denied(_edit(s, _ADD, ""), by = "weakened-checks")
