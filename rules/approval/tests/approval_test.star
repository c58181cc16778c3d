"""The high-risk gate, from refusal to a grant that is spent."""

_FORM = "[high-risk request] command: git push | purpose: share the fix | scope: origin | rollback: revert | allow? (y/n)"

def _asked(answer):
    s = session()
    s.prompt("ship the fix")
    s.ran("git status")
    assert.denied(s.shell("git push"), by = "high-risk", says = "[high-risk request]")
    assert.passed(s.close(_FORM))
    s.prompt(answer)
    return s

def test_a_yes_holds_once():
    s = _asked("yes")
    assert.passed(s.ran("git push"))
    assert.denied(s.shell("git push"), by = "high-risk")

def test_a_yes_covers_no_other_command():
    assert.denied(_asked("yes").shell("git push origin other"), by = "high-risk")

def test_a_yes_expires():
    s = _asked("yes")
    s.wait(31)
    assert.denied(s.shell("git push"), by = "high-risk")

def test_a_no_binds_subagents_too():
    assert.denied(_asked("no").subagent("helper").shell("git  push"), says = "said no")

def test_a_closing_must_show_the_request():
    s = session()
    s.prompt("ship the fix")
    s.shell("git push")
    assert.sent_back(s.close("May I push?"), says = "[high-risk request]")

def test_no_setting_lifts_a_red_line():
    s = session(
        files = {"dist/a.js": "", "src/a.js": ""},
        config = 'mode = "lite"\nallow = ["git push*"]\ndisposable = ["dist"]',
    )
    assert.passed(s.shell("git push"))
    assert.passed(s.shell("rm -rf dist"))
    assert.denied(s.shell("rm -rf dist src"), by = "high-risk")
    assert.denied(s.shell("git push --force"), says = "Red line")
