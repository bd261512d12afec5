//go:build !linux

package heap

// PreferHugePages does nothing outside Linux.
func PreferHugePages() {}
