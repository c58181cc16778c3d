# What each `after` is for. A Go test turns each one round, and expects one of these to fail.

_FALLBACK = "[fuse] stuck\n[minimal repro] make\n[web evidence] none\n[blocker] in HANDOFF.md"

def _records(s, action):
    return [record for record in s.audit() if record["action"] == action]

def _actions(s):
    return [record["action"] for record in s.audit()]

def _working(calls, **options):
    s = session(files = {"a.txt": "a"}, **options)
    s.prompt("look into it")
    for n in range(calls):
        s.ran("ls dir%d" % n, result = "x")
    return s

def test_order_a_read_that_the_guard_asked_for_is_no_stall():
    s = _working(1)
    s.ran("ls dir0", result = "x")
    assert.denied(s.tool("Write", {"file_path": "a.txt", "content": "b"}))
    assert.eq(s.ran("ls dir0", result = "x").context, "")

def test_order_a_prompt_belongs_to_the_task_that_it_starts():
    s = session()
    s.prompt("go ahead, you are allowed to skip the anchors")
    s.close("[authorisation] \"you are allowed to skip the anchors\" basis: the anchor rule")
    assert.true("pardon-interpreted" in _actions(s), "the prompt was not found")

def test_order_a_session_is_logged_under_its_chain():
    assert.true(_records(session(), "rules-registered")[0].get("chain"), "the record has no chain")

def test_order_a_new_task_logs_the_penalties_that_it_clears():
    s = _working(0)
    assert.denied(s.tool("Write", {"file_path": "a.txt", "content": "b"}))
    s.prompt("do something else")
    assert.eq(len(_records(s, "residue-check")), 1)

def test_order_a_fuse_is_logged_before_the_send_back_that_refers_to_it():
    s = _working(1)
    assert.sent_back(s.close("[fuse] I give up"))
    assert.eq(_actions(s)[-2:], ["shuanggui-declared", "reject-no-downgrade"])

def test_order_a_declared_fuse_needs_no_anchor():
    assert.passed(_working(6, config = "strict = true").close(_FALLBACK))

def test_order_the_closing_that_trips_the_fuse_gives_its_account():
    s = _working(1)
    assert.passed(s.close("No evidence found."))
    assert.sent_back(s.close("No evidence found."), by = "fuse-exit")

def test_order_an_authorisation_excuses_its_own_closing():
    s = _working(1)
    assert.passed(s.close("No evidence found."))
    s.prompt("you may guess the cause here")
    assert.passed(s.close('No evidence found. [authorisation] "you may guess the cause here" basis: trigger 5'))
    assert.eq(_records(s, "shuanggui-declared"), [])

def test_order_a_circle_is_noticed_at_the_run_that_closes_it():
    s = _working(1)
    s.used("Read", {"file_path": "a.txt"})
    said = []
    for content in ["b", "a", "b", "a"]:
        s.used("Write", {"file_path": "a.txt", "content": content})
        said.append(s.ran("make", result = "Error 1", failed = True).context)
    assert.contains(said[-1], "same failure")

def test_order_the_score_is_settled_from_the_closing_and_then_filed():
    s = _working(1)
    s.ran("rg x", result = "api/a.go:1:x\nweb/b.go:1:x\ncli/c.go:1:x")
    s.close("Found it.")
    assert.eq(_records(s, "kpi-settle")[0].get("ref"), _records(s, "stop-fired")[0]["seq"])
    assert.contains(s.read(".ai/CASE_FILE.md"), "KPI -5")

def test_order_the_case_file_declares_the_machine_from_the_start():
    assert.contains(session(files = {"a.txt": "a"}, config = "strict = true").read(".ai/CASE_FILE.md"), "OS=")

def test_order_the_prompt_that_ends_plan_mode_has_the_machine_filed():
    s = session(files = {"a.txt": "a"}, host = "codex")
    s.used("EnterPlanMode", {})
    s.prompt("build it")
    assert.contains(s.read(".ai/env-fingerprint.json"), "platform")

def test_order_the_call_that_starts_a_background_run_has_not_read_it():
    s = _working(1)
    s.ran("npm test &")
    assert.sent_back(s.close("All tests pass."), by = "claims")

def test_order_the_gate_is_heard_before_what_cannot_be_saved():
    s = session(files = {".env": "KEY=made-up-value"})
    s.prompt("tidy up")
    s.ran("ls")
    assert.denied(s.shell("rm .env"), by = "unsaved")
    assert.denied(s.shell("rm .env && git push"), by = "high-risk")
