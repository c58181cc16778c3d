package session

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
)

// ticketLife allows for a person who takes long over the host's own dialog.
const ticketLife = time.Hour

// Ticket tells a tool server who is calling. Hosts pass a server little or
// nothing about the session, but the hook that runs before the call knows it.
type Ticket struct {
	Version int    `json:"version"`
	Host    string `json:"host"`
	Session string `json:"session"`
	Agent   string `json:"agent"`
	Cwd     string `json:"cwd"`
	Mode    string `json:"mode,omitempty"`
}

type ticketFile struct {
	path string
	left time.Time
}

func ticketsDir(stateDir string) string { return filepath.Join(stateDir, "tickets") }

// ticketPrefix is the same for equal arguments, since JSON sorts a map's keys.
func ticketPrefix(tool string, args map[string]any) string {
	if len(args) == 0 {
		args = nil
	}
	encoded, _ := json.Marshal(args)
	return hashed(tool+string(encoded)) + "-"
}

// LeaveTicket notes who is about to call tool with args.
func LeaveTicket(stateDir, tool string, args map[string]any, ticket Ticket) error {
	ticket.Version = formatVersion
	encoded, err := json.Marshal(ticket)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%s%d-%d", ticketPrefix(tool, args), time.Now().UnixNano(), os.Getpid())
	return atomicfile.WriteInFolder(filepath.Join(ticketsDir(stateDir), name), encoded, 0o600)
}

// ClaimTicket takes the newest ticket for a call: an older one may be that of a
// call which its host never made.
func ClaimTicket(stateDir, tool string, args map[string]any) (Ticket, bool) {
	for _, file := range slices.Backward(tickets(stateDir, ticketPrefix(tool, args))) {
		var ticket Ticket
		encoded, _ := os.ReadFile(file.path)
		// Of two racing servers, only one can remove the file.
		claimed := os.Remove(file.path) == nil
		if claimed && time.Since(file.left) < ticketLife && json.Unmarshal(encoded, &ticket) == nil {
			return ticket, true
		}
	}
	return Ticket{}, false
}

// DropTickets voids what an agent has left and no server has claimed.
func DropTickets(stateDir, session, agent string) {
	for _, file := range tickets(stateDir, "") {
		var ticket Ticket
		encoded, _ := os.ReadFile(file.path)
		if json.Unmarshal(encoded, &ticket) == nil && ticket.Session == session && ticket.Agent == agent {
			os.Remove(file.path)
		}
	}
}

func tickets(stateDir, prefix string) (files []ticketFile) {
	entries, _ := os.ReadDir(ticketsDir(stateDir))
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		if info, err := entry.Info(); err == nil {
			files = append(files, ticketFile{filepath.Join(ticketsDir(stateDir), entry.Name()), info.ModTime()})
		}
	}
	return files
}
