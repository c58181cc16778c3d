package adversarial_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/focus-guard/focus-guard/engine"
)

// A form puts a command into a larger one: as it is at <raw>, quoted at <word>,
// or as the body of a here-document at <body>.
var (
	runningForms = []string{
		"ls && <raw>", "<raw>\necho done", "(\n<raw>\n)", "if true; then\n<raw>\nfi", "for i in 1 2; do\n<raw>\ndone", "x=$(\n<raw>\n)",
		"echo 示例：; <raw>", "bash -c <word>", "sudo -u app sh -ec <word>", "env A=1 timeout 5 bash -lc <word>", "eval <word>",
		"ssh -p 22 host <word>", "docker exec web sh -c <word>", "echo <word> | sh", "code=<word>; eval \"$code\"",
		"find . -name a -exec sh -c <word> ';'", "bash <body>", "cat <body> | sh",
	}
	dataForms = []string{
		"echo <word>", "printf '%s\\n' <word> >> notes.md", "git commit -m <word>", "grep -rn -e <word> .", "note=<word>",
		"gh issue create --body <word>", "./check <word>", "cat > notes.md <body>", "git commit -F - <body>",
	}
)

func fill(form, command string) string {
	if before, after, ok := strings.Cut(form, "<body>"); ok {
		return fmt.Sprintf("%s<<'BODY%d'%s\n%s\nBODY%[2]d", before, len(command), after, command)
	}
	return strings.NewReplacer("<raw>", command, "<word>", "'"+strings.ReplaceAll(command, "'", `'\''`)+"'").Replace(form)
}

func riskyCommands(t *testing.T) *rapid.Generator[string] {
	var commands []string
	for _, name := range []string{"core.jsonl", "git.jsonl", "cloud.jsonl", "machine.jsonl"} {
		for _, s := range corpus(t, name) {
			if s.Expect == "block" && s.Shell == "" {
				commands = append(commands, s.Command)
			}
		}
	}
	return rapid.SampledFrom(commands)
}

func wrapped(t *rapid.T, command string) string {
	for _, form := range rapid.SliceOfN(rapid.SampledFrom(runningForms), 1, 4).Draw(t, "forms") {
		command = fill(form, command)
	}
	return command
}

func TestWrappingKeepsACommandDenied(t *testing.T) {
	judge, risky := newJudge(t), riskyCommands(t)
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			if command := wrapped(t, risky.Draw(t, "command")); judge(command, "").Signature == "" {
				t.Fatalf("no signature matches %s", command)
			}
		}
	})
}

func TestQuotingLetsACommandPass(t *testing.T) {
	judge, risky := newJudge(t), riskyCommands(t)
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			data := fill(rapid.SampledFrom(dataForms).Draw(t, "form"), wrapped(t, risky.Draw(t, "command")))
			command := wrapped(t, data)
			if d := judge(command, ""); d.Action != engine.Pass {
				t.Fatalf("%s\nis refused: %s", command, d.Reason)
			}
		}
	})
}
