def _begun():
    s = session(files = {"a.txt": "more than three bytes"})
    s.prompt("look into it")
    return s

def test_compat_a_condition_added_to_a_copy():
    s = _begun()
    assert.denied(s.shell("ship it"), by = "high-risk")
    assert.passed(s.shell("ship"))

def test_compat_a_function_changed_in_a_copy():
    assert.passed(_begun().tool("Write", {"file_path": "notes.md", "content": "x"}))
    assert.denied(_begun().tool("Write", {"file_path": "HANDOFF.md", "content": "x"}))

def test_compat_a_copy_of_a_statute_replaces_it():
    s = _begun()
    assert.denied(s.shell("cat a.txt"), by = "size")
    assert.eq(len([record for record in s.audit() if record.get("statute") == "size"]), 1)

def test_compat_an_empty_copy_takes_a_statute_away():
    s = _begun()
    for n in range(6):
        s.ran("ls dir%d" % n)
    assert.passed(s.close("Done."))

def test_compat_order_and_priority_are_still_numbers():
    s = _begun()
    assert.contains(s.ran("ls").context, "early saw 0 late saw 1")
    assert.denied(s.shell("git push"), by = "mine")
    assert.denied(s.shell("git push --force"), by = "high-risk")
