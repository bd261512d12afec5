package policy

import (
	"path"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/smokegate/smokegate/internal/policy/sandbox"
)

// LibraryFolder starts the path of every source of a Library.
const LibraryFolder = "policies"

// NewLibrary indexes a working copy of the built-in policies, so that it can be
// tested without being embedded first.
func NewLibrary(sources []sandbox.Source) *Library {
	library := &Library{packages: map[string]*builtinPackage{}}
	for _, source := range sources {
		if !source.IsTest() {
			library.add(path.Dir(strings.TrimPrefix(source.Path, LibraryFolder+"/")), source)
		}
	}
	return library
}

// Builtins returns the library that the options ask for.
func (o *Options) Builtins() *Library {
	if o.Library != nil {
		return o.Library
	}
	return builtins()
}

// Vet returns the mistakes for which Load would refuse a user's modules, given a
// compiler that has compiled them already.
func Vet(compiler *ast.Compiler, modules map[string]*ast.Module) error {
	return new(Set).addUserChecks(&userRules{modules: modules}, compiler)
}
