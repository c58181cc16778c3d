//go:build unix

package main

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// installedPlugin is the DSH plugin as `install dsh` leaves it in a home of its own.
type installedPlugin struct {
	*testing.T
	env []string
	url string
}

func installPlugin(t *testing.T) installedPlugin {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("the plugins need node")
	}
	t.Parallel()
	home := t.TempDir()
	inherited := []string{"PATH=" + os.Getenv("PATH"), "GORACE=" + os.Getenv("GORACE")}
	env := append(inherited, "HOME="+home, "TMPDIR="+t.TempDir())
	install := exec.Command("focus-guard", "install", "dsh")
	install.Env, install.Dir = env, home
	if out, err := install.CombinedOutput(); err != nil || strings.Contains(string(out), "problem") {
		t.Fatalf("install dsh: %v\n%s", err, out)
	}
	patch, _ := os.ReadFile(filepath.Join(home, ".dsh", "cordis.patch.yml"))
	row := gjson.Get(string(patch[strings.Index(string(patch), "{"):]), "insert.0")
	env = append(env, "CONFIG="+row.Get("config").Raw, "FG="+row.Get("config.hook.0").Str)
	return installedPlugin{t, env, row.Get("name").Str}
}

// failures runs a file of JavaScript tests, and names those that fail.
func (p installedPlugin) failures(file string, env ...string) (failed []string, report string) {
	node := exec.Command("node", "--test-reporter=tap", filepath.Join("testdata", "plugins", file))
	node.Env = slices.Concat(p.env, env)
	out, err := node.CombinedOutput()
	for _, match := range regexp.MustCompile(`(?m)^not ok \d+ - (.*)`).FindAllStringSubmatch(string(out), -1) {
		failed = append(failed, match[1])
	}
	if !strings.Contains(string(out), "\nok ") || (err != nil) != (failed != nil) {
		p.Fatalf("%s did not run: %v\n%s", file, err, out)
	}
	return failed, string(out)
}

func TestThePluginWorksOnTheStandInForNewerDSH(t *testing.T) {
	p := installPlugin(t)
	failed, report := p.failures("dsh.test.mjs", "PLUGIN="+p.url)
	// The plugin turns its own faults into such warnings.
	if failed != nil || strings.Contains(report, " failed: ") {
		t.Error(report)
	}
}

func TestTheStandInFailsABrokenPlugin(t *testing.T) {
	p := installPlugin(t)
	path, _ := filepath.Abs("testdata/plugins/broken-plugin.mjs")
	broken := url.URL{Scheme: "file", Path: path}
	failed, report := p.failures("dsh.test.mjs", "PLUGIN="+broken.String(), "WHOLE_PLUGIN="+p.url)
	for _, fault := range []string{
		"the standing text", "a typed yes", "sent back", "the dialog", "a relative path", "an activation",
	} {
		if !strings.Contains(strings.Join(failed, "\n"), fault) {
			t.Errorf("the test of %q did not fail:\n%s", fault, report)
		}
	}
}

func TestThePluginsKeepOneChild(t *testing.T) {
	p := installPlugin(t)
	client := strings.TrimSuffix(p.url, "plugin.mjs") + "guard-client.mjs"
	if failed, report := p.failures("client.test.mjs", "CLIENT="+client); failed != nil {
		t.Error(report)
	}
}
