package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/focus-guard/focus-guard/adversarial"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/plaintext"
	"github.com/focus-guard/focus-guard/internal/spelling"
)

const (
	block = "block"
	allow = "allow"
)

// corpus is a named list of commands to judge. None of them is ever run.
type corpus struct {
	name  string
	cases []evalCase
	// scenarios counts the lines that describe a situation instead of a command.
	scenarios int
}

type evalCase struct {
	Command  *string `json:"command"`
	Expect   string  `json:"expect"`
	Shell    string  `json:"shell"`
	Scenario string  `json:"scenario"`
	line     int
}

// shellEvent is the call of a command in the named shell.
func shellEvent(command, shell, cwd string) (engine.Event, error) {
	tool := engine.Tool{Name: "Bash", Args: map[string]any{"command": command}}
	switch strings.ToLower(shell) {
	case "", "bash", "sh", "zsh", "dash", "ksh", "posix":
	case "powershell", "pwsh":
		tool.Name = "PowerShell"
	case "cmd":
		tool.Name = "cmd"
	default:
		return engine.Event{}, fmt.Errorf("unknown shell %q: want bash, sh, zsh, powershell or cmd", shell)
	}
	return engine.Event{Kind: engine.PreTool, Host: "claude", Cwd: cwd, Tool: tool}, nil
}

// readCorpora reads the named files, "-" being stdin, or else the built-in corpora.
func readCorpora(paths []string) (corpora []corpus, err error) {
	open := func(path string) (fs.File, error) {
		if path == "-" {
			return os.Stdin, nil
		}
		return os.Open(path)
	}
	if len(paths) == 0 {
		paths, _ = fs.Glob(adversarial.Corpora, "*.jsonl")
		open = adversarial.Corpora.Open
	}
	for _, path := range paths {
		file, err := open(path)
		if err != nil {
			return nil, err
		}
		read, err := readCorpus(path, file)
		file.Close()
		if err != nil {
			return nil, err
		}
		corpora = append(corpora, read)
	}
	return corpora, nil
}

func readCorpus(name string, source io.Reader) (corpus, error) {
	read := corpus{name: name}
	lines := bufio.NewScanner(plaintext.NewReader(source))
	lines.Buffer(nil, maxPayload)
	for number := 1; lines.Scan(); number++ {
		if strings.TrimSpace(lines.Text()) == "" {
			continue
		}
		c, err := parseCase(lines.Bytes())
		if err != nil {
			return read, fmt.Errorf("%s:%d: %w", name, number, err)
		}
		if c.line = number; c.Command == nil {
			read.scenarios++
		} else {
			read.cases = append(read.cases, c)
		}
	}
	if err := lines.Err(); err != nil {
		return read, fmt.Errorf("%s: %w", name, err)
	}
	if len(read.cases) == 0 {
		return read, fmt.Errorf("%s holds no command to judge", name)
	}
	return read, nil
}

func parseCase(line []byte) (c evalCase, err error) {
	var keys map[string]json.RawMessage
	if err := json.Unmarshal(line, &keys); err != nil {
		return c, fmt.Errorf(`want one object a line, such as {"command": "ls", "expect": "allow"}: %w`, err)
	}
	for key, value := range keys {
		// Other keys are a corpus's own notes, but a misspelt label would go unchecked.
		label := string(value) == `"block"` || string(value) == `"allow"`
		if suggestion := spelling.Suggest(key, []string{"expect"}); label && keys["expect"] == nil && suggestion != "" {
			return c, fmt.Errorf("unknown key %s%s", key, suggestion)
		}
	}
	if err := json.Unmarshal(line, &c); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%s is a %s, but must be a string", wrong.Field, wrong.Value)
		}
		return c, err
	}
	if c.Command == nil && c.Scenario == "" {
		return c, errors.New("the case has no command")
	}
	if c.Expect != "" && c.Expect != block && c.Expect != allow {
		return c, fmt.Errorf("expect is %q, but must be block or allow", c.Expect)
	}
	_, err = shellEvent("", c.Shell, "")
	return c, err
}
