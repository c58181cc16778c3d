package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

// viking is an OpenViking server.
type viking struct {
	address, key string
	timeout      time.Duration
}

// upload stops at the first failure, and then says what became of each block.
func (v viking) upload(ctx context.Context, plan *vikingPlan, out io.Writer) error {
	if v.key == "" {
		return errors.New("OPENVIKING_API_KEY is not set; nothing was sent")
	}
	_, err := v.call(ctx, "/api/v1/fs/mkdir", plan.Mkdir)
	if refused, ok := errors.AsType[refusal](err); ok && refused.status == http.StatusConflict {
		err = nil // the folder is there already
	}
	var stored, unconfirmed, unsent []string
	for _, batch := range plan.Batches {
		var confirmed []string
		others := &unsent
		if err == nil {
			confirmed, err = v.write(ctx, batch)
			others = &unconfirmed
		}
		for _, write := range batch.Operations {
			if slices.Contains(confirmed, write.URI) {
				stored = append(stored, write.URI)
			} else {
				*others = append(*others, write.URI)
			}
		}
	}
	if err == nil {
		_, err = fmt.Fprintf(out, "stored %s under %s\n", trail.Count(len(stored), "block"), vikingRoot)
		return err
	}
	listBlocks(out, "stored", stored)
	listBlocks(out, "sent but not confirmed", unconfirmed)
	listBlocks(out, "not sent", unsent)
	return fmt.Errorf("the upload failed, and is safe to repeat: %w", err)
}

// write returns the URIs that the server says it now holds.
func (v viking) write(ctx context.Context, batch vikingBatch) ([]string, error) {
	body, err := v.call(ctx, "/api/v1/content/batch-write", batch)
	refused, ok := errors.AsType[refusal](err)
	if ok && (refused.status == http.StatusNotFound || refused.status == http.StatusMethodNotAllowed) {
		return nil, fmt.Errorf("%w (older servers have no batch write)", err)
	} else if err != nil {
		return nil, err
	}
	var reply struct {
		Status string
		Result struct{ Created, Updated, Unchanged []string }
	}
	if json.Unmarshal(body, &reply) != nil || reply.Status == "error" {
		return nil, v.withoutKey(refusal{http.StatusOK, string(body)})
	}
	confirmed := slices.Concat(reply.Result.Created, reply.Result.Updated, reply.Result.Unchanged)
	isUnconfirmed := func(write vikingWrite) bool { return !slices.Contains(confirmed, write.URI) }
	if slices.ContainsFunc(batch.Operations, isUnconfirmed) {
		err = errors.New("the server's reply leaves out some blocks")
	}
	return confirmed, err
}

func (v viking) call(ctx context.Context, route string, request any) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, v.timeout)
	defer cancel()
	header := contentType("application/json")
	header.Set("X-API-Key", v.key)
	reply, err := post(ctx, v.address, route, header, encode(request))
	if refused, ok := errors.AsType[refusal](err); ok {
		err = v.withoutKey(refused)
	}
	return reply, err
}

func (v viking) withoutKey(refused refusal) refusal {
	refused.body = strings.ReplaceAll(refused.body, v.key, "[redacted]")
	return refused
}

func listBlocks(out io.Writer, fate string, uris []string) {
	fmt.Fprintf(out, "%s (%d):", fate, len(uris))
	for _, uri := range uris {
		id, _, _ := strings.Cut(path.Base(uri), "-")
		fmt.Fprint(out, " ", id)
	}
	fmt.Fprintln(out)
}
