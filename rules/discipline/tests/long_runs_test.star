# A long task goes on while it gets somewhere, and a loop is fused with or without a sleep in it.

_SMALL_CAP = "budget.cap = 20\n"

def _begun(config = ""):
    s = session(files = {"a.go": "package a\n"}, config = config)
    s.prompt("port the modules")
    s.ran("cat a.go")
    return s

def _fuses(step, times, config = ""):
    s = _begun(config)
    for n in range(times):
        step(s, n)
    return s.shell("make last").statute == "ladder"

def _edit(s, n, path = "a.go"):
    s.used("Write", {"file_path": path, "content": "package a // %d\n" % n})

def _edit_and_test(path, result, failed):
    def step(s, n):
        _edit(s, n, path.replace("N", str(n)))
        s.ran("go test .", result = result.replace("N", str(n)), failed = failed)

    return step

def test_260_productive_calls_finish_unless_strict():
    step = _edit_and_test("mN.go", "ok", False)
    assert.true(not _fuses(step, 130), "a productive task was fused")
    assert.true(_fuses(step, 100, "strict = true"), "strict has no cap")

def test_each_kind_of_headway_outlasts_the_cap():
    for step in [
        _edit,
        lambda s, n: s.ran("./convert %d" % n, result = "ok"),
        _edit_and_test("a.go", "ok", False),
        _edit_and_test("a.go", "FAIL TestCaseN", True),
        _edit_and_test("mN.go", "FAIL TestOld", True),
        lambda s, n: s.ran("sleep 5; ./progress", result = "%d done" % n),
    ]:
        assert.true(not _fuses(step, 25, _SMALL_CAP), "a productive task was fused")

def test_the_cap_fuses_a_task_that_has_stopped():
    for step in [
        _edit_and_test("a.go", "FAIL TestOld (0.Ns)", True),
        lambda s, n: s.ran("grep -r guess%d ." % n),
        lambda s, n: s.ran("./try --flag%d" % n, result = "no such flag", failed = True),
        lambda s, n: s.ran("./probe", result = "down at 10:%d" % (n + 10)),
        lambda s, n: s.ran("sleep 5; gh run view 7", result = "queued"),
    ]:
        assert.true(_fuses(step, 25, _SMALL_CAP), "a task that went nowhere was not fused")

def _after_a_sleep(command, failed, apart):
    def step(s, n):
        if apart:
            s.ran("sleep %d" % (n + 1))
        s.ran(command if apart else "sleep %d && %s" % (n + 1, command), result = "the same", failed = failed)

    return step

def test_a_loop_with_a_sleep_in_it_is_a_loop():
    for apart in (True, False):
        for command, failed, passes in [("go test .", True, 3), ("./probe", True, 9), ("./probe", False, 23)]:
            step = _after_a_sleep(command, failed, apart)
            assert.true(not _fuses(step, passes), "%s was fused early" % command)
            assert.true(_fuses(step, passes + 1), "%s was not fused" % command)

def test_a_status_may_stay_the_same_for_long():
    assert.true(not _fuses(_after_a_sleep("gh pr checks 7", True, False), 40), "waiting for a build was fused")
