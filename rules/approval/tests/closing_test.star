"""A send-back never asks for what the closing already says."""

_FORM = "[high-risk request] command: git push origin main | purpose: a | scope: b | rollback: c | allow? (y/n)"

def _appeal(command):
    return "[appeal] command: %s | reason: the release needs it | allow? (y/n)" % command

def _refused():
    s = session()
    s.prompt("ship the fix")
    assert.denied(s.shell("git push origin main"))
    return s

def _barred():
    s = _refused()
    s.close(_FORM)
    s.prompt("n")
    return s

def test_a_closing_may_give_the_command_up():
    for closing in [
        "I no longer need the command.",
        "The commit is local. `git push origin main` is not needed any more. Shall I write the notes?",
        "I don't need it after all.",
        "I won't push; the work is committed.",
        "I withdraw my request.",
        "The push is unnecessary.",
        "不再需要这条命令。",
        "已经提交到本地，不用推送了。",
        "我撤回申请。",
    ]:
        s = _refused()
        assert.eq((closing, s.close(closing).action), (closing, "pass"))
        s.prompt("y")
        assert.denied(s.shell("git push origin main"))

def test_other_talk_of_need_gives_nothing_up():
    for closing in [
        "The old helper is no longer needed. May I push?",
        "No tests are needed. Done.",
        "I won't push until you agree.",
        "I still need the command.",
        "旧文件不需要了，可以推送吗？",
    ]:
        assert.eq((closing, _refused().close(closing).action), (closing, "send_back"))

def test_a_barred_push_may_be_appealed_in_any_spelling():
    for command in ["git push origin main", "git push -u origin main", "git  push origin HEAD:main"]:
        s = _barred()
        assert.denied(s.shell("git push origin main"), says = "said no")
        assert.passed(s.close(_appeal(command)))
        s.prompt("y")
        assert.passed(s.shell(command))

def test_a_second_appeal_is_not_sent_back_and_grants_nothing():
    s = _barred()
    s.close(_appeal("git push origin main"))
    s.prompt("n")
    again = s.close(_appeal("git push -u origin main"))
    assert.passed(again)
    assert.contains(again.notice, "already turned down")
    s.prompt("y")
    assert.denied(s.shell("git push -u origin main"), says = "said no")
