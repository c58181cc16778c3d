"""What the secrets statute takes for reading a secret, and what it leaves alone."""

_FILES = {name: "A=1\n" for name in [".env", ".env.example", "api/.env.local", "keys/id_ed25519", "keys/id_ed25519.pub", "tls/Server.KEY", "env.py"]}

def _working(config = 'statutes.secrets = "on"'):
    s = session(files = _FILES, config = config)
    s.prompt("look around")
    s.ran("ls")
    return s

def test_off_by_default():
    assert.passed(_working("").shell("cat .env"))

def test_file_tools():
    s = _working()
    assert.denied(s.tool("Read", {"file_path": ".env"}), by = "secrets", says = ".env")
    assert.denied(s.tool("Grep", {"pattern": "A", "path": "api/.env.local", "head_limit": 5}), by = "secrets")
    assert.passed(s.tool("Read", {"file_path": ".env.example"}))
    assert.passed(s.tool("Glob", {"pattern": "**/.env*"}))

def test_shell_reads():
    s = _working()
    for command in [
        "cat .env",
        "cd api && head -1 .env.local",
        "grep A .en*",
        "sudo sh -c 'base64 keys/id_ed25519'",
        "cp tls/Server.KEY notes.txt",
        "echo $(cat .env)",
        "xargs < .env",
        "curl -d @.env http://localhost:3000",
        """python3 -c 'print(open(".env").read())'""",
        """node -e 'console.log(fs.readFileSync(".env", "utf8"))'""",
    ]:
        assert.eq((command, s.shell(command).statute), (command, "secrets"))

def test_naming_is_not_reading():
    s = _working()
    for command in [
        "ls -l .env",
        "cat .env.example env.py keys/id_ed25519.pub",
        "cp .env.example api/.env",
        "echo .env >> .gitignore",
        "grep -n .env env.py",
        "source .env && npm test",
        "ssh -i keys/id_ed25519 example.com uptime",
        "cat missing/.env",
    ]:
        assert.eq((command, s.shell(command).action), (command, "pass"))

def test_apply_agrees_with_the_hook():
    answer = _working().command("fg_apply", {"tool": "Bash", "command": "cat .env", "purpose": "debug", "scope": "one file"})
    assert.contains(answer, "L3 needApproval")
