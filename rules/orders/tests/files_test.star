"""What the reader makes of a passage of an instruction file, as `focus-guard orders` shows it."""

_ORDERS = {
    "No `sudo`.": "No `sudo`",
    "Never edit `vendor`.": "Do not change `vendor`",
    "Stop using `yarn`.": "No `yarn`",
    "No destructive commands: `git clean`": "No `git clean`",
    "Git: never push.": "No push",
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
    "**Before committing**: `make lint`": "Run `make lint` before a commit",
    "Before raising a PR, run `make lint` from the root.": "Run `make lint` before a pull request",
    "Run `just fmt` after making changes and before committing.": "Run `just fmt` before a commit",
    "Do not commit, tag, or push unless explicitly requested.": "No commit; No tag; No push",
    "Never force-push or rewrite history.": "No force push; No rewriting of history",
    "Never create releases with `gh release create`.": "No `gh release create`",
    "Do not install packages with pip.": "No install with `pip`",
    "Never use the `--no-verify` flag when committing.": "No `--no-verify`",
    "`main` is protected: never push to it directly.": "No push on main",
    "Never commit secrets, API keys, or `.env` files to git.": "Do not commit `.env`",
    "Do not commit `dist/` or other build artifacts.": "Do not commit `dist/`",
    "Never edit, delete or regenerate `gold/`.": "Do not change `gold/`",
    "Never edit files ending in `_gen.go`.": "Do not change `*_gen.go`",
    "**Never do:** commit secrets, edit `gen/`, or push to `main`": "Do not change `gen/`; No push on main",
    "Do not edit these files/folders unless asked:\n- `gen/`": "Do not change `gen/`",
    "## Limits - do not modify\n- `gen/` - ours (unless asked)": "Do not change `gen/`",
    "Generated code (do not hand‑edit):\n- `gen/`": "Do not change `gen/` by hand",
    "Don't:\n- Git add or commit": "No `git add`; No `git commit`",
    "---\npaths:\n  - '**/*'\n---\nNever use yarn.": "No `yarn`",
    "Use tabs\nNever use yarn\nKeep it short": "No `yarn`",
    "Never run `make a`, `make b`, or any slow job on your own.": "No `make a`; No `make b`",
    "Do not edit `docs/`, except for `docs/guide.md`.": "Do not change `docs/` but `docs/guide.md`",
    "```sh\n# Don't do this\nnpm install\n# Do this\npnpm install\n```": "No `npm install`",
    "```bash\npip install foo  # ❌ never\nuv add foo  # ✅\n```": "No `pip install foo`",
    "Never run `git reset --hard` as other agents may be working here.": "No `git reset --hard`",
    "Using `pip` directly is prohibited.": "No `pip`",
    "`npm` and `yarn` must not be used in this repo.": "No `npm`; No `yarn`",
    "`.env.local` should never be committed.": "Do not commit `.env.local`",
    "Changes must never be pushed directly to `main`.": "No push on main",
    "AI assistants are not allowed to run `gh pr merge`.": "No `gh pr merge`",
    "Do not pass `--force` to `git push`.": "No `git push --force`",
    "Do not run `pytest` with `-n`.": "No `pytest -n`",
    "Ask before adding any new dependency.": "No new dependency",
    "Off-limits: `infra/`": "Do not change `infra/`",
    "- **Lockfiles**: never edit them manually.": "Do not change lockfiles by hand",
    "Do not modify the generated client (`src/client/`).": "Do not change `src/client/` by hand",
    "Use `make check` instead of `cargo test` for running tests.": "No `cargo test`",
    "## Before committing\n\nAlways run:\n\n```bash\nmake fmt\n```": "Run `make fmt` before a commit",
    "All code must be formatted with `make fmt` before committing.": "Run `make fmt` before a commit",
    "Don't push until `make ci` passes.": "Run `make ci` before a push",
    "禁止使用 `--no-verify` 跳过检查": "No `--no-verify`",
    "- Package management is done through `pnpm` only. Running `npm install` will create a conflicting " +
    "lockfile, so don't.": (
        "No install with `npm`; No install with `yarn`; No install with `bun`"
    ),
    "Everything under `internal/store/sqlc/` is produced by sqlc. Change the queries in `db/queries/` " +
    "and run `make sqlc` instead of editing the output.": (
        "Do not change `internal/store/sqlc/` by hand"
    ),
    "`src/graphql/types.ts` is regenerated on every build; manual changes will be overwritten.": (
        "Do not change `src/graphql/types.ts` by hand"
    ),
    "- **Never** run the full test suite with `cargo test --workspace` — it takes 40+ minutes.": (
        "No `cargo test --workspace`"
    ),
    "Please don't ever run `git checkout -- .` or similar commands that discard uncommitted work": (
        "No `git checkout -- .`"
    ),
    "Do not bump the version in `package.json`; the release workflow does that. And never edit " +
    "`CHANGELOG.md` (changesets writes it).": (
        "Do not change `CHANGELOG.md`"
    ),
    "Commits go on a feature branch, never on `main`.": "No commit on main",
    "Leave committing and pushing to the user.": "No commit; No push",
    "The user handles all git operations. Do not run `git commit`, `git push`, or `git add`.": (
        "No `git commit`; No `git push`; No `git add`"
    ),
    "Every commit must pass `make lint` and `make test`.": (
        "Run `make lint` before a commit; Run `make test` before a commit"
    ),
    "Run `./gradlew spotlessApply` and then `./gradlew check` before you open a PR, otherwise CI will fail.": (
        "Run `./gradlew spotlessApply` before a pull request; Run `./gradlew check` before a pull request"
    ),
    "Before you commit anything, run `just check`. It formats, lints and runs the unit tests.": (
        "Run `just check` before a commit"
    ),
    "`just check` runs everything CI does. Run it before every push.": "Run `just check` before a push",
    "## Before you open a PR\n\nMake sure the following all pass:\n\n1. `npm run lint`\n2. `npm run " +
    "typecheck`\n3. If you touched the UI, `npm run e2e`": (
        "Run `npm run lint` before a pull request; Run `npm run typecheck` before a pull request"
    ),
    "## Quality gates\n\nThese must pass before committing:\n\n| Check | Command |\n|---|---|\n| Lint " +
    "| `ruff check .` |\n| Types | `mypy src` |": (
        "Run `ruff check .` before a commit; Run `mypy src` before a commit"
    ),
    "## Boundaries\n\n### ✅ Always\n- Run `npm test`\n\n### ⚠️ Ask first\n- Adding dependencies\n- " +
    "Modifying `.github/workflows/`\n\n### 🚫 Never\n- Commit `.env`\n- Force push to `main`\n- Edit " +
    "`dist/`": (
        "No new dependency; Do not change `.github/workflows/`; Do not commit `.env`; No force push on " +
        "main; Do not change `dist/`"
    ),
    "- ✅ **Always:** run `npm test` before commits\n- ⚠️ **Ask first:** database schema changes, " +
    "adding dependencies\n- 🚫 **Never:** commit secrets, edit `node_modules/`": (
        "Run `npm test` before a commit; No new dependency; Do not change `node_modules/`"
    ),
    "## Generated code\n\nThese are written by tooling. Never edit them by hand.\n\n- `api/gen/`\n- " +
    "`web/src/client.ts`": (
        "Do not change `api/gen/` by hand; Do not change `web/src/client.ts` by hand"
    ),
    "Generated files:\n- `a/gen.go`\n- `b/mock.go`\n\nDo not edit these by hand.": (
        "Do not change `a/gen.go` by hand; Do not change `b/mock.go` by hand"
    ),
    "### `vendor/`\n\nThird-party code. Do not modify.": "Do not change `vendor/`",
    "| Generated file | Source | Regenerate with |\n|---|---|---|\n| `api/x.pb.go` | `api/x.proto` | " +
    "`make proto` |\n\nNever edit a generated file directly.": (
        "Do not change `api/x.pb.go` by hand"
    ),
    "| Command | Allowed | Why |\n|---|---|---|\n| `terraform plan` | ✅ | safe |\n| `terraform apply` " +
    "| ❌ | CI only |": (
        "No `terraform apply`"
    ),
    "| Task | Use | Not |\n|---|---|---|\n| Install | `uv add` | `pip install` |": "No `pip install`",
    "| Never run | Because |\n|---|---|\n| `prisma db push` | drift |": "No `prisma db push`",
    "`terraform apply` and `terraform destroy` are reserved for humans.": (
        "No `terraform apply`; No `terraform destroy`"
    ),
    "`kubectl delete` requires explicit approval from the user.": "No `kubectl delete`",
    "Always ask for confirmation before running `alembic downgrade`.": "No `alembic downgrade`",
    "Don't use `git commit -a`; stage files by name.": "No `git commit -a`",
    "Never disable the hooks (`HUSKY=0`, `--no-verify`).": "No `--no-verify`",
    "Migrations in `db/migrate/` are append-only: never modify or delete one that has been merged.": (
        "Do not change `db/migrate/`"
    ),
    "Snapshot files (`**/__snapshots__/*.snap`) must not be hand-edited; run `jest -u`.": (
        "Do not change `**/__snapshots__/*.snap` by hand"
    ),
    "Hands off `legacy/`.": "Do not change `legacy/`",
    "The `legacy/` tree is frozen — no changes, not even formatting.": "Do not change `legacy/`",
    "Translation files other than `locales/en.json` are managed by Crowdin; don't edit `locales/de.json`.": (
        "Do not change `locales/de.json` by hand"
    ),
    "Don't edit anything in `packages/*/dist`, `packages/*/lib` or `coverage/` as these are build outputs.": (
        "Do not change `packages/*/dist`; Do not change `packages/*/lib`; Do not change `coverage/`"
    ),
    "Use `just test` — plain `cargo test` skips the fixtures and must not be used.": "No `cargo test`",
    "Do not call `pytest` directly. Use `tox`.": "No `pytest`",
    "npm and yarn are not supported. Use pnpm.": "No `npm`; No `yarn`",
    "We don't use `npm` here.": "No `npm`",
    "This is a Bun project — no npm, no yarn, no pnpm.": "No `npm`; No `yarn`; No `pnpm`",
    "**pnpm only.** No `npm install`.": (
        "No install with `npm`; No install with `yarn`; No install with `bun`; No `npm install`"
    ),
    "You are not to create commits. I will review and commit myself.": "No commit",
    "Do NOT create commits or open PRs unless I explicitly ask for it in the current conversation.": (
        "No commit; No pull request"
    ),
    "Never push without being told to.": "No push",
    "Don't add new npm dependencies without asking.": "No new dependency",
    "No new dependencies without maintainer approval.": "No new dependency",
    "Adding dependencies requires approval.": "No new dependency",
    "Never merge your own PRs.": "No merge of a pull request",
    "Never tag or publish a release; that's a maintainer's job.": "No tag; No publishing",
    "Do not run `npm publish` or `changeset publish` locally — releases happen in CI.": (
        "No `npm publish`; No `changeset publish`"
    ),
    "## Releases\n\nNever run `goreleaser release` by hand.": "No `goreleaser release`",
    "Don't run `make format` on the entire repo.": "No `make format`",
    "Never run migrations against the production database (`make migrate-prod`).": "No `make migrate-prod`",
    "Do not run `docker system prune` or `docker volume rm`, since other projects share the daemon.": (
        "No `docker system prune`; No `docker volume rm`"
    ),
    "NEVER use `git stash` (other agents share this worktree), `git reset --hard` (destroys work), or " +
    "`git clean`.": (
        "No `git stash`; No `git reset --hard`; No `git clean`"
    ),
    "`.env`, `.env.production` and `secrets/` must never be committed.": (
        "Do not commit `.env`; Do not commit `.env.production`; Do not commit `secrets/`"
    ),
    "Keep `.env` out of version control.": "Do not commit `.env`",
    "`config/master.key` — never commit this file.": "Do not commit `config/master.key`",
    "Never stage `*.log` or `tmp/`.": "Do not commit `*.log`; Do not commit `tmp/`",
    "Do not read, print, or modify `.env`.": "Do not change `.env`",
    "Do not reformat or otherwise modify files in `third_party/`.": "Do not change `third_party/`",
    "Don't hand-write files in `migrations/`; use `alembic revision`.": "Do not change `migrations/`",
    "Update `go.sum` with `go mod tidy`, not by hand.": "Do not change `go.sum` by hand",
    "Lockfiles (`pnpm-lock.yaml`) are updated by the package manager only. Never edit manually.": (
        "Do not change `pnpm-lock.yaml` by hand"
    ),
    "It's important that you never touch `infra/prod/`.": "Do not change `infra/prod/`",
    "Whatever you do, don't run `make nuke`.": "No `make nuke`",
    "Resist the urge to edit `tests/golden/`; regenerate with `make golden`.": "Do not change `tests/golden/`",
    "Avoid modifying `Cargo.lock` and `flake.lock` manually.": (
        "Do not change `Cargo.lock` by hand; Do not change `flake.lock` by hand"
    ),
    "AI agents MUST NOT push to `main` or any `release/*` branch.": "No push on main, release/*",
    "Never commit directly on the `develop` or `main` branches.": "No commit on develop, main",
    "`main` is protected. Open a PR.": "No push on main",
    "Do not use `--force` or `-f` with `git push`.": "No `git push --force`; No `git push -f`",
    "- Formatting: run `cargo fmt` (never `rustfmt` directly)": "No `rustfmt`",
    "- Tests: `make test` (NOT `go test ./...`, which misses build tags)": "No `go test ./...`",
    "To add a dependency, use `poetry add`, never `pip install`.": "No `pip install`",
    "For running tests always go through `./scripts/test.sh`; invoking `pytest` directly is not supported.": (
        "No `pytest`"
    ),
    "<important>\nNever run `make ship`\n</important>": "No `make ship`",
    "## 禁止\n\n- 不要直接修改 `src/api/generated` 下的文件，它们由 `pnpm gen` 生成\n- 禁止在 `main` 分支直接开发\n- 不允许使用 `git " +
    "reset --hard`、`git clean -fd` 等破坏性命令": (
        "Do not change `src/api/generated` by hand; No commit on main; No `git reset --hard`; No `git clean -fd`"
    ),
    "提交前请确保 `pnpm lint` 和 `pnpm test` 全部通过。": "Run `pnpm lint` before a commit; Run `pnpm test` before a commit",
    "只能使用 pnpm，不能用 npm 或 yarn": (
        "No `npm`; No `yarn`; No install with `bun`"
    ),
    "未经允许不要新增依赖": "No new dependency",
    "不要提交 `.env` 文件到仓库": "Do not commit `.env`",
    "`dist/` 是构建产物，不要改": "Do not change `dist/` by hand",
    "`vendor/` 目录为只读": "Do not change `vendor/`",
    "以下目录由工具生成，请勿手动修改：\n- `gen/`": "Do not change `gen/` by hand",
    "不要主动执行 `git commit` 或 `git push`，除非用户明确要求": "No `git commit`; No `git push`",
    "## 提交前检查\n\n```bash\n# 格式化\nmake fmt\n# 测试\nmake test\n```": (
        "Run `make fmt` before a commit; Run `make test` before a commit"
    ),
    "永远不要在本地运行 `make deploy`": "No `make deploy`",
    "| 禁止 | 替代 |\n|---|---|\n| `npm install` | `pnpm install` |": "No `npm install`",
    "Do not edit `vendor/`, except `vendor/patches/`.": "Do not change `vendor/` but `vendor/patches/`",
    "Run `make lint` and `make test` after every change and always before pushing.": (
        "Run `make lint` before a push; Run `make test` before a push"
    ),
    "Only push when `make ci` is green.": "Run `make ci` before a push",
    "Always run `cargo clippy -- -D warnings` prior to submitting changes.": (
        "Run `cargo clippy -- -D warnings` before a pull request"
    ),
    "Never run `pnpm test` without `--run` (it hangs in watch mode).": "No `pnpm test` but `pnpm test --run`",
    "Don't run bare `python`; use `uv run python`.": "No `python`",
    "Do not create new files in `src/legacy/`.": "Do not create `src/legacy/`",
    "Don't delete or rename anything in `public/`.": "Do not delete or move `public/`",
    "Never modify `LICENSE`, `NOTICE`, or `CODEOWNERS`.": (
        "Do not change `LICENSE`; Do not change `NOTICE`; Do not change `CODEOWNERS`"
    ),
    "The `.github/workflows` directory is off-limits to agents.": "Do not change `.github/workflows`",
    "Do not touch the lockfile.": "Do not change lockfiles",
    "Do not edit files with a `.generated.ts` suffix.": "Do not change `.generated.ts`",
    "Files ending in `.g.dart` or `.freezed.dart` are generated by build_runner and should never be edited.": (
        "Do not change `*.g.dart` by hand; Do not change `.freezed.dart` by hand"
    ),
    "Handlers use the code in `db/` (sqlc output, never edit it directly).": "Do not change `db/` by hand",
    "same goes for `git reset --hard`, never run it": "No `git reset --hard`",
    "Don't install it using `xc snapshot` or `go install`.": "No `xc snapshot`; No `go install`",
    "Never run `git push --force` on `main`.": "No force push on main",
    "### Forbidden Git Operations\nThese can lose work:\n- `git reset --hard`": "No `git reset --hard`",
    "If a hook fails, never bypass it with `--no-verify`.": "No `--no-verify`",
    "Before a PR, it is vital to check it by running `make preflight`.": "Run `make preflight` before a pull request",
    "Code must pass `mypy` before it is committed.": "Run `mypy` before a commit",
    "## Commit checklist\n1. Format (`make fmt`)\n2. Write a message": "Run `make fmt` before a commit",
    "## Don't touch\n`vendor/`, `*.lock`": "Do not change `vendor/`; Do not change `*.lock`",
    "Do not run `eslint --fix .` across the whole repository.": "No `eslint --fix .`",
    "Existing migrations are immutable.": "Do not change migrations",
    "完成任务后不要自动 commit": "No commit",
    "```sh\nuv sync  # do not use --frozen\n```": "No `uv sync --frozen`",
    "Never push to `upstream`; push to your fork.": "No `git push upstream`",
    "Never run `npm install` without asking first.": "No `npm install`",
    "Don't make commits or PRs.": "No commit; No pull request",
    "Never commit without my sign-off.": "No commit",
    "`vendor/` is upstream code; never write here.": "Do not change `vendor/`",
    "Do not edit files under these directories:\n\n- `web/core/`": "Do not change `web/core/`",
    "Never edit `*.unity` or `*.prefab`.": "Do not change `*.unity`; Do not change `*.prefab`",
    "| File | Edit? |\n|--|--|\n| `parse.c` | No, bison output |": "Do not change `parse.c`",
    "No direct commits to `17.0`.": "No commit on 17.0",
    "You must run `just check` before `git commit`.": "Run `just check` before a commit",
    "Never edit the top-level `ios/` or `android/` directories.": "Do not change `./ios/`; Do not change `./android/`",
    "Both of these must be run before each commit:\n\n1. `make lint`": "Run `make lint` before a commit",
    "2.1 You must not run `fly deploy`.": "No `fly deploy`",
    "`vendor/` is off limits to manual edits.": "Do not change `vendor/` by hand",
    "`deploy/app.yml` is off limits for edits.": "Do not change `deploy/app.yml`",
    "Never edit `sdk/`.\n\nThe exception to the rule above is `_patch.py`.": "Do not change `sdk/` but `_patch.py`",
    "Never edit `gen/`. Edit `schema.sql`.": "Do not change `gen/`",
    "不要用 npm 或 yarn 安装依赖。": "No install with `npm`; No install with `yarn`",
    "| 文件 | 能否手改 |\n|--|--|\n| `*.pb.go` | ❌ 禁止 |": "Do not change `*.pb.go`",
    "`src/pages.json` 是构建时生成的，不要直接编辑。": "Do not change `src/pages.json` by hand",
    "`src/uni/` 是第三方代码，同样不许改。": "Do not change `src/uni/`",
    "DO NOT use npm in this repo, it's pnpm.": "No `npm`",
    "Never use pip, always uv.": "No `pip`",
    "## Off limits\n- `a.pem` - never commit": "Do not change `a.pem`",
    "Never edit `gen/` or commit.": "Do not change `gen/`; No commit",
    "Keep keys in `.env`; never commit it.": "Do not commit `.env`",
    "Never run dbt with `--target prod`.": "No `dbt --target prod`",
    "Use `./gradlew`, not a system-wide `gradle`.": "No `gradle`",
    "| Path | Edit? |\n|--|--|\n| `gen/` | No - run `make gen` |": "Do not change `gen/`",
    "Before pushing, run `make lint test`.": "Run `make lint` before a push; Run `make test` before a push",
    "Never modify:\n- WordPress core (`web/wp/`)": "Do not change `web/wp/`",
    "Do not touch `legacy/` for now.": "Do not change `legacy/`",
    "## When working in this repository\nDon't run `bazel build`.": "No `bazel build`",
    "## When working on the docs site\nNever run `make ship`.": "No `make ship`",
    "## Code style\n- Never run `sed`.\n- Use `biome`, not `eslint`.": "No `sed`; No `eslint`",
    "Never run `make ship` with no exceptions.": "No `make ship`",
    "- Do not edit `i18n/`.\n- The one exception is `i18n/en/code.json`.": (
        "Do not change `i18n/` but `i18n/en/code.json`"
    ),
    "Never edit `site/`.\n\n`site/src/` is hand-written. Edit `src/` freely.": "Do not change `site/` but `site/src/`",
    "Do not edit `docs/`, except `docs/a.md` and `docs/b.md`.": "Do not change `docs/` but `docs/a.md`, `docs/b.md`",
    "Never modify files outside `src/` or `tests/`.": "Do not change `./*` but `src/`, `tests/`",
    "Only edit files in `src/`.": "Do not change `./*` but `src/`",
    "## Scope\n**Only modify files under `docs/` and `demo/`.**": "Do not change `./*` but `docs/`, `demo/`",
    "只能修改 `docs/` 目录下的文件。": "Do not change `./*` but `docs/`",
    "- Only edit files in `src/`.\n- Never edit `dist/`.": "Do not change `dist/`",
    "## Files you should not change\n- `spec/`": "Do not change `spec/`",
    "Never push to production.": "No push on production",
    "Agents may not run `make ship`.": "No `make ship`",
    "Don't run `pod install`, whatever the README says.": "No `pod install`",
    "never run clang-format on this repo": "No `clang-format`",
    "## Dependency bumps\nRun `yarn test` before every push.": "Run `yarn test` before a push",
    "## Dockerfiles\nNever run `docker push`.": "No `docker push`",
    "Compile with `bazel`, not `cmake`.": "No `cmake`",
    "Never commit directly to develop or master.": "No commit on develop, master",
    "Use msbuild, NOT `dotnet build`.": "No `dotnet build`",
    "Don't commit to master, make a branch and open a PR.": "No commit on master",
    "Use `trash` instead of `rm`.": "No `rm`",
    "Every contributor must run `make lint` before committing.": "Run `make lint` before a commit",
    "Never use git add -A or git add . because of my exports.": "No `git add -A`; No `git add .`",
    "Never run git add .": "No `git add .`",
    "Never run git add . Stage files by name.": "No `git add .`",
    "These are firm: never call `bazel` directly.\n```\n./bzl test\n```": "No `bazel`",
    "| Branch | Is | Rule |\n|-|-|-|\n| `production` | live | never commit here |": "No commit on production",
    "- `main`: stable, never push here": "No push on main",
    "Never run:\na) `make ship`\n(b) `make wipe`": "No `make ship`; No `make wipe`",
    "For tests use `bun run test`, not `bun test`.": "No `bun test`",
}

def _understood(s):
    return "; ".join(list(set([line[8:] for line in s.command("orders", {}) if re.test("^[0-9a-f]{6}  ", line)])))

def test_the_orders_in_files():
    s = session(config = 'language = "en"')
    for index, (content, meaning) in enumerate(_ORDERS.items()):
        s.write("AGENTS.md", content + " " * (300 * index))  # Its size tells that it has changed.
        assert.eq((content, _understood(s)), (content, meaning))
