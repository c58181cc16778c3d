# Reads, closings and notes that are left alone by default, each beside the nearest one that is not.

_STRICT = "strict = true"
_READ = {"file_path": "a.go"}
_FILES = {"a.go": "package a\n", "near.txt": "a line\n" * 14000, "far.txt": "a line\n" * 15000}

def _after_a_read(config = "", task = "study it"):
    s = session(files = _FILES, config = config)
    s.prompt(task)
    s.used("Read", _READ)
    return s

def _look(s, times):
    return [s.ran("ls dir%d" % n, result = "file%d" % n) for n in range(times)]

def test_only_a_read_that_is_fresh_in_mind_is_refused():
    assert.denied(_after_a_read().tool("Read", _READ), by = "re-read")
    for between in [
        lambda s: s.prompt("and the imports?"),
        lambda s: s.prompt("<task-notification>done</task-notification>"),
        lambda s: s.close("See a.go:1."),
        lambda s: s.wait(10),
        lambda s: _look(s, 4),
    ]:
        for config, action in [("", "pass"), (_STRICT, "deny")]:
            s = _after_a_read(config)
            between(s)
            assert.eq(s.tool("Read", _READ).action, action)

def test_a_read_that_the_person_or_the_host_asks_for_passes():
    for task in ["Read a.go, then read it again", "re-read a.go as you go", "改完再读一遍"]:
        assert.passed(_after_a_read(task = task).tool("Read", _READ))
    s = session(files = _FILES)
    s.ran("cat a.go")
    assert.passed(s.tool("Read", _READ))

def test_a_file_of_up_to_twice_the_limit_may_be_read_whole():
    assert.passed(_after_a_read().tool("Read", {"file_path": "near.txt"}))
    assert.passed(_after_a_read().shell("cat near.txt"))
    assert.denied(_after_a_read().tool("Read", {"file_path": "far.txt"}), by = "size")
    assert.denied(_after_a_read(_STRICT).tool("Read", {"file_path": "near.txt"}), by = "size")

def _after_work(config = "", edits = False, tests = False):
    s = _after_a_read(config)
    _look(s, 4)
    if edits:
        s.used("Write", {"file_path": "b.go", "content": "x"})
    if tests:
        s.ran("go test ./...", result = "ok  \tshop\t0.1s")
    return s

def test_a_closing_that_concludes_nothing_needs_no_anchor():
    for closing in [
        "Over to you. I have nothing more to add.",
        "I opened the pull request and asked for a review.",
        "Plan:\n1. Add a discount table.\n2. Apply it last, because tax comes first.\n3. Make sure it works.",
        "I'll check whether the cache is broken, then write the migration.",
        "Done. The ticket is closed.",
        "已提交，请你审查。",
        "方案：先加折扣表，然后确认没有问题。",
    ]:
        assert.passed(_after_work().close(closing))
        assert.sent_back(_after_work(_STRICT).close(closing), by = "anchors")

def test_a_conclusion_needs_one_even_in_a_hand_off():
    for closing in [
        "The pool leaks sockets under load.",
        "Ready for review. The slowness was caused by a lock.",
        "It fails because the token has expired. Let me know how to go on.",
        "Pushed. Everything works now.",
        "根因是连接池泄漏，请你确认。",
    ]:
        assert.sent_back(_after_work().close(closing), by = "anchors")

def test_a_report_of_work_is_no_conclusion_and_a_passing_check_bears_out_a_verdict():
    assert.passed(_after_work(edits = True).close("The menu now closes on a second click."))
    assert.sent_back(_after_work(edits = True).close("It works now."), by = "anchors")
    assert.passed(_after_work(edits = True, tests = True).close("It works now."))

def _notes(config):
    s = _after_a_read(config)
    said = _look(s, 16) + [
        s.ran("make", result = "noise\n" * 9000),
        s.ran("rg x", result = "\n".join(["pkg%d/a.go:1:x" % n for n in range(10)])),
        s.used("Agent", {"prompt": "look"}, result = "A ramble."),
    ]
    return len([each for each in said if each.context])

def test_advice_on_what_has_already_happened_is_not_given():
    assert.eq(_notes(""), 0)
    assert.eq(_notes(_STRICT), 4)

def test_a_low_score_takes_no_delegations_away():
    for config, action in [("", "pass"), (_STRICT, "deny")]:
        s = _after_a_read(config + "\ndelegation.pool = 2\nkpi.min_pool = 1")
        s.ran("rg x", result = "\n".join(["pkg%d/a.go:1:x" % n for n in range(10)]))
        s.close("See a.go:1.")
        s.prompt("go further")
        s.used("Agent", {"prompt": "look"}, result = "one")
        assert.eq(s.tool("Agent", {"prompt": "look elsewhere"}).action, action)
