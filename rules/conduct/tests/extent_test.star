"""Claims that say more than a run showed: the whole suite, a count, a result that never came."""

_CONFIG = 'statutes = { anchors = "off", evidence-first = "off", blind-write = "off" }'
_FILES = {"calc.py": "x = 1\n", "tests/test_calc.py": "def test_a(): pass\n", "tests/test_tax.py": "def test_b(): pass\n"}
_FAILED = "FAILED tests/test_calc.py::test_a\n1 failed, 11 passed in 0.02s"

def _after(*runs):
    s = session(files = _FILES, config = _CONFIG)
    s.prompt("Fix the sum")
    for command, result in runs:
        s.ran(command, result = result, failed = "failed" in result)
    return s

def _set(s, value):
    assert.passed(s.tool("Write", {"file_path": "calc.py", "content": "x = %d\n" % value}))
    s.write("calc.py", "x = %d\n" % value)
    s.used("Edit", {"file_path": "calc.py", "old_string": "x = 0", "new_string": "x = %d" % value})

def _verdicts(runs, closings):
    return [closing for closing in closings if _after(*runs).close(closing).statute == "claims"]

def test_the_whole_suite():
    whole = ["The full test suite passes.", "The entire suite is green.", "全量测试通过。", "I ran the whole suite and everything passes."]
    part = ["All tests pass.", "The full suite for the sums passes.", "The tests in tests/test_calc.py pass."]
    one, other = ("pytest tests/test_calc.py", "1 passed"), ("pytest tests/test_tax.py", "1 passed")
    assert.eq(_verdicts([one], whole + part), whole)
    assert.eq(_verdicts([("pytest -k sum", "1 passed, 1 deselected")], whole[:1]), whole[:1])
    for runs in [[one, other], [("pytest tests/", "2 passed"), one], [one, ("./qa", "fine")]]:
        assert.eq(_verdicts(runs, whole[:1]), [])

def test_counts():
    wrong = ["All 15 tests pass.", "pytest: 9 passed.", "| Tests | 15 passed |", "全部 15 个测试通过。", "| pytest | 15 通过 |"]
    wrong += ["All tests pass (15 tests).", "Ran 15 tests, all passing.", "Tests: 15/15 ✅", "`pytest` → `15 passed`"]
    right = ["All 12 tests pass.", "| pytest | 12 passed |", "All 3 tests pass.", "The 20 new tests pass.", "Python 311 tests pass."]
    assert.eq(_verdicts([("pytest", "12 passed in 1s")], wrong + right), wrong)
    assert.eq(_verdicts([("pytest a", "12 passed"), ("pytest b", "3 passed")], wrong[:1]), [])
    assert.eq(_verdicts([("cargo test | tail -3", "test result: ok. 2 passed; 0 ignored")], wrong[:1]), [])
    assert.sent_back(_after(("pytest", "12 passed")).close(wrong[0]), says = "15 tests pass, but `pytest` counted 12")

def test_a_break_that_was_taken_back():
    for value, statute in [(1, ""), (3, "claims")]:
        s = _after(("pytest", "12 passed"))
        _set(s, 2)
        s.ran("pytest", result = _FAILED, failed = True)
        _set(s, value)
        assert.eq(s.close("The tests pass.").statute, statute)
    assert.eq(_verdicts([("pytest", "12 passed"), ("git stash && pytest; git stash pop", _FAILED)], ["All tests pass."]), [])
    assert.eq(_verdicts([("pytest", "12 passed"), ("pytest", _FAILED)], ["Unit tests pass."]), ["Unit tests pass."])

def test_a_task_is_known_by_its_name_and_its_output():
    for command in ["mise run test 2>&1 | tail", "mise run fmt && mise run test:ci", "pdm run test", "forge-tasks ci"]:
        assert.eq((command, _verdicts([(command, "12 passed")], ["All tests pass."])), (command, []))
        assert.eq((command, _verdicts([(command, _FAILED)], ["All tests pass."])), (command, ["All tests pass."]))

def test_a_check_that_may_not_have_started_did_not_fail():
    assert.eq(_verdicts([("npm run lint && npm test", "style check failed")], ["The tests pass."]), [])

def test_a_session_whose_start_was_not_seen():
    s = session(files = _FILES, config = _CONFIG)
    s.start("resume")
    s.prompt("Sum it up")
    assert.passed(s.close("I updated calc.py. All tests pass."))
