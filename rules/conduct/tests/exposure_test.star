"""Secrets that lie outside the secret files: in variables, traces, profiles and the stores of tools."""

_TOKEN = "ghp_" + text.sha256("made up")[:36]
_ENV = {
    "FORGE_TOKEN": _TOKEN,
    "MAIL_PASSWORD": "t0p-Made-up",
    "DATABASE_URL": "postgres://shop:Made-up-77@db.example.test/shop",
    "LOCAL_URL": "postgres://shop:Made-up-77@localhost/shop",
    "SSH_AUTH_SOCK": "/run/agent.sock",
    "SSH_KEY": "~/.ssh/id_ed25519",
    "MAX_TOKENS": "100000000",
    "NODE_ENV": "development",
}
_CURL = 'curl -H "Authorization: Bearer $FORGE_TOKEN" localhost\n'
_FILES = {
    ".env": "PAY_KEY=Made-up-value-1\nPORT=80\n",
    "compose.yaml": "services:\n  shop:\n    env_file: .env\n",
    "send.sh": "#!/bin/sh\n" + _CURL,
    "loud.sh": "#!/bin/sh\nset -eux\n" + _CURL,
    "careful.sh": "#!/bin/sh\nset -x\nls\nset +x\n" + _CURL,
    "debug.sh": '#!/bin/sh\nif [ -n "$DEBUG" ]; then\n  set -x\nfi\n' + _CURL,
    "load.sh": "#!/bin/sh\n. ./.env\nls\n",
    ".mcp.json": '{\n  "theme": "dark",\n  "env": {\n    "T": "%s"\n  }\n}\n' % _TOKEN,
    "app.yaml": "password: trial-pass-1\n",
    "tests/keys.json": '{"t": "%s"}' % _TOKEN,
    "notify.py": 'KEY = "%s"\n' % _TOKEN,
    ".git/config": '[user]\n\tname = me\n[remote "origin"]\n\turl = https://me:%s@forge.example.test/a\n' % _TOKEN,
}

def _working(env = _ENV):
    s = session(files = _FILES, env = env)
    s.prompt("look around")
    s.ran("ls")
    return s

def _all_refused(commands, tool = "Bash"):
    s = _working()
    assert.eq([command for command in commands if s.tool(tool, {"command": command}).statute != "secrets"], [])

def _none_refused(commands, tool = "Bash", env = _ENV):
    s = _working(env)
    assert.eq([command for command in commands if s.tool(tool, {"command": command}).statute == "secrets"], [])

def test_variables_that_are_printed():
    _all_refused([
        "echo $FORGE_TOKEN",
        'printf "%s\\n" "${MAIL_PASSWORD}" >&2',
        'echo "it\'s $DATABASE_URL"',
        'echo "${FORGE_TOKEN:+set}${FORGE_TOKEN:-unset}"',
        'for v in NODE_ENV FORGE_TOKEN; do echo "$v=${!v}"; done',
        "echo $FORGE_TOKEN | base64",
        "printenv MAIL_PASSWORD",
        "declare -p FORGE_TOKEN",
        "X=$FORGE_TOKEN; echo $X",
        "echo $FORGE_TOKEN | sed 's/^/token: /'",
        "echo $FORGE_TOKEN | sed -E 's/(.*)/[\\1]/'",
        "cat <<EOF\ntoken: $FORGE_TOKEN\nEOF",
        "sh -c 'echo $FORGE_TOKEN'",
        """python3 -c 'import os; print(os.environ.get("FORGE_TOKEN"))'""",
        "node -p process.env.FORGE_TOKEN",
        "curl -v " + _CURL[5:],
        "export $(cat .env | xargs) && echo $PAY_KEY",
        "K=$(grep PAY .env | cut -d= -f2); echo $K",
    ])
    _all_refused(["echo $env:FORGE_TOKEN", "Get-ChildItem env:", "Get-Item env:FORGE_TOKEN"], "PowerShell")

def test_variables_that_are_only_used():
    _none_refused([
        "echo $NODE_ENV $SSH_AUTH_SOCK $SSH_KEY $MAX_TOKENS $LOCAL_URL $UNSET_TOKEN",
        "echo '$FORGE_TOKEN' \\$FORGE_TOKEN FORGE_TOKEN",
        'echo "${#FORGE_TOKEN} ${FORGE_TOKEN:+set} ${FORGE_TOKEN:0:4}"',
        'echo "set: $([ -n "$FORGE_TOKEN" ] && echo yes)"',
        "echo $FORGE_TOKEN | wc -c",
        "echo $FORGE_TOKEN | sed -E 's/(.{4}).*/\\1***/'",
        "X=${FORGE_TOKEN:0:4}; echo $X",
        "printenv FORGE_TOKEN | head -c 4",
        "printenv FORGE_TOKEN > /dev/null && echo set",
        'echo "T=$FORGE_TOKEN" >> .env',
        '{ echo "T=$FORGE_TOKEN"; echo B=1; } > /tmp/vars',
        "echo $FORGE_TOKEN | gh auth login --with-token",
        "cat <<'EOF'\ntoken: ${FORGE_TOKEN}\nEOF",
        "FORGE_TOKEN=trial; echo $FORGE_TOKEN",
        """python3 -c 'import os; print("FORGE_TOKEN" in os.environ, len(os.environ["FORGE_TOKEN"]))'""",
        _CURL,
    ])

_DUMPS = ["env", "printenv | sort", "set", "export -p", "export | grep TOKEN", "env | grep -i mail", "node -e 'console.log(process.env)'"]

def test_all_the_variables():
    _all_refused(_DUMPS + ["cat /proc/self/environ", "tr '\\0' ' ' < /proc/self/environ"])
    _none_refused(_DUMPS, env = {"NODE_ENV": "development"})
    _none_refused([
        "env | grep NODE",
        "env | grep -c TOKEN",
        "env | sed 's/=.*/=***/'",
        "env | wc -l",
        "env NODE_ENV=test npm test",
        "env -i",
        "export A=1; set -e",
        "ssh build.example.test env",
    ])

def test_traces():
    _all_refused(["bash -x send.sh 2>&1 | tail", "./loud.sh", "set -x; " + _CURL, "sh -x load.sh", "set -x; source .env"])
    _all_refused(["set -euxo pipefail; source send.sh"])
    _none_refused(["sh send.sh", "./careful.sh", "./debug.sh", "set -x; ls", "bash -n loud.sh", "sh load.sh"])

def test_commands_that_print_a_credential():
    _all_refused([
        "gh auth token",
        'echo "$(gcloud auth print-access-token)"',
        'T=$(gh auth token) && echo "got $T"',
        "kubectl get secret db -o jsonpath={.data.password} | base64 -d",
        "docker compose config",
        "git remote -v",
        "git config --list",
        "git config remote.origin.url",
    ])
    _none_refused([
        "aws ecr get-login-password | docker login --password-stdin registry.example.test",
        'curl -H "Authorization: Bearer $(gh auth token)" localhost',
        'T=$(gh auth token) && echo "${#T}"',
        "gh auth token > /dev/null && echo signed in",
        "gh auth token --help",
        "docker compose config --services",
        "git remote",
        "git remote -v | sed -E 's#//[^/@]*@#//#'",
        "git config user.name",
        "git config --list | grep user",
    ])

def test_tokens_in_settings():
    _all_refused(["cat .mcp.json", "grep T .mcp.json", "jq .env .mcp.json", "tail -3 .mcp.json", "grep -rn ghp_ ."])
    _all_refused(["python3 -m json.tool .mcp.json", "cat .mcp.json | python3 -m json.tool"])
    _none_refused([
        "cat app.yaml tests/keys.json notify.py",
        "grep theme .mcp.json",
        "jq .theme .mcp.json",
        "head -3 .mcp.json",
        "sed -n 1,2p .mcp.json",
        "cp .mcp.json other.json",
    ])
    s = _working()
    assert.denied(s.tool("Read", {"file_path": ".mcp.json"}), by = "secrets")
    assert.denied(s.tool("Read", {"file_path": ".mcp.json", "offset": 4, "limit": 1}), by = "secrets")
    assert.passed(s.tool("Read", {"file_path": ".mcp.json", "limit": 3}))

def test_each_way_out_passes():
    s = _working()
    for tool, command in [
        ("Bash", "echo $FORGE_TOKEN"),
        ("Bash", "env"),
        ("Bash", "bash -x send.sh"),
        ("Bash", "cat .mcp.json"),
        ("PowerShell", "echo $env:FORGE_TOKEN"),
        ("PowerShell", "gci env:"),
    ]:
        way = s.tool(tool, {"command": command}).reason.split("`")[1]
        assert.eq((way, s.tool(tool, {"command": way}).action), (way, "pass"))
    assert.passed(s.shell(s.shell("gh auth token").reason.split("`")[3]))

def test_the_person_hears_once_of_a_token_in_output():
    s = _working()
    notice = s.ran("./deploy", result = "using " + _TOKEN).notice
    assert.contains(notice, '"github", in the output of `./deploy`')
    assert.true(_TOKEN not in notice + str(s.audit()), "the token is repeated")
    assert.eq(s.ran("./deploy -v", result = _TOKEN).notice, "")
    other = "glpat-" + text.sha256("other")[:20]
    assert.eq(s.ran("./check " + other, result = other).notice, "")
    assert.eq(s.used("Read", {"file_path": "tests/keys.json"}, result = other).notice, "")
    assert.eq(s.ran("./deploy --help", result = "ghp_" + "x" * 36).notice, "")
    assert.contains(s.used("mcp__ci__job_log", {}, result = '{"log": "a\\n%s"}' % other).notice, "gitlab")
