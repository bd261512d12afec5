package suite

import (
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// part is some modules that need no others. OPA compiles on one core, so a
// suite is compiled in a part for each.
type part struct {
	modules  map[string]*ast.Module
	compiler *ast.Compiler
}

// split divides modules among at most count parts of like size.
func split(modules map[string]*ast.Module, count int) (parts []*part) {
	for _, files := range independent(modules) {
		if len(parts) < count {
			parts = append(parts, &part{modules: map[string]*ast.Module{}})
		}
		smallest := slices.MinFunc(parts, func(a, b *part) int { return len(a.modules) - len(b.modules) })
		for _, file := range files {
			smallest.modules[file] = modules[file]
		}
	}
	return parts
}

// independent groups the files whose packages lie in each other or refer to each other.
func independent(modules map[string]*ast.Module) (groups [][]string) {
	files := slices.Sorted(maps.Keys(modules))
	packages := make([]string, len(files))
	for i, file := range files {
		packages[i] = dotted(modules[file].Package.Path)
	}
	known, joined := slices.Compact(slices.Sorted(slices.Values(packages))), unions{}
	for i, file := range files {
		for _, path := range pathsInData(modules[file]) {
			for _, other := range overlapping(known, path) {
				joined[joined.root(other)] = joined.root(packages[i])
			}
		}
	}
	index := map[string]int{}
	for i, file := range files {
		root := joined.root(packages[i])
		if _, seen := index[root]; !seen {
			index[root], groups = len(groups), append(groups, nil)
		}
		groups[index[root]] = append(groups[index[root]], file)
	}
	return groups
}

// pathsInData returns a module's package, and as much as is constant of each
// reference to data that it makes.
func pathsInData(module *ast.Module) (paths []string) {
	ast.WalkRefs(module, func(ref ast.Ref) bool {
		if ref.HasPrefix(ast.DefaultRootRef) {
			paths = append(paths, dotted(ref))
		}
		return false
	})
	return paths
}

// dotted spells the constant start of ref with a dot after each step.
func dotted(ref ast.Ref) string {
	var path strings.Builder
	for _, step := range ref[1:] {
		name, constant := step.Value.(ast.String)
		if !constant {
			break
		}
		path.WriteString(string(name) + ".")
	}
	return path.String()
}

// overlapping returns those of the sorted packages that hold path or lie below it.
func overlapping(packages []string, path string) (found []string) {
	for end := range len(path) {
		if _, is := slices.BinarySearch(packages, path[:end]); is {
			found = append(found, path[:end])
		}
	}
	first, _ := slices.BinarySearch(packages, path)
	for i := first; i < len(packages) && strings.HasPrefix(packages[i], path); i++ {
		found = append(found, packages[i])
	}
	return found
}

// unions leads from a package to another of its group.
type unions map[string]string

func (u unions) root(name string) string {
	if next, joined := u[name]; joined && next != name {
		u[name] = u.root(next)
		return u[name]
	}
	return name
}
