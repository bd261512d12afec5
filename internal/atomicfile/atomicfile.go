// Package atomicfile replaces files so that a reader, or a crash, sees the old
// content or the new and never a part.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// Write replaces path with what write produces, creating its folder if need be.
// A file that is replaced keeps its permissions.
func Write(path string, write func(io.Writer) error) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	// os.CreateTemp would ignore the umask and leave the file private.
	pending := filepath.Join(dir, ".smokegate-"+rand.Text()+".tmp")
	file, err := os.OpenFile(pending, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	buffered := bufio.NewWriter(file)
	err = write(buffered)
	if err == nil {
		err = errors.Join(buffered.Flush(), file.Sync())
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(pending, path)
	}
	if err != nil {
		_ = os.Remove(pending) // the failure to report is the first one
	}
	return err
}

// WriteBytes replaces path with data.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
