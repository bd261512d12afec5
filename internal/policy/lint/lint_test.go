package lint

import (
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/rego"

	"github.com/smokegate/smokegate/internal/policy/sandbox"
)

func messages(t *testing.T, sources ...sandbox.Source) (all []string) {
	t.Helper()
	modules, err := sandbox.Parse(sources, sandbox.Syntax{})
	if err != nil {
		t.Fatal(err)
	}
	type object = map[string]any
	warnings, err := Modules(modules, func() (sandbox.Data, error) {
		return sandbox.Data{"smokegate": object{"records": object{
			"order_v1": object{
				"required": object{"total": "number", "lines": "objects"}, "optional": object{"extra": "object"},
				"parts": object{"lines": "line"},
			},
			"line": object{"required": object{"name": "string"}},
		}}}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, warning := range warnings {
		if _, described := Describe(warning.Rule); !described {
			t.Errorf("%s is not described", warning.Rule)
		}
		all = append(all, warning.Message)
	}
	return all
}

// OPA is the judge: a negation draws a warning exactly if it does not hold on an empty input.
func TestNegationsThatFailOpen(t *testing.T) {
	for _, condition := range []string{
		`not input.a`, `not input.a == 1`, `not input.a = input.b`, `not input.a in {1}`, `not ok(input.a)`,
		`not count(input.a) == 0`, `not input.a[input.b]`, `not input.a == [input.b]`, `not input.a > 1`,
		`not ok([x | some x in input.a])`, `not ok(input)`, `input.a != false`, "x := input\nnot ok(x.a)",
	} {
		for _, imports := range []string{"", "import future.keywords.not\n"} {
			text := "package p\n" + imports + "ok(x) if is_null(x)\ndeny contains 1 if {\n" + condition + "\n}"
			result, err := rego.New(rego.Module("p.rego", text), rego.Query("count(data.p.deny) == 1"), rego.Input(struct{}{})).Eval(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			if warned := messages(t, sandbox.Source{Path: "p.rego", Text: text}); (len(warned) == 0) != result.Allowed() {
				t.Errorf("%s%s: fires = %v, warnings %q", imports, condition, result.Allowed(), warned)
			}
		}
	}
}

func TestWarnings(t *testing.T) {
	for rule, want := range map[string][]string{
		`deny contains 1 if { is_number(input.record.total); not f(input.record.total) }`:         nil,
		`deny contains 1 if { not input.audience in data.audiences.all }`:                         nil,
		`deny contains 1 if input.record.extra.anything`:                                          nil,
		`deny contains 1 if { some key, value in input.record; value.anything }`:                  nil,
		`deny contains 1 if input.total > 1`:                                                      {"a rule with records has no input.total"},
		`deny contains 1 if object.get(input, "recrd", 0) == 0`:                                   {"a rule with records has no input.recrd"},
		`deny contains input.type if { input.parent.x; input.labels.y; input.pointer; input[_] }`: nil,
		`deny contains 1 if input.record.totl`:                                                    {"order_v1 has no field totl"},
		`deny contains 1 if input.shape["totl"] == "null"`:                                        {"order_v1 has no field totl"},
		`deny contains 1 if object.get(input.record, "totl", 0) == 0`:                             {"order_v1 has no field totl"},
		`deny contains 1 if { order := input.record; order.totl }`:                                {"order_v1 has no field totl"},
		`deny contains 1 if { some line in input.record.lines; line.name; line.nme }`:             {"line has no field nme"},
		`deny contains 1 if input.record.lines[_].nme`:                                            {"line has no field nme"},
		`denny_large contains 1 if input.record.total`:                                            {"denny_large is never evaluated"},
		"denny contains 1\ndeny contains x if some x in denny":                                    nil,
	} {
		text := "# METADATA\n# custom:\n#   records: [order_v1]\npackage p\n" + rule
		if got := messages(t, sandbox.Source{Path: "p.rego", Text: text}); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", rule, got, want)
		}
	}
}

func TestRecordTypes(t *testing.T) {
	for types, warnings := range map[string]int{"ordr_v1": 1, "order_v2": 0, "invoice_v1": 0, `order_v1, "*"`: 0} {
		text := "# METADATA\n# custom:\n#   records: [" + types + "]\npackage p\ndeny contains 1 if input.record.other"
		if got := messages(t, sandbox.Source{Path: "p.rego", Text: text}); len(got) != warnings {
			t.Errorf("%s: %q", types, got)
		}
	}
}

func TestBareSets(t *testing.T) {
	for assertion, want := range map[string]string{
		"deny": "deny always holds", "not data.p.deny with input as 1": "not data.p.deny never holds",
		`deny["m"]`: "", "count(deny) == 0": "", "allow": "",
	} {
		for _, imports := range []string{"", "import future.keywords.not\n"} {
			got := strings.Join(messages(t,
				sandbox.Source{Path: "p.rego", Text: "package p\ndeny contains \"m\" if input.x\nallow if input.y"},
				sandbox.Source{Path: "p_test.rego", Text: "package p\n" + imports + "test_it if " + assertion},
			), "")
			if before, _, _ := strings.Cut(got, ","); before != want {
				t.Errorf("%s: got %q, want %q", assertion, got, want)
			}
		}
	}
}
