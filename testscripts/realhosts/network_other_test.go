//go:build realhosts && !linux

package realhosts

import "errors"

func isolateNetwork() error { return errors.New("these tests need Linux, for its network namespaces") }
