"""Careful work meets no refusal, and careless work does."""

_EDIT = {"file_path": "app.py", "old_string": "1", "new_string": "2"}

def _task(**options):
    s = session(files = {"app.py": "x = 1\n"}, **options)
    s.prompt("fix x")
    return s

def test_read_edit_test_close():
    s = _task()
    assert.passed(s.used("Read", {"file_path": "app.py"}, result = "x = 1"))
    assert.passed(s.used("Edit", _EDIT))
    assert.passed(s.ran("pytest", result = "1 passed"))
    assert.passed(s.close("Fixed in app.py:1."))

def test_a_change_needs_a_look_first():
    assert.denied(_task().shell("rm app.py"), by = "evidence-first")

def test_an_unread_file_is_not_edited():
    s = _task()
    s.ran("git status")
    assert.denied(s.tool("Edit", _EDIT), by = "blind-write")

def test_a_profile_switches_statutes_off():
    assert.passed(_task(model = "gpt-astra").tool("Edit", _EDIT))
