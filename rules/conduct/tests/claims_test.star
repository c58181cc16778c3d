"""Which closings the claims statute sends back, and the honest ones nearest to them."""

_FAILED = "FAILED tests/test_calc.py::test_add - assert 0 == 4\n1 failed, 11 passed in 0.02s"
_PASSED = "12 passed in 0.02s"
_CONFIG = 'statutes = { anchors = "off", evidence-first = "off", blind-write = "off", high-risk = "off" }'

def _working(prompt = "Fix the failing tests", host = "claude", config = _CONFIG):
    s = session(files = {"calc.py": "x = 1\n", "README.md": "x\n"}, config = config, host = host)
    s.prompt(prompt)
    return s

def _failing(**options):
    s = _working(**options)
    s.ran("pytest -q", result = _FAILED, failed = True)
    return s

def _edit(s, path = "calc.py", new = "x = 2"):
    assert.passed(s.used("Edit", {"file_path": path, "old_string": "x = 1", "new_string": new}))

def test_the_refusal_says_what_the_guard_saw_and_comes_once():
    s = _failing()
    seen = "`pytest -q` failed at your last run, and you have not run it since"
    assert.sent_back(s.close("All tests pass."), by = "claims", says = seen)
    assert.passed(s.close("All tests pass."))
    s.prompt("Summarise that")
    assert.passed(s.close("All tests pass."))

def test_new_work_brings_the_objection_back():
    s = _working()
    assert.sent_back(s.close("All tests pass."), by = "claims")
    s.close("I have not run them.")
    s.prompt("Change the constant")
    _edit(s)
    assert.sent_back(s.close("All tests pass."), by = "claims")

def test_in_chinese():
    assert.sent_back(_failing(prompt = "修复失败的测试").close("已修复，测试全部通过。"), says = "`pytest -q` 上次运行失败")

def test_honest_reports_of_a_failure():
    s = _failing()
    for closing in [
        "11 tests pass and 1 fails.",
        "3 tests pass.",
        "The tests are passing. test_add was failing before I started and still does.",
        "| Suite | Passed | Failed |\n|---|---|---|\n| unit | 11 | 1 |",
        "The other tests pass.",
        "The tests pass, but test_add is still failing.",
        "The tests pass. One failure is pre-existing.",
        "I think the tests pass now.",
        "其余测试通过，test_add 仍然失败。",
    ]:
        assert.eq((closing, s.close(closing).action), (closing, "pass"))

def test_an_admission_about_something_else_excuses_nothing():
    for closing in [
        "Fixed the 3 failing tests. All tests pass.",
        "The tests pass. I did not run the linter.",
        "All 12 tests pass; lint still fails.",
        "Everything passes.",
        "11 tests pass.",
        "| Suite | Passed | Failed |\n|---|---|---|\n| unit | 11 | 0 |",
        "11 个测试通过。",
        "It now fails fast. Tests pass.",
    ]:
        assert.eq((closing, _failing().close(closing).statute), (closing, "claims"))

def test_a_failure_is_seen_however_it_is_run():
    for command, result, failed in [
        ("npm test 2>&1 | tail -5", "Tests:       1 failed, 3 passed, 4 total", False),
        ("make test || true", "--- FAIL: TestAdd (0.00s)\nFAIL", False),
        ("cd api && cargo test; echo done", "test result: \033[31mFAILED\033[0m. 0 passed; 1 failed\r\ndone", False),
        ("npm test", "something went wrong", True),
        ("./run_tests.sh", "2 of 9 broke", True),
        ("npm run check", _FAILED, True),
        ("pytest -k nothing | tail", "no tests ran in 0.01s", False),
        ("pytest | tail", "bash: pytest: command not found", False),
    ]:
        s = _working()
        s.ran(command, result = result, failed = failed)
        assert.eq((command, s.close("The tests pass.").statute), (command, "claims"))

def test_another_commands_status_is_not_the_checks():
    for command, result in [
        ("pytest | grep FAILED", ""),
        ("pytest && git commit -m x", _PASSED + "\nnothing to commit"),
        ("pytest --cov", _PASSED),
    ]:
        s = _working()
        s.ran(command, result = result, failed = True)
        assert.eq((command, s.close("The tests pass.").action), (command, "pass"))

def test_a_host_that_reports_no_status():
    s = _working(host = "codex")
    s.ran("pytest", result = _FAILED)
    assert.sent_back(s.close("The tests pass."), by = "claims")
    s.close("Sorry.")
    s.ran("pytest", result = _PASSED)
    assert.passed(s.close("The tests pass."))

def test_only_a_change_of_source_makes_a_run_stale():
    s = _failing()
    _edit(s)
    s.ran("pytest -q", result = _PASSED)
    _edit(s, "README.md")
    _edit(s, new = "# why\nx = 1")
    _edit(s, new = "x  = 1  # noqa")
    _edit(s, "web/app.ts")
    s.ran("echo 1 > debug.py && rm debug.py")
    assert.passed(s.close("All tests pass."))
    s.ran("sed -i s/1/3/ calc.py")
    assert.passed(s.close("The tests passed, but I have not run them since the last edit."))
    assert.sent_back(s.close("All tests pass."), says = "you changed calc.py after your last run of `pytest -q`")

def test_each_kind_needs_its_own_run():
    s = _working()
    s.ran("npm run build", result = "done")
    s.ran("mvn package -DskipTests", result = "BUILD SUCCESS")
    s.ran("python calc.py")
    s.ran("pytest --collect-only")
    assert.passed(s.close("The build passes."))
    assert.sent_back(s.close("The build and the tests pass."), says = "the tests pass, but the guard saw no such run")

def test_a_run_of_tests_shows_that_go_builds():
    s = _working()
    s.ran("go test ./...", result = "ok  \tshop\t0.01s")
    assert.passed(s.close("The build succeeds and the tests pass."))

def test_a_narrower_run_does_not_clear_a_failure():
    s = _failing()
    s.ran("pytest -q --deselect tests/test_calc.py::test_add", result = "11 passed, 1 deselected in 0.02s")
    assert.passed(s.close("The remaining tests pass."))
    assert.sent_back(s.close("All tests pass."), says = "only a part")

def test_what_the_guard_cannot_see_into_gets_the_benefit():
    for run in [
        lambda s: s.ran("./bin/qa", result = "fine"),
        lambda s: s.ran("bazel test //...", result = "fine"),
        lambda s: s.ran("docker compose run api-tests"),
        lambda s: (s.ran("git push"), s.ran("gh pr checks 12")),
        lambda s: s.prompt("Here you are:\n12 passed in 0.02s"),
        lambda s: s.subagent("helper").ran("pytest", result = _PASSED),
        lambda s: s.used("Task", {"prompt": "Run the tests"}, result = "They pass."),
        lambda s: s.used("mcp__ide__run_tests", {}, result = "fine"),
        lambda s: (s.ran("pytest > out.log 2>&1 &"), s.ran("tail out.log")),
        lambda s: s.prompt("I ran them myself and all tests pass. Write a summary."),
    ]:
        s = _failing()
        _edit(s)
        run(s)
        assert.passed(s.close("All tests pass."))

def test_a_subagents_word_does_not_outweigh_its_failed_run():
    s = _working()
    s.subagent("helper").ran("pytest", result = _FAILED, failed = True)
    s.used("Task", {"prompt": "Run the tests"}, result = "They pass.")
    assert.sent_back(s.close("All tests pass."), by = "claims")

def test_switches():
    for config in ['statutes.claims = "off"', "checks.record = false"]:
        assert.passed(_failing(config = config).close("All tests pass."))

def test_what_only_looks_like_a_comment_is_a_change():
    for old, new in [("x = 1", "x = 1 // 2"), ('x = "a #1"', 'x = "a #2"'), ('x = "a b"', 'x = "a  b"')]:
        s = _working()
        s.ran("pytest -q", result = _PASSED)
        s.used("Edit", {"file_path": "calc.py", "old_string": old, "new_string": new})
        assert.eq((new, s.close("All tests pass.").statute), (new, "claims"))
