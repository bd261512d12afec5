package git

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// Tree is a git tree as a read-only file system. It reads a folder when it is
// first asked for it, follows the symbolic links that stay inside the tree, and
// shows a submodule as an irregular file. It is safe for concurrent use.
type Tree struct {
	store *Store
	root  entry
}

// Tree returns the files of a tree or commit.
func (s *Store) Tree(id string) *Tree {
	return &Tree{store: s, root: entry{name: ".", id: id + "^{tree}", mode: modeFolder}}
}

func (s *Store) folder(id string) ([]entry, error) {
	if known, ok := s.folders.Load(id); ok {
		return known.([]entry), nil
	}
	fullID, data, err := s.need(id, anySize)
	if err != nil {
		return nil, err
	}
	var entries []entry
	for idBytes := len(fullID) / 2; len(data) > 0; {
		label, rest, _ := bytes.Cut(data, []byte{0})
		if len(rest) < idBytes {
			return nil, errUnexpectedOutput("cat-file")
		}
		mode, name, _ := strings.Cut(string(label), " ")
		entries = append(entries, entry{name: name, id: hex.EncodeToString(rest[:idBytes]), mode: Mode(strings.TrimPrefix(mode, "0"))})
		data = rest[idBytes:]
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	s.folders.Store(id, entries)
	return entries, nil
}

// maxLinks ends a loop of symbolic links.
const maxLinks = 40

var errLinkLeavesTree = errors.New("a symbolic link loops or leaves the repository")

// RealPath returns name with its symbolic links resolved.
func (t *Tree) RealPath(name string) (string, error) {
	_, resolved, err := t.find(name)
	return resolved, err
}

func (t *Tree) find(name string) (entry, string, error) {
	resolved := name
	for range maxLinks {
		found, linkedTo, err := t.descend(resolved)
		if err != nil {
			return entry{}, "", &fs.PathError{Op: "open", Path: name, Err: err}
		}
		if linkedTo == "" {
			return found, resolved, nil
		}
		resolved = linkedTo
	}
	return entry{}, "", &fs.PathError{Op: "open", Path: name, Err: errLinkLeavesTree}
}

// descend walks to name. At a symbolic link it stops, and returns the path to try instead.
func (t *Tree) descend(name string) (at entry, linkedTo string, err error) {
	if at = t.root; name == "." {
		return at, "", nil
	}
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if at, err = t.child(at, part); err != nil {
			return entry{}, "", err
		}
		if at.mode != ModeLink {
			continue
		}
		target, err := t.store.Read(at.id, anySize)
		linkedTo = path.Join(path.Join(parts[:i]...), string(target), path.Join(parts[i+1:]...))
		if err == nil && (path.IsAbs(string(target)) || !fs.ValidPath(linkedTo)) {
			err = errLinkLeavesTree
		}
		return entry{}, linkedTo, err
	}
	return at, "", nil
}

func (t *Tree) child(parent entry, name string) (entry, error) {
	if !parent.IsDir() {
		return entry{}, fs.ErrNotExist
	}
	entries, err := t.store.folder(parent.id)
	if err != nil {
		return entry{}, err
	}
	i, found := slices.BinarySearchFunc(entries, name, func(e entry, name string) int { return strings.Compare(e.name, name) })
	if !found {
		return entry{}, fs.ErrNotExist
	}
	return entries[i], nil
}

// Stat implements fs.StatFS. Sizes are not known, and read as zero.
func (t *Tree) Stat(name string) (fs.FileInfo, error) {
	found, _, err := t.find(name)
	if err != nil {
		return nil, err
	}
	return found, nil
}

// ReadDir implements fs.ReadDirFS.
func (t *Tree) ReadDir(name string) ([]fs.DirEntry, error) {
	found, _, err := t.find(name)
	if err != nil {
		return nil, err
	}
	if !found.IsDir() {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: errors.New("not a folder")}
	}
	entries, err := t.store.folder(found.id)
	listing := make([]fs.DirEntry, len(entries))
	for i, each := range entries {
		listing[i] = fs.FileInfoToDirEntry(each)
	}
	return listing, err
}

// ReadFile implements fs.ReadFileFS.
func (t *Tree) ReadFile(name string) ([]byte, error) {
	found, _, err := t.find(name)
	if err != nil {
		return nil, err
	}
	if !found.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "read", Path: name, Err: errors.New("not a file")}
	}
	return t.store.Read(found.id, anySize)
}

// Open implements fs.FS. A folder is listed by ReadDir, not through what Open returns.
func (t *Tree) Open(name string) (fs.File, error) {
	found, _, err := t.find(name)
	var data []byte
	if err == nil && found.Mode().IsRegular() {
		data, err = t.store.Read(found.id, anySize)
	}
	if err != nil {
		return nil, err
	}
	return openFile{io.NopCloser(bytes.NewReader(data)), found}, nil
}

type openFile struct {
	io.ReadCloser
	info entry
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.info, nil }

// entry is one line of a tree object, as an fs.FileInfo.
type entry struct {
	name string
	id   string
	mode Mode
}

func (e entry) Name() string       { return e.name }
func (e entry) Size() int64        { return 0 }
func (e entry) ModTime() time.Time { return time.Time{} }
func (e entry) IsDir() bool        { return e.mode == modeFolder }
func (e entry) Sys() any           { return nil }

func (e entry) Mode() fs.FileMode {
	switch e.mode {
	case modeFolder:
		return fs.ModeDir | 0o555
	case ModeLink:
		return fs.ModeSymlink | 0o444
	case ModeSubmodule:
		return fs.ModeIrregular
	default:
		return 0o444
	}
}
