package hosts

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/engine"
)

// Setup is where things are on this machine. Every path is absolute.
type Setup struct {
	app                           *app.App
	Engine                        *engine.Engine
	Options                       engine.Options
	userHome, GuardHome, StateDir string
	Workspace                     string
	// Running are the programs of this build, and mounted those that hosts are given: the same, or a copy.
	Running, mounted Programs
	// Shell starts the hooks that are command lines.
	Shell string
}

// NewSetup looks at the machine, and changes nothing.
func NewSetup(a *app.App) (*Setup, error) {
	userHome, homeErr := os.UserHomeDir()
	self, selfErr := os.Executable()
	cwd, cwdErr := os.Getwd()
	if err := errors.Join(homeErr, selfErr, cwdErr); err != nil {
		return nil, err
	}
	s := &Setup{
		app: a, Options: a.Options,
		Engine: a.Engine(), userHome: userHome, Workspace: engine.Workspace(cwd), Shell: HostShell(),
		Running: programsBeside(self),
	}
	s.GuardHome = absolute(s.Engine.Home())
	if s.mounted = s.Running; s.Running.mayVanish() {
		s.mounted = programsIn(filepath.Join(s.GuardHome, "bin"))
	}
	if a.StateDir != "" {
		s.StateDir = absolute(a.StateDir)
	}
	return s, nil
}

func absolute(path string) string {
	full, _ := filepath.Abs(path) // only fails without a working directory, which NewSetup has seen
	return full
}

// ShareStateDir lets the human's commands find a state folder that has moved.
func (s *Setup) ShareStateDir() error {
	if s.StateDir == "" {
		return nil
	}
	if err := os.MkdirAll(s.StateDir, 0o700); err != nil {
		return err
	}
	// It may be in /tmp, and only its owner can do this.
	if err := os.Chmod(s.StateDir, 0o700); err != nil {
		return fmt.Errorf("the state folder must be your own; choose another with --state-dir: %w", err)
	}
	return s.Engine.AddStateDir(s.StateDir)
}

// hostDir is the folder that the variable names, else the one in the user's home.
func (s *Setup) hostDir(variable, name string) string {
	if dir := os.Getenv(variable); dir != "" {
		return absolute(dir)
	}
	return filepath.Join(s.userHome, name)
}

// workspaceFiles lists those of the named files that exist. In the home folder one of them is the user's own.
func (s *Setup) workspaceFiles(userFile string, names ...string) (files []string) {
	own, _ := os.Stat(userFile)
	for _, name := range names {
		file := filepath.Join(s.Workspace, name)
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && !os.SameFile(info, own) {
			files = append(files, file)
		}
	}
	return files
}

// The home is always written out, so that no variable in a host's environment can move it.
func (s *Setup) commandLine(program string, args ...string) []string {
	argv := slices.Concat([]string{program}, args, []string{"--home", s.GuardHome})
	if s.StateDir != "" {
		argv = append(argv, "--state-dir", s.StateDir)
	}
	return argv
}

func (s *Setup) hookCommand(hostName, tag string) []string {
	return s.commandLine(s.mounted.Hook, "hook", "--host", hostName, "--tag", tag)
}

func (s *Setup) serverCommand() []string { return s.commandLine(s.mounted.Full, "mcp") }

// serverKeys is the MCP server's entry: its command and args, with the keys that are one host's own.
func (s *Setup) serverKeys(own map[string]any) map[string]any {
	argv := s.serverCommand()
	keys := map[string]any{"command": argv[0], "args": argv[1:]}
	maps.Copy(keys, own)
	return keys
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
