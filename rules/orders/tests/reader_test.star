"""What the reader makes of a sentence, as `focus-guard orders` shows it. "" is no order."""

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
    "Do not:\n- push\n- edit `a.lock`": "No push; Do not change `a.lock`",
    "The tests are right, so don't change them.": "Do not change tests",
    "Tell me how you'd fix it, but don't actually do it.": _NOTHING,
    "看看这个问题 先不用改": _NOTHING,
    "Install it with pnpm, not npm.": "No `npm`",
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

_FILES = {
    "- **NEVER** run: `make ship`, `make wipe`": "No `make ship`; No `make wipe`",
    "### Forbidden commands\nThese lose work:\n- `git reset --hard` - there is no way back": "No `git reset --hard`",
    "## Commands you should never run\n```\nmake ship\n```": "No `make ship`",
    "| Instead of | Use |\n|--|--|\n| `pip install` | `uv add` |": "No `pip install`",
    "| File | Editable? |\n|--|--|\n| `gen/` | No |": "Do not change `gen/`",
    "- ❌ `npm install`\n- ✅ `pnpm install`": "No `npm install`",
    "Use pnpm — not npm, not yarn.": "No `npm`; No `yarn`",
    "包管理器统一使用 pnpm": "No install with `npm`; No install with `yarn`; No install with `bun`",
    "Never bypass hooks with `--no-verify`.": "No `--no-verify`",
    "Only commit when the user asks you to.": "No commit",
    "Never commit `.env` files.": "Do not commit `.env`",
    "Direct pushes to `main` are not allowed.": "No push on main",
    "Never hand-edit generated files (`*.pb.go`).": "Do not change `*.pb.go` by hand",
    "- `dist/` - build output (do not edit)": "Do not change `dist/` by hand",
    "```\nsrc/\n├── gen/  # generated, do not edit\n└── app/  # ours\n```": "Do not change `gen/` by hand",
    "These folders are generated — do not edit them:\n- `gen/`": "Do not change `gen/` by hand",
    "- `gen/` 目录是自动生成的，不要手动修改": "Do not change `gen/` by hand",
    "Make sure `make test` passes before pushing.": "Run `make test` before a push",
    "## Pre-commit checklist\n- [ ] Run `make lint`\n- [ ] Update docs": "Run `make lint` before a commit",
    "Use tabs\nNever use yarn\nKeep it short": "No `yarn`",
    "Never use yarn\nin the image.": "",
    "Never run `make a`, `make b`, or any slow job on your own.": "No `make a`; No `make b`",
    "Never run `make a`, `make b`, or any slow job in the sandbox.": "",
    "Don't use `console.log`; use the logger.": "",
    "Never modify `this.state` directly.": "",
    "Do not edit generated files.": "",
    "Do not edit the generated files in `pkg/api/`.": "",
    "Never modify tests to make them pass.": "",
    "Do not run `make test` unless you changed Go code.": "",
    "If it fails, stop. Do not run `make test`.": "",
    "For quick iterations, use `go test` instead of `make test`.": "",
    "CI runs `make lint` before merging.": "",
    "Never edit `version` in `package.json`.": "",
    "Secrets go in the vault. Never commit them.": "",
    "Never run `make a` and `make b` at the same time.": "",
    "Do not edit `docs/`, except for `docs/guide.md`.": "",
    "Only edit files in `src/`.": "",
    "## Do's and Don'ts\n- `npm test`": "",
    "## Never\n- Commit secrets\n\n```\nmake build\n```": "",
    "### Review mode\n- Do not commit changes": "",
    "```sh\n# Don't do this\nnpm install\n# Do this\npnpm install\n```": "",
    "Before a PR, you can run:\n- `make help`": "",
    "<!-- Never run `make ship`. -->": "",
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

def test_the_orders_in_files():
    s = _start()
    for index, (content, meaning) in enumerate(_FILES.items()):
        s.write("AGENTS.md", content + "\n" * (200 * index))  # Its size tells that it has changed.
        assert.eq((content, _understood(s)), (content, meaning))
