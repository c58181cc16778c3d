package codemode

import (
	"encoding/json"
	"strings"
	"testing"
)

var scripts = map[string]string{
	`const r = await tools.sh({command: "ls", "timeout_ms": 10}); text(r);`:              `sh {"command":"ls","timeout_ms":10}`,
	`await tools.sh({c: 'it\'s \x41\u{42}\ud83d\ude00\n\\ \d'})`:                         `sh {"c":"it's AB😀\n\\ d"}`,
	"const d = 'a'; await tools.sh({c: `ls ${d}/` + 1})":                                 `sh {"c":"ls a/1"}`,
	"await tools.sh({c: String.raw`dir C:\\new`})":                                       `sh {"c":"dir C:\\new"}`,
	`const p = ["a", "b"].join("\n"); text(await tools.patch(p))`:                        `patch "a\nb"`,
	`await Promise.all([tools.a({}), tools["b"]({})])`:                                   `a {}; b {}`,
	`await Promise.all(["x", "y"].map(c => tools.sh({c})))`:                              `sh {"c":"x"}; sh {"c":"y"}`,
	`for (const [n, c] of [["1", "x"], ["2", "y"]]) text(n + await tools.sh({c}))`:       `sh {"c":"x"}; sh {"c":"y"}`,
	`const o = {w: "/"}; async function run({c}) { tools.sh({...o, c}) }; run({c: "x"})`: `sh {"c":"x","w":"/"}`,
	`// tools.sh({c: "x"})` + "\n" + `text("tools.sh({c: 'y'})")`:                        ``,
	`const tools = ALL_TOOLS.filter(t => t.name); text(tools.length)`:                    ``,

	// What only a run would tell is left out, and the call is still listed.
	`const r = await tools.a({}); await tools.sh({c: "rm " + r.output, w: "/"})`: `a {}; sh {"w":"/"}`,
	`let c = "ls"; c += more; await tools.sh({c})`:                               `sh {}`,
	`const all = ["x"]; all.push(y); all.map(c => tools.sh({c}))`:                `sh null`,
	`const {sh} = tools; sh({c: "x"})`:                                           ` null`,
	`const f = () => { f(); tools.sh({c: "x"}) }; f()`:                           `sh {"c":"x"}`,
	`await tools.sh({c: "cut`:                                                    ` null`,
}

func TestCalls(t *testing.T) {
	for script, want := range scripts {
		var got []string
		for _, call := range Calls(script) {
			input, _ := json.Marshal(call.Input)
			got = append(got, call.Tool+" "+string(input))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\n got %s\nwant %s", script, strings.Join(got, "; "), want)
		}
	}
}

func FuzzCalls(f *testing.F) {
	for script := range scripts {
		f.Add(script)
	}
	f.Add(`let a = "x";` + strings.Repeat("var a = a + a;", 80) + "tools.sh({a})")
	f.Fuzz(func(t *testing.T, script string) {
		if _, err := json.Marshal(Calls(script)); err != nil {
			t.Error(err)
		}
	})
}
