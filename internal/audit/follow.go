package audit

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"
)

const pollInterval = 100 * time.Millisecond

// Follow is Read that goes on to visit lines as they are written, through
// rotations, until ctx ends. The log need not exist yet.
func Follow(ctx context.Context, log string, visit func(Entry) error) error {
	f := follower{ctx: ctx, log: log, visit: decoding(visit)}
	for {
		if err := f.readUntilRotated(); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := f.pause(); err != nil {
			return err
		}
	}
}

type follower struct {
	ctx      context.Context
	log      string
	visit    lineFunc
	archived int // the number of the newest archive that was visited

	live     *os.File
	liveInfo fs.FileInfo
}

func (f *follower) readUntilRotated() error {
	live, older, err := openLog(f.log)
	if err != nil {
		return err
	}
	defer live.Close()
	for _, path := range older {
		if number := archiveNumber(f.log, path); number > f.archived {
			f.archived = number
			if err := eachLineOf(path, f.visit); err != nil {
				return err
			}
		}
	}
	if f.live = live; live == nil {
		return nil
	}
	if f.liveInfo, err = live.Stat(); err != nil {
		return err
	}
	if err := scanLines(f.log, f, f.visit); err != nil {
		return err
	}
	older, err = archives(f.log)
	if at := indexOfFile(older, f.liveInfo); at >= 0 {
		f.archived = archiveNumber(f.log, older[at])
	}
	return err
}

// Read waits at the end of the live log until it grows or is rotated away.
func (f *follower) Read(buffer []byte) (int, error) {
	for {
		stillLive := indexOfFile([]string{f.log}, f.liveInfo) == 0
		if n, err := f.live.Read(buffer); err != io.EOF || !stillLive {
			return n, err
		}
		if err := f.pause(); err != nil {
			return 0, err
		}
	}
}

func (f *follower) pause() error {
	select {
	case <-f.ctx.Done():
		return f.ctx.Err()
	case <-time.After(pollInterval):
		return nil
	}
}
