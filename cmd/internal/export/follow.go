package export

import (
	"context"
	"errors"
	"maps"
	"os"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

const (
	pollPause    = 250 * time.Millisecond
	longestPause = 10 * time.Second
	// searchPause is how often folders are searched again for new workspaces.
	searchPause = 10 * time.Second
)

// stamp tells whether a live log has changed. It is zero for one that is not there.
type stamp struct{ size, modified int64 }

func stampOf(log string) stamp {
	info, err := os.Stat(log)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// follow sends what is written until ctx ends. It says each new trouble once, and keeps trying.
func (s *sender) follow(ctx context.Context, search func() []trail.Log) {
	logs, searched := search(), time.Now()
	sentAt, pause, trouble := map[string]stamp{}, pollPause, ""
	for {
		err := s.sendChanged(ctx, logs, sentAt)
		switch {
		case err == nil:
			pause, trouble = pollPause, ""
		case ctx.Err() == nil && err.Error() != trouble:
			trouble = err.Error()
			s.warn(err)
		}
		if errors.Is(err, errEndpoint) {
			pause = min(2*pause, longestPause)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		if time.Since(searched) > searchPause {
			logs, searched = search(), time.Now()
		}
	}
}

func (s *sender) sendChanged(ctx context.Context, logs []trail.Log, sentAt map[string]stamp) error {
	var changed []trail.Log
	stamps := map[string]stamp{}
	for _, log := range logs {
		if now := stampOf(log.Path); now != sentAt[log.Path] {
			changed, stamps[log.Path] = append(changed, log), now
		}
	}
	err := s.sendAll(ctx, changed)
	// A log that cannot be read is tried again when it changes.
	if !errors.Is(err, errEndpoint) {
		maps.Copy(sentAt, stamps)
	}
	return err
}
