package script

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/tools/txtar"
)

// programName is the file that testscript runs. It gives the work folder its
// name, and testscript keeps temporary files in there.
const (
	programName = "work"
	workName    = "script-" + programName
	tempName    = ".tmp"
	homeName    = "home"
)

// folders are one scenario's own, all under top.
type folders struct {
	top, work, home, temp string
	// mode is what each of them was made with.
	mode fs.FileMode
}

func foldersAt(top string) *folders {
	work := filepath.Join(top, workName)
	return &folders{top: top, work: work, home: filepath.Join(top, homeName), temp: filepath.Join(work, tempName)}
}

// folderPool hands out empty folders under a new name each time. Removing a
// folder can wait a millisecond for the disk, longer than a small program runs,
// so used ones are emptied in the background and given out again.
type folderPool struct {
	// parent is private to the run.
	parent   string
	names    atomic.Int64
	spare    chan *folders
	emptying chan struct{}
	busy     sync.WaitGroup
}

// poolSize bounds the folders that wait to be used, and those that wait to be emptied.
const poolSize = 16

func newFolderPool() (*folderPool, error) {
	// Links are resolved, since programs print the paths that they resolve to.
	temp, err := filepath.Abs(os.TempDir())
	if err == nil {
		temp, err = filepath.EvalSymlinks(temp)
	}
	if err == nil {
		temp, err = os.MkdirTemp(temp, "smokegate-")
	}
	return &folderPool{parent: temp, spare: make(chan *folders, poolSize), emptying: make(chan struct{}, poolSize)}, err
}

func (p *folderPool) take() (*folders, error) {
	f := foldersAt(filepath.Join(p.parent, strconv.FormatInt(p.names.Add(1), 10)))
	select {
	case used := <-p.spare:
		f.mode = used.mode
		return f, os.Rename(used.top, f.top)
	default:
	}
	for _, folder := range []string{f.top, f.home, f.work, f.temp} {
		if err := os.Mkdir(folder, 0o777); err != nil {
			return nil, err
		}
	}
	info, err := os.Lstat(f.top)
	if err != nil {
		return nil, err
	}
	f.mode = info.Mode()
	return f, nil
}

// give takes folders back. Those that a process may still have open are not used again.
func (p *folderPool) give(f *folders, reusable bool) {
	p.emptying <- struct{}{}
	p.busy.Go(func() {
		defer func() { <-p.emptying }()
		if reusable && f.empty() {
			select {
			case p.spare <- f:
				return
			default:
			}
		}
		_ = RemoveAll(f.top) // close tries again, and reports
	})
}

func (p *folderPool) close() error {
	p.busy.Wait()
	if err := RemoveAll(p.parent); err != nil {
		return fmt.Errorf("cannot remove the scenarios' folders: %w", err)
	}
	return nil
}

// empty reports whether the folders could be brought back to how they were made.
func (f *folders) empty() bool {
	return f.emptyOne(f.top, workName, homeName, programName) && f.emptyOne(f.home) && f.emptyOne(f.work, tempName) && f.emptyOne(f.temp)
}

func (f *folders) emptyOne(folder string, keep ...string) bool {
	// A link that took a folder's place is seen here, before anything behind it is removed.
	if info, err := os.Lstat(folder); err != nil || info.Mode() != f.mode {
		return false
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); !slices.Contains(keep, name) || name == programName && !entry.Type().IsRegular() {
			err = errors.Join(err, RemoveAll(filepath.Join(folder, name)))
		}
	}
	return err == nil
}

// writeProgram writes over the last one in place, which is cheaper than a new file.
func (f *folders) writeProgram(text []byte) (string, error) {
	name := filepath.Join(f.top, programName)
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return "", err
	}
	_, err = file.Write(text)
	return name, errors.Join(err, file.Truncate(int64(len(text))), file.Close())
}

// extract writes files, whose names Parse has confined, into the work folder.
func (f *folders) extract(files []txtar.File) error {
	for _, file := range files {
		name := filepath.Join(f.work, filepath.FromSlash(file.Name))
		if strings.Contains(file.Name, "/") {
			if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
				return err
			}
		}
		if err := os.WriteFile(name, file.Data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// RemoveAll also removes what has been made read-only, as Go's module cache is.
func RemoveAll(folder string) error {
	if os.RemoveAll(folder) == nil {
		return nil
	}
	// Whatever this cannot unlock, the second attempt reports.
	_ = filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700)
		}
		return nil
	})
	return os.RemoveAll(folder)
}
