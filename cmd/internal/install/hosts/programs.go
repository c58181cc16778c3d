package hosts

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/gitignore"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// Programs are fg and focus-guard, which lie side by side.
type Programs struct{ Hook, Full string }

func programsIn(dir string) Programs {
	suffix := ""
	if runtime.GOOS == "windows" {
		suffix = ".exe"
	}
	return Programs{filepath.Join(dir, "fg"+suffix), filepath.Join(dir, guardName+suffix)}
}

// programsBeside follows a link only if it must: a link may outlast the version that it points at.
func programsBeside(self string) Programs {
	if real, err := filepath.EvalSymlinks(self); err == nil && !exists(programsIn(filepath.Dir(self)).Hook) {
		self = real
	}
	return Programs{programsIn(filepath.Dir(self)).Hook, self}
}

// mayVanish reports programs that npm may delete at any time, or that lie off the PATH, as in a folder
// of downloads. A hook that is missing lets every call run.
func (p Programs) mayVanish() bool {
	isThere := func(dir string) bool { return regularfile.Same(programsIn(dir).Full, p.Full) }
	return isInNodeModules(p.Full) || !slices.ContainsFunc(filepath.SplitList(os.Getenv("PATH")), isThere)
}

func isInNodeModules(path string) bool {
	return strings.Contains(filepath.ToSlash(path), "/node_modules/")
}

// CheckPrograms fails if there is no fg to give a host.
func (s *Setup) CheckPrograms() error {
	if !exists(s.Running.Hook) {
		const mend = "install both with `go install ./cmd/fg ./cmd/focus-guard`"
		return fmt.Errorf("hosts need the fg program beside %s; %s", s.Running.Full, mend)
	}
	return nil
}

// CopyPrograms puts this build where hosts are told to find it, if that is another place.
func (s *Setup) CopyPrograms(out io.Writer, dryRun bool) error {
	dir := filepath.Dir(s.mounted.Full)
	switch {
	case SameContent(s.Running.Hook, s.mounted.Hook) && SameContent(s.Running.Full, s.mounted.Full):
		return nil
	case dryRun:
		fmt.Fprintln(out, "would copy fg and focus-guard to", dir)
		return nil
	}
	if err := gitignore.Private(dir); err != nil {
		return err
	}
	err := errors.Join(copyProgram(s.Running.Full, s.mounted.Full), copyProgram(s.Running.Hook, s.mounted.Hook))
	if err != nil {
		return fmt.Errorf("the programs cannot be copied to %s: %w", dir, err)
	}
	fmt.Fprintln(out, "copied fg and focus-guard to", dir)
	s.offerCommand(out)
	return nil
}

func copyProgram(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err = atomicfile.Write(to, content, 0o755); err == nil || !exists(to) {
		return err
	}
	// Windows cannot replace a program that is running, but can rename it.
	name := strings.Replace(atomicfile.TempPattern, "*", fmt.Sprint(os.Getpid(), filepath.Base(to)), 1)
	aside := filepath.Join(filepath.Dir(to), name)
	atomicfile.Sweep(filepath.Dir(to))
	if err := os.Rename(to, aside); err != nil {
		return err
	}
	if err = atomicfile.Write(to, content, 0o755); err != nil {
		os.Rename(aside, to)
	}
	return err
}

// offerCommand sees to it that the person can type focus-guard, which npx offers only while it runs.
func (s *Setup) offerCommand(out io.Writer) {
	path := filepath.SplitList(os.Getenv("PATH"))
	for _, dir := range path {
		if _, err := exec.LookPath(filepath.Join(dir, guardName)); err == nil && !isInNodeModules(dir) {
			return
		}
	}
	own := filepath.Join(s.userHome, ".local", "bin")
	if link := filepath.Join(own, guardName); slices.Contains(path, own) && os.Symlink(s.mounted.Full, link) == nil {
		fmt.Fprintln(out, "linked", link)
		return
	}
	fmt.Fprintf(out, "To type `focus-guard`, add %s to your PATH.\n", filepath.Dir(s.mounted.Full))
}

// SameContent reports whether two paths hold one build.
func SameContent(a, b string) bool {
	if a == b {
		return true
	}
	first, firstErr := os.ReadFile(a)
	second, secondErr := os.ReadFile(b)
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}
