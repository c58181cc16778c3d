package codex

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// The test binary doubles as Codex. This variable says how it behaves.
const fakeVariable = "FAKE_CODEX"

func TestMain(m *testing.M) {
	if act := os.Getenv(fakeVariable); act != "" {
		os.Exit(fakeCodex(act, os.Args[1:]))
	}
	os.Exit(m.Run())
}

// fakeJob runs the fake in a new folder.
func fakeJob(t testing.TB, act string) Job {
	t.Helper()
	t.Setenv(fakeVariable, act)
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return Job{
		Program: self, Dir: t.TempDir(), Sandbox: "read-only", Task: "task", Timeout: time.Minute, MaxChars: 200_000,
	}
}

func fakeCodex(act string, args []string) int {
	if len(args) > 0 && args[0] == "app-server" {
		return fakeServer(os.Getenv("FAKE_HOOKS"))
	}
	switch act {
	case "echo":
		io.Copy(os.Stdout, os.Stdin)
		fmt.Fprint(os.Stderr, strings.Join(args, " "))
	case "fail":
		fmt.Println(`{"type":"turn.failed","error":{"message":"no quota"}}`)
		return 3
	case "answer-and-hang":
		fmt.Println(`{"type":"item.completed","item":{"type":"agent_message","text":"hi"}}`)
		time.Sleep(time.Hour)
	case "retry":
		fmt.Println(`{"type":"error","message":"Reconnecting"}`)
		time.Sleep(time.Hour)
	case "edit":
		os.WriteFile("new.txt", nil, 0o600)
		os.WriteFile("changed.txt", []byte("longer than before"), 0o600)
		os.WriteFile("skipped/changed.txt", []byte("longer than before"), 0o600)
		os.Remove("gone.txt")
	case "flood":
		flood()
	case "probe":
		fmt.Println(map[string]string{"--version": "codex-cli 1.2.3", "login": "sk-secret"}[args[0]])
	default:
		return fakeFamily(act)
	}
	return 0
}

func fakeServer(hooks string) int {
	if hooks == "" {
		return 2
	}
	fmt.Printf(`{"id":1,"result":{}}`+"\n"+`{"id":2,"result":{"data":[{"hooks":%s}]}}`+"\n", hooks)
	io.Copy(io.Discard, os.Stdin)
	return 0
}

// flood writes 1 GB: half as one string of one event, and half as diagnostics.
func flood() {
	chunk := strings.Repeat("汉字 and text ", 5000)
	out := bufio.NewWriter(os.Stdout)
	out.WriteString(`{"type":"item.completed","item":{"type":"agent_message","text":"`)
	for range 500_000_000 / len(chunk) {
		out.WriteString(chunk)
		os.Stderr.WriteString(chunk)
	}
	out.WriteString("\"}}\n")
	out.Flush()
}

func fakeChild(act string) *exec.Cmd {
	self, _ := os.Executable()
	child := exec.Command(self)
	child.Env = append(os.Environ(), fakeVariable+"="+act)
	child.Stderr = os.Stderr
	return child
}
