package checkpoint

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/git"
)

// gitConfig is all the configuration that the private git directory sees.
const gitConfig = `[core]
	repositoryFormatVersion = 0
	bare = true
	compression = 1
	fsync = none
	protectNTFS = false
	protectHFS = false
[index]
	version = 4
[fastimport]
	unpackLimit = 0
[gc]
	auto = 0
`

// prepareGit lays out the directory itself: git init would copy the person's templates.
func (s *Store) prepareGit() error {
	if !git.Installed() {
		return NoGit
	}
	if _, err := os.Stat(s.path("git", "HEAD")); err == nil {
		return nil
	}
	return errors.Join(
		os.MkdirAll(s.path("git", "objects", "pack"), 0o700),
		os.MkdirAll(s.path("git", "refs", "checkpoints"), 0o700),
		atomicfile.Write(s.path("git", "config"), []byte(gitConfig), 0o600),
		atomicfile.Write(s.path("git", "HEAD"), []byte("ref: refs/heads/none\n"), 0o600),
	)
}

func (s *Store) git(ctx context.Context, args ...string) *exec.Cmd {
	return git.Private(ctx, s.path("git"), args...)
}

// gitError adds what git said to how it ended.
func gitError(ctx context.Context, command *exec.Cmd, err error) error {
	if err == nil {
		return nil
	} else if ctx.Err() != nil {
		return OutOfTime
	}
	said, _, _ := strings.Cut(strings.TrimSpace(command.Stderr.(*bytes.Buffer).String()), "\n")
	return fmt.Errorf("git %s: %w: %s", command.Args[1], err, said)
}

func output(ctx context.Context, command *exec.Cmd) (string, error) {
	printed, err := command.Output()
	return strings.TrimSpace(string(printed)), gitError(ctx, command, err)
}

// importer streams contents into one pack. It starts git at the first of them.
type importer struct {
	store *Store
	ctx   context.Context

	mutex   sync.Mutex
	command *exec.Cmd
	pipe    io.WriteCloser
	input   *bufio.Writer
	err     error
}

func (im *importer) add(content []byte) {
	im.mutex.Lock()
	defer im.mutex.Unlock()
	if im.command == nil {
		im.command = im.store.git(im.ctx, "fast-import", "--quiet", "--done", "--depth=0")
		if im.pipe, im.err = im.command.StdinPipe(); im.err == nil {
			im.input, im.err = bufio.NewWriterSize(im.pipe, 1<<16), im.command.Start()
		}
	}
	if im.err == nil {
		// A failed write shows when the buffer is flushed.
		fmt.Fprintf(im.input, "blob\ndata %d\n", len(content))
		im.input.Write(content)
	}
}

func (im *importer) close() error {
	if im.command == nil || im.err != nil {
		return im.err
	}
	im.input.WriteString("done\n")
	written := errors.Join(im.input.Flush(), im.pipe.Close())
	if err := im.command.Wait(); err != nil {
		return gitError(im.ctx, im.command, err)
	}
	return written
}

// writeTree brings a root's index up to date, and fills in the catalog's tree.
func (s *Store) writeTree(ctx context.Context, rootKey string, r *revision) error {
	index := s.path("git", "index-"+rootKey)
	os.Remove(index + ".lock") // The store's lock is ours, so this one is a killed process's.
	isStale := r.Tree == "" || !lstat(index).sameFile(r.Index)
	if isStale {
		os.Remove(index)
	}
	edits := r.indexEdits(isStale)
	if edits == "" && !isStale {
		return nil
	}
	update, write := s.git(ctx, "update-index", "-z", "--index-info"), s.git(ctx, "write-tree")
	update.Env = append(update.Env, "GIT_INDEX_FILE="+index)
	update.Stdin, write.Env = strings.NewReader(edits), update.Env
	_, err := output(ctx, update)
	if err == nil {
		r.Tree, err = output(ctx, write)
		r.Index = lstat(index)
	}
	return err
}

// pin keeps a tree, and all in it, from being collected.
func (s *Store) pin(name, tree string) error {
	return atomicfile.Write(s.path("git", "refs", "checkpoints", name), []byte(tree+"\n"), 0o600)
}

// collect packs what is pinned, and deletes every other object.
func (s *Store) collect(ctx context.Context) error {
	objects := s.path("git", "objects")
	pack := s.git(ctx, "pack-objects", "--quiet", "--all", "--window=0", filepath.Join(objects, "pack", "pack"))
	kept, err := output(ctx, pack)
	if err != nil {
		isPartial := func(name string) bool { return strings.HasPrefix(name, "tmp_") }
		removeMatching(filepath.Join(objects, "pack"), isPartial)
		return err
	}
	removeMatching(objects, func(name string) bool { return name != "pack" })
	removeMatching(filepath.Join(objects, "pack"), func(name string) bool { return !strings.Contains(name, kept) })
	return nil
}

// removeMatching leaves what it cannot remove for the next tidying.
func removeMatching(dir string, unwanted func(name string) bool) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if unwanted(entry.Name()) {
			os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

// blobReader reads contents from the private git directory. It starts git at the first of them.
type blobReader struct {
	store *Store

	command *exec.Cmd
	asks    io.WriteCloser
	answers *bufio.Reader
}

func (r *blobReader) read(id string) ([]byte, error) {
	if r.command == nil {
		if err := r.start(); err != nil {
			return nil, err
		}
	}
	fmt.Fprintln(r.asks, id)
	head, err := r.answers.ReadString('\n')
	if err != nil {
		r.close() // A damaged object ends git. The next may be whole.
		return nil, err
	}
	var size int
	if _, err := fmt.Sscanf(head, id+" blob %d", &size); err != nil {
		return nil, errors.New(strings.TrimSpace(head))
	}
	content := make([]byte, size+1)
	_, err = io.ReadFull(r.answers, content)
	return content[:size], err
}

func (r *blobReader) start() (err error) {
	command := r.store.git(context.Background(), "cat-file", "--batch")
	if r.asks, err = command.StdinPipe(); err != nil {
		return err
	}
	answers, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err == nil {
		r.command, r.answers = command, bufio.NewReader(answers)
	}
	return err
}

func (r *blobReader) close() {
	if r.command != nil {
		r.asks.Close()
		r.command.Wait()
		r.command = nil
	}
}
