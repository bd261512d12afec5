package process

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// marks are what a program's descendants inherit. macOS shows only their
// environment, so an orphan that left its process group and cleared it is lost.
type marks struct {
	folder string
	began  time.Time
}

// stateZombie is SZOMB in sys/proc.h.
const stateZombie = 5

func newMarks(folder string, _ *os.File) (*marks, error) {
	return &marks{folder: folder, began: time.Now()}, nil
}

func (m *marks) start(path string, args []string, attributes os.ProcAttr) (*os.Process, error) {
	return os.StartProcess(path, args, &attributes)
}

func (m *marks) on(process entry) bool {
	argsAndEnvironment, _ := unix.SysctlRaw("kern.procargs2", process.pid)
	return m.folder != "" && livesIn(argsAndEnvironment, m.folder)
}

// candidates returns the live processes that are not older than the group.
func (m *marks) candidates() map[int]entry {
	table := map[int]entry{}
	processes, _ := unix.SysctlKinfoProcSlice("kern.proc.uid", os.Geteuid())
	for i := range processes {
		each := &processes[i]
		pid, started := int(each.Proc.P_pid), each.Proc.P_starttime.Nano()
		if each.Proc.P_stat != stateZombie && started >= m.began.UnixNano() {
			table[pid] = entry{pid: pid, parent: int(each.Eproc.Ppid), group: int(each.Eproc.Pgid), started: started}
		}
	}
	return table
}

func commandLine(pid int) string {
	process, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return ""
	}
	return unix.ByteSliceToString(process.Proc.P_comm[:])
}
