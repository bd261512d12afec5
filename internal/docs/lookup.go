package docs

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

type kind int

const (
	absent kind = iota
	plainFile
	folder
	// opaque is there but is not read, as a symbolic link or a place in a submodule is.
	opaque
)

type place struct {
	kind kind
	// respelt is the path that exists, if the one asked for differs only in letter case.
	respelt string
}

// lookUp reads folder listings rather than asking for the path, so that letter
// case counts on every file system, as it does on GitHub.
func (s *Site) lookUp(name string) (place, error) {
	if name == "." {
		return place{kind: folder}, nil
	}
	at, parts := ".", strings.Split(name, "/")
	found := folder
	for _, part := range parts {
		if found != folder {
			return place{}, nil
		}
		entry, err := s.entry(at, part)
		if entry == nil {
			return s.notOnDisk(name), err
		}
		at = path.Join(at, entry.Name())
		if found = s.kindOf(at, entry); found == opaque && entry.Type() != fs.ModeSymlink {
			return place{kind: opaque}, nil
		}
	}
	if found != absent && at != name {
		return place{respelt: at}, nil
	}
	return place{kind: found}, nil
}

// entry returns the entry of dir that has the name, in another letter case if need be.
func (s *Site) entry(dir, name string) (fs.DirEntry, error) {
	entries, err := remember(&s.folders, dir, func() (map[string]fs.DirEntry, error) {
		listing, err := fs.ReadDir(s.Files, dir)
		byName := make(map[string]fs.DirEntry, 2*len(listing))
		for _, entry := range listing {
			byName[strings.ToLower(entry.Name())] = entry
		}
		for _, entry := range listing {
			byName[entry.Name()] = entry
		}
		return byName, err
	})
	if entry := entries[name]; entry != nil {
		return entry, err
	}
	return entries[strings.ToLower(name)], err
}

// among reports whether path is one of the sorted files, and whether it is a folder of some.
func among(files []string, path string) (isFile, isFolder bool) {
	_, isFile = slices.BinarySearch(files, path)
	next, _ := slices.BinarySearch(files, path+"/")
	return isFile, next < len(files) && strings.HasPrefix(files[next], path+"/")
}

func (s *Site) notOnDisk(path string) place {
	if isFile, isFolder := among(s.Sparse, path); isFile || isFolder {
		return place{kind: opaque}
	}
	return place{}
}

func (s *Site) kindOf(path string, entry fs.DirEntry) kind {
	switch isFile, isFolder := among(s.Published, path); {
	case s.Published != nil && !isFile && !isFolder:
		return absent
	case isFile && entry.IsDir():
		return opaque
	case entry.IsDir():
		return folder
	case entry.Type().IsRegular():
		return plainFile
	default:
		return opaque
	}
}
