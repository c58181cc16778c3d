package host

// planMode is the permission mode that every host's plan mode is given to the rules as.
const planMode = "plan"

// codexIsPlanning reads the mode from the transcript, as the payload says "default" in either.
// Codex has written the turn's context by the time of its prompt. An older turn's must not count.
func codexIsPlanning(fields object) bool {
	for entry := range newestEntries(fields.text("transcript_path")) {
		if entry.text("type") == "turn_context" {
			turn := entry.child("payload")
			isThisTurn := turn.text("turn_id") == fields.text("turn_id")
			return isThisTurn && turn.child("collaboration_mode").text("mode") == planMode
		}
	}
	return false
}
