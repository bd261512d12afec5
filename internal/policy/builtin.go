package policy

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/smokegate/smokegate/internal/document"
	"github.com/smokegate/smokegate/internal/parallel"
	"github.com/smokegate/smokegate/internal/policy/sandbox"
	"github.com/smokegate/smokegate/policies"
)

// builtinPackage is one folder of the embedded policies: a rule, or helpers.
type builtinPackage struct {
	// name is the package's path, such as publish_gate.autopublish.
	name    string
	sources []sandbox.Source
	// records is empty for helpers.
	records []string
	// describe parses the METADATA, which only a finding needs.
	describe func() (Rule, error)
}

// Library is the built-in rules with their helpers and tables.
type Library struct {
	packages map[string]*builtinPackage
	// rules lists the packages that judge records, by name.
	rules  []*builtinPackage
	tables []sandbox.Source
}

// builtins indexes the embedded policies without parsing them, since parsing
// all of them would take several times as long as a whole small check.
var builtins = sync.OnceValue(func() *Library {
	index := &Library{packages: map[string]*builtinPackage{}}
	// Embedded files cannot fail to be read.
	_ = fs.WalkDir(policies.Files, ".", func(name string, _ fs.DirEntry, _ error) error {
		source := sandbox.Source{Path: "policies/" + name}
		if suffix := path.Ext(name); suffix == ".json" || suffix == ".rego" && !source.IsTest() {
			data, _ := policies.Files.ReadFile(name)
			source.Text = document.Decode(data)
			index.add(path.Dir(name), source)
		}
		return nil
	})
	return index
})

func (index *Library) add(folder string, source sandbox.Source) {
	if path.Ext(source.Path) == ".json" {
		index.tables = append(index.tables, source)
		return
	}
	name := strings.ReplaceAll(folder, "/", ".")
	pkg := index.packages[name]
	if pkg == nil {
		pkg = &builtinPackage{name: name}
		pkg.describe = sync.OnceValues(pkg.parseDescription)
		index.packages[name] = pkg
	}
	pkg.sources = append(pkg.sources, source)
	if _, rest, found := strings.Cut(source.Text, "\n#   records:"); found {
		list, _, _ := strings.Cut(rest, "]")
		pkg.records = strings.FieldsFunc(list, func(c rune) bool { return strings.ContainsRune("[, \"'#\r\n", c) })
		index.rules = append(index.rules, pkg)
	}
}

func (pkg *builtinPackage) parseDescription() (Rule, error) {
	for _, source := range pkg.sources {
		// The rules below the package line are not needed.
		header, rest, _ := strings.Cut(source.Text, "\npackage ")
		name, _, _ := strings.Cut(rest, "\n")
		source.Text = header + "\npackage " + name
		modules, err := sandbox.Parse([]sandbox.Source{source}, sandbox.Syntax{})
		if err != nil {
			return Rule{}, err
		}
		if module := modules[source.Path]; len(module.Annotations) > 0 {
			rule, err := describe(ruleID(module.Package.Path, ""), module.Package.Location, module.Annotations)
			rule.Builtin = true
			return rule, err
		}
	}
	return Rule{}, fmt.Errorf("built-in package %s has no METADATA", pkg.name)
}

// Helpers returns the helper packages that sources import, directly or
// through each other, leaving out those that sources define themselves.
func (o *Options) Helpers(sources []sandbox.Source) []sandbox.Source {
	const prefix = "data.smokegate."
	defined := map[string]bool{}
	for _, source := range sources {
		if _, rest, found := strings.Cut("\n"+source.Text, "\npackage "); found && !source.IsTest() {
			defined[leadingPath(rest)] = true
		}
	}
	all := slices.Clone(sources)
	for i := 0; i < len(all); i++ {
		for _, rest := range strings.Split(all[i].Text, prefix)[1:] {
			// A reference may go on into the package: take each package along its path.
			for name := "smokegate." + leadingPath(rest); strings.Contains(name, "."); name = name[:strings.LastIndex(name, ".")] {
				if pkg := o.Builtins().packages[name]; pkg != nil && !defined[name] {
					defined[name] = true
					all = append(all, pkg.sources...)
				}
			}
		}
	}
	return all[len(sources):]
}

// leadingPath returns the dotted name that text starts with.
func leadingPath(text string) string {
	rest := strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyz0123456789_.")
	return text[:len(text)-len(rest)]
}

// trustedStages only find mistakes, and tests run them over all built-in rules.
var trustedStages = []ast.StageID{
	ast.StageCheckUnusedImports, ast.StageCheckKeywordOverrides, ast.StageCheckDuplicateImports, ast.StageCheckVoidCalls,
	ast.StageParseMetadataBlocks, ast.StageRewriteRegoMetadataCalls, ast.StageSetGraph, ast.StageCheckRuleConflicts,
	ast.StageCheckUndefinedFuncs, ast.StageCheckSafetyRuleHeads, ast.StageCheckRecursion, ast.StageCheckTypes,
	ast.StageCheckUnsafeBuiltins, ast.StageCheckDeprecatedBuiltins, ast.StageBuildRequiredCapabilities,
}

// compileBuiltin compiles embedded sources and the helpers that they import.
func (s *Set) compileBuiltin(sources []sandbox.Source) (*ast.Compiler, error) {
	modules, err := sandbox.Parse(append(sources, s.options.Helpers(sources)...), sandbox.Syntax{SkipMetadata: true})
	if err != nil {
		return nil, err
	}
	compiler := sandbox.NewCompiler().WithSkipStages(trustedStages...)
	return compiler, sandbox.Compile(compiler, modules)
}

// compileRules compiles those of packages that are not compiled yet. OPA's compiler
// uses one core, so they go in two groups, which have few helpers in common.
func (s *Set) compileRules(packages map[*builtinPackage]bool) error {
	var tabled, others []*builtinPackage
	for pkg := range packages {
		switch {
		case s.compiled[pkg] != nil:
		case strings.HasPrefix(pkg.records[0], TabledRecord):
			tabled = append(tabled, pkg)
		default:
			others = append(others, pkg)
		}
	}
	groups := slices.DeleteFunc([][]*builtinPackage{others, tabled}, func(group []*builtinPackage) bool { return group == nil })
	compilers, errs := make([]*ast.Compiler, len(groups)), make([]error, len(groups))
	parallel.Each(len(groups), func(i int) {
		var sources []sandbox.Source
		for _, pkg := range groups[i] {
			sources = append(sources, pkg.sources...)
		}
		compilers[i], errs[i] = s.compileBuiltin(sources)
	})
	if err := errors.Join(errs...); err != nil {
		return err
	}
	for i, group := range groups {
		for _, pkg := range group {
			s.compiled[pkg] = s.builtinChecks(compilers[i], pkg)
		}
	}
	return nil
}

func (s *Set) builtinChecks(compiler *ast.Compiler, pkg *builtinPackage) []*check {
	var modules []*ast.Module
	for _, source := range pkg.sources {
		modules = append(modules, compiler.Modules[source.Path])
	}
	checks := s.checksOf(compiler, modules)
	for _, c := range checks {
		c.records, c.describe = pkg.records, pkg.describe
	}
	return checks
}
