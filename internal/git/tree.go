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
// lists a submodule as an irregular file, though a path into one is followed.
// It is safe for concurrent use.
type Tree struct {
	root entry
	// dir is the folder that names start from.
	dir string
}

// Tree returns the files of a tree or commit.
func (s *Store) Tree(id string) *Tree {
	return &Tree{root: s.top(".", id)}
}

func (s *Store) top(name, id string) entry {
	return entry{store: s, name: name, id: id + "^{tree}", mode: modeFolder}
}

// At returns the same tree with names that start from the folder dir. Unlike
// with fs.Sub, they may lead out of it.
func (t *Tree) At(dir string) *Tree { return &Tree{root: t.root, dir: path.Join(t.dir, dir)} }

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
		entries = append(entries, entry{store: s, name: name, id: hex.EncodeToString(rest[:idBytes]), mode: Mode(strings.TrimPrefix(mode, "0"))})
		data = rest[idBytes:]
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	s.folders.Store(id, entries)
	return entries, nil
}

// maxLinks ends a loop of symbolic links.
const maxLinks = 40

var errLinkLeavesTree = errors.New("a symbolic link loops or leaves the repository")

// RealPath returns the path of name from the top of the tree, with its symbolic links resolved.
func (t *Tree) RealPath(name string) (string, error) {
	_, resolved, err := t.find(name)
	return resolved, err
}

func (t *Tree) find(name string) (entry, string, error) {
	resolved := path.Join(t.dir, name)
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
	repositoryStart := 0
	for i, part := range parts {
		if at, err = at.child(part); err != nil {
			return entry{}, "", err
		}
		if at.mode == ModeSubmodule {
			submodule, err := at.store.submodule(path.Join(parts[repositoryStart : i+1]...))
			if err != nil {
				return entry{}, "", err
			}
			at, repositoryStart = submodule.top(part, at.id), i+1
		}
		if at.mode != ModeLink {
			continue
		}
		target, err := at.store.Read(at.id, anySize)
		linkedTo = path.Join(path.Join(parts[:i]...), string(target), path.Join(parts[i+1:]...))
		if err == nil && (path.IsAbs(string(target)) || !fs.ValidPath(linkedTo)) {
			err = errLinkLeavesTree
		}
		return entry{}, linkedTo, err
	}
	return at, "", nil
}

func (e entry) child(name string) (entry, error) {
	if !e.IsDir() {
		return entry{}, fs.ErrNotExist
	}
	entries, err := e.store.folder(e.id)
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
	entries, err := found.store.folder(found.id)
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
	return found.store.Read(found.id, anySize)
}

// Open implements fs.FS. A folder is listed by ReadDir, not through what Open returns.
func (t *Tree) Open(name string) (fs.File, error) {
	found, _, err := t.find(name)
	var data []byte
	if err == nil && found.Mode().IsRegular() {
		data, err = found.store.Read(found.id, anySize)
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
	store *Store
	name  string
	id    string
	mode  Mode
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
