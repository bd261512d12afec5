package suite

import (
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
)

func TestModulesThatMayNeedEachOtherStayTogether(t *testing.T) {
	for other, want := range map[string]int{
		"package a.b":                               1,
		"package a.b.c":                             1,
		"package a":                                 1,
		"package z\nimport data.a":                  1,
		"package z\nimport data":                    1,
		"package z\ny := data":                      1,
		"package z\ny := data.a.b.x[0]":             1,
		"package z\ny := data[input.name].b":        1,
		"package z\ny := $\"{data.a.b.x}\"":         1,
		"package z\ny if input with data.a.b as {}": 1,
		"package a.bc":                              2,
		"package z\ny := data.a.other":              2,
	} {
		modules := map[string]*ast.Module{"a": ast.MustParseModule("package a.b\nx := [1]"), "b": ast.MustParseModule(other)}
		if got := len(split(modules, 8)); got != want {
			t.Errorf("%q: %d parts, want %d", other, got, want)
		}
	}
}
