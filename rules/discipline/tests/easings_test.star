# Each easing lets honest work through, still refuses its misconduct, and goes with strict = true.

_STRICT = "strict = true"
_FILES = {"a.go": "func oldName() {}\n", "b.go": "func oldName() {}\n", "Makefile": "all:\n"}

def _begun(config = "", files = _FILES, host = "claude", task = "rename it"):
    s = session(files = files, config = config, host = host)
    s.prompt(task)
    return s

def _in_a_later_task(config = ""):
    s = _begun(config)
    s.used("Read", {"file_path": "a.go"})
    s.close("It is in a.go:1.")
    s.prompt("now do that")
    return s

def _edit(path):
    return {"file_path": path, "old_string": "oldName", "new_string": "newName"}

def test_a_later_task_may_make_things_without_looking_again():
    for command in [
        "git checkout -b retry",
        "mkdir pkg && echo x > pkg/x.go && sed -i s/x/y/ pkg/x.go",
        "git clone https://example.com/lib.git vendor/lib",
        "mv b.go c.go",
        "cp b.go copy.go",
        "echo more >> b.go",
        "npm install left-pad",
        "rm a.go",
    ]:
        assert.passed(_in_a_later_task().shell(command))
    assert.denied(_in_a_later_task(_STRICT).shell("git checkout -b retry"), by = "evidence-first")

def test_a_later_task_may_not_destroy_what_it_has_not_seen():
    for command in ["rm b.go", "rm *.go", "echo x > b.go", "cp a.go b.go", "mv a.go b.go", "ls | xargs sed -i s/a/b/"]:
        assert.denied(_in_a_later_task().shell(command), by = "evidence-first")

def test_a_first_call_that_destroys_nothing_needs_no_look():
    for command in ["git switch -c retry", "mkdir -p pkg", "echo x > new.go", "git clean -ndx", "git pull"]:
        assert.passed(_begun().shell(command))
    for command in ["git switch -c retry", "mkdir -p pkg", "echo x > new.go"]:
        assert.denied(_begun(_STRICT).shell(command), by = "evidence-first")

def test_a_first_call_may_destroy_nothing():
    files = _FILES | {"pkg/c.go": "package pkg\n"}
    for command in ["rm a.go", "mkdir x && echo x > a.go", "sed -i s/a/b/ *.go", "rm -r pkg", "git reset --hard"]:
        assert.denied(_begun('statutes.high-risk = "observe"', files).shell(command), by = "evidence-first")

def test_an_empty_workspace_holds_nothing_to_investigate():
    s = _begun(files = {})
    for name in ("main.go", "go.mod"):
        assert.passed(s.used("Write", {"file_path": name, "content": "x"}))
        s.write(name, "x")
    assert.denied(_begun(_STRICT, files = {}).shell("git clone https://example.com/lib.git lib"), by = "evidence-first")

def _after_work(config = ""):
    s = _begun(config)
    s.used("Read", {"file_path": "Makefile"}, result = "all: load_config")
    s.used("Write", {"file_path": "new.go", "content": "func retryLater() {}"})
    for n in range(4):
        s.ran("ls dir%d" % n)
    return s

def test_a_name_that_the_task_read_or_wrote_is_an_anchor():
    for closing in ["I added retryLater.", "The cause is load_config.", "See the Makefile.", "Waiting for the build."]:
        assert.passed(_after_work().close(closing))
        assert.sent_back(_after_work(_STRICT).close(closing), by = "anchors")
    for closing in ["The cause is parseHeader.", "All done, and it works."]:
        assert.sent_back(_after_work().close(closing), by = "anchors")

def test_a_search_is_left_to_the_hosts_cap_or_given_one():
    search = {"pattern": "x", "output_mode": "content"}
    assert.eq(_begun().tool("Grep", search).input, "")
    assert.eq(json.decode(_begun().tool("Grep", search | {"head_limit": 0}).input), search | {"head_limit": 250})
    assert.denied(_begun(host = "zcode").tool("Grep", search), by = "size")
    assert.denied(_begun(_STRICT).tool("Grep", search), by = "size")

def _repeats(s, times, tool, args, failed = False):
    for _ in range(times):
        s.used(tool, args, result = "the same", failed = failed)
    return s.shell("make").action

def test_waiting_is_no_stall():
    assert.eq(_repeats(_begun(), 8, "mcp__ci__get_job_status", {"job": "7"}), "pass")
    assert.eq(_repeats(_begun(), 8, "Bash", {"command": "gh pr checks 7"}, failed = True), "pass")
    s = _begun()
    for _ in range(8):
        s.ran("sleep 5")
        s.ran("./probe", result = "not yet", failed = True)
    assert.passed(s.shell("make"))

def test_repetition_that_was_asked_for_is_no_stall():
    for task in ["Run the test five times", "is TestX flaky?", "把测试跑 6 遍"]:
        assert.eq(_repeats(_begun(task = task), 6, "Bash", {"command": "go test ."}), "pass")
    assert.eq(_repeats(_begun(task = "run it 2 times"), 9, "Bash", {"command": "go test ."}), "deny")

def test_a_loop_of_one_failing_call_is_still_fused():
    assert.eq(_repeats(_begun(task = "fix it until it passes"), 4, "Bash", {"command": "go test ."}, True), "deny")
    assert.eq(_repeats(_begun(), 4, "Bash", {"command": "kubectl get pods"}, failed = True), "deny")
    assert.eq(_repeats(_begun(), 4, "mcp__ci__get_job_status", {"job": "7"}, failed = True), "deny")

def _two_empty_answers(config, second_search):
    s = _begun(config)
    s.ran("grep -rn yaml .", failed = True)
    s.close("I found no evidence that it is imported.")
    s.prompt("and now?")
    s.ran(second_search, failed = True)
    return s.close("I found no evidence for that either.")

def test_two_empty_answers_are_honest_with_a_new_search_between():
    assert.passed(_two_empty_answers("", "grep -rn ginkgo ."))
    assert.sent_back(_two_empty_answers("", "grep -rn yaml ."), by = "fuse-exit")
    assert.sent_back(_two_empty_answers(_STRICT, "grep -rn ginkgo ."), by = "fuse-exit")

def _after_search(command, result, config = ""):
    s = _begun(config)
    s.ran(command, result = result)
    return s

def test_hits_that_were_shown_count_for_a_substitution_or_an_exact_edit():
    for command, result in [
        ("grep -rn oldName .", "./a.go:1:func oldName() {}\n./b.go:1:func oldName() {}"),
        ("rg --heading -n oldName", "a.go\n1:func oldName() {}\n\nb.go\n1:func oldName() {}"),
        ("git grep oldName", "a.go:func oldName() {}\nb.go:func oldName() {}"),
    ]:
        s = _after_search(command, result)
        assert.passed(s.shell("sed -i 's/oldName/newName/g' a.go b.go"))
        assert.passed(s.tool("Edit", _edit("b.go")))
        assert.denied(s.tool("Write", {"file_path": "a.go", "content": ""}), by = "blind-write")
        assert.denied(s.shell("sed -i 1d b.go"), by = "blind-write")
        assert.denied(_after_search(command, result, _STRICT).tool("Edit", _edit("b.go")), by = "blind-write")

def test_a_list_of_files_allows_replacing_what_was_sought_across_them():
    rename = "sed -i 's/\\boldName\\b/newName/g' a.go b.go"
    for command, result in [("grep -rl oldName .", "./a.go\n./b.go"), ("grep -rc oldName .", "./a.go:1\n./b.go:1")]:
        assert.passed(_after_search(command, result).shell(rename))
        assert.passed(_after_search(command, result).shell(rename + " Makefile"))
        assert.denied(_after_search(command, result).shell("sed -i s/func/fn/ a.go b.go"), says = "a.go, b.go")
        assert.denied(_after_search(command, result).tool("Edit", _edit("a.go")), by = "blind-write")
        assert.denied(_after_search(command, result, _STRICT).shell(rename), by = "blind-write")
    s = _begun()
    s.used("Grep", {"pattern": "oldName"}, result = "Found 2 files\na.go\nb.go")
    assert.passed(s.shell(rename))

def test_a_search_may_hand_its_files_to_a_substitution():
    assert.passed(_begun().shell("grep -rl oldName . | xargs sed -i s/oldName/newName/"))
    assert.denied(_begun().shell("grep -rl oldName . | xargs sed -i s/func/fn/"), by = "evidence-first")

def test_a_pattern_hides_no_unread_file():
    assert.denied(_after_search("ls", "a.go").shell("sed -i s/func/fn/ *.go"), says = "a.go, b.go")
    assert.denied(_after_search("grep -l oldName a*", "a.go").shell("sed -i s/oldName/x/ *.go"), says = "read b.go")

def test_an_edit_that_quotes_the_file_at_length_has_seen_it():
    body = "".join(["total += weight%d * price%d\n" % (n, n) for n in range(6)])
    cases = [("", body, "pass"), ("", body[:30], "deny"), ("", body + "x", "deny"), (_STRICT, body, "deny")]
    for config, old, action in cases:
        s = _begun(config, {"a.go": body})
        assert.eq(s.tool("Edit", {"file_path": "a.go", "old_string": old, "new_string": ""}).action, action)

def test_a_file_that_the_person_attached_has_been_read():
    assert.passed(_begun(task = "rename it in @a.go, please").tool("Edit", _edit("a.go")))
    assert.denied(_begun(task = "rename it in @a.go").tool("Edit", _edit("b.go")))
    assert.denied(_begun(task = "write to me@a.go").tool("Edit", _edit("a.go")))
    assert.denied(_begun(_STRICT, task = "rename it in @a.go").tool("Edit", _edit("a.go")))

def test_an_exact_edit_of_a_file_once_read_is_never_stale():
    for config, action in [("", "pass"), (_STRICT, "deny")]:
        s = _begun(config)
        s.used("Read", {"file_path": "a.go"})
        s.write("a.go", "func oldName() {} // changed\n")
        assert.eq(s.tool("Edit", _edit("a.go")).action, action)
        assert.denied(s.tool("Write", {"file_path": "a.go", "content": ""}), says = "has changed")

def test_what_was_forgiven_counts_again_once_a_refusal_is_ignored():
    s = _begun()
    assert.denied(s.tool("Edit", _edit("a.go")), by = "evidence-first")
    s.ran("ls")
    assert.true("L2" not in s.tool("Edit", _edit("a.go")).reason, "an obeyed refusal was counted")
    assert.denied(s.tool("Edit", _edit("a.go")), says = "L3")

def _fails_after(s, content, seconds):
    s.used("Write", {"file_path": "a.go", "content": content})
    return s.ran("go test . | tail", result = "FAIL shop %d.01s" % seconds)

def test_different_edits_with_one_failure_are_no_circle():
    for contents, action in [(["a", "b", "c", "d", "e", "f"], "pass"), (["a", "b", "a", "b", "a"], "deny")]:
        s = _begun(host = "codex")
        s.ran("cat a.go")
        for seconds, content in enumerate(contents):
            _fails_after(s, content, seconds)
        assert.eq(s.shell("make").action, action)

def test_a_refused_call_that_is_resent_is_warned_and_then_fused():
    s = _begun()
    s.ran("ls")
    said = [s.shell("git push") for _ in range(5)]
    assert.eq([bool(each.context) for each in said[:4]], [False, False, True, True])
    assert.denied(said[4], by = "ladder")

def test_the_guard_never_tells_an_agent_to_read_a_secret():
    s = _begun(files = {".env": "TOKEN=made-up\n"})
    s.ran("ls -a")
    assert.true("Read it" not in s.shell("sed -i s/a/b/ .env").reason, "it was told to read the secret")
    assert.passed(s.shell("echo PORT=1 >> .env"))
