# The rule API, as an author's own statute sees it.

_PROBE = """
load("//lib/api.star", {names})

def _ask(ctx, subject):
    return note("verbatim", text = json.encode({question}), bare = True)

statute("probe", check = {{"{event}": _ask}})
"""

def _asking(question, event = "pre_tool"):
    name = json.encode(question.partition("(")[0])
    probe = _PROBE.format(names = name, question = question, event = event)
    s = session(files = {"a.txt": "a", "b.txt": "b"}, rules = {"probe.star": probe})
    s.prompt("tidy a.txt")
    return s

def _answer(s, command = "true"):
    return json.decode(s.shell(command).context)

def test_what_was_asked():
    s = _asking("prompt_of_task(ctx)")
    assert.eq(_answer(s), "tidy a.txt")
    s.prompt("now something else")
    assert.eq(_answer(s), "now something else")

def test_what_was_investigated():
    for question, before, after in [
        ("has_investigated(ctx)", False, True),
        ("calls_made(ctx)", 0, 1),
        ("has_read(ctx, 'a.txt')", False, True),
        ("was_shown(ctx, 'a needle')", False, True),
    ]:
        s = _asking(question)
        assert.eq(_answer(s), before)
        s.ran("cat a.txt", result = "a needle")
        assert.eq(_answer(s), after)

def test_a_file_that_has_changed_is_no_longer_read():
    s = _asking("has_read(ctx, 'a.txt')")
    s.used("Read", {"file_path": "a.txt"})
    s.write("a.txt", "changed")
    assert.eq(_answer(s), False)

def test_what_was_seen_and_written():
    for question, names in [("files_seen(ctx)", ["a.txt", "b.txt"]), ("files_written(ctx)", ["b.txt"])]:
        s = _asking(question)
        s.ran("cat a.txt b.txt")
        s.ran("echo more >> b.txt")
        assert.eq([path.rpartition("/")[2] for path in _answer(s)], names)

def test_what_was_run():
    s = _asking("commands_run(ctx)")
    s.ran("make")
    s.wait(1)
    s.ran("make test", failed = True)
    assert.eq(_answer(s), [{"command": "make", "failed": False}, {"command": "make test", "failed": True}])
    s.prompt("now something else")
    assert.eq(_answer(s), [])

def test_whether_a_closing_is_excused():
    s = _asking("is_excused(ctx, subject)", event = "stop")
    assert.eq(s.close("Done.").context, "false")
    assert.eq(s.close("[credit extension]").context, "true")

def test_markers_are_found_as_models_write_them():
    s = _asking("has_marker(subject.text, ['[all done]'])", event = "stop")
    assert.eq(s.close("**[All-Done]**").context, "true")
    assert.eq(s.close("all done").context, "false")

def test_whether_the_agent_is_fused():
    s = _asking("is_fused(ctx)")
    assert.eq(_answer(s, "ls"), False)
    s.prompt("stop")
    assert.eq(_answer(s, "ls"), True)

def test_the_risks_of_a_call():
    s = _asking("risks_of(ctx, subject)")
    assert.eq(_answer(s), [])
    assert.eq([risk["signature"] for risk in _answer(s, "sudo git push")], ["git-push"])

_EXTENSIONS = """
load("//lib/api.star", "condition", "excuse", "objected", "tell_once")

condition("on-friday", lambda ctx, command, operands: "friday" in operands)
excuse("own-remote", lambda ctx, call, risk: risk.signature == "git-push" and "mirror" in risk.targets)

def _tell(ctx, call, decision):
    if objected(decision, "high-risk"):
        tell_once(ctx, "Mind the gate.")

memory = section("memory", {"calls": 0})

def _count(ctx, call):
    memory(ctx).calls += 1
    return deny("enough") if memory(ctx).calls > 5 else None

statute("mine", update = {"pre_tool": _count}, commit = {"pre_tool": _tell})
"""

def _extended():
    signature = """
[signature.ship]
class = "publish"
reason = "ships"
program = "ship"
when = "on-friday"
"""
    rules = {"mine.star": _EXTENSIONS, "ship.toml": signature, "messages/en.toml": 'enough = "Enough."'}
    s = session(files = {"a.txt": "a"}, rules = rules)
    s.prompt("发布它")
    s.ran("cat a.txt")
    return s

def test_an_author_adds_a_condition():
    s = _extended()
    assert.passed(s.shell("ship monday"))
    assert.denied(s.shell("ship friday"), by = "high-risk")

def test_an_author_adds_an_excuse_that_lifts_no_red_line():
    s = _extended()
    assert.passed(s.shell("git push mirror main"))
    assert.contains(s.shell("git push origin main").notice, "Mind the gate.")
    assert.eq(s.shell("git push --force mirror main").action, "deny")
    assert.eq(s.shell("git push origin topic").notice, "")

def test_state_may_take_a_built_in_name_and_a_message_one_language():
    s = _extended()
    for n in range(4):
        assert.passed(s.ran("ls dir%d" % n))
    assert.denied(s.shell("ls"), says = "Enough.")

def test_one_send_back_carries_every_objection():
    rules = {
        "mine.star": 'statute("mine", check = {"stop": lambda ctx, closing: deny("sign-off")})',
        "messages/en.toml": 'sign-off = "Sign your work."',
    }
    s = session(rules = rules, config = "strict = true")
    s.prompt("look into it")
    for n in range(5):
        s.ran("ls dir%d" % n)
    sent = s.close("The cause is a stale cache, and it is fixed now.")
    assert.sent_back(sent, says = "cites nothing")
    assert.sent_back(sent, says = "Sign your work.")
    assert.passed(s.close("Done."))

def test_a_statute_that_only_observes_trips_no_fuse():
    for mode, action in [("on", "deny"), ("observe", "pass")]:
        rules = {"mine.star": 'statute("mine", check = {"post_tool": lambda ctx, call: trip("cause-stalls")})'}
        s = session(rules = rules, config = 'statutes.mine = "%s"' % mode)
        s.ran("ls")
        assert.eq(s.shell("make").action, action)
