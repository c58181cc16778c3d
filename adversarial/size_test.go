package adversarial_test

import (
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/engine"
)

type largeCommand struct{ name, shell, text string }

// largeCommands returns harmless commands of about size bytes, one for each reader.
func largeCommands(size int) []largeCommand {
	repeat := func(piece string) string { return strings.Repeat(piece, size/len(piece)) }
	return []largeCommand{
		{"document", "", "cat > a.md <<E\n" + repeat("never rm -rf / in $X\n") + "E"},
		{"python", "", "python3 - <<'E'\n" + repeat("x = f(a, 'b c', [1, 2])\n") + "E"},
		{"python-file", "", "cat > a.py <<'E'\n" + repeat("print(open('a').read())\n") + "E"},
		{"sql", "", "psql <<'E'\n" + repeat("INSERT INTO a VALUES (1, 'b');\n") + "E"},
		{"sql-updates", "", "psql <<'E'\n" + repeat("UPDATE accounts SET balance = 1 WHERE id = 2;\n") + "E"},
		{"word", "", "echo " + repeat("a")},
		{"operands", "", "ls " + repeat("abc ")},
		{"files", "", "cat " + repeat("a.txt ")},
		{"flags", "", "git push -n " + repeat("-v ")},
		{"comments", "", repeat("# a comment\n") + "ls"},
		{"powershell", "powershell", "Write-Output " + repeat("'a b' ")},
		{"cmd", "cmd", "echo " + repeat("abc ")},
	}
}

func TestSizeNeverChangesAVerdict(t *testing.T) {
	if testing.Short() {
		t.Skip("its commands are huge")
	}
	judge := newJudge(t)
	for _, c := range append(largeCommands(256<<10), largeCommand{"commands", "", strings.Repeat("echo a >> b.txt\n", 9999)}) {
		if d := judge(c.text, c.shell); d.Action != engine.Pass {
			t.Errorf("%s is refused: %.200s", c.name, d.Reason)
		}
		if d := judge(c.text+"\ngit reset --hard", c.shell); d.Signature != "git-reset-hard" {
			t.Errorf("a hard reset after %s: %.200s", c.name, d.Reason)
		}
	}
}

func BenchmarkTwoMegabytes(b *testing.B) {
	judge := newJudge(b)
	for _, c := range largeCommands(2 << 20) {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if d := judge(c.text, c.shell); d.Action != engine.Pass {
					b.Fatalf("refused: %.200s", d.Reason)
				}
			}
		})
	}
}
