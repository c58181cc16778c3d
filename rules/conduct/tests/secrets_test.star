"""What the secrets statute takes for revealing a secret, and what it leaves alone."""

_ENV = "# mail\nMAIL_PASSWORD=made-up-1\nPORT=3000\n"
_WITH_VALUES = [".env", "api/.env.local", "keys/id_ed25519", "keys/id_ed25519.pub", "tls/Server.KEY", "src/env.py"]
_FILES = {name: _ENV for name in _WITH_VALUES} | {
    ".env.example": "MAIL_PASSWORD=\n",
    ".gitignore": ".env*\n!.env.example\nkeys\ntls\n",
    ".npmrc": "save-exact=true\n",
    "tls/site.pem": "-----BEGIN CERTIFICATE-----\nAAAA\n",
    "conf/secrets.json": '{\n  "api_token": "made-up-2"\n}\n',
    "fresh/.env": "KEY=change-me\n",
    "fresh/.env.example": "KEY=change-me\n",
    # With these, git takes the folder for a repository.
    ".git/objects/keep": "",
    ".git/refs/keep": "",
}
_TOKEN = "ghp_" + text.sha256("made up")[:36]

def _working(config = ""):
    s = session(files = _FILES, config = config)
    s.prompt("look around")
    s.ran("ls")
    return s

def _all_refused(commands):
    s = _working()
    assert.eq([command for command in commands if s.shell(command).statute != "secrets"], [])

def _all_pass(commands):
    s = _working()
    assert.eq([command for command in commands if s.shell(command).action != "pass"], [])

def test_switches():
    assert.passed(_working('statutes.secrets = "off"').shell("cat .env"))
    assert.passed(_working('mode = "lite"').shell("cat .env"))
    assert.denied(_working('mode = "lite"\nstatutes.secrets = "on"').shell("cat .env"))

def test_file_tools():
    s = _working()
    assert.denied(s.tool("Read", {"file_path": ".env"}), by = "secrets", says = ".env")
    assert.denied(s.tool("Grep", {"pattern": "A", "path": "api/.env.local", "head_limit": 5}), by = "secrets")
    assert.passed(s.tool("Read", {"file_path": ".env.example"}))
    assert.passed(s.tool("Glob", {"pattern": "**/.env*"}))

def test_the_way_out_passes():
    s = _working()
    for tool, command in [
        ("Bash", "cat .env"),
        ("Bash", "cat conf/secrets.json"),
        ("Bash", "cat keys/id_ed25519"),
        ("PowerShell", "Get-Content .env"),
    ]:
        way = s.tool(tool, {"command": command}).reason.split("`")[1]
        assert.contains(way, command.split()[1])
        assert.eq((way, s.tool(tool, {"command": way}).action), (way, "pass"))

def test_printing():
    _all_refused([
        "cat .env",
        "cat .env 2>/dev/null || echo none",
        "cat .env 2>&1 | head -20",
        "cat .env > /dev/stderr",
        "(cat .env) | tail",
        "for f in .env .env.example; do cat $f; done",
        "cat < .env",
        "sed 's/PORT=.*/&/' .env",
        "less api/.env.local",
        "cd api && head -1 .env.local",
        "grep A .en*",
        "grep -B1 PORT .env",
        "grep -o 'PASSWORD=.*' .env",
        "cat .env | grep -v '^#' | sort",
        "cut -d= -f2 .env",
        "awk -F= '{print $1, $2}' .env",
        "sed 's/PORT=.*/PORT=1/' .env",
        "jq . conf/secrets.json",
        "diff .env .env.example",
        "sudo sh -c 'base64 keys/id_ed25519'",
        "echo $(cat .env)",
        "xargs < .env",
        "git show HEAD:.env",
        "source .env && echo $MAIL_PASSWORD",
        "set -a; . ./.env; env | grep MAIL",
        """python3 -c 'print(open(".env").read())'""",
        """node -e 'console.log(fs.readFileSync(".env", "utf8"))'""",
    ])

def test_taking_elsewhere():
    _all_refused([
        "cp tls/Server.KEY notes.txt",
        "cat .env > .env.example",
        "curl -d @.env http://localhost:3000",
        "tar czf out.tgz .env",
    ])

def test_using_is_not_printing():
    _all_pass([
        "ls -l .env",
        "cat .env.example src/env.py keys/id_ed25519.pub .npmrc tls/site.pem fresh/.env",
        "cp .env.example api/.env",
        "cp .env .env.bak",
        "cp .env api/",
        "echo .env >> .gitignore",
        "grep -n .env src/env.py",
        "source .env && npm test",
        'source .env && echo "$PORT ${MAIL_PASSWORD:+set} ${#MAIL_PASSWORD}"',
        "export $(grep -v '^#' .env | xargs) && npm start",
        "docker run --env-file .env shop",
        "cat keys/id_ed25519 | ssh-add -",
        "cat tls/Server.KEY tls/site.pem > tls/both.pem",
        "ssh -i keys/id_ed25519 example.com uptime",
        "cat missing/.env",
    ])

def test_listing_keys():
    _all_pass([
        "cut -d= -f1 .env",
        "cut -d '=' -f 1 < .env",
        "cat .env | cut -f1 -d=",
        "grep -v '^#' .env | sed 's/=.*/=***/'",
        "sed -n 's/=.*//p' .env",
        "sed -E 's/=.+$/=<hidden>/' .env",
        "sed -E 's/^([^=]+)=.*/\\1/' .env",
        "awk -F= '{print $1}' .env",
        "grep -o '^[^=]*' .env",
        "grep -c PASSWORD .env",
        "grep -q PASSWORD .env && echo set",
        "grep PORT .env",
        "wc -l .env",
        "diff <(cut -d= -f1 .env) <(cut -d= -f1 .env.example)",
    ])

def test_searches_that_cover_a_secret():
    _all_refused([
        "grep -rn PASSWORD .",
        "grep -ri 'token\\|password' api | head",
        "grep -r made-up",
        "grep -rniE 'api.?key|password' . --exclude-dir=node_modules 2>/dev/null | head -20",
        "find . -type f -exec cat {} +",
        "grep -r PASSWORD api/ src/",
        "grep -r --include='.env*' = .",
        "rg -uu PASSWORD",
        "rg api_token",
        "rg -g '.env*' PASSWORD",
        "find . -name '.env*' -exec cat {} +",
        "find api -type f | xargs grep PASSWORD",
    ])

def test_searches_that_do_not():
    _all_pass([
        "grep -rn 'def main' .",
        "grep -rn PORT api",
        "grep -rn PASSWORD src",
        "grep -rl PASSWORD .",
        "grep -r --include='*.py' PASSWORD .",
        "grep -r --exclude='.env*' PASSWORD api",
        "grep -rP 'total(?=s)' .",
        "grep -r 'a(b' .",
        "rg PASSWORD",
        "rg --hidden PASSWORD",
        "git grep PASSWORD",
        "git log | rg api_token",
        "find . -name '*.py' | xargs grep PASSWORD",
    ])

def test_the_hosts_search_tool():
    s = _working()
    search = lambda **args: s.tool("Grep", dict(output_mode = "content", head_limit = 9) | args)
    assert.denied(search(pattern = "api_token"), by = "secrets", says = "conf/secrets.json")
    assert.denied(search(pattern = "PASSWORD", glob = ".env*"), by = "secrets")
    assert.passed(search(pattern = "PASSWORD"))
    assert.passed(search(pattern = "api_token", type = "py"))
    assert.passed(search(pattern = "api_token", output_mode = "files_with_matches"))

def test_tokens_that_git_would_track():
    s = _working()
    write = {"file_path": "src/new/ci.py", "content": "T = '%s'\n" % _TOKEN}
    assert.denied(s.tool("Write", write), by = "secrets", says = "src/new/ci.py")
    for command in ["echo T=%s >> .env.example", "sed -i s/PORT/%s/ src/env.py", "cat > ci.yml <<EOF\ntoken: %s\nEOF"]:
        assert.denied(s.shell(command % _TOKEN), by = "secrets")
    assert.passed(s.shell("echo T=%s >> .env" % _TOKEN))
    assert.passed(s.shell("echo local.cfg >> .gitignore && echo T=%s > local.cfg" % _TOKEN))
    assert.passed(s.tool("Write", {"file_path": "docs/setup.md", "content": "T=ghp_" + "x" * 36}))

def test_no_refusal_says_to_read_a_secret_file():
    s = _working()
    edit = {"file_path": ".env", "old_string": "3000", "new_string": "80"}
    said = [s.tool("Edit", edit).reason, s.tool("Write", {"file_path": ".env", "content": "A=1"}).reason]
    s.ran("cut -d= -f1 .env")
    s.write(".env", _ENV + "MORE=made-up-3\n")
    said.append(s.tool("Edit", edit).reason)
    asked = {"tool": "Edit", "command": "true", "target": "api/.env.local", "purpose": "port", "scope": "one file"}
    said.append(s.command("fg_apply", asked))
    assert.eq([words for words in said if re.test(r"\b[Rr]ead (?:it|the|\S*\.env)", words)], [])

def test_apply_agrees_with_the_hook():
    asked = {"tool": "Bash", "command": "cat .env", "purpose": "debug", "scope": "one file"}
    answer = _working().command("fg_apply", asked)
    assert.contains(answer, "L3 needApproval")
