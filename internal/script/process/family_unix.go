//go:build unix

package process

import (
	"maps"
	"os"
	"strings"
	"sync"
	"syscall"
)

// family tells a group's processes from all others. Each program leads a process
// group; a descendant that leaves it is known by its ancestors or by its marks.
type family struct {
	marks *marks
	// known holds the start time of each member found so far, so that one stays a
	// member when the ancestor that gave it away has been ended.
	known map[int]int64

	mutex sync.Mutex
	// leaders holds the process groups that are in use, and whether their program is still running.
	leaders map[int]bool
}

// entry is a live process in the system's table.
type entry struct {
	pid, parent, group int
	started            int64
	dying              bool
}

func newFamily(folder string, pipe *os.File) (*family, error) {
	marks, err := newMarks(folder, pipe)
	return &family{marks: marks, known: map[int]int64{}, leaders: map[int]bool{}}, err
}

func (f *family) close() {}

func (f *family) start(path string, args []string, attributes *os.ProcAttr) (*os.Process, error) {
	attributes.Sys = &syscall.SysProcAttr{Setsid: true}
	started, err := f.marks.start(path, args, *attributes)
	if err == nil {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		f.leaders[started.Pid] = true
	}
	return started, err
}

// exited forgets an empty process group, whose number may go to a stranger.
func (f *family) exited(pid int) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if syscall.Kill(-pid, 0) == nil {
		f.leaders[pid] = false
	} else {
		delete(f.leaders, pid)
	}
}

func (f *family) signal(_ *os.Process, pid int, signal syscall.Signal) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if _, inUse := f.leaders[pid]; inUse {
		_ = syscall.Kill(-pid, signal) // it may have just ended
	}
}

func (f *family) end(members []member, signal syscall.Signal) {
	for _, each := range members {
		_ = syscall.Kill(each.pid, signal) // it may have just ended
	}
	if signal != syscall.SIGKILL {
		return
	}
	// Signalling a whole process group cannot be outrun by forking.
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for pid, running := range f.leaders {
		if running {
			_ = syscall.Kill(-pid, signal)
		}
	}
}

func (f *family) members() []member {
	f.mutex.Lock()
	leaders := maps.Clone(f.leaders)
	f.mutex.Unlock()
	table := f.marks.candidates()
	for pid, running := range leaders {
		if _, listed := table[pid]; listed && !running {
			delete(leaders, pid) // the number has been used again
		}
	}
	var members []member
	children := map[int][]entry{}
	add := func(process entry) {
		f.known[process.pid] = process.started
		members = append(members, member{pid: process.pid, attended: leaders[process.group], dying: process.dying})
	}
	for _, process := range table {
		_, inGroup := leaders[process.group]
		if started, known := f.known[process.pid]; inGroup || known && started == process.started || f.marks.on(process) {
			add(process)
		} else {
			children[process.parent] = append(children[process.parent], process)
		}
	}
	for searched := 0; searched < len(members); {
		for _, child := range children[members[searched].pid] {
			add(child)
		}
		searched++
	}
	// The table can be out of reach, as without /proc; the programs are still ours to end.
	for pid, running := range leaders {
		if _, listed := table[pid]; running && !listed {
			members = append(members, member{pid: pid, attended: true})
		}
	}
	return members
}

// livesIn reports whether a NUL-separated environment has its home or its temporary files in folder.
func livesIn(environment []byte, folder string) bool {
	for variable := range strings.SplitSeq(string(environment), "\x00") {
		name, value, _ := strings.Cut(variable, "=")
		if (name == "HOME" || name == "TMPDIR") && strings.HasPrefix(value, folder+"/") {
			return true
		}
	}
	return false
}

func crash(state *os.ProcessState) (string, syscall.Signal) {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return "a signal (" + status.Signal().String() + ")", status.Signal()
	}
	return "", 0
}
