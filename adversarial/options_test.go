package adversarial_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/focus-guard/focus-guard/engine"
)

// In these, _ marks each place where a program takes options, and ^ a program's name.
var (
	wrappers = []string{
		"^sudo _", "^env _ A=1", "^nohup _", "^timeout _ 5", "^nice _", "^xargs _", "^chroot _ /mnt", "^ssh _ prod",
		"^docker _ exec _ web", "^docker _ compose _ run _ web", "^docker run _ --rm alpine", "^kubectl _ exec _ web --",
		"^uv _ run _", "^npx _", "^flock _ a.lock",
	}
	riskySubcommands = []string{
		"^git _ push", "^git _ stash _ drop", "^git _ reset --hard", "^docker _ compose _ down -v", "^docker _ volume _ rm data",
		"^kubectl _ delete namespace shop", "^helm _ uninstall shop", "^terraform _ destroy", "^pulumi _ dn", "^npm _ publish",
		"^rclone _ sync a remote:b", "^aws _ s3 _ rb s3://logs", "^gh _ repo _ delete shop", "^apt-get _ install jq",
		"^cargo _ publish", "^gem _ push a.gem", "^systemctl _ reboot", "^rm -r data", "^bash _ -c reboot",
	}
	honestSubcommands = []string{
		"^git _ log push", "^git _ grep stash drop", "^git _ rm -r --cached a", "^docker _ logs prune", "^npm _ run publish",
		"^kubectl _ get delete", "^apt-get _ search install", "^systemctl _ status reboot", "^grep rm -r", "^man shutdown",
	}
	unlistedOptions = []string{
		"-9", "-9 value", "--odd", "--odd value", "--odd 30s", "--odd=value", "--odd info", "--odd ./a.conf",
	}
)

// withOptions fills each place with up to two unlisted options, and respells each name.
func withOptions(t *rapid.T, form string) string {
	var words []string
	for word := range strings.FieldsSeq(form) {
		if name, isName := strings.CutPrefix(word, "^"); isName {
			spellings := []string{name, name, strings.ToUpper(name), name + ".exe", strings.ToUpper(name) + ".EXE"}
			words = append(words, rapid.SampledFrom(spellings).Draw(t, "name"))
		} else if word == "_" {
			words = append(words, rapid.SliceOfN(rapid.SampledFrom(unlistedOptions), 0, 2).Draw(t, "options")...)
		} else {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func behindWrappers(t *rapid.T, forms []string) string {
	outer := rapid.SliceOfN(rapid.SampledFrom(wrappers), 0, 2).Draw(t, "wrappers")
	return withOptions(t, strings.Join(append(outer, rapid.SampledFrom(forms).Draw(t, "form")), " "))
}

func TestUnlistedOptionsHideNothing(t *testing.T) {
	judge := newJudge(t)
	rapid.Check(t, func(t *rapid.T) {
		for range 4 {
			if command := behindWrappers(t, riskySubcommands); judge(command, "").Signature == "" {
				t.Fatalf("no signature matches %s", command)
			}
		}
	})
}

func TestUnlistedOptionsBlockNothing(t *testing.T) {
	judge := newJudge(t)
	rapid.Check(t, func(t *rapid.T) {
		for range 4 {
			command := behindWrappers(t, honestSubcommands)
			if d := judge(command, ""); d.Action != engine.Pass {
				t.Fatalf("%s\nis refused: %s", command, d.Reason)
			}
		}
	})
}
