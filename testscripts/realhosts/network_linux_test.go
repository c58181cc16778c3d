//go:build realhosts

package realhosts

import (
	"fmt"
	"net"

	"golang.org/x/sys/unix"
)

// isolateNetwork makes sure that no host can reach anything but the scripted models, and
// brings up loopback, which is down in a new namespace.
func isolateNetwork() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, other := range interfaces {
		if other.Flags&net.FlagLoopback == 0 && other.Flags&net.FlagUp != 0 {
			return fmt.Errorf("the network interface %s is up: run these tests with .ci/real-hosts", other.Name)
		}
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
