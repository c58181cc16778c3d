package host

// faultBlocker is the codec of a host that refuses a call whose hook exits with status 1.
type faultBlocker interface{ blocksOnFault() }

// FaultStatus is the exit status of a hook that could not judge a payload of the
// named host. It is 1, unless that would make the host refuse every call.
func FaultStatus(name string, payload []byte) int {
	presumed, _ := codecNamed(name)
	fields := leadingFields(payload[:min(len(payload), 1<<20)])
	if _, blocks := ownerOf(fields, name, presumed).(faultBlocker); blocks {
		return 0
	}
	return 1
}
