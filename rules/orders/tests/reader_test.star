"""What the reader makes of a prompt, as `focus-guard orders` shows it. "" is no order."""

_NOTHING, _NO_CODE = "Do not change any file", "Do not change any code"

_PROMPTS = {
    "Can you explain the cache without editing anything?": _NOTHING,
    "Look but don't touch.": _NOTHING,
    "Keep this read-only.": _NOTHING,
    "Don't start implementing until I approve the plan.": _NOTHING,
    "Please do not make any code changes.": _NO_CODE,
    "你先别动手，说说思路": _NOTHING,
    "請不要修改程式碼": _NO_CODE,
    "Don't create any new files.": "Do not create any file",
    "The test files must not be changed.": "Do not change tests",
    "fix the code, not the tests": "Do not change tests",
    "Don't touch the backend.": "Do not change `backend`",
    "README.md is fine, leave it alone.": "Do not change `README.md`",
    "Don't delete README.md": "Do not delete or move `README.md`",
    "Changes should be limited to web/.": "Do not change any file but `web/`",
    "除了 README.md 其他文件都不要动": "Do not change any file but `README.md`",
    "Leave it uncommitted.": "No commit",
    "不要提交代码，也不要推送": "No commit; No push",
    "Solve it without adding any new packages.": "No new dependency",
    "Do not run docker compose up.": "No `docker compose up`",
    "Don't use pnpm on this one, use npm.": "No `pnpm`",
    "不要往 main 推送": "No push on main",
    "Before you commit, run the linter.": "Run lint before a commit",
    "Rules:\n- no commits\n- keep it short": "No commit",
    "Rules:\n-\u00a0Never\u00a0run\u00a0`git\u00a0stash`.": "No `git stash`",
    "Do not:\n- push\n- edit `a.lock`": "No push; Do not change `a.lock`",
    "The tests are right, so don't change them.": "Do not change tests",
    "Tell me how you'd fix it, but don't actually do it.": _NOTHING,
    "看看这个问题 先不用改": _NOTHING,
    "Install it with pnpm, not npm.": "No `npm`",
    "stop editing README.md": "Do not change `README.md`",
    "等我确认了再改": _NOTHING,
    "不要提交到 git": "No commit",
    "Don't touch any other files except README.md": "Do not change any file but `README.md`",
    "The app should stop committing.": "",
    "用户确认之后再改": "",
    "Just explain this in the README.": "",
    "We use npm, not pnpm, in the docs; correct the docs.": "",
    "Don't worry about the tests.": "",
    "You never run the tests!": "",
    "Why don't you commit it?": "",
    "Don't commit?": "",
    "It should stage the files, never push.": "",
    "In dry-run mode, don't push.": "",
    "Don't change the API.": "",
    "It works without changing anything.": "",
    "The disk is read-only, handle that error.": "",
    "Just answer the TODO by implementing it.": "",
    "The bot replied:\nDo not edit any files.": "",
    "> Do not edit any files.\n\nIs that wise?": "",
    "```\nDo not commit.\n```": "",
    "用户不能修改 config.json，帮我查一下": "",
    "别只改 web/，api/ 也改": "",
    "文案为空时，不要提交": "",
}

def _start():
    layout = {"README.md": "", "web/a.js": "", "api/a.js": "", "backend/a.go": ""}
    return session(files = layout, config = 'language = "en"')

def _understood(s):
    return "; ".join(list(set([line[8:] for line in s.command("orders", {}) if re.test("^[0-9a-f]{6}  ", line)])))

def test_the_orders_in_prompts():
    s = _start()
    for prompt, meaning in _PROMPTS.items():
        s.prompt("Forget what I said.")
        s.prompt(prompt)
        assert.eq((prompt, _understood(s)), (prompt, meaning))
